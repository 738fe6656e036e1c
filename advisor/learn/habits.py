"""Sorting mistakes into habits."""

from collections import Counter, defaultdict

from ..rules.boxes import Box
from ..rules.card import Card, good_count
from ..rules.dice import Dice, contains
from ..rules.position import Move, Position, Score
from .habit_list import EARLY, HIGH_BOX, habits_under
from .review import Decision, Ledger

_HIGH_DIE = 5


def habit_of(position: Position, best: Move, played: Move) -> str | None:
    """Return the key of the habit that would make someone play this move and not the best, if any would."""
    if played == best or position.card.is_joker(position.dice):
        return None
    habit = _likeness(position, best, played)
    return habit if habit in habits_under(position.card.rules) else None


def _likeness(position: Position, best: Move, played: Move) -> str | None:
    card, dice, box = position.card, position.dice, position.card.rules.box
    if isinstance(played, Score):
        if isinstance(best, Score):
            return _wrong_box(card, dice, box(best.box), box(played.box))
        house = box(played.box).groups == (3, 2) and box(played.box).points(dice)
        early = house and _shape(best.dice) == (3,) and "early-house" in habits_under(card.rules)
        return "early-house" if early else "stopping-early"
    if isinstance(best, Score):
        return "missed-straight" if box(best.box).runs and box(best.box).points(dice) else None
    return _wrong_hold(card, best.dice, played.dice)


def habit_in(decision: Decision) -> str | None:
    """Return the habit behind a decision's first try, if that lost points."""
    return habit_of(decision.position, decision.best, decision.tried) if decision.lost else None


def lost_by_habit(ledger: Ledger) -> dict[str, float]:
    """Return the points lost to each habit, costliest first. Mistakes that fit no habit are left out."""
    lost: dict[str, float] = defaultdict(float)
    for decision in ledger.decisions:
        if habit := habit_in(decision):
            lost[habit] += decision.lost
    return dict(sorted(lost.items(), key=lambda item: -item[1]))


def _wrong_box(card: Card, dice: Dice, best: Box, played: Box) -> str | None:
    if played.takes_any and len(card.open) >= EARLY:
        return "early-chance"
    if not played.points(dice) and not (played.face and best.points(dice)):
        return "wrong-zero"
    if not best.face and not best.points(dice):
        return "dodging-zero"
    if not played.face:
        return "lower-section" if dice.count(best.face) >= good_count(card.rules) else None
    higher = played.face > best.face if best.face else played.face >= HIGH_BOX
    return "short-upper" if higher and dice.count(played.face) < good_count(card.rules) else None


def _wrong_hold(card: Card, best: Dice, played: Dice) -> str | None:
    if card.rules.order == "top-down" and (face := card.open_boxes[0].face) and set(played) - {face}:
        return "stray-die" if len(best) > 1 and contains(played, best) else "filled-face"
    if _draws(card, best):
        return None if _draws(card, played) and len(played) >= len(best) else "missed-straight"
    if _draws(card, played):
        return "chasing-straights"
    if len(set(best)) > 1 or not played:
        return None
    if _shape(played) == (2, 2) and "two-pairs" in habits_under(card.rules):
        return "two-pairs"
    if len(best) > 1 and contains(played, best) and len(set(played)) > 1:
        return "stray-die"
    if len(best) > _shape(played)[0] and min(played) > best[0]:
        return "high-dice"
    wanted, filled = ({box.face for box in boxes} for boxes in (card.open_boxes, card.filled_boxes))
    if len(set(played)) == 1 and played[0] in filled and wanted.issuperset(best):
        return "filled-face"
    return None


def _shape(hold: Dice) -> tuple[int, ...]:
    """Return the sizes of its groups, largest first."""
    return tuple(count for _, count in Counter(hold).most_common())


def _draws(card: Card, hold: Dice) -> bool:
    """Whether the hold is part of a straight that is open. A 5 with a 6 is kept for being high."""
    if len(hold) < 2 or len(set(hold)) < len(hold) or min(hold) >= _HIGH_DIE:
        return False
    return any(set(hold) <= set(run) for box in card.boxes_in_turn for run in box.runs)
