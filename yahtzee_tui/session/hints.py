"""How much advice a player gets, and the record of what they were shown.

Help is anything that tells what a move or a card is worth, below the level that shows it anyway.
"""

from dataclasses import replace

from advisor import IllegalError

from ..store.games import Saved


def level_now(saved: Saved) -> str:
    """A hint shows everything, for one move."""
    return "full" if saved.note.hint else saved.game.seat.advice


def would_be_help(saved: Saved) -> bool:
    game = saved.game
    return not game.over and not game.seat.bot and level_now(saved) != "full"


def take_help(saved: Saved) -> None:
    if would_be_help(saved):
        game = saved.game
        saved.note = replace(saved.note, hint=True)
        saved.game = game.with_seat(game.to_move, replace(game.seat, assisted=True))


def take_hint(saved: Saved) -> None:
    if not saved.game.dice:
        raise IllegalError("roll first: there is nothing to decide yet")
    take_help(saved)


def check_level_may_change(saved: Saved) -> None:
    if saved.game.setup.mode == "daily":
        raise IllegalError("advice stays off in the daily game")
    if saved.game.seat.bot:
        raise IllegalError("a bot takes no advice; wait for a person's turn")


def set_level(saved: Saved, level: str) -> None:
    check_level_may_change(saved)
    if level == "full" and saved.game.dice:
        take_hint(saved)
    game = saved.game
    seat = replace(game.seat, advice=level, assisted=game.seat.assisted or level != "off")
    saved.game = game.with_seat(game.to_move, seat)
