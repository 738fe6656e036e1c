"""The pages that `docs/pocket_search.py` found, and the steps in which each is learnt."""

from functools import cache
from typing import NamedTuple

from ...errors import IllegalError, MalformedError
from ...rules.rule_sets import RULES, Rules
from .conditions import Filled, Open
from .keeps import Alike, Draw, High, Made, OneEach, TwoGroups
from .page import PocketPage, Rule

PARS = "pars"
"""The key of the step that adds the pars."""


class PageStep(NamedTuple):
    key: str
    """The step's name in players' records, so it never changes."""
    title: str
    why: str
    rule: Rule | None = None
    """The rule that it adds, or None for the pars."""
    place: int = 0
    """The rule's place on the whole page, from 1."""


class _Course(NamedTuple):
    name: str
    steps: tuple[PageStep, ...]
    pars: tuple[int, ...]
    upper_weight: int


_KINDS = "three-of-a-kind", "four-of-a-kind"
_PARS_STEP = PageStep(
    PARS, "The pars", "Each box has a par to beat. Upper points count extra, as they lead to the bonus."
)
_MADE = PageStep(
    "made", "Keep what is made", "These pay well, and are hard to make again.", Rule(Made(house=True)), 2
)
_OPEN_FACE = PageStep(
    "open-face",
    "Look at your card",
    "A face is worth most while its upper box is open, as it counts towards the bonus.",
    Rule(Alike(lowest=2, box_open=True)),
    7,
)

_YAHTZEE = _Course(
    "yahtzee",
    (
        _MADE,
        _PARS_STEP,
        _OPEN_FACE,
        PageStep(
            "three-alike",
            "Three alike",
            "Three alike can go in several boxes, or grow into a Yahtzee, whatever their face.",
            Rule(Alike(least=3), (Open((*_KINDS, "full-house")),)),
            3,
        ),
        PageStep(
            "middle-dice",
            "Start a straight",
            "When no face is of use, the middle dice are the best start for a straight.",
            Rule(OneEach(2, 5), (Open(("small-straight", "large-straight")),)),
            9,
        ),
        PageStep(
            "high-pair",
            "High pairs",
            "Boxes that add up the dice make a high pair useful, even with its upper box filled.",
            Rule(Alike(least=2, lowest=5), (Open(("three-of-a-kind", "chance")),)),
            5,
        ),
        PageStep(
            "upper-triple",
            "Build on three",
            "Four of a face in its upper box bring the bonus much nearer. It is worth breaking a full house.",
            Rule(Alike(least=3, lowest=3, box_open=True)),
            1,
        ),
        PageStep(
            "both-pairs",
            "Two pairs",
            "If no face is of use by itself, one die in three completes the full house.",
            Rule(TwoGroups(pairs=True), (Open(("full-house",)),)),
            8,
        ),
        PageStep(
            "open-pair",
            "A pair you can use",
            "A pair for an open upper box is worth more than a higher pair with none.",
            Rule(Alike(least=2, lowest=2, box_open=True)),
            4,
        ),
        PageStep(
            "large-draw",
            "One from a straight",
            "With no good pair, being one die from a large straight beats a single die.",
            Rule(Draw(least=4)),
            6,
        ),
    ),
    pars=(12, 17, 22, 27, 32, 37, 25, 20, 20, 25, 20, 15, 30),
    upper_weight=2,
)

_YATZY = _Course(
    "yatzy",
    (
        _PARS_STEP,
        _OPEN_FACE,
        _MADE,
        PageStep(
            "high-pair",
            "High pairs",
            "The kinds pay their dice, so high ones are worth building on.",
            Rule(Alike(least=2, lowest=5), (Open(_KINDS),)),
            6,
        ),
        PageStep(
            "upper-triple",
            "Build on three",
            "Four of a face in its upper box bring the bonus much nearer.",
            Rule(Alike(least=3, box_open=True)),
            1,
        ),
        PageStep(
            "high-dice-only",
            "High dice",
            "With Yatzy gone, low dice alike have little to offer.",
            Rule(High(lowest=5), (Filled(("yatzy",)),)),
            9,
        ),
        PageStep(
            "open-pair",
            "A pair you can use",
            "A pair for an open upper box is worth more than a higher pair with none.",
            Rule(Alike(least=2, box_open=True), (Filled(("two-pairs",)),)),
            4,
        ),
        PageStep(
            "both-pairs",
            "Two pairs",
            "Two high pairs fill one box already, and are one die from another.",
            Rule(TwoGroups(pairs=True, lowest=3), (Open(("two-pairs", "full-house")),)),
            5,
        ),
        PageStep(
            "large-draw",
            "One from a straight",
            "When no face is of use, go for the straight that is one die away.",
            Rule(Draw(least=4)),
            8,
        ),
        PageStep(
            "three-alike",
            "Three alike",
            "Three alike fill a kind, even with their upper box filled.",
            Rule(Alike(least=3, lowest=3), (Open(_KINDS),)),
            3,
        ),
    ),
    pars=(12, 21, 28, 35, 45, 53, 17, 19, 18, 11, 8, 9, 16, 28, 10),
    upper_weight=3,
)

_COURSES = {"yahtzee": _YAHTZEE, "yahtzee-free-joker": _YAHTZEE, "yahtzee-plain": _YAHTZEE, "yatzy": _YATZY}
"""The course for each built-in rule set that has one, by name."""


def has_pocket(rules: Rules) -> bool:
    return rules.name in _COURSES and rules == RULES[rules.name]


def _course(rules: Rules) -> _Course:
    if not has_pocket(rules):
        raise IllegalError(
            f"there is no pocket strategy for these rules; there is one for {', '.join(_COURSES)}"
        )
    return _COURSES[rules.name]


def course_name(rules: Rules) -> str:
    """Return the name under which progress is kept. Rules that share a page share it."""
    return _course(rules).name


def steps_of(rules: Rules) -> tuple[PageStep, ...]:
    return _course(rules).steps


@cache
def pocket_page(rules: Rules, step: int | None = None) -> PocketPage:
    """Return the whole page, or as far as a step.

    Before the first, it collects a face and takes the most points.
    """
    _, steps, pars, weight = _course(rules)
    if step not in (None, *range(len(steps) + 1)):
        raise MalformedError(f"the page has steps 1 to {len(steps)}, not {step}")
    keeping = (each.rule for each in sorted(steps, key=lambda each: each.place) if each.rule)
    return PocketPage((*keeping, Rule(Alike())), pars, weight).with_only([each.rule for each in steps[:step]])
