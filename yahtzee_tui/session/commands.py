"""All that can be asked of a session."""

from dataclasses import dataclass
from typing import Literal

from advisor.game.events import Goal
from advisor.game.seats import Seat
from advisor.rules.dice import Dice
from advisor.rules.position import Move


@dataclass(frozen=True)
class HoldDice:
    """Mark the dice in these places as held."""

    places: frozenset[int]


@dataclass(frozen=True)
class Attempt:
    """Make a move, unless the coach stops it. With real dice, a hold then waits for the faces."""

    move: Move


@dataclass(frozen=True)
class PlayAnyway:
    """Make the move that the coach has stopped."""


@dataclass(frozen=True)
class ThinkAgain:
    """Let go of the move that the coach has stopped."""


@dataclass(frozen=True)
class PlayAdvised:
    """Make the best move. Below full advice, that is a hint."""


@dataclass(frozen=True)
class TypeDice:
    """Real dice: every face, or those that were rolled beside the held ones."""

    faces: Dice


@dataclass(frozen=True)
class Write:
    """Fill a box without telling the dice. `extra` claims a further Yahtzee."""

    box: str
    points: int
    extra: bool = False


@dataclass(frozen=True)
class Redo:
    """Real dice: put back the next entry that was undone and has not been typed afresh."""


@dataclass(frozen=True)
class TakeHelp:
    """Go on record as having seen the advice, the card's spread, or a study of the position."""

    what: Literal["hint", "spread", "study"] = "hint"


@dataclass(frozen=True)
class SetLevel:
    level: str


@dataclass(frozen=True)
class SetGoal:
    goal: Goal


@dataclass(frozen=True)
class Undo:
    """Take back the last thing that a person did."""


@dataclass(frozen=True)
class Correct:
    seat: int
    box: str
    points: int
    extra: bool = False


@dataclass(frozen=True)
class MoveEntry:
    """Put an entry in the box that was meant. If that is filled, the two change places."""

    seat: int
    box: str
    to: str
    points: int | None = None


@dataclass(frozen=True)
class Rename:
    seat: int
    name: str


@dataclass(frozen=True)
class Leave:
    """The others play on, and a bot of this kind takes the seat if one is named."""

    seat: int
    bot: str | None = None


@dataclass(frozen=True)
class Join:
    latecomer: Seat


@dataclass(frozen=True)
class End:
    """Stop the game before its cards are full."""


TurnCommand = (
    HoldDice
    | Attempt
    | PlayAnyway
    | ThinkAgain
    | PlayAdvised
    | TypeDice
    | Write
    | TakeHelp
    | SetLevel
    | SetGoal
)
"""For the person whose turn it is."""

SeatCommand = Correct | MoveEntry | Rename | Leave
"""About one seat, at any time."""

Command = TurnCommand | SeatCommand | Undo | Redo | Join | End
