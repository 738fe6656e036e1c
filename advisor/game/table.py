"""Changes to who is at the table, beyond the events that record them."""

from dataclasses import replace

from ..errors import IllegalError
from .events import Joined, Passed, Returned
from .game import Game
from .seats import Seat, check_new_name, name_key, person, seated, with_handicap


def renamed(game: Game, at: int, name: str) -> Game:
    game = game.with_seat(at, replace(game.setup.seats[at], name=person(name).name))
    seated(replace(seat, bot=None) for seat in game.setup.seats)  # So that a bot too must have a name.
    check_new_name(game.setup.seats[at].name)
    return game


def handicapped(game: Game, at: int, points: int) -> Game:
    game.check_going()
    return game.with_seat(at, with_handicap(game.setup.seats[at], points))


def asking_for_dice(game: Game, is_asking: bool) -> Game:
    game.check_going()
    if not game.setup.has_real_dice:
        raise IllegalError("the program rolls the dice in this game")
    return game.with_setup(mode="real-dice" if is_asking else "scorepad")


def passed(game: Game, at: int) -> Game:
    """Give the next entry to another seat. Going from card to card leaves one event at most."""
    game = without_last_pass(game)
    after = game.play(Passed(at))
    return game if game.to_move == at else after


def without_last_pass(game: Game) -> Game:
    """Give the turn back to whoever had it, if it has just been passed on."""
    is_passed = game.events and isinstance(game.events[-1], Passed)
    return Game.replay(game.setup, game.events[:-1]) if is_passed else game


def returned(game: Game, at: int) -> Game:
    """Give a card back to the player who left it. What a bot has played on it meanwhile counts as help."""
    seat = game.setup.seats[at]
    helped = any(before.to_move == at and before.seat.bot for before, _ in game.steps())
    return game.play(Returned(at)).with_seat(at, replace(seat, assisted=seat.assisted or helped))


def joined(game: Game, latecomer: Seat) -> Game:
    """Seat a latecomer last, with a blank card. Someone who left gets their own card again."""
    setup = game.setup
    for at in game.left:
        if name_key(setup.seats[at].name) == name_key(latecomer.name):
            return returned(game, at)
    if setup.kind.study:
        raise IllegalError("a study has one player")
    if setup.kind.daily and not latecomer.bot:
        latecomer = person(latecomer.name)
    seats = seated((*setup.seats, latecomer))
    check_new_name(seats[-1].name)
    return replace(game, setup=replace(setup, seats=seats, late=setup.late + 1)).play(Joined())
