"""What is wrong with the hold that the best one is set against."""

from ...odds.chances import chances_with
from ...rules.boxes import Box
from ...rules.dice import Dice, contains, counted, without
from ..rivals import is_run, paired
from ..terms import in_reach
from .aims import box_aim
from .duel import Duel, only_face, seldom
from .names import hand_for, upper_box


def flaw_in(duel: Duel, hold: Dice, other: Dice) -> str:
    """What is wrong with the other hold, if that can be seen at a glance."""
    card, face, other_face = duel.card, only_face(hold), only_face(other)
    first, *others = in_reach(card)
    if not others and first.face:
        turn = "next" if len(card.open) > 1 else "the last box"
        return f"{first.label} is {turn}, so only {first.face}s count" if set(other) - {first.face} else ""
    if len(hold) == len(other) == 1 and _straights_with(duel, face) > _straights_with(duel, other_face):
        return f"a {face} fits more straights than a {other_face}"
    if face and other_face:
        mine, theirs = (upper_box(duel.rules, each) for each in (face, other_face))
        filled = mine in in_reach(card) and theirs in card.filled_boxes
        return f"{theirs.label} is already filled" if theirs and filled else ""
    if others and is_run(other) and other[-1] - other[0] < len(other) and _straights_are_filled(duel, other):
        return "the straights are already filled"
    if len(paired(other)) == 2 and len(other) == 4 > len(hold) and len(paired(hold)) < 2:
        return f"keeping both pairs leaves only {counted(duel.rules.dice - len(other))} to roll"
    if hold and contains(other, hold) and len(extra := without(other, hold)) == 1:
        return f"keeping the {extra[0]} too leaves one die fewer to roll"
    if len(hold) == len(other) == 2 and face in other:
        return f"{duel.that} breaks up the pair"
    return ""


def long_straight(duel: Duel, hold: Dice, boxes: tuple[Box, ...], other: Dice) -> str:
    """The poor chance of the straight that the other hold plays for, which says more than its chance here."""
    lure, share = list(duel.what_if.boxes.items())[-1]
    both_draw = is_run(hold) or any(box.runs for box in boxes)
    if share < 0 and lure.runs and is_run(other) and not both_draw:
        chance = chances_with(duel.position, other)[lure.name]
        if 0 < chance < 0.5 and all(chance < box_aim(duel, hold, box).mine for box in boxes[:1]):
            return f"{duel.that} makes {hand_for(lure)} {seldom(chance)}"
    return ""


def _straights_are_filled(duel: Duel, run: Dice) -> bool:
    """A run from 4 up may be kept for being high, so the straights say nothing against it."""
    straights = [box.name for box in duel.rules.boxes if box.runs]
    return run[0] < 4 and len(straights) > 1 and duel.card.open.isdisjoint(straights)


def _straights_with(duel: Duel, face: int) -> int:
    """None are counted if a box such as Odd straight, which is no run, would make the count look wrong."""
    boxes = in_reach(duel.card)
    if any("straight" in box.name and not box.runs for box in boxes):
        return 0
    return sum(face in run for box in boxes for run in box.runs)
