"""Who may send which command, and what they are asked first."""

from advisor import IllegalError
from advisor.game.events import Left, Played
from advisor.game.game import Game
from advisor.solver.limits import check_spread

from ..store.saved import Saved
from ..text.names import shown
from ..view.model import Presence
from . import commands as do
from .assistance import would_be_help

Sender = int | None
"""A seat, `HOST` or `WATCHER`."""

HOST = None
"""The keyboard at which the game is kept. It speaks for whichever person is to move, and runs the table."""

WATCHER = -1
"""Someone who follows a shared table and has no seat at it."""

_MARKS = "counts as a hint, and marks your game as assisted"


class BotsTurnError(IllegalError):
    """The command is for a person's turn."""


class UnconfirmedError(IllegalError):
    """The command is hard to take back. The message is the question to ask before it is sent as confirmed."""


def check(game: Game, sender: Sender, command: do.Command) -> None:
    """Refuse a command that is not this sender's to give now."""
    if (
        isinstance(command, do.TurnCommand | do.Skip | do.PassTo | do.WriteFor)
        and game.seat.bot
        and not game.over
    ):
        raise BotsTurnError("a bot is playing")
    if isinstance(command, do.TurnCommand):
        if sender not in (HOST, game.to_move):
            raise IllegalError("it is not your turn")
    elif sender is not HOST and sender != _seat_concerned(game, command):
        raise IllegalError("only the host can do that")
    if isinstance(command, do.Skip) and sender is not HOST and game.dice:
        raise IllegalError("your turn has begun, so it cannot be skipped")
    if command == do.TakeHelp("spread"):  # Help that cannot be given must not mark the game as assisted.
        check_spread(game.card)
    if isinstance(command, do.SetLevel) and game.setup.kind.daily:
        raise IllegalError("advice stays off in the daily game")
    if isinstance(command, do.SeatCommand | do.TableCommand) and command.seat not in range(len(game.seats)):
        raise IllegalError("nobody has that seat")
    if isinstance(command, do.WriteFor | do.PassTo):
        _check_turn_can_pass(game, command.seat)
    if isinstance(command, do.PassTo) and game.dice and command.seat != game.to_move:
        raise IllegalError(f"{shown(game.seat.name)}'s dice must go in a box first")


def _check_turn_can_pass(game: Game, seat: int) -> None:
    if not game.setup.has_real_dice:
        raise IllegalError("the program rolls the dice in this game, so the turns go in order")
    if game.seats[seat].bot:
        raise IllegalError("a bot plays that card")


def check_shared(saved: Saved, presence: Presence | None, sender: Sender, command: do.Command) -> None:
    """Refuse what is not allowed at a table between machines."""
    game = saved.game
    is_a_correction = isinstance(command, do.Correct | do.MoveEntry | do.HandOver)
    if game.setup.has_real_dice and is_a_correction and (presence or (saved.hosting and game.over)):
        return
    if saved.is_shared and game.over:
        raise IllegalError("the game is over, and every player has its result")  # And knows its dice.
    if presence is None:
        if saved.is_shared:
            raise IllegalError("this game is at a shared table; resume it first")
        return
    if not presence.started and not isinstance(command, do.Rename | do.SetHandicap):
        raise IllegalError("the game has not started yet")
    is_theirs = game.to_move not in presence.here if sender is HOST else game.to_move != sender
    if isinstance(command, do.TurnCommand) and is_theirs:
        raise IllegalError(f"it is {shown(game.seat.name)}'s turn")


def _seat_concerned(game: Game, command: do.Command) -> int | None:
    """Return the seat that a command is about, or None if it concerns the whole table."""
    if isinstance(command, do.SeatCommand | do.PassTo):
        return command.seat
    if isinstance(command, do.Undo):
        event = game.events[game.undo_step()]
        if isinstance(event, Left):
            return event.seat
        return game.undone().to_move if isinstance(event, Played) else None
    return game.to_move if isinstance(command, do.Redo | do.Skip) else None


def question_before(saved: Saved, command: do.Command) -> str | None:
    """Return the question to ask first, if the command would change how the game goes on record."""
    game = saved.game
    marks_game = would_be_help(saved) and not game.seat.assisted
    match command:
        case do.Undo() if game.over:
            return "This reopens the game: it leaves the records until it is over again. Undo?"
        case do.End() if not game.over:
            return "End the game now? It will have no winner, and count in no average."
        case do.TakeHelp("spread") if marks_game:
            return f"The spread {_MARKS}. Show it?"
        case do.TakeHelp() | do.PlayAdvised() if marks_game and game.dice and game.setup.kind.daily:
            return "A hint marks your daily result. Take it?"
        case do.TakeHelp("study") if marks_game and game.dice:
            return f"Studying this position {_MARKS}. Go on?"
        case do.PlayAdvised() if marks_game and game.dice:
            return f"The best move {_MARKS}. Make it?"
    return None
