"""The pages that `docs/pocket_search.py` found."""

from ...errors import IllegalError
from ...rules.rule_sets import RULES, Rules
from .keeps import Alike, Draw, High, Made, OneEach, TwoGroups
from .page import Page, Rule
from .signs import Filled, Open

_YAHTZEE = Page(
    (
        Rule(Alike(3, lowest=3, box_open=True)),
        Rule(Made(house=True)),
        Rule(Alike(3), (Open(("three-of-a-kind", "four-of-a-kind")),)),
        Rule(Alike(2, lowest=2, box_open=True)),
        Rule(Alike(2, lowest=5), (Open(("three-of-a-kind", "chance")),)),
        Rule(Draw(4), (Filled(("small-straight",)),)),
        Rule(TwoGroups(pairs=True), (Open(("full-house",)),)),
        Rule(Alike(box_open=True), (Filled(("small-straight",)),)),
        Rule(OneEach((2, 3, 4, 5), 2), (Open(("small-straight", "large-straight")),)),
        Rule(Alike()),
    ),
    pars=(13, 17, 22, 27, 32, 37, 26, 18, 19, 32, 20, 15, 29),
)

_YATZY = Page(
    (
        Rule(Alike(least=3, box_open=True)),
        Rule(Made(house=True)),
        Rule(Alike(least=3, lowest=3), (Open(("three-of-a-kind", "four-of-a-kind", "yatzy")),)),
        Rule(Alike(least=2, lowest=2, box_open=True), (Filled(("two-pairs",)),)),
        Rule(TwoGroups(pairs=True, lowest=3), (Open(("two-pairs", "full-house")),)),
        Rule(Alike(least=2, lowest=5), (Open(("three-of-a-kind", "four-of-a-kind")),)),
        Rule(Alike(box_open=True)),
        Rule(OneEach((2, 3, 4, 5, 6), least=3), (Open(("large-straight",)),)),
        Rule(High(lowest=5), (Filled(("yatzy",)),)),
        Rule(Alike()),
    ),
    pars=(10, 16, 22, 26, 30, 36, 17, 20, 18, 12, 7, 9, 17, 28, 9),
)

PAGES = {
    RULES["yahtzee"]: _YAHTZEE,
    RULES["yahtzee-free-joker"]: _YAHTZEE,
    RULES["yahtzee-plain"]: _YAHTZEE,
    RULES["yatzy"]: _YATZY,
}


def has_pocket(rules: Rules) -> bool:
    return rules in PAGES


def pocket_page(rules: Rules) -> Page:
    if not has_pocket(rules):
        names = ", ".join(known.name for known in PAGES)
        raise IllegalError(f"there is no pocket strategy for these rules; there is one for {names}")
    return PAGES[rules]
