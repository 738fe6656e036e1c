"""A page: rules for what to keep, and a table for where to score."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec import Struct

from ...rules.boxes import Box
from ...rules.card import Card
from ...rules.dice import Dice
from ...rules.position import Hold, Move, Position, Score
from ...rules.rule_sets import Rules
from .conditions import Condition
from .keeps import Keep

_TIMES = {2: "double", 3: "triple"}
_BY_POINTS = "Fill the allowed box that scores the most; on a tie, the first on the card."
_BY_PARS = (
    "Fill the allowed box that most beats its par, or least misses it; on a tie, the first on the card."
)


class Part(NamedTuple):
    title: str
    sentences: list[str]


class Rule(Struct, frozen=True):
    keep: Keep
    when: tuple[Condition, ...] = ()

    def sentence(self, rules: Rules) -> str:
        conditions = " and ".join(condition.words(rules) for condition in self.when)
        return f"{f'If {conditions}, keep' if conditions else 'Keep'} {self.keep.words(rules)}."

    def hold(self, card: Card, dice: Dice) -> Dice | None:
        """Return the dice to keep, or None if the rule does not fit."""
        if not all(condition.shows_on(card) for condition in self.when):
            return None
        choices = self.keep.choices(dice, card.rules)
        return next((hold for hold, boxes in choices if all(box.name in card.open for box in boxes)), None)


class Followed(NamedTuple):
    """What a page does in a position."""

    move: Move
    rule: Rule | None
    """The rule that was followed, or None if it is only a matter of choosing a box."""
    number: int
    """The rule's number on the page, from 1."""


class PocketPage(Struct, frozen=True):
    keeping: tuple[Rule, ...]
    """The rules for holding. The first that fits is followed, and the last one always fits."""
    pars: tuple[int, ...] = ()
    """The score that each box is measured against. Without pars, the most points are taken."""
    upper_weight: int = 1
    """How many times a point in an upper box counts."""

    def with_only(self, known: Collection[Rule | None]) -> "PocketPage":
        """Return the page with only these rules and the last one. None stands for the pars."""
        keeping = (*(rule for rule in self.keeping[:-1] if rule in known), self.keeping[-1])
        return PocketPage(keeping, self.pars, self.upper_weight) if None in known else PocketPage(keeping)

    def parts(self, rules: Rules) -> tuple[Part, Part]:
        *first, last = self.keeping
        keeping = [*(rule.sentence(rules) for rule in first), f"Otherwise keep {last.keep.words(rules)}."]
        scoring = [_BY_POINTS]
        if self.pars:
            times = _TIMES[self.upper_weight]
            scoring = [
                f"To compare boxes, count the points you would write, but {times} them in upper boxes.",
                _BY_PARS,
            ]
        return (
            Part("Before each reroll, follow the first rule that fits, and roll the rest", keeping),
            Part("With no rolls left, or all five dice kept", scoring),
        )

    def sentences(self, rules: Rules) -> list[str]:
        return [sentence for part in self.parts(rules) for sentence in part.sentences]

    def par(self, box: Box, rules: Rules) -> int:
        return self.pars[rules.boxes.index(box)] if self.pars else 0

    def over_par(self, card: Card, box: Box, dice: Dice) -> int:
        weight = self.upper_weight if box.face else 1
        return weight * card.entry(box, dice).points - self.par(box, card.rules)

    def follow(self, position: Position) -> Followed:
        """Make one move, as a person would. `player.py` does the same for many cards at once."""
        card, dice = position.card, position.dice
        followed = Followed(Hold(dice), None, len(self.keeping) + (2 if self.pars else 1))
        for number, rule in enumerate(self.keeping if position.rolls_left else (), 1):
            if (hold := rule.hold(card, dice)) is not None:
                followed = Followed(Hold(hold), rule, number)
                break
        if followed.move != Hold(dice):
            return followed
        box = max(card.legal_boxes(dice), key=lambda box: self.over_par(card, box, dice))
        return followed._replace(move=Score(box.name))
