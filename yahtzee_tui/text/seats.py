"""Each player's mark and colour."""

from typing import NamedTuple

from rich.text import Text

from advisor.game.game import Game

from .lines import left
from .names import shown
from .palette import SEAT_MARKS


def seat_mark(number: int) -> Text:
    return Text.styled(SEAT_MARKS[number], f"seat{number}")


class Player(NamedTuple):
    """A player as they are shown."""

    name: str
    number: int
    """The number of their mark and colour, which go with them when a rematch moves the seats round."""
    alone: bool

    @classmethod
    def of(cls, game: Game, at: int) -> "Player":
        starters = len(game.setup.seats) - game.setup.late
        number = (at + game.setup.rematch) % starters if at < starters else at
        return cls(shown(game.seats[at].name), number, len(game.seats) == 1)

    @property
    def colour(self) -> str:
        return f"seat{self.number}"

    def label(self, width: int, style: str = "") -> Text:
        """Return the name in the player's colour, after their mark if there is anyone to tell them from."""
        mark = () if self.alone else (seat_mark(self.number), " " if width > 7 else "")
        style = f"{self.colour} {style}"
        whole = Text.assemble(*mark, (self.name, style))
        # The digit is all that tells Player 2 from Player 3.
        digit = self.name[-1] if whole.cell_len > width > 3 and self.name[-1:].isdecimal() else ""
        return left(whole, width - len(digit), pad=False).append(digit, style)


def colour(game: Game, at: int) -> str:
    return Player.of(game, at).colour


def player(game: Game, at: int, width: int = 50) -> Text:
    return Player.of(game, at).label(width)
