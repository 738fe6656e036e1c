"""A report from `text/`, written afresh for whatever width it gets."""

from collections.abc import Callable

from textual.content import Content
from textual.geometry import Size
from textual.reactive import reactive
from textual.widget import Widget

from ...text.lines import Line
from .content import styled_lines

Writer = Callable[[int], list[Line]]
_NARROWEST = 20


def _nothing(width: int) -> list[Line]:
    return []


class Report(Widget):
    """As tall as its lines."""

    writer: reactive[Writer] = reactive(lambda: _nothing, layout=True)

    def __init__(self, writer: Writer = _nothing, id: str | None = None) -> None:
        super().__init__(id=id)
        self.set_reactive(Report.writer, writer)
        self._written: tuple[Writer, int, list[Line]] = _nothing, 0, []

    def _lines(self, width: int) -> list[Line]:
        if self._written[:2] != (self.writer, width):
            self._written = self.writer, width, self.writer(max(width, _NARROWEST))
        return self._written[2]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def render(self) -> Content:
        return styled_lines(self._lines(self.content_size.width))


class Plot(Widget):
    """Fills the space that it is given, unless that is too little to draw in."""

    LOWEST = 5

    drawer: reactive[Callable[[int, int], list[Line]] | None] = reactive(None)

    def render(self) -> Content:
        width, height = self.content_size
        roomy = height >= self.LOWEST and width >= _NARROWEST
        return styled_lines(self.drawer(width, height) if self.drawer and roomy else [])
