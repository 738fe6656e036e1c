"""The pages that `docs/development/pocket_search.py` found, and the steps in which each is learnt."""

from functools import cache
from typing import NamedTuple

from ...errors import IllegalError, MalformedError
from ...rules.rule_sets import RULES, Rules
from .conditions import Filled, Open
from .keeps import Alike, Draw, High, Made, OneEach, TwoGroups
from .page import PocketPage, Rule


class PageStep(NamedTuple):
    key: str
    """The key of the skill that teaches it."""
    rule: Rule | None = None
    """The rule that it adds, or None for the pars."""
    place: int = 0
    """The rule's place on the whole page, from 1."""


class _Page(NamedTuple):
    name: str
    steps: tuple[PageStep, ...]
    pars: tuple[int, ...]
    upper_weight: int


_KINDS = "three-of-a-kind", "four-of-a-kind"
_PARS = PageStep("pars")
_MADE = PageStep("made", Rule(Made(house=True)), 2)
_OPEN_FACE = PageStep("open-face", Rule(Alike(lowest=2, box_open=True)), 7)

_YAHTZEE = _Page(
    "yahtzee",
    (
        _MADE,
        _PARS,
        _OPEN_FACE,
        PageStep("three-alike", Rule(Alike(least=3), (Open((*_KINDS, "full-house")),)), 3),
        PageStep("middle-dice", Rule(OneEach(2, 5), (Open(("small-straight", "large-straight")),)), 9),
        PageStep("high-pair", Rule(Alike(least=2, lowest=5), (Open(("three-of-a-kind", "chance")),)), 5),
        PageStep("upper-triple", Rule(Alike(least=3, lowest=3, box_open=True)), 1),
        PageStep("both-pairs", Rule(TwoGroups(pairs=True), (Open(("full-house",)),)), 8),
        PageStep("open-pair", Rule(Alike(least=2, lowest=2, box_open=True)), 4),
        PageStep("large-draw", Rule(Draw(least=4)), 6),
    ),
    pars=(12, 17, 22, 27, 32, 37, 25, 20, 20, 25, 20, 15, 30),
    upper_weight=2,
)

_YATZY = _Page(
    "yatzy",
    (
        _PARS,
        _OPEN_FACE,
        _MADE,
        PageStep("high-pair", Rule(Alike(least=2, lowest=5), (Open(_KINDS),)), 6),
        PageStep("upper-triple", Rule(Alike(least=3, box_open=True)), 1),
        PageStep("high-dice-only", Rule(High(lowest=5), (Filled(("yatzy",)),)), 9),
        PageStep("open-pair", Rule(Alike(least=2, box_open=True), (Filled(("two-pairs",)),)), 4),
        PageStep(
            "both-pairs", Rule(TwoGroups(pairs=True, lowest=3), (Open(("two-pairs", "full-house")),)), 5
        ),
        PageStep("large-draw", Rule(Draw(least=4)), 8),
        PageStep("three-alike", Rule(Alike(least=3, lowest=3), (Open(_KINDS),)), 3),
    ),
    pars=(12, 21, 28, 35, 45, 53, 17, 19, 18, 11, 8, 9, 16, 28, 10),
    upper_weight=3,
)

_PAGES = {
    "yahtzee": _YAHTZEE,
    "yahtzee-free-joker": _YAHTZEE,
    "yahtzee-plain": _YAHTZEE,
    "kniffel": _YAHTZEE,
    "yatzy": _YATZY,
}
"""The page for each built-in rule set that has one, by name."""


def has_pocket(rules: Rules) -> bool:
    return rules.name in _PAGES and rules == RULES[rules.name]


def _page(rules: Rules) -> _Page:
    if not has_pocket(rules):
        raise IllegalError(
            f"there is no pocket strategy for these rules; there is one for {', '.join(_PAGES)}"
        )
    return _PAGES[rules.name]


def page_name(rules: Rules) -> str:
    """Return the page's name, which rules that share a page share."""
    return _page(rules).name


def steps_of(rules: Rules) -> tuple[PageStep, ...]:
    return _page(rules).steps


@cache
def pocket_page(rules: Rules, step: int | None = None) -> PocketPage:
    """Return the whole page, or as far as a step.

    Before the first, it collects a face and takes the most points.
    """
    _, steps, pars, weight = _page(rules)
    if step not in (None, *range(len(steps) + 1)):
        raise MalformedError(f"the page has steps 1 to {len(steps)}, not {step}")
    keeping = (each.rule for each in sorted(steps, key=lambda each: each.place) if each.rule)
    return PocketPage((*keeping, Rule(Alike())), pars, weight).with_only([each.rule for each in steps[:step]])
