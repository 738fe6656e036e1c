"""Everyone's cards side by side, as on a paper pad."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text, TextType
from textual.geometry import Size

from ....text.lines import first_fitting, left, right
from ....text.seats import Player
from ....view.model import SeatView, Span, UpperBonus, View, Wordings
from ...widgets.content import as_text
from .cells import BoxLabel, CardFrame, box_cells, box_labels
from .panel import BoxPanel, Controls, Row, box_row, with_tip

_NAME_WIDTH, _RULE_WIDTH, _ROOMY_COLUMN, _WIDEST_COLUMN = 17, 24, 11, 14
_FRAME_AND_FOOTER_ROWS = 3


class Widths(NamedTuple):
    """The cells of a row that each of its parts takes."""

    names: int
    labels: int
    """The names, and after them what the boxes take if there is room."""
    column: int


class SheetContents(NamedTuple):
    frame: CardFrame
    labels: tuple[BoxLabel, ...]
    cells: tuple[tuple[Span, ...], ...]
    """For each box, a cell for each player."""
    seats: tuple[SeatView, ...]
    underlined_seat: int | None
    cursor_seat: int | None
    win_caption: Wordings


class ScoreSheet(BoxPanel[SheetContents]):
    def select(self, view: View, controls: Controls) -> SheetContents:
        cards = [box_cells(view, seat) for seat in range(len(view.seats))]
        return SheetContents(
            frame=CardFrame("Cards" if len(view.seats) > 1 else "Your card", view.badge, view.cursor_note),
            labels=box_labels(view, controls),
            cells=tuple(zip(*cards, strict=True)),
            seats=view.seats,
            underlined_seat=view.mover if view.has_rivals and not view.is_over else None,
            cursor_seat=controls.cursor_seat,
            win_caption=view.win_caption,
        )

    def titles(self, width: int) -> tuple[TextType, TextType]:
        return self.shown.frame.titles(width)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        ruled = len(self._rows(width, ruled=True))
        if ruled <= viewport.height - _FRAME_AND_FOOTER_ROWS:
            return ruled
        return len(self._rows(width, ruled=False))

    def rows(self, width: int, height: int) -> Iterable[Row]:
        ruled = self._rows(width, ruled=True)
        if len(ruled) <= height:
            return ruled
        return self.scrolled(self._rows(width, ruled=False), height, self._cursor_row())

    def _cursor_row(self) -> int | None:
        """Find the cursor on a sheet without rules, below the names and perhaps the bonus."""
        for index, label in enumerate(self.shown.labels):
            if label.has_cursor:
                return index + (2 if self.rules.upper_bonus and not label.box.face else 1)
        return None

    def _widths(self, width: int) -> Widths:
        seats = len(self.shown.seats)
        longest = 1 + max(cell_len(box.label) for box in self.rules.boxes)
        names = max(min(longest, width - _ROOMY_COLUMN * seats), _NAME_WIDTH) + len(self.shown.labels[0].key)
        rule_width = _RULE_WIDTH if width >= names + _RULE_WIDTH + _ROOMY_COLUMN * seats else 0
        column = min((width - 1 - names - rule_width) // seats, _WIDEST_COLUMN)
        labels = width - 1 - column * seats
        return Widths(names if rule_width else labels, labels, column)

    def _rows(self, width: int, ruled: bool) -> list[Text]:
        """Draw the whole sheet. Where it is not `ruled`, it has no lines and only one row for the bonus."""
        sheet, rules, widths = self.shown, self.rules, self._widths(width)
        boxes = []
        for label, cells in zip(sheet.labels, sheet.cells, strict=True):
            highlight = self.highlight(label.box, label.has_cursor and sheet.cursor_seat is None)
            picked = sheet.cursor_seat if label.has_cursor else None
            boxes.append(_box_row(label, cells, picked, highlight, widths))
        line = [Text.styled(f" {'─' * (width - 2)}", "faint")] if ruled else []
        players = tuple(seat.player for seat in sheet.seats)
        rows = [_names_row(players, sheet.underlined_seat, widths), *line, *boxes[: len(rules.upper)]]
        if rules.upper_bonus and not all(seat.is_total_only for seat in sheet.seats):
            rows += self._bonus_rows(widths, ruled)
        if rules.upper and rules.lower:
            rows += line
        return [
            *rows,
            *boxes[len(rules.upper) :],
            *self._extra_rows(widths),
            *line,
            *self._total_rows(widths),
        ]

    def _bonus_rows(self, widths: Widths, ruled: bool) -> list[Text]:
        goal, tip = self.rules.upper_goal, self.rules.bonus_tip
        bonuses = [seat.bonus for seat in self.shown.seats]
        if ruled:
            subtotals = tuple(Span(str(bonus.subtotal)) for bonus in bonuses)
            cells = tuple(_fitting_cell(bonus, widths.column - 1) for bonus in bonuses)
            return [
                _sum_row("Upper total", subtotals, widths, tip),
                _sum_row(f"Bonus at {goal}", cells, widths, tip),
            ]
        label = f"Upper, of {goal}"
        if chance := "".join(bonus.chance for bonus in bonuses):
            wordings = f"{label} ({chance} chance of the bonus)", f"{label} ({chance})", label
            label = first_fitting(widths.labels - 1, wordings)
        return [_sum_row(label, tuple(map(_subtotal, bonuses)), widths, tip)]

    def _extra_rows(self, widths: Widths) -> Iterable[Text]:
        seats = self.shown.seats
        if any(seat.yahtzee_bonus for seat in seats):
            cells = tuple(Span(str(seat.yahtzee_bonus), "bold") for seat in seats)
            yield _sum_row(f"{self.rules.alike_name} bonus", cells, widths)
        if any(seat.head_start for seat in seats):
            cells = tuple(Span(f"+{seat.head_start}" if seat.head_start else "") for seat in seats)
            yield _sum_row("Head start", cells, widths)

    def _total_rows(self, widths: Widths) -> Iterable[Text]:
        seats, captions = self.shown.seats, self.shown.win_caption
        totals = tuple(Span(str(seat.total), f"bold {seat.player.colour}") for seat in seats)
        yield _sum_row("Total", totals, widths, style="bold")
        if captions or not all(seat.is_playing for seat in seats):
            caption = first_fitting(widths.labels - 1, captions or [""])
            yield _sum_row(caption, tuple(seat.win_chance for seat in seats), widths)


def _row(label: TextType, cells: Iterable[Text], widths: Widths) -> Text:
    return Text.assemble(left(label, widths.labels), *(right(cell, widths.column) for cell in cells), " ")


@lru_cache(maxsize=16)
def _names_row(players: tuple[Player, ...], underlined: int | None, widths: Widths) -> Text:
    names = (
        player.label(widths.column - 1, "bold underline" if seat == underlined else "")
        for seat, player in enumerate(players)
    )
    return _row("", names, widths)


@lru_cache(maxsize=64)
def _sum_row(
    label: str, cells: tuple[Span, ...], widths: Widths, tip: str = "", style: str = "muted"
) -> Text:
    return with_tip(_row(Text.styled(f" {label}", style), map(as_text, cells), widths), tip)


@lru_cache(maxsize=512)
def _box_row(
    label: BoxLabel, cells: tuple[Span, ...], picked: int | None, highlight: str, widths: Widths
) -> Text:
    """Draw a box's row. `picked` is the seat whose cell has the cursor."""
    start = label.text(widths.names)
    if room := widths.labels - widths.names:
        start = left(start, widths.names).append(f" {first_fitting(room - 1, label.box.rule)}", "muted")
    row = left(start, widths.labels)
    for seat, cell in enumerate(cells):
        cell_start = len(row)
        row.append(right(as_text(Span("▸"), cell) if seat == picked else as_text(cell), widths.column))
        if seat == picked:
            row.stylize_before("cursor", cell_start)
        row.apply_meta({"seat": seat}, cell_start)
    return box_row(row.append(" "), label.box, highlight)


def _subtotal(bonus: UpperBonus) -> Span:
    return Span(f"✓{bonus.subtotal}", "good") if bonus.earned else Span(str(bonus.subtotal))


def _fitting_cell(bonus: UpperBonus, width: int) -> Span:
    return next((cell for cell in bonus.cell if cell_len(cell.text) <= width), bonus.cell[-1])
