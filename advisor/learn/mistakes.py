"""Sorting a mistake under the skill that it shows to be lacking."""

from collections import defaultdict
from collections.abc import Iterable

from ..advice.tempting import given_up, keeps
from ..rules.boxes import Box
from ..rules.card import Card, good_count
from ..rules.dice import Dice, contains, group_sizes
from ..rules.position import Hold, Move, Position, Score
from .review import Decision, Ledger
from .skills import EARLY, HIGH_BOX, JOKERS, PARS, skills_under

HIGH_DIE = 5
_FAR_BEHIND, _LAST_UPPER_BOXES = -10, 3


def skill_of(position: Position, best: Move, played: Move) -> str | None:
    """Return the key of the skill that would lead from the played move to the best one, if one would."""
    if played == best:
        return None
    allowed = skills_under(position.card.rules)
    if position.card.is_joker(position.dice):
        return JOKERS if JOKERS in allowed else None
    candidates = (
        _closing_the_bonus(position, best, played),
        _past_the_bonus(position, best, played),
        _likeness(position, best, played),
    )
    found = next((key for key in candidates if key in allowed), None)
    is_a_choice_of_box = isinstance(best, Score) and isinstance(played, Score)
    return found or (PARS if is_a_choice_of_box and PARS in allowed else None)


def skill_in(decision: Decision) -> str | None:
    """Return the skill that a decision's first try lacked, if that lost points."""
    return skill_of(decision.position, decision.best, decision.tried) if decision.lost else None


def by_skill(losses: Iterable[tuple[Decision, float]]) -> dict[str, float]:
    """Add up decisions' losses by skill, the costliest first. Mistakes that fit no skill are left out."""
    lost: dict[str, float] = defaultdict(float)
    for decision, points in losses:
        if points and (skill := skill_in(decision)):
            lost[skill] += points
    return dict(sorted(lost.items(), key=lambda item: -item[1]))


def lost_by_skill(ledger: Ledger) -> dict[str, float]:
    return by_skill((decision, decision.lost) for decision in ledger.decisions)


def is_bonus_near(card: Card) -> bool:
    """Whether the upper bonus is within reach, and hangs on the last few upper boxes."""
    upper_boxes = sum(bool(box.face) for box in card.open_boxes)
    return not is_bonus_settled(card) and upper_boxes <= _LAST_UPPER_BOXES and card.rules.order == "free"


def is_bonus_settled(card: Card) -> bool:
    """Whether the upper bonus is won, lost, or so far off that it is not worth playing for."""
    return not card.bonus_in_play or (card.pace or 0) <= _FAR_BEHIND


def _closing_the_bonus(position: Position, best: Move, played: Move) -> str | None:
    """Find a short score that spoils a near bonus, or a hold that ignores the faces that it needs."""
    card = position.card
    if not is_bonus_near(card):
        return None
    if isinstance(played, Score):
        box = card.rules.box(played.box)
        is_short = box.face >= HIGH_BOX and position.dice.count(box.face) < good_count(card.rules)
        return "close-bonus" if is_short and isinstance(best, Score) else None
    is_another_plan = not (isinstance(best, Hold) and contains(played.dice, best.dice))
    ignores_it = _collects(card, best) and not _collects(card, played) and len(set(played.dice)) > 1
    return "close-bonus" if ignores_it and is_another_plan else None


def _past_the_bonus(position: Position, best: Move, played: Move) -> str | None:
    """Find a face that is collected for its upper box, when there is no bonus to play for."""
    card = position.card
    is_for_lower = isinstance(best, Hold) and not (_collects(card, best) or given_up(position, played))
    return "drop-bonus" if is_bonus_settled(card) and _collects(card, played) and is_for_lower else None


def _collects(card: Card, move: Move) -> bool:
    """Whether a move holds one face, whose upper box is open."""
    faces = set(move.dice) if isinstance(move, Hold) else set()
    return len(faces) == 1 and any(box.face in faces for box in card.open_boxes)


def _likeness(position: Position, best: Move, played: Move) -> str | None:
    card, dice, box = position.card, position.dice, position.card.rules.box
    if isinstance(played, Score):
        if isinstance(best, Score):
            return _wrong_box(card, dice, box(best.box), box(played.box))
        is_a_house = box(played.box).groups == (3, 2) and box(played.box).points(dice)
        is_early = (
            is_a_house and group_sizes(best.dice) == (3,) and "upper-triple" in skills_under(card.rules)
        )
        return "upper-triple" if is_early else "stopping-early"
    broken = (each for each in given_up(position, played) if each.runs or len(each.groups) > 1)
    if any(keeps(position, best, each) for each in broken):
        return "made"
    return _wrong_hold(card, best.dice, played.dice) if isinstance(best, Hold) else None


def _wrong_box(card: Card, dice: Dice, best: Box, played: Box) -> str | None:
    if played.takes_any and len(card.open) >= EARLY:
        return "early-chance"
    if not played.points(dice) and not (played.face and best.points(dice)):
        return "wrong-zero"
    if not best.face and not best.points(dice):
        return "dodging-zero"
    if not played.face:
        return "lower-section" if dice.count(best.face) >= good_count(card.rules) else None
    is_higher = played.face > best.face if best.face else played.face >= HIGH_BOX
    return "short-upper" if is_higher and dice.count(played.face) < good_count(card.rules) else None


def _wrong_hold(card: Card, best: Dice, played: Dice) -> str | None:
    if card.rules.order != "free" and (face := card.boxes_in_turn[0].face) and set(played) - {face}:
        return "stray-die" if len(best) > 1 and contains(played, best) else "open-face"
    if _draws(card, best):
        if _draws(card, played) and len(played) >= len(best):
            return None
        return "large-draw" if len(best) == card.rules.dice - 1 else "middle-dice"
    if _draws(card, played):
        return "chasing-straights"
    if group_sizes(best) == (2, 2):
        return "both-pairs"
    if len(set(best)) > 1 or not best:
        is_high = min(best, default=HIGH_DIE) >= HIGH_DIE > max(played, default=HIGH_DIE)
        return "high-dice-only" if is_high else None
    return _wrong_face(card, best, played) if played else None


def _wrong_face(card: Card, best: Dice, played: Dice) -> str | None:
    """Sort a hold where it was best to keep one face."""
    if group_sizes(played) == (2, 2) and "open-pair" in skills_under(card.rules):
        return "open-pair"
    if len(best) > 1 and contains(played, best) and len(set(played)) > 1:
        return "stray-die"
    if len(best) >= 3 and best[0] not in played:
        return "three-alike"
    if len(best) > group_sizes(played)[0] and min(played) > best[0]:
        return "high-dice"
    is_filled = len(set(played)) == 1 and any(box.face == played[0] for box in card.filled_boxes)
    if is_filled and _collects(card, Hold(best)):
        return "open-face"
    return "high-pair" if len(best) == 2 and best[0] >= HIGH_DIE and not _collects(card, Hold(best)) else None


def _draws(card: Card, hold: Dice) -> bool:
    """Whether the hold is part of a straight that is open. A 5 with a 6 is kept for being high."""
    if len(hold) < 2 or len(set(hold)) < len(hold) or min(hold) >= HIGH_DIE:
        return False
    return any(set(hold) <= set(run) for box in card.boxes_in_turn for run in box.runs)
