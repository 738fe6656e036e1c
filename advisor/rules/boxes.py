"""A box: the dice that it asks for, and what it pays."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from math import ceil
from typing import NamedTuple

from .dice import Dice, cup_of
from .patterns.pattern import ANYTHING, And, Faces, Or, Pattern, Run, Shape, Sum

Pays = int | str
"""A payment: fixed points, or the text of a `Formula`."""

PAR = 3
"""The number of dice of its face that count as making an upper box."""


class Formula(NamedTuple):
    """A payment that depends on the dice, such as `sum`, `sum+20`, `matching*2` or `30-sum`."""

    dice: str
    """The dice that are added up: `sum` for all of them, or `matching`."""
    times: int
    """The factor, which is negative where low dice are good."""
    plus: int

    def __str__(self) -> str:
        dice = self.dice if abs(self.times) == 1 else f"{self.dice}*{abs(self.times)}"
        if self.times < 0:
            return f"{self.plus}-{dice}"
        return f"{dice}+{self.plus}" if self.plus else dice


def read_formula(text: str) -> Formula | None:
    """Read a payment such as `sum+20` or `30-sum`. Numbers may stand on either side, as in `20 + 2*sum`."""
    form = r"(?:{0}([-+−–]))?(?:{0}[*x×])?(sum|matching)(?:[*x×]{0})?(?:\+{0})?".format("([0-9]{1,9})")
    if not (match := re.fullmatch(form, re.sub(r"\s*([-−–+*x×])\s*", r"\1", text.strip().casefold()))):
        return None
    before, sign, factor, dice, times, plus = match.groups()
    multiple = int(factor or 1) * int(times or 1)
    return Formula(dice, multiple if sign in (None, "+") else -multiple, int(before or 0) + int(plus or 0))


@dataclass(frozen=True)
class Box:
    """One line of the card: a pattern and a payment."""

    name: str
    label: str
    needs: Pattern
    pays: Pays
    short: str = ""
    """The name for a narrow column; by default, the label."""
    face: int = 0
    """The face that an upper box adds up, or 0 for a lower box."""
    first_roll: int = 0
    """The further points for making the box with a turn's first roll."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "short", self.short or self.label)

    def __hash__(self) -> int:
        return hash(self.name)  # Boxes key many caches, and a pattern is slow to hash.

    def points(self, dice: Dice) -> int:
        """Return what these dice score here, jokers and `first_roll` aside."""
        matching = self.matching(dice)
        if matching is None:
            return 0
        if not (formula := self.formula):
            return int(self.pays)
        return max(sum(dice if formula.dice == "sum" else matching) * formula.times + formula.plus, 0)

    def on_first_roll(self, points: int) -> int:
        """Return what some points become if they were made with a turn's first roll."""
        return points + self.first_roll if points else 0

    @property
    def likes_high_dice(self) -> bool:
        return bool(self.formula and self.formula.times > 0)

    @property
    def likes_low_dice(self) -> bool:
        return bool(self.formula and self.formula.times < 0)

    @cached_property
    def formula(self) -> Formula | None:
        """How the points follow from the dice, unless they are fixed."""
        return read_formula(str(self.pays))

    def matching(self, dice: Dice) -> Dice | None:
        """Return the highest dice that meet what the box asks for, or None if they do not."""
        return (self.face,) * dice.count(self.face) if self.face else self.needs.matching(dice)

    def is_made(self, dice: Dice, points: int, count: int = PAR) -> bool:
        """Whether scoring `points` makes the box: an upper box takes `count` of its face, or their worth."""
        return max(dice.count(self.face), points // self.face) >= count if self.face else points > 0

    def made_by(self, dice: int) -> Pattern:
        """Return what the box's name stands for in a pattern, for a hand of so many dice."""
        if self.face:
            return Faces((self.face,) * PAR)
        if not (self.formula and self.likes_low_dice):
            return self.needs
        too_high = ceil(self.formula.plus / -self.formula.times)
        if not any(self.needs.fits(hand) for hand in cup_of(dice).hands if sum(hand) >= too_high):
            return self.needs
        return Sum("<", too_high) if self.takes_any else And.of([self.needs, Sum("<", too_high)])

    @property
    def takes_any(self) -> bool:
        """Whether any dice make the box, as they do Chance."""
        return self.needs == ANYTHING

    @cached_property
    def groups(self) -> tuple[int, ...]:
        """The sizes of the groups that the box needs, if it is for a shape: a full house has (3, 2)."""
        return self._usual.groups if isinstance(self._usual, Shape) else ()

    @cached_property
    def runs(self) -> tuple[Dice, ...]:
        """The runs that make the box, if it is for a straight."""
        match self._usual:
            case Run() as run:
                return run.runs
            case Faces(faces) if len(faces) > 2 and faces in Run(len(faces)).runs:
                return (faces,)
        return ()

    @property
    def _usual(self) -> Pattern:
        """The pattern that the box is known by: of alternatives, the first."""
        return self.needs.parts[0] if isinstance(self.needs, Or) else self.needs


UPPER_BOXES = tuple(
    Box(name, name.capitalize(), Faces((face,)), "matching", face=face)
    for face, name in enumerate(("ones", "twos", "threes", "fours", "fives", "sixes"), 1)
)


@cache
def points_by_hand(box: Box, dice: int) -> tuple[int, ...]:
    return tuple(box.points(hand) for hand in cup_of(dice).hands)


@cache
def possible_points(box: Box, dice: int) -> frozenset[int]:
    """Return every number that can stand in a box."""
    points = points_by_hand(box, dice)
    return frozenset((*points, *map(box.on_first_roll, points)))
