"""The actions that a view offers its seat."""

from collections.abc import Callable

from advisor.game import corrections
from advisor.game.seats import MAX_SEATS

from ..view.model import Action
from . import commands as do
from .viewpoint import Viewpoint


def offered_actions(now: Viewpoint, may_send: Callable[[do.Command], bool]) -> frozenset[Action]:
    """Return what the viewer can do now. `may_send` says whether a command is the viewer's to give."""
    game = now.game
    is_open_to_change = may_send(do.MoveEntry(min(now.here, default=0), "", ""))
    offers: dict[Action, object] = {
        "hurry_bots": now.is_bots_turn and not is_bot_stalled(now),
        "undo": (game.can_undo or (now.types_dice and now.is_hold_stated)) and may_send(do.Undo()),
        "correct": game.setup.has_real_dice and is_open_to_change,
        "move_entry": is_open_to_change
        and (game.setup.has_real_dice or any(corrections.movable(game, seat) for seat in now.here)),
        "add_player": not (game.over or game.setup.kind.study)
        and len(game.seats) < MAX_SEATS
        and may_send(do.Join(game.seat)),
        "end": not game.over and may_send(do.End()),
        "write_out_of_turn": now.is_elsewhere
        and may_send(do.WriteFor(min(now.here, default=game.to_move), "", 0)),
        "result": game.over,
        "review": game.over and now.solves.solvable,
        "rematch": game.over and (now.presence is None or now.presence.invitation),
    }
    if not (game.over or game.seat.bot or now.is_elsewhere):
        offers |= _about_the_turn(now)
        offers |= (
            {"think_again": True, "play_anyway": True, "hint": True}
            if now.is_stopped
            else _movers_actions(now)
        )
    return frozenset(action for action, is_offered in offers.items() if is_offered)


def is_bot_stalled(now: Viewpoint) -> bool:
    """Return whether a bot waits for a solve that is too long for keys to wait with it."""
    return now.is_bots_turn and bool(now.game.dice and now.solves.for_the_move) and not now.solves.brief


def _about_the_turn(now: Viewpoint) -> dict[Action, object]:
    game = now.game
    return {
        "hide": game.seat.advice == "full" and now.is_advised,
        "unhide": game.seat.advice == "full" and not now.is_advised,
        "set_goal": now.solves.solvable,
        "stop_solving": now.solves.awaited("plan"),
        "set_level": not game.setup.kind.daily,
        "skip_turn": game.rivals and not game.dice,
    }


def _movers_actions(now: Viewpoint) -> dict[Action, object]:
    game, solvable = now.game, now.solves.solvable
    can_roll = game.rolls_left and len(now.held) < game.rules.dice
    return {
        "roll": can_roll and not now.types_dice,
        "type_dice": can_roll and now.types_dice,
        "hold": game.dice and game.rolls_left and game.rules.dice > 1,
        "score": game.dice,
        "write": now.types_dice,
        "best_move": solvable and now.is_advised and (game.dice or not now.types_dice),
        "why": solvable and now.is_advised,
        "hint": solvable and now.level != "full" and game.dice,
    }
