"""The conditions that a rule can set on the card. Each kind has its words and its meaning side by side."""

import re
from collections.abc import Iterable

from msgspec import Struct

from ...odds.turn import Array
from ...rules.boxes import Box
from ...rules.card import Card
from ...rules.rule_sets import Rules
from ...rules.spelling import listed
from ...solver.sections import box_set


def bits(rules: Rules, boxes: Iterable[Box]) -> int:
    return box_set(map(rules.boxes.index, boxes))


def _labels(rules: Rules, names: tuple[str, ...], link: str) -> str:
    """Return the boxes' names. Two that end alike share the ending, as in `Small or Large straight`."""
    text = listed((rules.box(name).label for name in names), link)
    return re.sub(r"^(\w+) (of a kind|straight) (and|or) (\w+ \2)$", r"\1 \3 \4", text)


class Open(Struct, frozen=True):
    """The condition that any of these boxes is open."""

    boxes: tuple[str, ...]

    def words(self, rules: Rules) -> str:
        labels = _labels(rules, self.boxes, "or")
        return f"{labels.replace('Small or Large', 'either')} is open"

    def seen(self, rules: Rules, opens: Array) -> Array:
        seen: Array = opens & bits(rules, map(rules.box, self.boxes)) != 0
        return seen

    def shows_on(self, card: Card) -> bool:
        return not card.open.isdisjoint(self.boxes)


class Filled(Struct, frozen=True):
    """The condition that all of these boxes are filled."""

    boxes: tuple[str, ...]

    def words(self, rules: Rules) -> str:
        return f"{_labels(rules, self.boxes, 'and')} {'are' if self.boxes[1:] else 'is'} filled"

    def seen(self, rules: Rules, opens: Array) -> Array:
        return ~Open(self.boxes).seen(rules, opens)

    def shows_on(self, card: Card) -> bool:
        return card.open.isdisjoint(self.boxes)


Condition = Open | Filled
