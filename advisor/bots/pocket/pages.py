"""The pages that `docs/pocket_search.py` found."""

from ...errors import IllegalError
from ...rules.rule_sets import RULES, Rules
from .keeps import Alike, Draw, High, Made, OneEach, TwoGroups
from .page import PocketPage, Rule
from .signs import Filled, Open

_YAHTZEE = PocketPage(
    (
        Rule(Alike(least=3, lowest=3, box_open=True)),
        Rule(Made(house=True)),
        Rule(Alike(least=3), (Open(("three-of-a-kind", "four-of-a-kind")),)),
        Rule(Alike(least=2, lowest=2, box_open=True)),
        Rule(Alike(least=2, lowest=5), (Open(("three-of-a-kind", "chance")),)),
        Rule(Draw(least=4), (Filled(("small-straight",)),)),
        Rule(TwoGroups(pairs=True), (Open(("full-house",)),)),
        Rule(Alike(box_open=True), (Filled(("small-straight",)),)),
        Rule(OneEach((2, 3, 4, 5), least=2), (Open(("small-straight", "large-straight")),)),
        Rule(Alike()),
    ),
    pars=(13, 17, 22, 27, 32, 37, 26, 18, 18, 32, 20, 15, 29),
)

_PLAIN = PocketPage(
    (
        Rule(Alike(least=3, lowest=4, box_open=True)),
        Rule(Made(house=True)),
        Rule(Alike(least=3), (Open(("three-of-a-kind", "four-of-a-kind", "yahtzee")),)),
        Rule(Alike(least=2, lowest=2, box_open=True)),
        Rule(Draw(least=4), (Filled(("small-straight",)),)),
        Rule(Alike(least=2, lowest=5), (Open(("three-of-a-kind", "chance")),)),
        Rule(TwoGroups(pairs=True), (Open(("full-house",)),)),
        Rule(Alike(box_open=True), (Filled(("small-straight",)),)),
        Rule(OneEach((2, 3, 4, 5), least=1), (Open(("small-straight", "large-straight")),)),
        Rule(High(lowest=6)),
    ),
    pars=(13, 17, 22, 27, 32, 37, 25, 18, 18, 32, 20, 12, 29),
)

_YATZY = PocketPage(
    (
        Rule(Alike(least=3, box_open=True)),
        Rule(Made(house=True)),
        Rule(Alike(least=3, lowest=3), (Open(("three-of-a-kind", "four-of-a-kind")),)),
        Rule(Alike(least=2, box_open=True), (Filled(("two-pairs",)),)),
        Rule(TwoGroups(pairs=True, lowest=3), (Open(("two-pairs", "full-house")),)),
        Rule(Alike(least=2, lowest=5), (Open(("three-of-a-kind", "four-of-a-kind")),)),
        Rule(Alike(lowest=2, box_open=True)),
        Rule(Draw(least=4)),
        Rule(High(lowest=5), (Filled(("yatzy",)),)),
        Rule(Alike()),
    ),
    pars=(12, 21, 28, 35, 45, 53, 17, 19, 18, 11, 8, 9, 16, 28, 10),
    upper_weight=3,
)

PAGES = {"yahtzee": _YAHTZEE, "yahtzee-free-joker": _YAHTZEE, "yahtzee-plain": _PLAIN, "yatzy": _YATZY}
"""The pages, by the name of a built-in rule set."""


def has_pocket(rules: Rules) -> bool:
    return rules.name in PAGES and rules == RULES[rules.name]


def pocket_page(rules: Rules) -> PocketPage:
    if not has_pocket(rules):
        raise IllegalError(
            f"there is no pocket strategy for these rules; there is one for {', '.join(PAGES)}"
        )
    return PAGES[rules.name]
