"""All that can happen in a game."""

from typing import Literal

from msgspec import Struct, structs

from ..errors import MalformedError, quoted
from ..rules.dice import Dice
from ..rules.position import Move, Position
from ..rules.sheet import Sheet

Goal = int | Literal["win"] | None
"""A target score, the win, or (None) the most points."""

MAX_TARGET = 9_999


def check_target(target: int) -> int:
    if not 0 <= target <= MAX_TARGET:
        raise MalformedError(f"a target is a whole number from 0 to {MAX_TARGET}")
    return target


def read_target(text: str) -> int:
    digits = text.strip().strip("+")
    if not digits.isdecimal() or len(digits) > len(str(MAX_TARGET)):
        raise MalformedError(f"a target is a whole number from 0 to {MAX_TARGET}, not {quoted(text)}")
    return int(digits)


class Note(Struct, frozen=True):
    """How a move came about, which the review needs to grade it fairly."""

    hint: bool = False
    first_try: Move | None = None
    goal: Goal = None
    best_for_goal: bool = False

    def fitting(self, position: Position) -> "Note":
        """Return the note without a first try that cannot be played here, as after a correction."""
        fits = self.first_try is None or self.first_try in position.moves()
        return self if fits else structs.replace(self, first_try=None)


NO_NOTE = Note()


class Rolled(Struct, frozen=True):
    dice: Dice
    """All the dice, in the order that they lie."""
    kept: Dice | None = ()
    """The faces that were kept, or None if real dice were typed in without saying."""
    note: Note = NO_NOTE


class Scored(Struct, frozen=True):
    box: str
    note: Note = NO_NOTE


class Written(Struct, frozen=True):
    """A box and its points, without the dice that made them."""

    box: str
    points: int
    extra: bool = False
    """Whether the dice were all alike, which may earn a Yahtzee bonus."""
    note: Note = NO_NOTE


class Copied(Struct, frozen=True):
    """A whole card from paper, which does not tell the order of its turns. It may tell only its total."""

    sheet: Sheet


class Left(Struct, frozen=True):
    seat: int
    bot: str | None = None
    """The kind of bot that plays the card on."""


class Joined(Struct, frozen=True):
    """The next of the set-up's latecomers sits down."""


class Returned(Struct, frozen=True):
    """Someone who left takes their card again."""

    seat: int


class Skipped(Struct, frozen=True):
    """The player to move is out of the room. Their turn waits until the others have had one more."""


class Passed(Struct, frozen=True):
    """The turn was passed to a seat, whoever's it was. This happens only with real dice."""

    seat: int


class Ended(Struct, frozen=True):
    """The game stops before its cards are full."""


Played = Rolled | Scored | Written
"""A move by the player whose turn it is."""

Event = Played | Copied | Left | Joined | Returned | Skipped | Passed | Ended
