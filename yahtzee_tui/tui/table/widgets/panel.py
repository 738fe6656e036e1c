"""What the table's widgets have in common."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest
from typing import Any, Generic, NamedTuple, TypeVar

from rich.text import Text, TextType
from textual import events
from textual.cache import LRUCache
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from ....text.lines import left, muted
from ....view.model import BoxInfo, View
from ...widgets.content import themed

Shown = TypeVar("Shown")
Row = Text | tuple[Text, ...]
"""A line, or its pieces if those recur more often than the whole."""

_CORNERS = 7
"""The cells of a frame's edge that a title cannot use."""
_STRIPS_KEPT = 1024
_BLANK = Text()


class Controls(NamedTuple):
    """How a screen lets boxes be picked, where that is not by the usual cursor."""

    box_keys: Mapping[str, str] | None = None
    """The key that picks each open box on the scorepad."""
    cursor_seat: int | None = None
    """Whose column the cursor is in, where any player's cell can be picked."""


USUAL_CONTROLS = Controls()


def _look(text: Text) -> Hashable:
    """Return a value that is equal for texts that look the same."""
    return text.plain, *text.spans


class Panel(Widget, Generic[Shown]):
    """Rows of text in a titled frame, drawn from a small frozen value that it takes from the table's view.

    A key changes little, so an equal value is not drawn again, and only the rows that differ are repainted.
    """

    def __init__(self, view: View) -> None:
        super().__init__()
        self.auto_links = False  # What can be clicked keeps its colours.
        self.shown = self.select(view, USUAL_CONTROLS)
        self._drawn: tuple[Size, list[Row]] = Size(0, 0), []
        self._titles: tuple[TextType, TextType] = "", ""
        self._looks: list[Hashable] = []
        """For each line of the widget, frame and all, a value that is equal if the line looks the same."""
        self._strips: LRUCache[Hashable, Strip] = LRUCache(_STRIPS_KEPT)
        """The finished lines, and the pieces of rows, by their looks."""

    def select(self, view: View, controls: Controls) -> Shown:
        """Return the part of the view that this panel shows."""
        raise NotImplementedError

    def rows(self, width: int, height: int) -> Iterable[Row]:
        raise NotImplementedError

    def titles(self, width: int) -> tuple[TextType, TextType]:
        """Return the texts for the top and the bottom of the frame."""
        return "", ""

    def show(self, view: View, controls: Controls = USUAL_CONTROLS) -> None:
        if (shown := self.select(view, controls)) != self.shown:
            self.shown = shown
            self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        if (titles := self.titles(self.outer_size.width - _CORNERS)) != self._titles:
            self._titles = titles
            self.border_title, self.border_subtitle = (themed(title) or None for title in titles)
        before = self._looks
        self._draw()
        top, width = self.gutter.top, self._drawn[0].width
        pairs = enumerate(zip_longest(before, self._looks), -top)
        if changed := [Region(0, y, width, 1) for y, (old, new) in pairs if old != new]:
            self.refresh(*changed)

    def _draw(self) -> None:
        if (size := self.size) != self._drawn[0]:
            self._strips.clear()
        rows = list(self.rows(*size))[: size.height] if size.width else []
        rows += [_BLANK] * (size.height - len(rows))
        self._drawn = size, rows
        self._looks = [tuple(map(_look, row if isinstance(row, tuple) else [row])) for row in rows]
        if self.gutter.top:
            top, bottom = (_look(Text.assemble(title)) for title in self._titles)
            self._looks = [("top", top), *self._looks, ("bottom", bottom)]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._strips.clear()

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn[0] != self.size:  # A new size is painted before it is announced.
            self._draw()
        if crop.size != (self.outer_size.width, len(self._looks)):
            return super().render_lines(crop)
        lines = {y: strip for y, look in enumerate(self._looks) if (strip := self._strips.get(look))}
        for is_known, group in groupby(crop.line_range, lambda y: y in lines):
            if not is_known:
                run = list(group)
                for y, strip in enumerate(
                    super().render_lines(Region(0, run[0], crop.width, len(run))), run[0]
                ):
                    lines[y] = self._strips[self._looks[y]] = strip
        return [lines[y] for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        (width, _), rows = self._drawn
        row = rows[y] if y < len(rows) else _BLANK
        if isinstance(row, Text):
            return self._strip(left(row, width) if row.cell_len > width else row)
        return Strip.join(map(self._strip, row))

    def _strip(self, text: Text) -> Strip:
        if (strip := self._strips.get(key := _look(text))) is None:
            strip = self._strips[key] = Strip(themed(text).render_segments(self.visual_style))
        return strip


def box_row(row: TextType, box: BoxInfo, highlight: str) -> Text:
    """Mark a row of a `BoxPanel` as standing for a box."""
    row = Text.assemble(row, meta={"box": box.name})
    row.stylize_before(highlight)
    return row


def with_tip(row: TextType, tip: str) -> Text:
    """Give a row of a `BoxPanel` a tip, which shows under the mouse."""
    return Text.assemble(row, meta={"tip": tip})


class BoxPanel(Panel[Shown]):
    """A panel with a row for each box, which answers to the mouse."""

    hovered: var[BoxInfo | None] = var(None, init=False)
    _first_row = 0

    @dataclass
    class Clicked(Message):
        panel: Widget
        box: BoxInfo
        seat: int | None
        """Whose cell it was, if the row has one for each player."""

        @property
        def control(self) -> Widget:
            return self.panel

    def __init__(self, view: View) -> None:
        self.rules = view.rules
        super().__init__(view)

    def highlight(self, box: BoxInfo, cursor: bool = False) -> str:
        """Return the style behind a box's row."""
        if cursor:
            return "cursor"
        return "hover" if box == self.hovered else ""

    def scrolled(self, rows: Sequence[Row], height: int, cursor: int | None) -> Sequence[Row]:
        """Return as many rows as fit, moved no further than it takes to show the cursor's."""
        hidden = len(rows) - height
        if hidden <= 0 or height < 3:  # A terminal that is too small leaves no room to scroll in.
            return rows
        first = self._first_row
        if cursor is not None:  # The outermost rows tell of the rest, so it stays within them.
            first = min(max(first, cursor - height + 2), cursor - 1)
        self._first_row = first = min(max(first, 0), hidden)
        window = list(rows[first : first + height])
        if first:
            window[0] = muted(" ↑ more above")
        if first < hidden:
            window[-1] = muted(" ↓ more below")
        return window

    def meta_under(self, event: events.MouseEvent) -> dict[str, Any]:
        return event.style.meta

    def box_under(self, event: events.MouseEvent) -> BoxInfo | None:
        name = self.meta_under(event).get("box")
        return next((box for box in self.rules.boxes if box.name == name), None)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.hovered = box = self.box_under(event)
        tip = box.sentence if box else event.style.meta.get("tip")
        self.tooltip = Text(tip) if tip else None

    def watch_hovered(self) -> None:
        self.redraw()

    def on_leave(self) -> None:
        self.hovered = None

    def on_click(self, event: events.Click) -> None:
        if box := self.box_under(event):
            self.post_message(self.Clicked(self, box, event.style.meta.get("seat")))
