"""Each player's mark and colour."""

from rich.text import Text

from advisor.game.game import Game

from .lines import left
from .names import shown
from .palette import SEAT_MARKS


def seat_mark(number: int) -> Text:
    return Text.styled(SEAT_MARKS[number], f"seat{number}")


def _number(game: Game, at: int) -> int:
    """A player's mark and colour go with them when a rematch moves the seats round."""
    starters = len(game.setup.seats) - game.setup.late
    return (at + game.setup.rematch) % starters if at < starters else at


def colour(game: Game, at: int) -> str:
    return f"seat{_number(game, at)}"


def player(game: Game, at: int, width: int = 50, style: str = "") -> Text:
    """A player's name in their colour, after their mark if there is anyone to tell them from."""
    name, style = shown(game.seats[at].name), f"{colour(game, at)} {style}"
    mark = (seat_mark(_number(game, at)), " " * (width > 7)) if len(game.seats) > 1 else ()
    whole = Text.assemble(*mark, (name, style))
    # The number is all that tells Player 2 from Player 3.
    number = name[-1] if whole.cell_len > width > 3 and name[-1:].isdecimal() else ""
    return left(whole, width - len(number), pad=False).append(number, style)
