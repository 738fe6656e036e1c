"""The card of the player to move, in two columns."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import zip_longest
from math import ceil
from typing import NamedTuple

from rich.text import Text, TextType

from ....text.lines import apart, first_fitting, left, muted
from ....text.plots import bar
from ....view.model import BoxInfo, RulesInfo, Span, UpperBonus, View
from ...widgets.content import as_text
from .cells import BoxLabel, CardFrame, box_cells, box_labels
from .panel import BoxPanel, Controls, Row, box_row, with_tip

_GUTTER = Text(" ")
_LOWER_LEAD = 2
"""The lower boxes' names are longer, so a column of their own is wider by this much."""
_BONUS_ROWS = 2
_FIGURE_WIDTH = 6


class CardColumns(NamedTuple):
    """The upper boxes on the left and the lower on the right, unless the right would grow too long."""

    left: list[BoxInfo | None]
    """None stands for a row of the upper bonus."""
    right: list[BoxInfo | None]
    height: int

    def row_of(self, box_name: str) -> int:
        rows = (*enumerate(self.left), *enumerate(self.right))
        return next(row for row, box in rows if box and box.name == box_name)


def card_columns(rules: RulesInfo) -> CardColumns:
    upper: list[BoxInfo | None] = list(rules.upper)
    if rules.upper_bonus:
        upper += [None] * _BONUS_ROWS
    lower = len(rules.lower) + (2 if rules.yahtzee_bonus else 1)  # With the total, and any further Yahtzees.
    height = max(len(upper), ceil((len(upper) + lower) / 2))
    moved = lower - height if lower - 1 > height else 0
    return CardColumns([*upper, *rules.lower[:moved]], list(rules.lower[moved:]), height)


class CardLine(NamedTuple):
    """A box's place on the card."""

    label: BoxLabel
    cell: Span
    figure: str | None
    """The box's chance or its cost, on a card that shows them."""


class CardContents(NamedTuple):
    frame: CardFrame
    lines: dict[str, CardLine]
    bonus: UpperBonus
    yahtzee_bonus: int
    total: int
    cursor: str | None


class ScoreCard(BoxPanel[CardContents]):
    def __init__(self, view: View, with_figures: bool = False) -> None:
        """Make the card. `with_figures` is for a table too narrow for the chances to have their own panel."""
        self._with_figures = with_figures
        super().__init__(view)
        self._columns = card_columns(self.rules)
        self.styles.height = self._columns.height + 2

    def select(self, view: View, controls: Controls) -> CardContents:
        title, figures = view.card_title, {}
        if self._with_figures and view.has_figures:
            title += ", and chances" if view.rolls_left else ", and each box's cost"
            figures = {row.box.name: row.figure.short if row.figure else "" for row in view.rows}
        lines = {
            label.box.name: CardLine(label, cell, figures.get(label.box.name))
            for label, cell in zip(box_labels(view, controls), box_cells(view, view.mover), strict=True)
        }
        frame, seat = CardFrame(title, view.badge, view.cursor_note), view.seat
        return CardContents(frame, lines, seat.bonus, seat.yahtzee_bonus, seat.card_total, view.cursor)

    def titles(self, width: int) -> tuple[TextType, TextType]:
        return self.shown.frame.titles(width)

    def _line(self, box: BoxInfo, width: int) -> Text:
        line = self.shown.lines[box.name]
        return _box_line(line, self.highlight(box, line.label.has_cursor), width)

    def rows(self, width: int, height: int) -> Iterable[Row]:
        card, columns = self.shown, self._columns
        lead = 0 if any(box and not box.face for box in columns.left) else _LOWER_LEAD
        narrow = (width - len(_GUTTER) - lead) // 2
        wide = width - len(_GUTTER) - narrow
        bonus = iter(_bonus_rows(card.bonus, self.rules, narrow))
        first = [self._line(box, narrow) if box else next(bonus) for box in columns.left]
        second = [self._line(box, wide) for box in columns.right if box]
        if card.yahtzee_bonus:
            extra = Text.styled(f"{card.yahtzee_bonus} ", "bold good")
            second.append(apart(muted(f" {self.rules.alike_name} bonus"), extra, wide))
        with_total, room = (second, wide) if len(second) < columns.height else (first, narrow)
        cursor_row = columns.row_of(card.cursor) if card.cursor else None
        blank = Text(" " * narrow)
        if with_total is second and self.rules.upper_bonus:  # Level with the total, the bonus stands apart.
            gap, under = columns.height - len(first), len(self.rules.upper)
            first[under:under] = [blank] * gap
            if cursor_row and any(box and box.name == card.cursor for box in columns.left[under:]):
                cursor_row += gap
        with_total += [blank] * (columns.height - len(with_total) - 1)
        with_total.append(Text.styled(f" Total{card.total:>{room - 7}} ", "bold"))
        rows = [(start, _GUTTER, end) for start, end in zip_longest(first, second, fillvalue=blank)]
        return self.scrolled(rows, height, cursor_row)


@lru_cache(maxsize=1024)
def _box_line(line: CardLine, highlight: str, width: int) -> Text:
    figure = "" if line.figure is None else line.figure.rjust(_FIGURE_WIDTH)
    end = as_text(line.cell, Span(figure, "muted"), Span(" "))
    return box_row(apart(line.label.text(width - end.cell_len - 1), end, width), line.label.box, highlight)


@lru_cache(maxsize=16)
def _bonus_rows(bonus: UpperBonus, rules: RulesInfo, width: int) -> list[Text]:
    label = Text(" Bonus ")
    if bonus.is_in_play:
        cell = Text(f"{bonus.subtotal} of {rules.upper_goal} ")
        room = width - label.cell_len - cell.cell_len - 1
        label += bar(bonus.subtotal / rules.upper_goal, room, "accent", reach=1)
    else:
        cell = Text.styled(f"{bonus.earned} ", "bold good") if bonus.earned else muted("missed ")
    note = first_fitting(width - 1, (as_text(*wording) for wording in bonus.note))
    return [
        with_tip(row, rules.bonus_tip) for row in (apart(label, cell, width), left(Text(" ") + note, width))
    ]
