"""What a rule can ask about the card. Each kind has its words and its meaning side by side."""

from collections.abc import Iterable
from dataclasses import dataclass

from ...odds.turn import Array
from ...rules.rule_sets import Box, Rules
from .keeps import listed


def bits(rules: Rules, boxes: Iterable[Box]) -> int:
    """A set of boxes as a number, with a bit for each."""
    return sum(1 << rules.boxes.index(box) for box in boxes)


def _labels(rules: Rules, names: tuple[str, ...], link: str) -> str:
    text = listed((rules.box(name).label for name in names), link)
    for first, ending in (("Three", "Four of a kind"), ("Small", "Large straight")):
        shared = ending.split(" ", 1)[1]
        text = text.replace(f"{first} {shared} {link} {ending}", f"{first} {link} {ending}")
    return text


@dataclass(frozen=True)
class Open:
    """Any of these boxes is open."""

    boxes: tuple[str, ...]

    def words(self, rules: Rules) -> str:
        return f"{_labels(rules, self.boxes, 'or')} is open"

    def seen(self, rules: Rules, opens: Array) -> Array:
        seen: Array = opens & bits(rules, map(rules.box, self.boxes)) != 0
        return seen


@dataclass(frozen=True)
class Filled:
    """All of these boxes are filled."""

    boxes: tuple[str, ...]

    def words(self, rules: Rules) -> str:
        return f"{_labels(rules, self.boxes, 'and')} {'are' if self.boxes[1:] else 'is'} filled"

    def seen(self, rules: Rules, opens: Array) -> Array:
        return ~Open(self.boxes).seen(rules, opens)


Sign = Open | Filled
