"""The card of the player to move, with its upper and lower boxes side by side."""

from collections.abc import Iterable

from textual.content import Content

from advisor.rules.boxes import Box
from advisor.rules.rule_sets import Rules

from ...text.lines import shown
from .cells import bonus_cell, bonus_tip, box_cell, box_label, cursor_note, pace_text
from .chances import Figure, box_figures
from .content import Text, apart, bar, left, muted, right
from .panel import BoxPanel, with_tip
from .view import TableView

_GUTTER = 1
_LOWER_LEAD = 2
"""The lower boxes' names are longer, so their column is wider by this much."""
_BONUS_ROWS = 2
_FIGURE = 6


def _height(rules: Rules) -> int:
    return max(len(rules.upper) + _BONUS_ROWS + 1, len(rules.lower) + bool(rules.yahtzee_bonus))


class ScoreCard(BoxPanel):
    def __init__(self, view: TableView, with_chances: bool = False) -> None:
        """`with_chances` is for a table too narrow for their own panel."""
        super().__init__(view)
        self._with_chances = with_chances
        self.styles.height = _height(view.game.rules) + 2

    def titles(self, width: int) -> tuple[Text, Text]:
        view, game = self.view, self.view.game
        title = Content(f"{shown(game.seat.name)}'s card" if len(game.seats) > 1 else "Your card")
        if self._figures():
            title += ", and chances" if game.rolls_left else ", and each box's cost"
        if view.badge:
            title += Content(" · ") + view.badge
        return title, cursor_note(view, width)

    def _figures(self) -> dict[Box, Figure]:
        return box_figures(self.view) if self._with_chances else {}

    def rows(self, width: int, height: int) -> Iterable[Content]:
        game, figures = self.view.game, self._figures()
        rules, sheet = game.rules, game.sheets[game.to_move]
        narrow = (width - _GUTTER - _LOWER_LEAD) // 2
        wide = width - _GUTTER - narrow
        upper = [self._box(box, narrow, figures) for box in rules.upper]
        lower = [self._box(box, wide, figures) for box in rules.lower]
        if sheet.yahtzee_bonus:
            extra = Content.styled(f"{sheet.yahtzee_bonus} ", "bold $success")
            lower.append(apart(muted(f" {rules.five_alike.label} bonus"), extra, wide))
        height = _height(rules)
        total = Content.styled(" Total", "bold"), Content.styled(f"{sheet.card.score} ", "bold")
        if len(lower) < height:
            upper += [Content()] * (height - len(upper) - _BONUS_ROWS) + self._bonus(narrow)
            lower += [Content()] * (height - len(lower) - 1) + [apart(*total, wide)]
        else:
            upper += self._bonus(narrow)
            upper += [Content()] * (height - len(upper) - 1) + [apart(*total, narrow)]
        for first, second in zip(upper, lower, strict=True):
            yield Content.assemble(left(first, narrow), " " * _GUTTER, second)

    def _box(self, box: Box, width: int, figures: dict[Box, Figure]) -> Content:
        view = self.view
        cell = box_cell(view, view.game.to_move, box)
        if figures:
            cell += right(muted(figures[box].short) if box in figures else "", _FIGURE)
        return self.box_row(box, apart(box_label(view, box), cell + " ", width), box == view.cursor)

    def _bonus(self, width: int) -> list[Content]:
        card = self.view.game.card
        cell = bonus_cell(card) + " "
        label = Content(" Bonus ")
        if card.bonus_in_play:
            room = width - label.cell_length - cell.cell_length - 1
            label += bar(card.upper / card.rules.upper_goal, room, "$accent", reach=1)
        rows = apart(label, cell, width), " " + pace_text(card)
        return [with_tip(row, bonus_tip(card.rules)) for row in rows]
