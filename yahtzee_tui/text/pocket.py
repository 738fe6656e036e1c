"""The pocket strategy as a page."""

from itertools import count, zip_longest

from rich.text import Text

from advisor import Card, Position
from advisor.bots.pocket.page import PocketPage
from advisor.bots.pocket.pages import pocket_page, steps_of
from advisor.learn.rules_of_thumb import par_working
from advisor.rules.dice import spaced
from advisor.rules.rule_sets import Rules

from .lines import columns, heading, indented, muted, wrap

_MARGIN = 4
_EXAMPLE = (4, 5, 5, 5, 5)
_KEEPING = "A rule fits only if it keeps a die. Of a face, keep every die; of a row, one of each."


def _numbered(number: int, sentence: str, width: int) -> list[Text]:
    first, *rest = wrap(sentence, width - _MARGIN)
    return [Text.assemble(muted(f"{number}. ".rjust(_MARGIN)), first), *indented(rest, _MARGIN)]


def par_table(rules: Rules, page: PocketPage) -> list[Text]:
    """Return the card's two sections, side by side."""
    cells = [(box.label, str(page.par(box, rules))) for box in rules.boxes]
    pairs = zip_longest(cells[: len(rules.upper)], cells[len(rules.upper) :], fillvalue=("", ""))
    rows = [(*upper, "", *lower) for upper, lower in pairs]
    return indented(columns(("Box", "par", "", "Box", "par"), rows, "<><<>"), _MARGIN)


def _example(rules: Rules, page: PocketPage) -> str:
    """Return the sum for the two boxes that an everyday hand does best in."""
    position = Position.of(_EXAMPLE, rolls_left=0, card=Card.of(rules))
    best, second, *_ = sorted(rules.boxes, key=lambda box: -page.over_par(position.card, box, _EXAMPLE))
    working = par_working(page, position, best, second)
    return f"Say you end on {spaced(_EXAMPLE)}. {working} So fill {best.label}."


def pocket_lines(rules: Rules, mean: float, width: int, step: int | None = None) -> list[Text]:
    """Return the page, for a width of 52 cells or more. `mean` is the page's `pocket_mean`."""
    page, numbers, steps = pocket_page(rules, step), count(1), len(steps_of(rules))
    reach = "" if step in (None, steps) else f", to step {step} of {steps}"
    lines = [
        *wrap(heading(f"Pocket strategy: {rules.title}{reach}"), width),
        *wrap(f"Follow it and you average {mean:.2f} points a game.", width),
    ]
    for part, remark in zip(page.parts(rules), (_KEEPING, ""), strict=True):
        lines += [Text(), *wrap(Text.styled(part.title, "bold"), width)]
        for sentence in part.sentences:
            lines += _numbered(next(numbers), sentence, width)
        lines += indented(wrap(muted(remark), width - _MARGIN), _MARGIN) if remark else []
    if not page.pars:
        return lines
    return [*lines, Text(), *par_table(rules, page), Text(), *wrap(muted(_example(rules, page)), width)]
