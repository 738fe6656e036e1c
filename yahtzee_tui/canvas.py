"""The one Textual widget: it paints lines, and repaints only those that changed."""

from itertools import zip_longest

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from .text.lines import Line, fit
from .text.palette import style_of


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self._palette = "dark"

    def show(self, lines: list[Line], palette: str) -> None:
        if palette != self._palette:
            self.refresh()
        changed = [y for y, (old, new) in enumerate(zip_longest(self.lines, lines)) if old != new]
        self.lines, self._palette = lines, palette
        if changed:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        spans = fit(self.lines[y] if y < len(self.lines) else [], self.size.width)
        return Strip(Segment(span.text, style_of(self._palette, span.style)) for span in spans).simplify()
