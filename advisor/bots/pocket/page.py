"""A page: rules for what to keep, and a table for where to score."""

from dataclasses import dataclass
from typing import NamedTuple

from ...rules.rule_sets import Rules
from .keeps import Keep
from .signs import Sign

_TIMES = {2: "double", 3: "triple"}
_FILLING = (
    "Fill the allowed box that most beats its par, or least misses it; on a tie, the first on the card."
)


class Part(NamedTuple):
    title: str
    sentences: list[str]


@dataclass(frozen=True)
class Rule:
    keep: Keep
    when: tuple[Sign, ...] = ()

    def sentence(self, rules: Rules) -> str:
        signs = " and ".join(sign.words(rules) for sign in self.when)
        return f"{f'If {signs}, keep' if signs else 'Keep'} {self.keep.words(rules)}."


@dataclass(frozen=True)
class PocketPage:
    keeping: tuple[Rule, ...]
    """The rules for holding. The first that fits is followed, and the last one always fits."""
    pars: tuple[int, ...]
    """The score that each box is measured against."""
    upper_weight: int = 2
    """How many times a point in an upper box counts."""

    def parts(self, rules: Rules) -> tuple[Part, Part]:
        *first, last = self.keeping
        keeping = [*(rule.sentence(rules) for rule in first), f"Otherwise keep {last.keep.words(rules)}."]
        points = "the points you would write," + " jokers included," * (rules.joker != "none")
        counting = f"To compare boxes, count {points} but {_TIMES[self.upper_weight]} them in upper boxes."
        return (
            Part("Before each reroll, follow the first rule that fits", keeping),
            Part("With no rolls left, or all five dice kept", [counting, _FILLING]),
        )
