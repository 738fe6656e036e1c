"""The named habits, and which of them a rule set allows."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

from ..errors import IllegalError
from ..rules.rule_sets import YAHTZEE, Rules


@dataclass(frozen=True)
class Habit:
    key: str
    """The habit's name in players' records, so it never changes."""
    title: str
    rule: str
    """The rule of thumb that cures it in Yahtzee."""
    caution: str
    """What to look at instead, under rules where that rule of thumb may be wrong."""


HABITS = {
    habit.key: habit
    for habit in (
        Habit(
            "lower-section",
            "Skipping the upper section",
            "Score three or four of a face in its upper box, even if a lower box pays more.",
            "Before you fill a lower box, see what the same dice would do in their upper box.",
        ),
        Habit(
            "short-upper",
            "Selling a high box short",
            "Put a poor roll in Ones or Twos, and save the high boxes for three of their face.",
            "Before you put a poor roll in a high upper box, look for a box with less to lose.",
        ),
        Habit(
            "early-chance",
            "Spending Chance early",
            "Early on, put a poor roll in Ones or Twos, and keep Chance for later.",
            "A box that takes any roll can rescue a later turn, so look elsewhere before you spend it.",
        ),
        Habit(
            "stopping-early",
            "Stopping too soon",
            "While you have a roll left, keep the dice that score and roll the rest.",
            "Before you stop, see whether another roll could add to what you have.",
        ),
        Habit(
            "stray-die",
            "Keeping a stray die",
            "When you collect a face, roll every other die, however high.",
            "When you collect a face, each other die that you keep is one chance fewer to match.",
        ),
        Habit(
            "high-dice",
            "Keeping high dice over a set",
            "Keep the dice that match, even low ones, before a single high die.",
            "Before you keep the high dice, see what the low ones that match could become.",
        ),
        Habit(
            "two-pairs",
            "Keeping two pairs",
            "With two pairs, keep one and roll three dice.",
            "Both pairs leave few dice to roll, so weigh them against one pair alone.",
        ),
        Habit(
            "filled-face",
            "Collecting a filled face",
            "Look at your card first, and collect a face whose upper box is still open.",
            "Look at your card first: a face has fewer uses once its upper box is filled.",
        ),
        Habit(
            "missed-straight",
            "Passing up a straight",
            "Break a pair to keep 2 3 4 5 while a straight is open, or any four in a row late on.",
            "While a straight is open, see how near it is before you play for something else.",
        ),
        Habit(
            "chasing-straights",
            "Chasing thin straights",
            "Keep a pair that you can use before three dice of a straight, or four with a gap.",
            "Look at a straight's chance before you give up other dice for it.",
        ),
        Habit(
            "early-house",
            "Grabbing a full house",
            "Early on, keep the three alike from a full house and roll the pair.",
            "Before you take a full house with a roll left, see what its three alike could become.",
        ),
        Habit(
            "wrong-zero",
            "Crossing out the wrong box",
            "When you must take a zero, give up the box that promises least.",
            "When you must take a zero, give up the box that promises least.",
        ),
        Habit(
            "dodging-zero",
            "Refusing to take a zero",
            "Late on, cross out a long shot before you waste a good box on a few points.",
            "Before you waste a good box on a few points, see whether a zero elsewhere costs less.",
        ),
    )
}

EARLY = 4
"""With fewer boxes open than this, a box that takes any dice has been saved long enough."""
HIGH_BOX = 3


def plays_like_yahtzee(rules: Rules) -> bool:
    """Whether Yahtzee's rules of thumb and ideas hold. Names and jokers do not bear on them."""

    def essence(each: Rules) -> tuple[object, ...]:
        boxes = Counter((box.needs, box.pays) for box in each.boxes)
        return each.dice, each.rolls, each.order, each.upper_bonus, each.upper_goal, boxes

    return essence(rules) == essence(YAHTZEE)


@cache
def habits_under(rules: Rules) -> Mapping[str, Habit]:
    """Return the habits that these rules allow, each with a title and a `rule` that are true of them."""
    habits = {key: HABITS[key] for key, possible in _possible(rules).items() if possible}
    if "early-chance" in habits:
        chance = next(box for box in rules.boxes if box.takes_any)
        habits["early-chance"] = replace(habits["early-chance"], title=f"Spending {chance.label} early")
    if "filled-face" in habits and rules.order == "top-down":
        caution = "Look at your card first: this turn can only go in the next box, so keep what scores there."
        habits["filled-face"] = replace(habits["filled-face"], title="Ignoring the next box", caution=caution)
    if plays_like_yahtzee(rules):
        return habits
    return {key: replace(habit, rule=habit.caution) for key, habit in habits.items()}


def _possible(rules: Rules) -> dict[str, bool]:
    """Say which habits the rules allow. A habit needs the choice that it is about."""
    picks = rules.order == "free" and len(rules.boxes) > 1
    holds = rules.rolls > 1
    groups = {box.groups for box in rules.boxes}
    straights = holds and any(box.runs for box in rules.boxes)
    upper_competes = any(rules.upper_bonus or not isinstance(box.pays, int) for box in rules.lower)
    can_miss = picks and any(not box.takes_any for box in rules.lower)
    return {
        "lower-section": picks and bool(rules.upper) and upper_competes,
        "short-upper": picks and any(box.face >= HIGH_BOX for box in rules.upper) and rules.dice > 1,
        "early-chance": picks and len(rules.boxes) >= EARLY and any(box.takes_any for box in rules.boxes),
        "stopping-early": holds,
        "stray-die": holds and rules.dice >= 4,
        "high-dice": holds and rules.dice >= 3,
        "two-pairs": holds and (3, 2) in groups and (2, 2) not in groups,
        "filled-face": holds and len(rules.boxes) > 1 and bool(rules.upper) and rules.dice > 1,
        "missed-straight": straights,
        "chasing-straights": straights and picks,
        "early-house": holds and picks and (3, 2) in groups,
        "wrong-zero": can_miss,
        "dodging-zero": can_miss,
    }


def check_habit(rules: Rules, habit: str) -> None:
    if habit not in habits_under(rules):
        raise IllegalError(f"{rules.name} rules have no drills on {habit}")
