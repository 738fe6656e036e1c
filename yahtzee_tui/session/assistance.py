"""How much advice a player gets, and the record of what they were shown.

Help is anything that tells what a move or a card is worth, below the level that shows it anyway.
"""

from dataclasses import replace

from advisor import MalformedError
from advisor.errors import quoted
from advisor.game.events import Played
from advisor.game.game import Game
from advisor.game.seats import ADVICE_LEVELS

from ..store.saved import Saved


def level_now(saved: Saved) -> str:
    """The mover's advice level. A hint shows everything, for one move."""
    return "full" if saved.note.hint else saved.game.seat.advice


def would_be_help(saved: Saved) -> bool:
    game = saved.game
    return not game.over and not game.seat.bot and level_now(saved) != "full"


def with_help(saved: Saved) -> Saved:
    if not would_be_help(saved):
        return saved
    game = saved.game
    assisted = game.with_seat(game.to_move, replace(game.seat, assisted=True))
    return replace(saved, game=assisted, note=replace(saved.note, hint=True))


def with_level(saved: Saved, level: str) -> Saved:
    if level not in ADVICE_LEVELS:
        raise MalformedError(f"no advice level is called {quoted(level)}")
    if level == "full" and saved.game.dice:
        saved = with_help(saved)
    game = _as_hinted(saved.game) if saved.game.seat.advice == "full" != level else saved.game
    seat = replace(game.seat, advice=level, assisted=game.seat.assisted or level != "off")
    return replace(saved, game=game.with_seat(game.to_move, seat))


def _as_hinted(game: Game) -> Game:
    """The mover's moves so far were advised, which their new level would hide."""
    events = tuple(
        replace(event, note=replace(event.note, hint=True))
        if isinstance(event, Played) and before.to_move == game.to_move and before.dice
        else event
        for before, event in game.steps()
    )
    return replace(game, events=events)
