"""Patterns: what can be asked of a hand. `str` gives the text that reads back as the same pattern."""

import operator
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, reduce
from string import ascii_uppercase
from typing import ClassVar, Self

from ..dice import FACES, Dice, ordered

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Pattern(ABC):
    @abstractmethod
    def fits(self, dice: Dice) -> bool: ...

    @abstractmethod
    def __str__(self) -> str: ...

    @property
    def picks_dice(self) -> bool:
        """Whether it points to some of the dice, as a pair does, and a sum does not."""
        return False

    def matching(self, dice: Dice) -> Dice | None:
        """Return the highest dice that fit: all if the pattern picks none, and None if it is not met."""
        return dice if self.fits(dice) else None


class _Picking(Pattern):
    @property
    def picks_dice(self) -> bool:
        return True

    def fits(self, dice: Dice) -> bool:
        return self.matching(dice) is not None


@dataclass(frozen=True)
class Anything(Pattern):
    def fits(self, dice: Dice) -> bool:
        return True

    def __str__(self) -> str:
        return "any"


@dataclass(frozen=True)
class Shape(_Picking):
    """A pattern of groups of like dice, each of a face of its own."""

    groups: tuple[int, ...]
    """The sizes of the groups, the largest first."""

    def matching(self, dice: Dice) -> Dice | None:
        matching: Dice = ()
        for size in self.groups:
            faces = [face for face in dice if face not in matching and dice.count(face) >= size]
            if not faces:
                return None
            matching += (max(faces),) * size
        return matching

    def __str__(self) -> str:
        return "".join(letter * size for letter, size in zip(ascii_uppercase, self.groups, strict=False))


@dataclass(frozen=True)
class Faces(_Picking):
    """A pattern that takes these very dice, among any others."""

    faces: Dice
    """The faces, in rising order."""

    def matching(self, dice: Dice) -> Dice | None:
        for face in self.faces:  # A generator would take thrice as long, which shows in a long pattern.
            if dice.count(face) < self.faces.count(face):
                return None
        return self.faces

    def __str__(self) -> str:
        digits = "".join(map(str, self.faces))
        return digits if len(digits) > 1 else f"1x{digits}"  # A digit alone is an upper box.


@dataclass(frozen=True)
class Run(_Picking):
    """A pattern of so many faces in a row."""

    length: int

    @cached_property
    def runs(self) -> tuple[Dice, ...]:
        """Every run of this length, the lowest first."""
        return tuple(tuple(FACES[at : at + self.length]) for at in range(len(FACES) - self.length + 1))

    def matching(self, dice: Dice) -> Dice | None:
        faces = set(dice)
        return next((run for run in reversed(self.runs) if faces.issuperset(run)), None)

    def __str__(self) -> str:
        return f"run{self.length}"


@dataclass(frozen=True)
class Sum(Pattern):
    comparison: str
    total: int

    def fits(self, dice: Dice) -> bool:
        return COMPARISONS[self.comparison](sum(dice), self.total)

    def __str__(self) -> str:
        return f"sum{self.comparison}{self.total}"


@dataclass(frozen=True)
class Not(Pattern):
    part: Pattern

    @staticmethod
    def of(part: Pattern) -> Pattern:
        return part.part if isinstance(part, Not) else Not(part)

    def fits(self, dice: Dice) -> bool:
        return not self.part.fits(dice)

    def __str__(self) -> str:
        return f"not ({self.part})" if isinstance(self.part, Junction) else f"not {self.part}"


@dataclass(frozen=True)
class Junction(Pattern):
    """Patterns that are joined by "and" or by "or"."""

    parts: tuple[Pattern, ...]
    word: ClassVar[str]

    @classmethod
    def of(cls, parts: Iterable[Pattern]) -> Self | Pattern:
        """Join patterns, without needless brackets or repeats."""
        flat = (each for part in parts for each in (part.parts if isinstance(part, cls) else [part]))
        first, *others = dict.fromkeys(flat)
        return cls((first, *others)) if others else first

    @property
    def picks_dice(self) -> bool:
        return any(part.picks_dice for part in self.parts)

    def __str__(self) -> str:
        return f" {self.word} ".join(
            f"({part})" if isinstance(part, Or) else str(part) for part in self.parts
        )


class And(Junction):
    word = "and"

    def fits(self, dice: Dice) -> bool:
        return all(part.fits(dice) for part in self.parts)

    def matching(self, dice: Dice) -> Dice | None:
        if not self.fits(dice):
            return None
        picked = [Counter(part.matching(dice)) for part in self.parts if part.picks_dice]
        return ordered(reduce(operator.or_, picked).elements()) if picked else dice


class Or(Junction):
    word = "or"

    def fits(self, dice: Dice) -> bool:
        return any(part.fits(dice) for part in self.parts)

    def matching(self, dice: Dice) -> Dice | None:
        return max(filter(None, (part.matching(dice) for part in self.parts)), key=sum, default=None)


ANYTHING = Anything()
