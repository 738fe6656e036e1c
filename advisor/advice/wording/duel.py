"""Two moves side by side, and the phrases that every kind of reason shares."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from ...rules.boxes import Box
from ...rules.card import Card
from ...rules.dice import Dice, in_words
from ...rules.position import Hold, Move, Position, Score
from ...rules.rule_sets import Rules
from ...solver.work import Progress
from ..causes import WhatIf
from ..outlook import bonus_chance, outlook
from ..phrases import move_as_object
from ..words import percent


class Said(NamedTuple):
    kind: str
    boxes: tuple[Box, ...]
    wordings: list[str]
    """The wordings, the fullest first, each still without its capital and its full stop."""


@dataclass(frozen=True)
class Duel:
    position: Position
    best: Move
    other: Move
    progress: Progress

    @property
    def card(self) -> Card:
        return self.position.card

    @property
    def rules(self) -> Rules:
        return self.card.rules

    @cached_property
    def what_if(self) -> WhatIf:
        return WhatIf(self.position, self.best, self.other)

    @cached_property
    def gap(self) -> float:
        """The gap between the two moves, in points."""
        return outlook(self.position, self.best).worth - outlook(self.position, self.other).worth

    def entered(self, move: Score) -> tuple[Box, int]:
        box = self.rules.box(move.box)
        return box, self.card.entry(box, self.position.dice).points

    def upper_dice(self, move: Move) -> tuple[Box | None, int]:
        """The upper box that a move fills, if any, and the dice that count there."""
        box = self.rules.box(move.box) if isinstance(move, Score) else None
        return (box, self.position.dice.count(box.face)) if box and box.face else (None, 0)

    @property
    def that(self) -> str:
        return move_as_object(self.other, self.position)

    @property
    def with_that(self) -> str:
        """The words that follow the other move's figure."""
        return self.that if isinstance(self.other, Hold) else f"after {self.that}"

    def bonus_chances(self) -> tuple[float, float]:
        mine, theirs = (bonus_chance(self.position, move, self.progress) for move in (self.best, self.other))
        return mine, theirs


def capital(text: str) -> str:
    return text[0].upper() + text[1:]


def of_face(count: int, face: int) -> str:
    return f"{in_words(count)} {face}{'s' * (count != 1)}"


def verb(count: int, one: str, many: str) -> str:
    return one if count == 1 else many


def only_face(dice: Dice) -> int:
    """The face that all of these dice show, or 0."""
    return dice[0] if len(set(dice)) == 1 else 0


def seldom(chance: float | Fraction) -> str:
    """A chance in words, such as `only 14% of the time`."""
    return f"only {percent(chance, 0)} of the time".replace("only <", "under ")


def percents(mine: float | Fraction, theirs: float | Fraction) -> tuple[str, str]:
    """Two chances as percentages, with as few digits as tell them apart."""
    pairs = [(percent(mine, digits), percent(theirs, digits)) for digits in range(4)]
    return next((pair for pair in pairs if pair[0] != pair[1]), pairs[0])


def amounts(mine: float, theirs: float, fewest: int = 0) -> tuple[str, str]:
    """Two amounts, with as few digits as tell them apart."""
    pairs = [(f"{mine:.{digits}f}", f"{theirs:.{digits}f}") for digits in range(fewest, 3)]
    return next((pair for pair in pairs if pair[0] != pair[1]), pairs[0])
