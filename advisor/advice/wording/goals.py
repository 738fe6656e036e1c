"""Why a move is best for a target or for the win."""

from collections.abc import Callable

from ...rules.boxes import Box, points_by_hand
from ...rules.card import Card
from ...rules.position import Hold, Score
from ..causes import HALF, WhatIf
from ..moves import Advice, RankedMove
from ..outlook import usual_points
from .aims import box_aim, outs, serves
from .duel import Duel, Said, capital, of_face, percents


def for_goal(duel: Duel, advice: Advice, other: RankedMove, for_points: Callable[[], Said]) -> Said:
    """Where the win has no cause of its own and points agree with it, their reason serves."""
    best, goal, card = advice.moves[0], advice.goal, duel.card
    mine, theirs = percents(best.value, other.value)
    if isinstance(goal, int):
        result = f"makes {goal} certain" if best.value == 1 else f"reaches {goal} in {mine} of games"
    else:
        result = "makes the win certain" if best.value == 1 else f"wins {mine} of games"
    against = f"against {theirs} {duel.with_that}"
    brief = result if best.value == 1 else f"{result}, not {theirs}"
    need = ""
    boxes: tuple[Box, ...]
    if isinstance(duel.best, Score):
        boxes = (duel.entered(duel.best)[0],)
        plan = _after_scoring(duel, duel.best, advice)
    else:
        if isinstance(goal, int):
            need = f"you need {goal - card.score} more from {_boxes_left(card.open_boxes)}"
        boxes, plan = _route(duel, duel.best, advice)
        alike = card.rules.all_alike
        if alike and isinstance(goal, int) and goal - card.score > _most_without_jokers(card):
            boxes, plan = (), f"only a further {alike.label} will do"
    gain = best.expected - other.expected
    price = f", though it averages {-gain:.1f} points less" if gain <= -0.05 else ""
    leads = [f"{need}, so {plan}" if need and plan else need or plan, plan or need]
    wordings = [f"{leads[0]}. This {result}, {against}{price}"] * bool(leads[0])
    for lead in filter(None, leads):
        wordings += [f"{lead}. This {result}, {against}", f"{lead}. This {brief}"]
    if goal == "win" and not wordings and gain > 0 and best.expected == advice.expected:
        wordings = [f"{text}. This {brief}" for text in for_points().wordings]
    elif not wordings:
        wordings = [f"this {result}, {against}{price}"]
    return Said("win" if goal == "win" else "target", boxes, [*wordings, f"this {brief}"])


def _boxes_left(boxes: tuple[Box, ...]) -> str:
    return boxes[0].label if len(boxes) == 1 else f"{len(boxes)} boxes"


def _most_without_jokers(card: Card) -> int:
    bonus = card.rules.upper_bonus * card.bonus_in_play
    return bonus + sum(max(points_by_hand(box, card.rules.dice)) for box in card.open_boxes)


def _after_scoring(duel: Duel, best: Score, advice: Advice) -> str:
    card, goal = duel.card, advice.goal
    box, points = duel.entered(best)
    entry = card.entry(box, duel.position.dice)
    if entry.upper_bonus:
        return "clinch the upper bonus"
    if isinstance(duel.other, Score):
        kept, more = duel.entered(duel.other)
        if more >= points and points < usual_points(box, card.rules):
            return f"keep {kept.label} for the points that you still need"
    if isinstance(goal, int) and len(card.open) > 1 and (left := goal - card.score - entry.total) > 0:
        return f"you will need {left} more from {_boxes_left(card.after(box, entry).open_boxes)}"
    return f"take the sure {entry.total}" if entry.total else ""


def _route(duel: Duel, best: Hold, advice: Advice) -> tuple[tuple[Box, ...], str]:
    """The box without which the hold would lose its lead, as a thing to do."""
    hold, card = best.dice, duel.card
    shares = WhatIf(duel.position, best, duel.other, advice.option_chances).boxes
    box = next((box for box, share in shares.items() if share >= HALF and serves(duel, hold, box)), None)
    if box is None:
        return (), ""
    if box.face:
        count = -(-(card.rules.upper_goal - card.upper) // box.face)
        if card.bonus_in_play and hold.count(box.face) < count < card.rules.dice:
            return (box,), f"play for {of_face(count, box.face)} and the upper bonus"
        return (box,), f"play for {box.label}"
    aim = box_aim(duel, hold, box)
    if aim.mine == 1:
        return (box,), f"keep {aim.name} safe" if isinstance(box.pays, int) else f"build a high {box.label}"
    needed = outs(hold, box, card.rules.dice)
    return (box,), f"roll for {needed} to make {aim.name}" if needed else f"play for {aim.name}"


def when_chances_tie(said: Said, advice: Advice) -> Said:
    """The reason for points, once it is said why the goal has no say."""
    noun = "the win" if advice.goal == "win" else "the target"
    state = {1.0: "is safe either way", 0.0: "is out of reach"}.get(advice.value, "is as likely either way")
    tie = f"{noun} {state}"
    if said.kind == "equal":
        return said._replace(wordings=[f"{tie}. {capital(said.wordings[0])}", *said.wordings])
    wordings = [f"{tie}, so points decide. {capital(said.wordings[0])}"]
    wordings += [f"{tie}. {capital(text)}" for text in said.wordings]
    return Said("points-decide", said.boxes, [*wordings, f"{tie}, so points decide"])
