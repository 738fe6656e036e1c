"""Everyone's cards side by side, as on a paper pad."""

from collections.abc import Callable, Iterable

from rich.cells import cell_len
from rich.text import Text, TextType
from textual.geometry import Size

from advisor import Card
from advisor.advice.words import signed
from advisor.rules.boxes import Box
from advisor.rules.sheet import alike_name

from ....text.boxes import box_needs, box_pays
from ....text.lines import first_fitting, left, muted, right
from ....text.seats import colour, player
from .cells import bonus_tip, box_cell, box_label, cursor_note
from .panel import BoxPanel, with_tip
from .players import win_caption, win_cell

_LABELS, _RULES, _WIDEST_COLUMN = 17, 24, 14
_ROOMY_COLUMN = 11
_AROUND = 3
"""Rows of the terminal for a frame and the footer."""


def _upper(card: Card) -> Text:
    return Text.styled(f"✓{card.upper}", "good") if card.upper_bonus else Text(str(card.upper))


def _bonus(card: Card, width: int) -> Text:
    """While it is in play, the pace."""
    if card.upper_bonus:
        return Text.styled(str(card.upper_bonus), "bold good")
    if not card.bonus_in_play:
        return Text.styled("0", "bold")
    if card.pace is None:
        return Text.styled("·", "faint")
    pace = f"{abs(card.pace)} {'ahead' if card.pace > 0 else 'behind'}" if card.pace else "on pace"
    return muted(first_fitting(width, [pace, f"({signed(card.pace, 0)})"]))


class ScoreSheet(BoxPanel):
    def titles(self, width: int) -> tuple[TextType, TextType]:
        view = self.view
        title = Text("Cards" if len(view.game.seats) > 1 else "Your card")
        if view.badge:
            title += Text(" · ") + view.badge
        return title, cursor_note(view, width)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        ruled = len(self._rows(width, ruled=True))
        return ruled if ruled <= viewport.height - _AROUND else len(self._rows(width, ruled=False))

    def rows(self, width: int, height: int) -> Iterable[Text]:
        ruled = self._rows(width, ruled=True)
        if len(ruled) <= height:
            return ruled
        rules, cursor = self.view.game.rules, self.view.cursor
        row = 1 + rules.boxes.index(cursor) + bool(rules.upper_bonus and not cursor.face) if cursor else None
        return self.scrolled(self._rows(width, ruled=False), height, row)

    def _cell(self, seat: int, box: Box, width: int) -> Text:
        view = self.view
        cell = box_cell(view, seat, box)
        if (seat, box) == (view.cursor_seat, view.cursor):
            cell = right(Text("▸") + cell, width)
            cell.stylize_before("cursor")
        return Text.assemble(right(cell, width), meta={"seat": seat})

    def _rows(self, width: int, ruled: bool) -> list[Text]:
        view, game = self.view, self.view.game
        rules, cards, seats = game.rules, game.cards, range(len(game.seats))
        longest = 1 + max(cell_len(box.label) for box in rules.boxes)
        names = max(min(longest, width - _ROOMY_COLUMN * len(seats)), _LABELS) + 2 * bool(view.box_keys)
        explained = width >= names + _RULES + _ROOMY_COLUMN * len(seats)
        column = min((width - 1 - names - _RULES * explained) // len(seats), _WIDEST_COLUMN)
        labels = width - 1 - column * len(seats)

        def row(label: TextType, cell: Callable[[int], TextType]) -> Text:
            return Text.assemble(left(label, labels), *(right(cell(at), column) for at in seats), " ")

        def box_row(box: Box) -> Text:
            label = box_label(view, box, names if explained else labels)
            if explained:
                takes = first_fitting(
                    labels - names - 1, [f"{box_needs(box)}: {box_pays(box)}", box_needs(box)]
                )
                label = left(label, names) + " " + muted(takes)
            whole_row = box == view.cursor and view.cursor_seat is None
            return self.box_row(box, row(label, lambda at: self._cell(at, box, column)), whole_row)

        def name(at: int) -> Text:
            moving = at == game.to_move and bool(game.rivals) and not game.over
            return player(game, at, column - 1, "bold underline" if moving else "")

        def total(at: int) -> Text:
            return Text.styled(str(cards[at].score), f"bold {colour(game, at)}")

        rule = [Text.styled(f" {'─' * (width - 2)}", "faint")] if ruled else []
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
            rows.append(row(label, lambda at: Text.styled(str(game.sheets[at].yahtzee_bonus), "bold")))
        rows += [*rule, row(Text.styled(" Total", "bold"), total)]
        if win_caption(view, labels) or len(game.playing) < len(seats):
            rows.append(row(muted(f" {win_caption(view, labels - 1)}"), lambda at: win_cell(view, at)))
        return rows
