"""The view's advice: the move to make, why, and what the player's own would cost."""

from functools import lru_cache

from advisor import Advice, Hold, Position, Score
from advisor.advice.phrases import move_as_subject, move_label
from advisor.advice.words import about, fine_percent
from advisor.game.events import Goal
from advisor.rules.dice import contains, spaced
from advisor.rules.position import Move

from ..text.advice import goal_trade_off, is_tied, reason_wordings, tie_text
from ..text.names import goal_text, points_text
from .model import AdviceView, Wordings
from .scene import Scene


@lru_cache(maxsize=16)
def _reason(advice: Advice, goal: Goal, against: Move | None) -> Wordings:
    """Find the reason once, as that is the slowest part of a key. Equal advice may be for another goal."""
    return reason_wordings(advice, against)


def advice_view(scene: Scene) -> AdviceView | None:
    advice, move = scene.advice, scene.advised
    if advice is None or move is None:
        return None
    reason = _reason(advice, scene.ranked_by, scene.argued_against) if scene.is_solved else ()
    return AdviceView(
        move=_headline(move, advice.position),
        box=move.box if isinstance(move, Score) else None,
        reason=reason,
        yours=_about_yours(scene, advice, scene.yours) if scene.yours else (),
        yours_is_best=scene.yours is not None and advice.is_best(scene.yours),
        goal_note=_goal_note(advice, scene.ranked_by),
    )


def outlook(scene: Scene) -> Wordings:
    """Say what the position is worth with best play."""
    if scene.advice is None:
        return ()
    value = scene.advice.value
    if scene.ranked_by is None:
        return f"expected final score {value:.1f}", f"expected score {value:.1f}", f"expected {value:.1f}"
    is_estimate = scene.ranked_by == "win" and scene.win and scene.win.error and 0 < value < 1
    chance = f"{goal_text(scene.ranked_by)}: {about(value) if is_estimate else fine_percent(value)}"
    return f"chance {chance}", chance


def _headline(move: Move, position: Position) -> Wordings:
    if isinstance(move, Hold):
        return (move_label(move, position.card.rules),)
    box = position.card.rules.box(move.box)
    words = move_as_subject(move, position)
    return f"Score {words}", words, words.replace(box.label, box.short)


def _about_yours(scene: Scene, advice: Advice, move: Move) -> Wordings:
    if advice.is_best(move):
        return (
            "Yours is the best move." if move == scene.advised else "Yours is just as good.",
            "Yours is best.",
        )
    ranked = advice.of(move)
    if scene.ranked_by is not None and ranked.cost:
        endings = [f"gives {fine_percent(ranked.value)}."]
    else:
        cost = points_text(advice.moves[0].expected - ranked.expected)
        endings = [f"costs {cost}.", f"costs {cost.removesuffix(' points')}."]
    return tuple(f"{name} {ending}" for name in (_name_of(move, scene), "Yours") for ending in endings)


def _name_of(move: Move, scene: Scene) -> str:
    if isinstance(move, Score):
        return scene.game.rules.box(move.box).label
    if not move.dice:
        return "Rerolling all"
    dice = f"a {move.dice[0]}" if len(move.dice) == 1 else spaced(move.dice)
    is_part_of_the_advice = isinstance(scene.advised, Hold) and contains(scene.advised.dice, move.dice)
    return f"Holding only {dice}" if is_part_of_the_advice else f"Holding {dice}"


def _goal_note(advice: Advice, goal: Goal) -> str:
    if traded := goal_trade_off(advice, goal):
        return f"{move_as_subject(traded[0].move, advice.position)} is best for points."
    return f"{tie_text(advice, goal)}." if goal is not None and is_tied(advice) else ""
