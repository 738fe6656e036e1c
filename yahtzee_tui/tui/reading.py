"""Widgets and dialogs for long reports: tabs across, and scrolling down."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import TextType
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Tab, Tabs

from .page import Dialog
from .widgets.content import themed
from .widgets.report import Report, Writer

TAB_KEYS = [
    Binding("right,tab,l", "turn(1)", "Next tab", key_display="←→"),
    Binding("left,shift+tab", "turn(-1)", show=False),
]


class TabBar(Tabs, can_focus=False):
    """Tabs that the screen's keys turn, so that the focus can stay on what scrolls."""

    def __init__(self, names: Sequence[TextType] = (), first: int = 0) -> None:
        tabs = [Tab(themed(name), id=f"tab-{at}") for at, name in enumerate(names)]
        super().__init__(*tabs, active=f"tab-{first}" if tabs else None)
        self.display = len(tabs) > 1

    @property
    def index(self) -> int:
        return int(self.active.removeprefix("tab-") or 0)

    def turn(self, step: int) -> None:
        if self.tab_count:
            self.active = f"tab-{(self.index + step) % self.tab_count}"


class Scroller(VerticalScroll, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "scroll_down", "Scroll", key_display="↑↓"),
        Binding("up,k", "scroll_up", show=False),
        Binding("pagedown,space", "page_down", show=False),
        Binding("pageup", "page_up", show=False),
        Binding("home", "scroll_home", show=False),
        Binding("end", "scroll_end", show=False),
    ]


class ReportReader(Scroller):
    def compose(self) -> ComposeResult:
        yield Report()

    def read(self, writer: Writer) -> None:
        self.query_one(Report).writer = writer
        self.scroll_home(immediate=True)

    def action_scroll_end(self) -> None:
        # A page that has just been turned is laid out twice: its scrollbar changes its width.
        self.call_after_refresh(self.scroll_end, animate=False)


class TabbedDialog(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [*TAB_KEYS]

    def __init__(self, pages: dict[str, Writer], first: str = "") -> None:
        super().__init__()
        self._pages = pages
        self._first = list(pages).index(first) if first else 0

    @property
    def page(self) -> str:
        return list(self._pages)[self.query_one(TabBar).index]

    def compose_body(self) -> ComposeResult:
        yield TabBar(list(self._pages), self._first)
        yield ReportReader()

    def on_tabs_tab_activated(self) -> None:
        self.show_page()
        self.refresh_bindings()

    def show_page(self) -> None:
        writer = self._pages[self.page]
        # A new function makes the report write itself anew, in case its subject has changed.
        self.query_one(ReportReader).read(lambda width: writer(width))

    def action_turn(self, step: int) -> None:
        self.query_one(TabBar).turn(step)
