"""Named habits, into which mistakes are sorted."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from ..errors import IllegalError
from ..rules.boxes import Box
from ..rules.card import Card
from ..rules.dice import Dice, contains
from ..rules.position import Move, Position, Score
from ..rules.rule_sets import Rules
from .review import Decision, Ledger


@dataclass(frozen=True)
class Habit:
    key: str
    """Stored with players' records, so it never changes."""
    title: str
    rule: str
    """The rule of thumb that cures it."""


HABITS = {
    habit.key: habit
    for habit in (
        Habit(
            "lower-section",
            "Skipping the upper section",
            "Score three or four of a face in its upper box, even if a lower box pays more.",
        ),
        Habit(
            "short-upper",
            "Selling a high box short",
            "Put a poor roll in Ones or Twos, and save the high boxes for three of their face.",
        ),
        Habit(
            "early-chance",
            "Spending Chance early",
            "Early on, put a poor roll in Ones or Twos, and keep Chance for later.",
        ),
        Habit(
            "stopping-early",
            "Stopping too soon",
            "While you have a roll left, keep the dice that score and roll the rest.",
        ),
        Habit(
            "stray-die",
            "Keeping a stray die",
            "When you collect a face, roll every other die, however high.",
        ),
        Habit(
            "high-dice",
            "Keeping high dice over a set",
            "Keep the dice that match, even low ones, before a single high die.",
        ),
        Habit(
            "two-pairs",
            "Keeping two pairs",
            "With two pairs, keep one and roll three dice.",
        ),
        Habit(
            "filled-face",
            "Collecting a filled face",
            "Look at your card first, and collect a face whose upper box is still open.",
        ),
        Habit(
            "missed-straight",
            "Passing up a straight",
            "Break a pair to keep four in a row while a straight is open.",
        ),
        Habit(
            "chasing-straights",
            "Chasing thin straights",
            "Keep a pair that you can use before three dice of a straight, or four with a gap.",
        ),
        Habit(
            "early-house",
            "Grabbing a full house",
            "Early on, keep the three alike from a full house and roll the pair.",
        ),
        Habit(
            "wrong-zero",
            "Crossing out the wrong box",
            "When you must take a zero, give up the box that promises least.",
        ),
        Habit(
            "dodging-zero",
            "Refusing to take a zero",
            "Late on, cross out a long shot before you waste a good box on a few points.",
        ),
    )
}

_EARLY = 4
"""With fewer boxes open than this, Chance has been saved long enough."""
_ON_PACE = 3
"""This many of each face bring the upper bonus."""
_HIGH_BOX = 3
_HIGH_DIE = 5


def habits_under(rules: Rules) -> tuple[str, ...]:
    """A habit needs the boxes that it is about. Where a box pays for two pairs, keeping them is no vice."""
    groups = {box.groups for box in rules.boxes}
    straights = any(box.runs for box in rules.boxes)
    applies = {
        "early-chance": any(map(takes_anything, rules.boxes)),
        "two-pairs": (2, 2) not in groups,
        "missed-straight": straights,
        "chasing-straights": straights,
        "early-house": (3, 2) in groups,
    }
    return tuple(key for key in HABITS if applies.get(key, True))


def check_habit(rules: Rules, habit: str) -> None:
    if habit not in habits_under(rules):
        raise IllegalError(f"{rules.name} rules have no drills on {habit}")


def takes_anything(box: Box) -> bool:
    return not (box.face or box.groups or box.runs)


def habit_of(position: Position, best: Move, played: Move) -> str | None:
    """The key of the habit that would make someone play this instead of the best move, if one would."""
    card, dice, box = position.card, position.dice, position.card.rules.box
    if played == best or card.is_joker(dice):
        return None
    if isinstance(played, Score):
        if isinstance(best, Score):
            return _wrong_box(card, dice, box(best.box), box(played.box))
        house = box(played.box).groups == (3, 2) and box(played.box).points(dice)
        return "early-house" if house and _shape(best.dice) == (3,) else "stopping-early"
    if isinstance(best, Score):
        return "missed-straight" if box(best.box).runs and box(best.box).points(dice) else None
    return _wrong_hold(card, best.dice, played.dice)


def habit_in(decision: Decision) -> str | None:
    """Of the first try, if it lost points."""
    return habit_of(decision.position, decision.best, decision.tried) if decision.lost else None


def lost_by_habit(ledger: Ledger) -> dict[str, float]:
    """Costliest first. Mistakes that fit no habit are left out."""
    lost: dict[str, float] = defaultdict(float)
    for decision in ledger.decisions:
        if habit := habit_in(decision):
            lost[habit] += decision.lost
    return dict(sorted(lost.items(), key=lambda item: -item[1]))


def _wrong_box(card: Card, dice: Dice, best: Box, played: Box) -> str | None:
    if takes_anything(played) and len(card.open) >= _EARLY:
        return "early-chance"
    if not played.points(dice) and not (played.face and best.points(dice)):
        return "wrong-zero"
    if not best.face and not best.points(dice):
        return "dodging-zero"
    if not played.face:
        return "lower-section" if dice.count(best.face) >= _ON_PACE else None
    higher = played.face > best.face if best.face else played.face >= _HIGH_BOX
    return "short-upper" if higher and dice.count(played.face) < _ON_PACE else None


def _wrong_hold(card: Card, best: Dice, played: Dice) -> str | None:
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
    wanted = {box.face for box in card.open_boxes}
    if len(set(played)) == 1 and played[0] not in wanted and wanted.issuperset(best):
        return "filled-face"
    return None


def _shape(hold: Dice) -> tuple[int, ...]:
    """The sizes of its groups, largest first."""
    return tuple(count for _, count in Counter(hold).most_common())


def _draws(card: Card, hold: Dice) -> bool:
    """Whether the hold is part of a straight that is open. A 5 with a 6 is kept for being high."""
    if len(hold) < 2 or len(set(hold)) < len(hold) or min(hold) >= _HIGH_DIE:
        return False
    return any(set(hold) <= set(run) for box in card.open_boxes for run in box.runs)
