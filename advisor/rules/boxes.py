"""A box: the dice that it asks for, and what it pays."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Literal

from .dice import Dice, cup_of
from .patterns.pattern import ANYTHING, Faces, Or, Pattern, Run, Shape

Pays = int | Literal["sum", "matching"]

PAR = 3
"""So many of its face count as making an upper box."""


@dataclass(frozen=True)
class Box:
    """One line of the card: a pattern and a payment."""

    name: str
    label: str
    needs: Pattern
    pays: Pays
    short: str = ""
    """For a narrow column. Without one, the label."""
    face: int = 0
    """Only an upper box has one, and every die of that face matches."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "short", self.short or self.label)

    def __hash__(self) -> int:
        return hash(self.name)  # Boxes key many caches, and a pattern is slow to hash.

    def points(self, dice: Dice) -> int:
        """What these dice score here, jokers aside."""
        matching = self.matching(dice)
        if matching is None:
            return 0
        if isinstance(self.pays, int):
            return self.pays
        return sum(dice if self.pays == "sum" else matching)

    def matching(self, dice: Dice) -> Dice | None:
        """The highest dice that meet what the box asks for, or None if they do not."""
        return (self.face,) * dice.count(self.face) if self.face else self.needs.matching(dice)

    def is_made(self, dice: Dice, points: int) -> bool:
        """Whether scoring `points` makes the box: an upper box takes three of its face, or their worth."""
        return max(dice.count(self.face), points // self.face) >= PAR if self.face else points > 0

    @property
    def made_by(self) -> Pattern:
        """What the box's name stands for in a pattern."""
        return Faces((self.face,) * PAR) if self.face else self.needs

    @property
    def takes_any(self) -> bool:
        """As Chance does."""
        return self.needs == ANYTHING

    @cached_property
    def groups(self) -> tuple[int, ...]:
        """If the box is for a shape, the sizes of its groups: a full house has (3, 2)."""
        return self._usual.groups if isinstance(self._usual, Shape) else ()

    @cached_property
    def runs(self) -> tuple[Dice, ...]:
        """If the box is for a straight, the runs that make it."""
        match self._usual:
            case Run() as run:
                return run.runs
            case Faces(faces) if len(faces) > 2 and faces in Run(len(faces)).runs:
                return (faces,)
        return ()

    @property
    def _usual(self) -> Pattern:
        """A box with alternatives is known by the first."""
        return self.needs.parts[0] if isinstance(self.needs, Or) else self.needs


UPPER_BOXES = tuple(
    Box(name, name.capitalize(), Faces((face,)), "matching", face=face)
    for face, name in enumerate(("ones", "twos", "threes", "fours", "fives", "sixes"), 1)
)


@cache
def points_by_hand(box: Box, dice: int) -> tuple[int, ...]:
    return tuple(box.points(hand) for hand in cup_of(dice).hands)
