"""The card of the player to move, in two columns."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from math import ceil
from typing import NamedTuple

from rich.text import Text, TextType

from advisor.rules.boxes import Box
from advisor.rules.rule_sets import Rules
from advisor.rules.sheet import alike_name

from ....text.lines import apart, left, muted, right
from ....text.names import shown
from ....text.plots import bar
from .cells import bonus_cell, bonus_tip, box_cell, box_label, cursor_note, pace_text
from .chances import Figure, box_figures
from .panel import BoxPanel, with_tip
from .view import TableView

_GUTTER = 1
_LOWER_LEAD = 2
"""The lower boxes' names are longer, so a column of their own is wider by this much."""
_BONUS_ROWS = 2
_FIGURE = 6


class Columns(NamedTuple):
    """The upper boxes on the left and the lower on the right, unless the right would grow too long."""

    left: list[Box | None]
    """None stands for a row of the upper bonus."""
    right: list[Box | None]
    height: int

    def row_of(self, box: Box) -> int:
        return (self.left if box in self.left else self.right).index(box)


def card_columns(rules: Rules) -> Columns:
    upper: list[Box | None] = [*rules.upper, *[None] * (_BONUS_ROWS if rules.upper_bonus else 0)]
    lower = len(rules.lower) + bool(rules.yahtzee_bonus)
    height = max(len(upper), ceil((len(upper) + lower + 1) / 2))
    moved = lower + 1 - height if lower > height else 0
    return Columns([*upper, *rules.lower[:moved]], list(rules.lower[moved:]), height)


class ScoreCard(BoxPanel):
    def __init__(self, view: TableView, with_chances: bool = False) -> None:
        """`with_chances` is for a table too narrow for their own panel."""
        super().__init__(view)
        self._with_chances = with_chances
        self._columns = card_columns(view.game.rules)
        self.styles.height = self._columns.height + 2

    def titles(self, width: int) -> tuple[TextType, TextType]:
        view, game = self.view, self.view.game
        title = Text(f"{shown(game.seat.name)}'s card" if len(game.seats) > 1 else "Your card")
        if self._figures():
            title += ", and chances" if game.rolls_left else ", and each box's cost"
        if view.badge:
            title += Text(" · ") + view.badge
        return title, cursor_note(view, width)

    def _figures(self) -> dict[Box, Figure]:
        return box_figures(self.view) if self._with_chances else {}

    def rows(self, width: int, height: int) -> Iterable[Text]:
        game, columns, figures = self.view.game, self._columns, self._figures()
        sheet = game.sheets[game.to_move]
        lead = 0 if any(box and not box.face for box in columns.left) else _LOWER_LEAD
        narrow = (width - _GUTTER - lead) // 2
        wide = width - _GUTTER - narrow
        bonus = self._bonus(narrow)
        first = [self._box(box, narrow, figures) if box else next(bonus) for box in columns.left]
        second = [self._box(box, wide, figures) for box in columns.right if box]
        if sheet.yahtzee_bonus:
            extra = Text.styled(f"{sheet.yahtzee_bonus} ", "bold good")
            second.append(apart(muted(f" {alike_name(game.rules)} bonus"), extra, wide))
        with_total, room = (second, wide) if len(second) < columns.height else (first, narrow)
        cursor = self.view.cursor
        row = columns.row_of(cursor) if cursor else None
        if with_total is second and game.rules.upper_bonus:  # Level with the total, the bonus stands apart.
            gap, under = columns.height - len(first), len(game.rules.upper)
            first[under:under] = _blank(gap)
            if row and cursor in columns.left[under:]:
                row += gap
        total = apart(Text.styled(" Total", "bold"), Text.styled(f"{sheet.card.score} ", "bold"), room)
        with_total += [*_blank(columns.height - len(with_total) - 1), total]
        rows = [
            Text.assemble(left(start, narrow), " " * _GUTTER, end)
            for start, end in zip_longest(first, second, fillvalue=Text())
        ]
        return self.scrolled(rows, height, row)

    def _box(self, box: Box, width: int, figures: dict[Box, Figure]) -> Text:
        view = self.view
        cell = box_cell(view, view.game.to_move, box)
        if figures:
            cell += right(muted(figures[box].short) if box in figures else "", _FIGURE)
        label = box_label(view, box, width - cell.cell_len - 2)
        return self.box_row(box, apart(label, cell + " ", width), box == view.cursor)

    def _bonus(self, width: int) -> Iterator[Text]:
        card = self.view.game.card
        cell = bonus_cell(card) + " "
        label = Text(" Bonus ")
        if card.bonus_in_play:
            room = width - label.cell_len - cell.cell_len - 1
            label += bar(card.upper / card.rules.upper_goal, room, "accent", reach=1)
        for row in apart(label, cell, width), Text(" ") + pace_text(card):
            yield with_tip(row, bonus_tip(card.rules))


def _blank(rows: int) -> list[Text]:
    return [Text()] * rows
