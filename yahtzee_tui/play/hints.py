"""How much advice a player gets, and the record of what they were shown."""

from dataclasses import replace

from advisor import IllegalError

from ..store.games import Saved


def level_now(saved: Saved) -> str:
    """A hint shows everything, for one move."""
    return "full" if saved.note.hint else saved.game.seat.advice


def take_hint(saved: Saved) -> None:
    game = saved.game
    if not game.dice:
        raise IllegalError("roll first: there is nothing to decide yet")
    if level_now(saved) != "full":
        saved.note = replace(saved.note, hint=True)
        saved.game = game.with_seat(game.to_move, replace(game.seat, assisted=True))


def check_level_may_change(saved: Saved) -> None:
    if saved.game.setup.mode == "daily":
        raise IllegalError("advice stays off in the daily game")


def set_level(saved: Saved, level: str) -> None:
    check_level_may_change(saved)
    if level == "full" and saved.game.dice:
        take_hint(saved)
    game = saved.game
    seat = replace(game.seat, advice=level, assisted=game.seat.assisted or level != "off")
    saved.game = game.with_seat(game.to_move, seat)
