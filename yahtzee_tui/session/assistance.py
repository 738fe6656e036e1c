"""How much advice a player gets, what the coach says, and the record of what they were shown.

Help is anything that tells what a move or a card is worth, below the level that shows it anyway.
"""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from msgspec import structs

from advisor import Advice, Hold, MalformedError
from advisor.advice.moves import CLOSE_CALL
from advisor.advice.reasons import risk_of
from advisor.errors import quoted
from advisor.game.events import Note, Played
from advisor.game.game import Game
from advisor.game.seats import ADVICE_LEVELS
from advisor.rules.dice import spaced
from advisor.rules.position import Move, Position

from ..store.saved import Saved
from ..text.names import points_text

_WORTH_A_WORD = 2
"""The cost in points from which the guide asks before all the dice are rolled again."""


def level_now(saved: Saved) -> str:
    """Return the mover's advice level. A hint shows everything, for one move."""
    return "full" if saved.note.hint else saved.game.seat.advice


def would_be_help(saved: Saved) -> bool:
    game = saved.game
    return not game.over and not game.seat.bot and level_now(saved) != "full"


def with_help(saved: Saved) -> Saved:
    """Put it on record that the mover has had help with this move, if their level does not give it anyway."""
    if not would_be_help(saved):
        return saved
    game = saved.game
    assisted = game.with_seat(game.to_move, replace(game.seat, assisted=True))
    return replace(saved, game=assisted, note=structs.replace(saved.note, hint=True))


def with_level(saved: Saved, level: str) -> Saved:
    if level not in ADVICE_LEVELS:
        raise MalformedError(f"no advice level is called {quoted(level)}")
    if level == "full" and saved.game.dice:
        saved = with_help(saved)
    game = _as_hinted(saved.game) if saved.game.seat.advice == "full" != level else saved.game
    seat = replace(game.seat, advice=level, assisted=game.seat.assisted or level != "off")
    return replace(saved, game=game.with_seat(game.to_move, seat))


def _as_hinted(game: Game) -> Game:
    """Mark the mover's moves so far as hinted, as their new level would hide that they were advised."""
    events = tuple(
        structs.replace(event, note=structs.replace(event.note, hint=True))
        if isinstance(event, Played) and before.to_move == game.to_move and before.dice
        else event
        for before, event in game.steps()
    )
    return replace(game, events=events)


class Objection(NamedTuple):
    """What the coach has to say about a first try that it stopped."""

    risk: str
    """What the move puts at risk, which gives no better one away."""
    rule: str
    """The rule that finds the best move, if one does. It is for after the player has asked to be shown."""


@lru_cache(maxsize=8)
def objection_to(position: Position, move: Move) -> Objection:
    from advisor.learn.rules_of_thumb import (
        quoted_rule,
    )  # The skills are much to load, and few games need them.

    return Objection(risk_of(position, move), quoted_rule(position, move))


def verdict_on(cost: float | None, note: Note) -> str:
    """Return the coach's word on a move that was made. Only a first try without help is praised."""
    if cost and cost < CLOSE_CALL:
        return f"Coach: a close call, {points_text(cost)} from the best."
    if cost:
        return f"Coach: that cost {points_text(cost)}."
    if cost is None or note.hint:
        return ""
    return "Coach: that is better." if note.first_try else "Coach: the best move."


def guides_question(advice: Advice, move: Move) -> str | None:
    """Return a question if a newcomer is about to roll good dice away, as by pressing space twice."""
    best = advice.moves[0].move
    if move != Hold(()) or advice.of(move).cost < _WORTH_A_WORD:
        return None
    worth = f"{spaced(best.dice)} is worth holding" if isinstance(best, Hold) else "they are worth scoring"
    return f"No dice are held, and {worth}. Roll all five again?"
