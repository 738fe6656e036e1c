"""The commands that a session takes."""

from typing import Literal, NamedTuple

from advisor.game.events import Goal, Note, Rolled, Written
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


class Entered(NamedTuple):
    """A roll or a written box from a guest with real dice, whose own keyboard has done the coaching."""

    event: Rolled | Written


class TypeDice(NamedTuple):
    """Tell what real dice show: every face, or those that were rolled beside the held ones."""

    faces: Dice


class Write(NamedTuple):
    """Fill a box without telling the dice. `extra` claims a further Yahtzee."""

    box: str
    points: int
    extra: bool = False


class WriteFor(NamedTuple):
    """Fill a box on a seat's card with real dice, whoever's turn it is."""

    seat: int
    box: str
    points: int
    extra: bool = False


class Redo:
    """Put back the next entry of real dice that was undone and has not been typed afresh."""


class TakeHelp(NamedTuple):
    """Go on record as having seen the advice, the card's spread, or a study of the position."""

    what: Literal["hint", "spread", "study"] = "hint"


class HideAdvice(NamedTuple):
    """Put the mover's advice out of sight, or bring it back. The game's record does not change."""

    is_hidden: bool


class SetLevel(NamedTuple):
    """Change how much advice the mover gets."""

    level: str


class SetGoal(NamedTuple):
    """Have the advice aim for a target score, for the win or, with None, for the most points."""

    goal: Goal


class Undo:
    """Take back the last thing that a person did."""


class Correct(NamedTuple):
    """Change the points in a filled box of a real-dice game. `extra` claims a further Yahtzee."""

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
    """Skip the player to move, who catches up later."""


class PassTo(NamedTuple):
    """Give the next entry of a real-dice game to this seat."""

    seat: int


class Rename(NamedTuple):
    seat: int
    name: str


class Leave(NamedTuple):
    """Let a player leave while the others play on. If a kind of bot is named, it takes the seat."""

    seat: int
    bot: str | None = None


class Join(NamedTuple):
    """Seat a latecomer. Someone with the name of a player who left takes that card again."""

    latecomer: Seat


class Return(NamedTuple):
    """Give a card back to the player who left it."""

    seat: int


class AskForDice(NamedTuple):
    """Say whether a table with real dice asks for their faces, or only for each box's points."""

    is_asking: bool


class End:
    """Stop the game before its cards are full."""


TurnCommand = (
    HoldDice
    | Attempt
    | PlayAnyway
    | ThinkAgain
    | PlayAdvised
    | Decided
    | Entered
    | TypeDice
    | Write
    | TakeHelp
    | HideAdvice
    | SetLevel
    | SetGoal
)
"""The commands for the person whose turn it is."""

SeatCommand = WriteFor | Correct | MoveEntry | Rename | Leave
"""The commands about one seat, which it may send at any time."""

TableCommand = HandOver | SetHandicap | PassTo | Return
"""The commands about one seat that only the host may send, except that a seat may pass to itself."""

Command = TurnCommand | SeatCommand | TableCommand | Skip | Undo | Redo | Join | AskForDice | End
