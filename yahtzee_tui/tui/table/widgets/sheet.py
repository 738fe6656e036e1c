"""Everyone's cards side by side, as on a paper pad."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import starmap
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text, TextType
from textual.geometry import Size

from advisor import Card
from advisor.advice.words import signed
from advisor.rules.sheet import alike_name

from ....text.boxes import box_needs, box_pays
from ....text.lines import first_fitting, left, right
from ....text.seats import Player
from .cells import Cell, Frame, Label, bonus_figure, bonus_tip, box_cells, box_labels, card_frame, pace_text
from .panel import BoxPanel, Row, box_row, with_tip
from .players import Standings, standings
from .view import TableView

_LABELS, _RULES, _WIDEST_COLUMN = 17, 24, 14
_ROOMY_COLUMN = 11
_AROUND = 3
"""Rows of the terminal for a frame and the footer."""


class Widths(NamedTuple):
    """The cells of a row that each of its parts takes."""

    names: int
    labels: int
    """The names, and after them what the boxes take if there is room."""
    column: int


class Pad(NamedTuple):
    frame: Frame
    labels: tuple[Label, ...]
    cells: tuple[tuple[Cell, ...], ...]
    """For each box, a cell for each player."""
    cards: tuple[Card, ...]
    bonus_chances: tuple[str, ...]
    """Only the mover's is shown."""
    yahtzee_bonuses: tuple[int, ...]
    standings: Standings
    cursor_seat: int | None
    totals_only: bool


class ScoreSheet(BoxPanel[Pad]):
    def select(self, view: TableView) -> Pad:
        game = view.game
        return Pad(
            card_frame(view, "Cards" if len(game.seats) > 1 else "Your card"),
            box_labels(view),
            tuple(zip(*(box_cells(view, at) for at in range(len(game.seats))), strict=True)),
            game.cards,
            tuple(bonus_figure(view) if at == game.to_move else "" for at in range(len(game.seats))),
            tuple(sheet.yahtzee_bonus for sheet in game.sheets),
            standings(view),
            view.cursor_seat,
            all(sheet.is_total_only for sheet in game.sheets),
        )

    def titles(self, width: int) -> tuple[TextType, TextType]:
        return self.shown.frame.titles(width)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        ruled = len(self._rows(width, ruled=True))
        return ruled if ruled <= viewport.height - _AROUND else len(self._rows(width, ruled=False))

    def rows(self, width: int, height: int) -> Iterable[Row]:
        ruled = self._rows(width, ruled=True)
        if len(ruled) <= height:
            return ruled
        rules, cursor = self.rules, next((label.box for label in self.shown.labels if label.cursor), None)
        row = 1 + rules.boxes.index(cursor) + bool(rules.upper_bonus and not cursor.face) if cursor else None
        return self.scrolled(self._rows(width, ruled=False), height, row)

    def _widths(self, width: int) -> Widths:
        seats, longest = len(self.shown.cards), 1 + max(cell_len(box.label) for box in self.rules.boxes)
        names = max(min(longest, width - _ROOMY_COLUMN * seats), _LABELS) + len(self.shown.labels[0].key)
        explained = width >= names + _RULES + _ROOMY_COLUMN * seats
        column = min((width - 1 - names - _RULES * explained) // seats, _WIDEST_COLUMN)
        labels = width - 1 - column * seats
        return Widths(names if explained else labels, labels, column)

    def _rows(self, width: int, ruled: bool) -> list[Text]:
        pad, rules, widths = self.shown, self.rules, self._widths(width)
        seats = pad.standings.seats

        def row(label: str, cells: Iterable[Cell], style: str = "muted", tip: str = "") -> Text:
            return _sum_row(Cell(f" {label}", style), tuple(cells), widths, tip)

        boxes = [
            _box_row(
                label,
                cells,
                pad.cursor_seat if label.cursor else None,
                self.highlight(label.box, label.cursor and pad.cursor_seat is None),
                widths,
            )
            for label, cells in zip(pad.labels, pad.cells, strict=True)
        ]
        rule = [Text.styled(f" {'─' * (width - 2)}", "faint")] * ruled
        rivals = sum(seat.playing for seat in seats) > 1
        names = tuple((seat.player, "bold underline" * (seat.moving and rivals)) for seat in seats)
        rows = [_names_row(names, widths), *rule, *boxes[: len(rules.upper)]]
        goal, tip = rules.upper_goal, bonus_tip(rules)
        uppers = [
            (card, chance, widths.column - 1)
            for card, chance in zip(pad.cards, pad.bonus_chances, strict=True)
        ]
        has_bonus = rules.upper_bonus and not pad.totals_only
        if has_bonus and ruled:
            rows.append(row("Upper total", (Cell(str(card.upper)) for card in pad.cards), tip=tip))
            rows.append(row(f"Bonus at {goal}", starmap(_bonus, uppers), tip=tip))
        elif has_bonus:
            label, chance = f"Upper, of {goal}", "".join(pad.bonus_chances)
            told = [f"{label} ({chance} chance of the bonus)", f"{label} ({chance})"] * bool(chance)
            rows.append(
                row(first_fitting(widths.labels - 1, [*told, label]), map(_upper, pad.cards), tip=tip)
            )
        rows += [*rule * bool(rules.upper and rules.lower), *boxes[len(rules.upper) :]]
        if any(pad.yahtzee_bonuses):
            rows.append(
                row(f"{alike_name(rules)} bonus", (Cell(str(each), "bold") for each in pad.yahtzee_bonuses))
            )
        starts = [seat.score - card.score for seat, card in zip(seats, pad.cards, strict=True)]
        if any(starts):
            rows.append(row("Head start", (Cell(f"+{start}" if start else "") for start in starts)))
        totals = (Cell(str(seat.score), f"bold {seat.player.colour}") for seat in seats)
        rows += [*rule, row("Total", totals, "bold")]
        caption = first_fitting(widths.labels - 1, pad.standings.captions)
        if caption or not all(seat.playing for seat in seats):
            rows.append(row(caption, (seat.win for seat in seats)))
        return rows


def _row(label: TextType, cells: Iterable[Text], widths: Widths) -> Text:
    return Text.assemble(left(label, widths.labels), *(right(cell, widths.column) for cell in cells), " ")


@lru_cache(maxsize=16)
def _names_row(names: tuple[tuple[Player, str], ...], widths: Widths) -> Text:
    return _row("", (player.label(widths.column - 1, style) for player, style in names), widths)


@lru_cache(maxsize=64)
def _sum_row(label: Cell, cells: tuple[Cell, ...], widths: Widths, tip: str) -> Text:
    return with_tip(_row(Text.styled(*label), starmap(Text.styled, cells), widths), tip)


@lru_cache(maxsize=512)
def _box_row(
    label: Label, cells: tuple[Cell, ...], picked: int | None, highlight: str, widths: Widths
) -> Text:
    """A box's row. `picked` is the seat whose cell has the cursor."""
    box, start = label.box, label.text(widths.names)
    if room := widths.labels - widths.names:
        takes = first_fitting(room - 1, [f"{box_needs(box)}: {box_pays(box)}", box_needs(box)])
        start = left(start, widths.names).append(f" {takes}", "muted")
    row = left(start, widths.labels)
    for seat, cell in enumerate(cells):
        at = len(row)
        row.append(right(Text.assemble("▸" * (seat == picked), cell), widths.column))
        row.stylize_before("cursor" * (seat == picked), at)
        row.apply_meta({"seat": seat}, at)
    return box_row(row.append(" "), box, highlight)


def _upper(card: Card) -> Cell:
    return Cell(f"✓{card.upper}", "good") if card.upper_bonus else Cell(str(card.upper))


def _bonus(card: Card, chance: str, width: int) -> Cell:
    """The upper bonus or, while it is in play, its chance or else the pace."""
    if chance:
        return Cell(first_fitting(width, [f"{chance} chance", chance]))
    if not card.bonus_in_play:
        return Cell(str(card.upper_bonus), "bold good" if card.upper_bonus else "bold")
    if card.pace is None:
        return Cell("·", "faint")
    return Cell(first_fitting(width, [pace_text(card.pace), f"({signed(card.pace, 0)})"]), "muted")
