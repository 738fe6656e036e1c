"""A box: the dice that it asks for, and what it pays."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from .dice import DICE, Dice, cup_of


@dataclass(frozen=True)
class Box:
    """One line of the card: the dice it asks for and what it pays."""

    name: str
    short: str
    pays: int | Literal["all dice", "matching dice"]
    face: int = 0
    groups: tuple[int, ...] = ()
    runs: tuple[Dice, ...] = ()

    @property
    def label(self) -> str:
        return self.name.replace("-", " ").capitalize()

    def points(self, dice: Dice) -> int:
        """What these dice score here, jokers aside."""
        matching = self.matching(dice)
        if matching is None:
            return 0
        if isinstance(self.pays, int):
            return self.pays
        return sum(dice if self.pays == "all dice" else matching)

    def is_made(self, dice: Dice, points: int) -> bool:
        """Whether scoring `points` counts as making the box: an upper box takes three of its face."""
        return dice.count(self.face) >= 3 if self.face else points > 0

    def matching(self, dice: Dice) -> Dice | None:
        """The dice that meet what the box asks for, or None if they do not."""
        if self.face:
            return (self.face,) * dice.count(self.face)
        if self.runs:
            return next((run for run in self.runs if set(run) <= set(dice)), None)
        matching: Dice = ()
        for size in self.groups:
            faces = [face for face in dice if face not in matching and dice.count(face) >= size]
            if not faces:
                return None
            matching += (max(faces),) * size
        return matching


@cache
def points_by_hand(box: Box, dice: int = DICE) -> tuple[int, ...]:
    return tuple(box.points(hand) for hand in cup_of(dice).hands)
