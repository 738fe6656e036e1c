"""What the mover's card and the sheet of all cards share: the boxes' names, their cells and the frame."""

from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from ....text.lines import first_fitting
from ....view.model import KEY, BoxInfo, BoxRow, Span, View
from ...widgets.content import as_text
from .panel import Controls

_EMPTY = Span("·", "faint")


class BoxLabel(NamedTuple):
    """The start of a box's row."""

    box: BoxInfo
    has_cursor: bool
    key: str
    style: str

    def text(self, width: int) -> Text:
        name = box_name(self.box, width - 1 - len(self.key))
        return Text.assemble(("▸" if self.has_cursor else " ", "accent"), (self.key, KEY), (name, self.style))


class CardFrame(NamedTuple):
    """What is written on a card's frame."""

    title: str
    badge: Span | None
    cursor_note: tuple[Span, ...]

    def titles(self, width: int) -> tuple[Text, Text]:
        title = as_text(Span(f"{self.title} · "), self.badge) if self.badge else Text(self.title)
        return title, first_fitting(width, map(as_text, self.cursor_note)) if self.cursor_note else Text()


def box_name(box: BoxInfo, width: int) -> str:
    return box.label if cell_len(box.label) <= width else box.short


def box_labels(view: View, controls: Controls) -> tuple[BoxLabel, ...]:
    dims_filled_boxes = not view.is_over and controls.cursor_seat is None
    labels = []
    for row, points in zip(view.rows, view.seat.points, strict=True):
        key = f"{controls.box_keys.get(row.box.name, ' ')} " if controls.box_keys else ""
        style = "bold good" if row.is_advised else ""
        if points is not None and dims_filled_boxes:
            style = "muted"
        labels.append(BoxLabel(row.box, row.box.name == view.cursor, key, style))
    return tuple(labels)


def box_cells(view: View, seat: int) -> tuple[Span, ...]:
    """Return what a player scored in each box; or, with a plus, what the dice on the table would score."""
    has_dice = seat == view.mover and view.has_dice
    cells = []
    for row, points in zip(view.rows, view.seats[seat].points, strict=True):
        if points is not None:
            cells.append(Span(str(points), "bold"))
        else:
            cells.append(_would_score(row) if has_dice and row.is_in_turn else _EMPTY)
    return tuple(cells)


def _would_score(row: BoxRow) -> Span:
    if row.would_score is None:
        return Span("×", "bad")
    if row.is_advised:
        return Span(f"▲+{row.would_score}", "bold good")
    return Span(f"+{row.would_score}", "info" if row.would_score else "muted")
