"""Everyone's cards side by side, as on a paper pad."""

from collections.abc import Callable, Iterable

from rich.cells import cell_len
from textual.content import Content
from textual.geometry import Size
from textual.style import Style

from advisor import Card
from advisor.advice.words import signed
from advisor.rules.boxes import Box
from advisor.rules.sheet import alike_name

from ....text.names import colour, player
from ....text.rules import box_needs, box_pays
from ...widgets.content import FAINT, MUTED, Text, first_fitting, left, muted, right, style_for, styled
from .cells import bonus_tip, box_cell, box_label, cursor_note
from .panel import BoxPanel, with_tip
from .players import win_caption, win_cell

_LABELS, _RULES, _WIDEST_COLUMN = 17, 24, 14
_ROOMY_COLUMN = 11
_AROUND = 3
"""Rows of the terminal for a frame and the footer."""


def _upper(card: Card) -> Content:
    return Content.styled(f"✓{card.upper}", "$success") if card.upper_bonus else Content(str(card.upper))


def _bonus(card: Card, width: int) -> Content:
    """While it is in play, the pace."""
    if card.upper_bonus:
        return Content.styled(str(card.upper_bonus), "bold $success")
    if not card.bonus_in_play:
        return Content.styled("0", "bold")
    if card.pace is None:
        return Content.styled("·", FAINT)
    pace = f"{abs(card.pace)} {'ahead' if card.pace > 0 else 'behind'}" if card.pace else "on pace"
    return first_fitting(width, pace, f"({signed(card.pace, 0)})").stylize(MUTED)


class ScoreSheet(BoxPanel):
    def titles(self, width: int) -> tuple[Text, Text]:
        view = self.view
        title = Content("Cards" if len(view.game.seats) > 1 else "Your card")
        if view.badge:
            title += Content(" · ") + view.badge
        return title, cursor_note(view, width)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        ruled = len(self._rows(width, ruled=True))
        return ruled if ruled <= viewport.height - _AROUND else len(self._rows(width, ruled=False))

    def rows(self, width: int, height: int) -> Iterable[Content]:
        ruled = self._rows(width, ruled=True)
        if len(ruled) <= height:
            return ruled
        rules, cursor = self.view.game.rules, self.view.cursor
        row = 1 + rules.boxes.index(cursor) + bool(rules.upper_bonus and not cursor.face) if cursor else None
        return self.scrolled(self._rows(width, ruled=False), height, row)

    def _cell(self, seat: int, box: Box, width: int) -> Content:
        view = self.view
        cell = box_cell(view, seat, box)
        if (seat, box) == (view.cursor_seat, view.cursor):
            cell = right("▸" + cell, width).stylize_before(self.get_visual_style("box--cursor"))
        return right(cell, width).stylize(Style.from_meta({"seat": seat}))

    def _rows(self, width: int, ruled: bool) -> list[Content]:
        view, game = self.view, self.view.game
        rules, cards, seats = game.rules, game.cards, range(len(game.seats))
        longest = 1 + max(cell_len(box.label) for box in rules.boxes)
        names = max(min(longest, width - _ROOMY_COLUMN * len(seats)), _LABELS) + 2 * bool(view.box_keys)
        explained = width >= names + _RULES + _ROOMY_COLUMN * len(seats)
        column = min((width - 1 - names - _RULES * explained) // len(seats), _WIDEST_COLUMN)
        labels = width - 1 - column * len(seats)

        def row(label: Text, cell: Callable[[int], Text]) -> Content:
            return Content.assemble(left(label, labels), *(right(cell(at), column) for at in seats), " ")

        def box_row(box: Box) -> Content:
            label = box_label(view, box, names if explained else labels)
            if explained:
                takes = first_fitting(
                    labels - names - 1, f"{box_needs(box)}: {box_pays(box)}", box_needs(box)
                )
                label = left(label, names) + " " + takes.stylize(MUTED)
            whole_row = box == view.cursor and view.cursor_seat is None
            return self.box_row(box, row(label, lambda at: self._cell(at, box, column)), whole_row)

        def name(at: int) -> Content:
            moving = at == game.to_move and bool(game.rivals) and not game.over
            return styled(player(game, at, column - 1, "bold underline" if moving else ""))

        def total(at: int) -> Content:
            return Content.styled(str(cards[at].score), style_for(f"bold {colour(game, at)}"))

        rule = [Content.styled(f" {'─' * (width - 2)}", FAINT)] if ruled else []
        if not rules.upper_bonus:
            bonus = []
        elif ruled:
            bonus = [
                row(muted(" Upper total"), lambda at: str(cards[at].upper)),
                row(muted(f" Bonus at {rules.upper_goal}"), lambda at: _bonus(cards[at], column - 1)),
            ]
        else:
            bonus = [row(muted(f" Upper, of {rules.upper_goal}"), lambda at: _upper(cards[at]))]
        rows = [row("", name), *rule, *map(box_row, rules.upper)]
        rows += [
            *(with_tip(each, bonus_tip(rules)) for each in bonus),
            *rule * bool(rules.upper and rules.lower),
        ]
        rows += map(box_row, rules.lower)
        if any(sheet.yahtzee_bonus for sheet in game.sheets):
            label = muted(f" {alike_name(rules)} bonus")
            rows.append(row(label, lambda at: Content.styled(str(game.sheets[at].yahtzee_bonus), "bold")))
        rows += [*rule, row(Content.styled(" Total", "bold"), total)]
        if win_caption(view, labels) or len(game.playing) < len(seats):
            rows.append(row(muted(f" {win_caption(view, labels - 1)}"), lambda at: win_cell(view, at)))
        return rows
