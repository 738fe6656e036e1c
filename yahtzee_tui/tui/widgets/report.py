"""A report from `text/`, written afresh for whatever width it gets."""

from collections.abc import Callable

from rich.text import Text
from textual.content import Content
from textual.geometry import Size
from textual.reactive import reactive
from textual.widget import Widget

from .content import themed

Writer = Callable[[int], list[Text]]
_NARROWEST = 20


def _nothing(width: int) -> list[Text]:
    return []


class Report(Widget):
    """The lines that a writer gives for its width. It is as tall as they are."""

    writer: reactive[Writer] = reactive(lambda: _nothing, layout=True)

    def __init__(self, writer: Writer = _nothing, id: str | None = None) -> None:
        super().__init__(id=id)
        self.set_reactive(Report.writer, writer)
        self._written: tuple[Writer, int, list[Text]] = _nothing, 0, []

    def _lines(self, width: int) -> list[Text]:
        if self._written[:2] != (self.writer, width):
            self._written = self.writer, width, self.writer(max(width, _NARROWEST))
        return self._written[2]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def render(self) -> Content:
        return themed(Text("\n").join(self._lines(self.content_size.width)))


class Plot(Widget):
    """A drawing that fills the space it is given, unless that is too little to draw in."""

    LOWEST = 5

    drawer: reactive[Callable[[int, int], list[Text]] | None] = reactive(None)

    def render(self) -> Content:
        width, height = self.content_size
        roomy = height >= self.LOWEST and width >= _NARROWEST
        return themed(Text("\n").join(self.drawer(width, height) if self.drawer and roomy else []))
