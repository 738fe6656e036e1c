"""What a player's games add up to."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container
from textual.content import Content
from textual.widgets import Static

from advisor.solver.work import Progress

from ...store import grading
from ...store.progress import Record, records
from ...text.lines import muted, wrap
from ...text.records import progress_report, record_title
from .page import Page, loading_bar
from .reading import TAB_KEYS, Reader, TabBar


class ProgressScreen(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [*TAB_KEYS]

    def __init__(self) -> None:
        super().__init__()
        self._records: list[Record] = []

    def compose_body(self) -> ComposeResult:
        with Container(id="page"):
            yield Static(Content.styled("Progress", "bold $accent"), id="title")
            yield loading_bar("Reviewing new games")
            yield Reader(classes="panel")

    def on_mount(self) -> None:
        store = self.app.store

        def work(progress: Progress) -> list[Record]:
            grading.catch_up(store, progress)
            return records(store)

        self.load(work, self._loaded)

    def _loaded(self, found: list[Record]) -> None:
        self._records = found
        if found:
            names = [Content(record_title(record)) for record in found]
            self.query_one("#page").mount(TabBar(names), after="#title")
            self.refresh_bindings()
        else:
            self.query_one(Reader).read(
                lambda width: wrap(muted("Finish a game, and your progress shows here."), width)
            )

    def on_tabs_tab_activated(self) -> None:
        record, reader = self._records[self.query_one(TabBar).index], self.query_one(Reader)
        reader.border_title = Content(record_title(record))
        reader.read(lambda width: progress_report(record, width, 6 if self.size.height < 28 else 10))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "turn" or len(self._records) > 1

    def action_turn(self, step: int) -> None:
        self.query_one(TabBar).turn(step)
