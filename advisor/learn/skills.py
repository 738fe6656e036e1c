"""The one list of what a player can learn, in the order of the course."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache

from ..bots.pocket.pages import has_pocket, steps_of
from ..errors import IllegalError
from ..rules.card import Card
from ..rules.rule_sets import Rules

PARS, JOKERS, THE_RACE = "pars", "jokers", "the-race"
OTHER = "other"
"""The key for mistakes that fit no skill."""
THEMES = ("first-roll", "straights", "upper-bonus", "give-up", "jokers", "endgame")
"""The groups of skills that `yahtzee drill --theme` offers."""

EARLY = 4
"""With fewer boxes open than this, a box that takes any dice has been saved long enough."""
HIGH_BOX = 3
"""The lowest face whose upper box is too good for a poor roll."""


@dataclass(frozen=True)
class Skill:
    key: str
    """The skill's name in players' records, so it never changes."""
    title: str
    why: str
    """What to look out for, in words that hold under any rules."""
    theme: str
    habit: str = ""
    """The key under which the JSON's `habits` count it, if that is not its own."""


# The skills that keep the upper bonus come first, as together they cost `casual` and `club` most. The rest
# follow by their mean cost to those bots (60 games each) and to a player who lacks only them (12 games).
_SKILLS = (
    Skill(
        "lower-section",
        "Upper boxes first",
        "Before you fill a lower box, see what the same dice would do in their upper box.",
        "upper-bonus",
    ),
    Skill(
        "short-upper",
        "Save the high boxes",
        "Before you put a poor roll in a high upper box, look for a box with less to lose.",
        "upper-bonus",
    ),
    Skill(
        "close-bonus",
        "Close out the bonus",
        "When few upper boxes are left, see what you still need. One short score can lose the whole bonus.",
        "upper-bonus",
    ),
    Skill(
        "made",
        "Keep what is made",
        "A straight or a full house pays well, and is hard to make again.",
        "straights",
        habit="missed-straight",
    ),
    Skill(
        "chasing-straights",
        "Thin straights",
        "Straights often come by themselves, and a miss leaves you with nothing.",
        "straights",
    ),
    Skill(
        PARS,
        "The pars",
        "The box with the most points is often not the best. Each box has a par, and you fill the one that"
        " beats its own by most.",
        "give-up",
    ),
    Skill(
        "stray-die",
        "No stray dice",
        "When you collect a face, each other die that you keep is one chance fewer to match.",
        "first-roll",
    ),
    Skill(
        "stopping-early",
        "Use every roll",
        "Before you stop, see whether another roll could add to what you have.",
        "first-roll",
    ),
    Skill(
        "open-face",
        "Look at your card",
        "A face is worth most while its upper box is open, and has fewer uses once that is filled.",
        "first-roll",
        habit="filled-face",
    ),
    Skill(
        "three-alike",
        "Three alike",
        "Three alike can go in several boxes, or grow further, whatever their face.",
        "first-roll",
        habit="high-dice",
    ),
    Skill(
        "large-draw",
        "One from a straight",
        "While a straight is open, see how near it is before you play for something else.",
        "straights",
        habit="missed-straight",
    ),
    Skill(
        "wrong-zero",
        "What to cross out",
        "A zero costs what that box would have earned later, and boxes differ a lot in that.",
        "give-up",
    ),
    Skill(
        "middle-dice",
        "Start a straight",
        "When no face is of use, the middle dice are the best start for a straight.",
        "straights",
        habit="missed-straight",
    ),
    Skill(
        "high-dice",
        "Dice that match",
        "Before you keep a high die, see what the low ones that match could become.",
        "first-roll",
    ),
    Skill(
        "early-chance",
        "Save Chance",
        "A box that takes any roll can rescue a later turn, so look elsewhere before you spend it.",
        "give-up",
    ),
    Skill(
        "open-pair",
        "A pair you can use",
        "Both pairs leave only one die to roll. One pair whose upper box is open can become much more.",
        "first-roll",
        habit="two-pairs",
    ),
    Skill(
        "dodging-zero",
        "Take the zero",
        "Before you waste a good box on a few points, see whether a zero elsewhere costs less.",
        "give-up",
    ),
    Skill(
        "upper-triple",
        "Build on three",
        "A full house often turns up later, while its three alike can grow now.",
        "upper-bonus",
        habit="early-house",
    ),
    Skill(
        "both-pairs",
        "Two pairs",
        "If no face is of use by itself, two pairs are one die from a full house.",
        "first-roll",
    ),
    Skill(
        "high-pair",
        "High pairs",
        "Boxes that add up the dice make a high pair useful, even with its upper box filled.",
        "first-roll",
    ),
    Skill(
        "high-dice-only",
        "High dice",
        "Once the box for all dice alike is filled, low dice that match have little to offer.",
        "first-roll",
    ),
    Skill(
        "drop-bonus",
        "Let the bonus go",
        "Once the bonus is won or far out of reach, upper points count no more than others, so play for the"
        " lower boxes first.",
        "upper-bonus",
    ),
    Skill(
        JOKERS,
        "Jokers",
        "A joker can pay a hard box in full. Easier boxes can wait for ordinary dice.",
        "jokers",
    ),
    Skill(
        THE_RACE,
        "Behind or ahead",
        "In the last two turns, work out what you need. From behind take the risk, and from ahead be safe.",
        "endgame",
    ),
)
SKILLS = {skill.key: skill for skill in _SKILLS}
_WHY_IN_ORDER = {
    "open-face": "This turn can only go in the next box, so keep what scores there.",
    "three-alike": "Three alike are a good start, whatever their face, if the next box has a use for them.",
    "open-pair": "Both pairs leave only one die to roll. One pair can become much more.",
    "middle-dice": "When the next box is a straight, the middle dice are the best start for it.",
    "large-draw": "When the next box is a straight, see how near it is before you roll.",
}
"""Other words for rules in which the player does not choose the box."""


@cache
def skills_under(rules: Rules) -> Mapping[str, Skill]:
    """Return the skills that these rules allow, in the order of the course, in words that fit the rules."""
    on_the_page = {step.key for step in steps_of(rules)} if has_pocket(rules) else set()
    possible = _possible(rules)
    skills = {key: skill for key, skill in SKILLS.items() if key in on_the_page or possible.get(key)}
    if "early-chance" in skills:
        chance = next(box for box in rules.boxes if box.takes_any)
        skills["early-chance"] = replace(skills["early-chance"], title=f"Save {chance.label}")
    if rules.sequence:
        for key in skills.keys() & _WHY_IN_ORDER.keys():
            skills[key] = replace(skills[key], why=_WHY_IN_ORDER[key])
    return skills


def _possible(rules: Rules) -> dict[str, bool]:
    """Say which skills the rules allow, page or no page. A skill needs the choice that it is about."""
    picks = rules.order == "free" and len(rules.boxes) > 1
    holds = rules.rolls > 1
    groups = {box.groups for box in rules.boxes}
    straights = holds and any(box.runs for box in rules.boxes)
    upper_competes = any(rules.upper_bonus or not isinstance(box.pays, int) for box in rules.lower)
    can_miss = picks and any(not box.takes_any for box in rules.lower)
    has_a_bonus = picks and Card.of(rules).bonus_in_play
    return {
        "lower-section": picks and bool(rules.upper) and upper_competes,
        "close-bonus": has_a_bonus,
        "drop-bonus": has_a_bonus and bool(rules.lower),
        "short-upper": picks and any(box.face >= HIGH_BOX for box in rules.upper) and rules.dice > 1,
        "early-chance": picks and len(rules.boxes) >= EARLY and any(box.takes_any for box in rules.boxes),
        "stopping-early": holds,
        "stray-die": holds and rules.dice >= 4,
        "high-dice": holds and rules.dice >= 3,
        "three-alike": holds and rules.dice >= 5 and any(groups),
        "open-pair": holds and (3, 2) in groups and (2, 2) not in groups,
        "both-pairs": holds and (3, 2) in groups,
        "open-face": holds and len(rules.boxes) > 1 and bool(rules.upper) and rules.dice > 1,
        "made": straights,
        "middle-dice": straights and rules.dice >= 4,
        "large-draw": straights,
        "chasing-straights": straights and picks,
        "upper-triple": holds and picks and (3, 2) in groups,
        "wrong-zero": can_miss,
        "dodging-zero": can_miss,
        JOKERS: picks and rules.joker != "none",
        THE_RACE: picks or holds,
    }


def skill_called(key: str, rules: Rules) -> Skill:
    if key not in skills_under(rules):
        raise IllegalError(f"{rules.name} rules have no drills on “{SKILLS[key].title}”")
    return skills_under(rules)[key]


def check_has_skills(rules: Rules) -> None:
    if not skills_under(rules):
        raise IllegalError(f"{rules.name} rules leave a player no choice, so there is nothing to practise")


def skills_of_theme(theme: str | None, rules: Rules) -> list[str]:
    """Return the keys of a theme's skills, or of all. If the rules leave none, that is an error."""
    skills = skills_under(rules).values()
    check_has_skills(rules)
    if keys := [skill.key for skill in skills if theme in (None, skill.theme)]:
        return keys
    offered = (each for each in THEMES if any(skill.theme == each for skill in skills))
    raise IllegalError(f"{rules.name} rules have no drills on {theme}; try {', '.join(offered)}")


def habit_key(skill: str) -> str:
    """Return the key under which the JSON's `habits` count a skill."""
    return (SKILLS[skill].habit or skill) if skill in SKILLS else skill


def by_habit(lost: Mapping[str, float]) -> dict[str, float]:
    """Add up points that are given by skill under the keys of the JSON's `habits`, the most first."""
    return _added_up(lost, habit_key)


def by_theme(lost: Mapping[str, float]) -> dict[str, float]:
    """Add up points that are given by skill under each skill's theme, the most first."""
    return _added_up(lost, lambda skill: SKILLS[skill].theme)


def _added_up(lost: Mapping[str, float], group_of: Callable[[str], str]) -> dict[str, float]:
    totals: dict[str, float] = defaultdict(float)
    for skill, points in lost.items():
        totals[group_of(skill)] += points
    return dict(sorted(totals.items(), key=lambda item: -item[1]))
