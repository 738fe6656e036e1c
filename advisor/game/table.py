"""Changes to who is at the table, beyond the events that record them."""

from dataclasses import replace

from ..errors import IllegalError
from .events import Joined
from .game import Game
from .seats import Seat, person, seated


def renamed(game: Game, at: int, name: str) -> Game:
    game = game.with_seat(at, replace(game.setup.seats[at], name=person(name).name))
    seated(replace(seat, bot=None) for seat in game.setup.seats)  # So that a bot too must have a name.
    return game


def joined(game: Game, latecomer: Seat) -> Game:
    """The latecomer gets the last seat and a blank card."""
    setup = game.setup
    if setup.kind.study:
        raise IllegalError("a study has one player")
    if setup.kind.daily and not latecomer.bot:
        latecomer = person(latecomer.name)
    seats = seated((*setup.seats, latecomer))
    return replace(game, setup=replace(setup, seats=seats, late=setup.late + 1)).play(Joined())
