"""What the table's widgets have in common."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import zip_longest

from rich.text import Text, TextType
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import var
from textual.strip import Strip
from textual.visual import Visual
from textual.widget import Widget

from advisor.rules.boxes import Box

from ....text.boxes import box_sentence
from ....text.lines import muted
from ...widgets.content import themed
from .view import TableView

_CORNERS = 7
"""The cells of a frame's edge that a title cannot use."""


class Shows(Widget):
    """A widget that is handed the table's view whenever that changes."""

    view: var[TableView] = var(TableView, init=False, always_update=True)  # type: ignore[arg-type]

    def __init__(self, view: TableView) -> None:
        super().__init__()
        self.set_reactive(Shows.view, view)


class Panel(Shows):
    """Rows of text in a titled frame. Most keys change few rows, and only those are painted again."""

    def __init__(self, view: TableView) -> None:
        super().__init__(view)
        self.auto_links = False  # What can be clicked keeps its colours.
        self._drawn: tuple[Size, list[Text]] = Size(0, 0), []
        self._titles = Text(), Text()
        self._strips: dict[int, Strip] = {}
        """By row. A new title repaints the whole panel, though its rows may all be the same."""

    def rows(self, width: int, height: int) -> Iterable[Text]:
        raise NotImplementedError

    def titles(self, width: int) -> tuple[TextType, TextType]:
        """For the top and the bottom of the frame."""
        return "", ""

    def on_resize(self) -> None:
        self.watch_view()

    def watch_view(self) -> None:
        if not self.display:
            return
        top, bottom = map(Text.assemble, self.titles(self.outer_size.width - _CORNERS))
        if (top, bottom) != self._titles:
            self._titles = top, bottom
            self.border_title, self.border_subtitle = themed(top) or None, themed(bottom) or None
        if changed := self._draw():
            self.refresh(*(Region(0, y, self._drawn[0].width, 1) for y in changed))

    def _draw(self) -> list[int]:
        """Returns the rows that have changed."""
        (old_size, before), size = self._drawn, self.size
        rows = list(self.rows(*size)) if size.width else []
        self._drawn = size, rows
        pairs = zip_longest(before, rows, fillvalue=Text())
        changed = [y for y, (old, new) in enumerate(pairs) if old != new]
        self._strips = {
            y: strip for y, strip in self._strips.items() if size == old_size and y not in changed
        }
        return changed

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._strips = {}

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn[0] != self.size:
            self._draw()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        if y not in self._strips:
            size, rows = self._drawn
            row = rows[y] if y < len(rows) else Text()
            [self._strips[y]] = Visual.to_strips(
                self, themed(row), size.width, 1, self.visual_style, pad=True
            )
        return self._strips[y]


class BoxPanel(Panel):
    """A panel with a row for each box, which answers to the mouse."""

    hovered: var[Box | None] = var(None, init=False)
    _first_row = 0

    @dataclass
    class Clicked(Message):
        panel: "BoxPanel"
        box: Box
        seat: int | None
        """Whose cell it was, if the row has one for each player."""

        @property
        def control(self) -> "BoxPanel":
            return self.panel

    def box_row(self, box: Box, row: Text, cursor: bool = False) -> Text:
        row = Text.assemble(row, meta={"box": box.name})
        row.stylize_before("cursor" if cursor else "hover" if box == self.hovered else "")
        return row

    def scrolled(self, rows: list[Text], height: int, cursor: int | None) -> list[Text]:
        """As many rows as fit, moved no further than it takes to show the cursor's."""
        hidden = len(rows) - height
        if hidden <= 0 or height < 3:  # A terminal that is too small leaves no room to scroll in.
            return rows
        first = self._first_row
        if cursor is not None:  # The outermost rows tell of the rest, so it stays within them.
            first = min(max(first, cursor - height + 2), cursor - 1)
        self._first_row = first = min(max(first, 0), hidden)
        window = rows[first : first + height]
        if first:
            window[0] = muted(" ↑ more above")
        if first < hidden:
            window[-1] = muted(" ↓ more below")
        return window

    def _box_under(self, event: events.MouseEvent) -> Box | None:
        name = event.style.meta.get("box")
        return next((box for box in self.view.game.rules.boxes if box.name == name), None)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.hovered = box = self._box_under(event)
        tip = box_sentence(box) if box else event.style.meta.get("tip")
        self.tooltip = Text(tip) if tip else None

    def watch_hovered(self) -> None:
        self.watch_view()

    def on_leave(self) -> None:
        self.hovered = None

    def on_click(self, event: events.Click) -> None:
        if box := self._box_under(event):
            self.post_message(self.Clicked(self, box, event.style.meta.get("seat")))


def with_tip(row: Text, tip: str) -> Text:
    """In a `BoxPanel`, the mouse shows this tip over the row."""
    return Text.assemble(row, meta={"tip": tip})
