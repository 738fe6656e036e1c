"""Why a move is best for a target or for the win."""

from collections.abc import Callable

import numpy as np

from ...rules.boxes import Box, possible_points
from ...rules.card import Card
from ...rules.position import Hold, Score
from ...solver.best_play import best_policy, final_hands
from ...solver.states import states_of
from ..moves import Advice, RankedMove
from ..outlook import usual_points
from ..tempting import sure_points
from .aims import aim_at, serves
from .comparison import Comparison, Draft, capital, percents
from .names import hand_for


def for_goal(pair: Comparison, advice: Advice, other: RankedMove, for_points: Callable[[], Draft]) -> Draft:
    """Say why a move is best for a goal. If the win has no cause of its own, the reason for points serves."""
    best, goal, card = advice.moves[0], advice.goal, pair.card
    mine, theirs = percents(best.value, other.value)
    if isinstance(goal, int):
        result = f"makes {goal} certain" if best.value == 1 else f"reaches {goal} in {mine} of games"
    else:
        result = "makes the win certain" if best.value == 1 else f"wins {mine} of games"
    against = f"against {theirs} {pair.with_that}"
    brief = result if best.value == 1 else f"{result}, not {theirs}"
    need = ""
    boxes: tuple[Box, ...]
    if isinstance(pair.best, Score):
        boxes = (pair.entered(pair.best)[0],)
        plan = _after_scoring(pair, pair.best, advice)
    else:
        if isinstance(goal, int):
            need = f"you need {goal - card.score} more from {_boxes_left(card.open_boxes)}"
        boxes, plan = _route(pair, pair.best, advice)
        alike = card.rules.all_alike
        if alike and isinstance(goal, int) and goal - card.score > _most_without_jokers(card):
            boxes, plan = (), f"only a further {alike.label} will do"
    gain = best.expected - other.expected
    price = f", though it averages {-gain:.1f} points less" if gain <= -0.05 else ""
    leads = [f"{need}, so {plan}" if need and plan else need or plan, plan or need]
    wordings = [f"{leads[0]}. This {result}, {against}{price}"] if leads[0] else []
    for lead in filter(None, leads):
        wordings += [f"{lead}. This {result}, {against}", f"{lead}. This {brief}"]
    if goal == "win" and not wordings and gain > 0 and best.expected == advice.expected:
        wordings = [f"{text}. This {brief}" for text in for_points().wordings]
    elif not wordings:
        wordings = [f"this {result}, {against}{price}"]
    return Draft("win" if goal == "win" else "target", boxes, [*wordings, f"this {brief}"])


def _boxes_left(boxes: tuple[Box, ...]) -> str:
    return boxes[0].label if len(boxes) == 1 else f"{len(boxes)} boxes"


def _most_without_jokers(card: Card) -> int:
    bonus = card.rules.upper_bonus if card.bonus_in_play else 0
    return bonus + sum(max(possible_points(box, card.rules.dice)) for box in card.open_boxes)


def _after_scoring(pair: Comparison, best: Score, advice: Advice) -> str:
    card, goal = pair.card, advice.goal
    box, points = pair.entered(best)
    entry = pair.position.entry(box)
    if entry.upper_bonus:
        return "win the upper bonus"
    if isinstance(pair.other, Score):
        kept, more = pair.entered(pair.other)
        if more >= points and points < usual_points(box, card.rules):
            return f"keep {kept.label} for the points that you still need"
    if isinstance(goal, int) and len(card.open) > 1 and (left := goal - card.score - entry.total) > 0:
        return f"you will need {left} more from {_boxes_left(card.after(box, entry).open_boxes)}"
    return f"take the sure {entry.total}" if entry.total else ""


def _route(pair: Comparison, best: Hold, advice: Advice) -> tuple[tuple[Box, ...], str]:
    """Return the box that the turn most often ends in when the goal is met, as a thing to do."""
    position, hold, rules = pair.position, best.dice, pair.rules
    if advice.option_chances is None:
        return (), ""
    options = states_of(rules).options
    policy = best_policy(options, advice.option_chances)
    hands = final_hands(policy, rules.cup.hold_index[hold], position.rolls_left)[:, 0]
    taken = policy.option[:, 0]
    met = np.bincount(options.box[taken], hands * advice.option_chances[taken, 0])
    box = rules.boxes[met.argmax()]
    if met.max() < met.sum() / 2 or not (serves(position, hold, box) or not hold):
        return (), ""
    aim = aim_at(position, hold, box)
    if box.face:
        plan = f"play for {aim.event} and the upper bonus" if aim.wins_bonus else f"play for {box.label}"
    elif box.takes_any or sure_points(hold, box, rules.dice):
        plan = f"keep {hand_for(box)} safe" if isinstance(box.pays, int) else f"build a good {box.label}"
    else:
        plan = f"roll for {aim.outs} to make {aim.name}" if aim.outs else f"play for {aim.name}"
    return (box,), plan


def when_chances_tie(draft: Draft, advice: Advice) -> Draft:
    """Say why the goal cannot choose between the moves, and then give the reason for points."""
    noun = "the win" if advice.goal == "win" else "the target"
    state = {1.0: "is safe either way", 0.0: "is out of reach"}.get(advice.value, "is as likely either way")
    tie = f"{noun} {state}"
    if draft.kind == "equal":
        return draft._replace(wordings=[f"{tie}. {capital(draft.wordings[0])}", *draft.wordings])
    wordings = [f"{tie}, so points decide. {capital(draft.wordings[0])}"]
    wordings += [f"{tie}. {capital(text)}" for text in draft.wordings]
    return Draft("points-decide", draft.boxes, [*wordings, f"{tie}, so points decide"])
