"""The pocket strategy as a page."""

from itertools import count, zip_longest

from rich.text import Text

from advisor.advice.words import signed
from advisor.bots.pocket.page import PocketPage
from advisor.bots.pocket.pages import pocket_page
from advisor.rules.boxes import Box
from advisor.rules.dice import spaced
from advisor.rules.rule_sets import Rules

from .lines import columns, heading, indented, muted, wrap

_MARGIN = 4
_EXAMPLE = (4, 5, 5, 5, 5)


def _numbered(number: int, sentence: str, width: int) -> list[Text]:
    first, *rest = wrap(sentence, width - _MARGIN)
    return [Text.assemble(muted(f"{number}. ".rjust(_MARGIN)), first), *indented(rest, _MARGIN)]


def _par_table(rules: Rules, pars: tuple[int, ...]) -> list[Text]:
    """The card's two sections, side by side."""
    cells = [(box.label, str(par)) for box, par in zip(rules.boxes, pars, strict=True)]
    pairs = zip_longest(cells[: len(rules.upper)], cells[len(rules.upper) :], fillvalue=("", ""))
    rows = [(*upper, "", *lower) for upper, lower in pairs]
    return indented(columns(("Box", "par", "", "Box", "par"), rows, "<><<>"), _MARGIN)


def _example(rules: Rules, page: PocketPage) -> str:
    """The sum for the two boxes that an everyday hand does best in."""

    def gain(box: Box) -> int:
        return box.points(_EXAMPLE) * (page.upper_weight if box.face else 1) - pars[box]

    def working(box: Box) -> str:
        times = f"{page.upper_weight}×" if box.face else ""
        return f"{box.label} is {times}{box.points(_EXAMPLE)}−{pars[box]} = {signed(gain(box), 0)}"

    pars = dict(zip(rules.boxes, page.pars, strict=True))
    best, second, *_ = sorted(rules.boxes, key=gain, reverse=True)
    return f"With {spaced(_EXAMPLE)}, {working(best)} and {working(second)}, so fill {best.label}."


def pocket_lines(rules: Rules, mean: float, width: int) -> list[Text]:
    """The page, for a width of 52 cells or more. `mean` is the page's `pocket_mean`."""
    page, numbers = pocket_page(rules), count(1)
    lines = [
        *wrap(heading(f"Pocket strategy: {rules.title}"), width),
        *wrap(f"Follow it and you average {mean:.2f} points a game.", width),
    ]
    for title, sentences in page.parts(rules):
        lines += [Text(), *wrap(Text.styled(title, "bold"), width)]
        for sentence in sentences:
            lines += _numbered(next(numbers), sentence, width)
    return [*lines, Text(), *_par_table(rules, page.pars), Text(), *wrap(muted(_example(rules, page)), width)]
