"""The pages that `docs/pocket_search.py` found."""

from ...errors import IllegalError
from ...rules.rule_sets import RULES, Rules
from .keeps import Alike, Draw, Made, OneEach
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
        Rule(Alike(box_open=True)),
        Rule(OneEach((2, 3, 4, 5), 2), (Open(("small-straight", "large-straight")),)),
        Rule(Alike()),
    ),
    pars=(13, 18, 22, 27, 31, 36, 25, 17, 17, 30, 18, 13, 29),
)

PAGES = {
    RULES["yahtzee"]: _YAHTZEE,
    RULES["yahtzee-free-joker"]: _YAHTZEE,
    RULES["yahtzee-plain"]: _YAHTZEE,
    RULES["yatzy"]: Page(_YAHTZEE.keeping, (10, 14, 18, 23, 28, 33, 14, 18, 14, 10, 6, 8, 14, 26, 10)),
}


def has_pocket(rules: Rules) -> bool:
    return rules in PAGES


def pocket_page(rules: Rules) -> Page:
    if not has_pocket(rules):
        names = ", ".join(known.name for known in PAGES)
        raise IllegalError(f"there is no pocket strategy for these rules; there is one for {names}")
    return PAGES[rules]
