"""Putting a seat's view together: the scene, and around it the prompt, the coach's words and the goal."""

from msgspec import structs

from advisor.advice.phrases import move_with_points
from advisor.advice.plans import win_method
from advisor.advice.words import counted
from advisor.rules.dice import in_words

from ..text.names import goal_text
from ..text.sharing import mode_title
from ..view.describe import describe
from ..view.model import Crib, GoalView, Span, View, Wordings
from . import guide, prompts
from .solves import TOO_EARLY, Purpose
from .viewpoint import Viewpoint


def seat_view(now: Viewpoint, cursor: str | None) -> View:
    """Work out the view, but for the actions and what has happened, which only the session knows."""
    scene = now.scene(cursor)
    prompt, status = prompts.prompt(now, scene), _status(now)
    if now.is_guided:
        prompt = guide.prompt(scene) or prompt
        status = guide.reminder(scene) or status
    view = describe(scene)
    crib = view.crib
    if now.objection and scene.advised is None:
        crib = Crib("What is at risk", (now.objection.risk,))
    is_typing = now.types_dice and now.game.rolls_left and not now.game.over
    return structs.replace(
        view,
        badge=_badge(now),
        crib=crib,
        prompt=prompt,
        status=status,
        level=now.level,
        goal=_goal(now),
        verdict=now.verdict,
        objection=_objection(now),
        faces_wanted=now.game.rules.dice - len(now.held) if is_typing else 0,
        faces_prompt=_faces_prompt(now) if is_typing else (),
        is_hold_stated=now.is_hold_stated,
        is_bots_turn=now.is_bots_turn,
        is_elsewhere=now.is_elsewhere,
        presence=now.presence,
        unsaved=now.unsaved,
    )


def _badge(now: Viewpoint) -> Span | None:
    if now.presence and now.presence.trouble and not now.game.over:
        return Span("Not connected", "bold bad")
    if now.unsaved:
        return Span("Not saved!", "bold bad")
    if now.chasing:
        return Span(f"to beat: {now.chasing}", "info")
    if now.game.setup.mode in ("daily", "study", "challenge"):
        return Span(mode_title(now.game).lower(), "muted")
    return None


def _status(now: Viewpoint) -> Wordings:
    game = now.game
    if not now.solves.solvable:
        return ("too large for advice",) if now.level in ("full", "coach") else ()
    doings: dict[Purpose, str] = {"points": "solving"}
    if now.goal is not None:
        doings["plan"] = "thinking" if game.seat.bot else f"solving {goal_text(now.goal)}"
    if game.dice and now.is_advised:
        doings["bonus"] = "finding reasons"
    for purpose, doing in doings.items():
        if solve := now.solves.awaited(purpose):
            done = f"{solve.percent_done}% done"  # Without the word it would read as a chance.
            return f"{doing}: {done}", done
    if now.is_goal_too_early and not game.seat.bot:
        return (f"too early {'to play to win' if now.goal == 'win' else 'for a target'}",)
    return ()


def _goal(now: Viewpoint) -> GoalView:
    if now.goal is None:
        return GoalView()
    sentence = f"Playing {goal_text(now.goal)}."
    if now.is_goal_too_early:
        return GoalView(now.goal, sentence, TOO_EARLY, is_too_early=True)
    method = win_method(now.game) if now.goal == "win" and not now.game.over else None
    return GoalView(now.goal, sentence, method.sentence if method else "")


def _objection(now: Viewpoint) -> tuple[str, ...]:
    if now.stopped is None:
        return ()
    move = move_with_points(now.stopped.move, now.game.position)
    cost = f"Coach: {move} gives up {now.stopped.cost:.1f} points."
    return (cost, now.objection.risk) if now.objection else (cost,)


def all_faces(dice: int) -> str:
    """Name the faces of a whole roll, as in "all five faces"."""
    return {1: "the face", 2: "both faces"}.get(dice, f"all {in_words(dice)} faces")


def _faces_prompt(now: Viewpoint) -> Wordings:
    dice = now.game.rules.dice
    if not now.game.dice:
        return f"Roll, then type {all_faces(dice)}", f"Type {all_faces(dice)}"
    if now.is_hold_stated:
        return (f"Type {counted(dice - len(now.held), 'new face')}",)
    return f"Rolled again? Type {all_faces(dice)}", f"Type {all_faces(dice)}"
