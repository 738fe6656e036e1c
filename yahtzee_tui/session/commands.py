"""All that can be asked of a session."""

from typing import Literal, NamedTuple

from advisor.game.events import Goal, Note
from advisor.game.seats import Seat
from advisor.rules.dice import Dice
from advisor.rules.position import Move


class HoldDice(NamedTuple):
    """Mark the dice in these places as held."""

    places: frozenset[int]


class Attempt(NamedTuple):
    """Make a move, unless the coach stops it. With real dice, a hold then waits for the faces."""

    move: Move


class PlayAnyway:
    """Make the move that the coach has stopped."""


class ThinkAgain:
    """Let go of the move that the coach has stopped."""


class PlayAdvised:
    """Make the best move. Below full advice, that is a hint."""


class Decided(NamedTuple):
    """A hold or a move from a guest, whose own keyboard has done the coaching."""

    held: frozenset[int]
    note: Note
    move: Move | None = None


class TypeDice(NamedTuple):
    """Real dice: every face, or those that were rolled beside the held ones."""

    faces: Dice


class Write(NamedTuple):
    """Fill a box without telling the dice. `extra` claims a further Yahtzee."""

    box: str
    points: int
    extra: bool = False


class Redo:
    """Real dice: put back the next entry that was undone and has not been typed afresh."""


class TakeHelp(NamedTuple):
    """Go on record as having seen the advice, the card's spread, or a study of the position."""

    what: Literal["hint", "spread", "study"] = "hint"


class SetLevel(NamedTuple):
    level: str


class SetGoal(NamedTuple):
    goal: Goal


class Undo:
    """Take back the last thing that a person did."""


class Correct(NamedTuple):
    seat: int
    box: str
    points: int
    extra: bool = False


class MoveEntry(NamedTuple):
    """Put an entry in the box that was meant. If that is filled, the two change places."""

    seat: int
    box: str
    to: str
    points: int | None = None


class HandOver(NamedTuple):
    """Put an entry on the card that was meant. If that has the box filled, the two change places."""

    seat: int
    box: str
    to: int


class SetHandicap(NamedTuple):
    seat: int
    points: int


class Skip:
    """The player to move is out of the room, and catches up later."""


class PassTo(NamedTuple):
    """Real dice: the next entry is for this seat."""

    seat: int


class Rename(NamedTuple):
    seat: int
    name: str


class Leave(NamedTuple):
    """The others play on, and a bot of this kind takes the seat if one is named."""

    seat: int
    bot: str | None = None


class Join(NamedTuple):
    """Someone with the name of a player who left takes that card again."""

    latecomer: Seat


class End:
    """Stop the game before its cards are full."""


TurnCommand = (
    HoldDice
    | Attempt
    | PlayAnyway
    | ThinkAgain
    | PlayAdvised
    | Decided
    | TypeDice
    | Write
    | TakeHelp
    | SetLevel
    | SetGoal
)
"""For the person whose turn it is."""

SeatCommand = Correct | MoveEntry | Rename | Leave
"""About one seat, at any time."""

TableCommand = HandOver | SetHandicap | PassTo
"""About one seat, but for the host alone."""

Command = TurnCommand | SeatCommand | TableCommand | Skip | Undo | Redo | Join | End
