"""Past games, and what they add up to."""

from advisor.solver.work import Progress

from ..store import games, grading
from ..store.progress import Record, records
from ..text.lines import Line, Part, Span, fit, heading, indented, line, muted, padded, restyled
from ..text.records import history_line, progress_report, record_title
from .page import BACK, Host, Key, Page
from .pager import Pager
from .review import ReviewPage


class HistoryPage(Page):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._games = games.history(host.store)
        self._cursor, self._top = 0, 0

    def own_keys(self) -> list[Key]:
        if not self._games:
            return [BACK]
        return [
            Key(
                "enter", f"game {self._cursor}", "Review" if self._games[self._cursor].finished else "Resume"
            ),
            Key("down j", "move 1", "Move", caption="↑↓"),
            Key("up k", "move -1"),
            Key("pagedown space", "move 20"),
            Key("pageup", "move -20"),
            Key("end", f"move {len(self._games)}"),
            Key("home", f"move -{len(self._games)}"),
            BACK,
        ]

    def draw(self, width: int, height: int) -> list[Line]:
        notice = indented(self.notice_lines(width - 2), 1)
        room = height - 2 - len(notice)
        self._top = min(max(self._top, self._cursor - room + 1), self._cursor)
        rows = [
            restyled(
                fit(line(Span("▸" if at == self._cursor else " ", "accent"), history_line(game)), width),
                "cursor" if at == self._cursor else "",
                f"game {at}",
            )
            for at, game in enumerate(self._games[self._top : self._top + room], self._top)
        ]
        count = muted(f"{self._cursor + 1:,} of {len(self._games):,}" if self._games else "")
        return [
            *self.framed("History", width, count),
            *padded(rows or [line(muted(" No games yet."))], room),
            *notice,
        ]

    def action_move(self, step: str) -> None:
        self._cursor = max(0, min(self._cursor + int(step), len(self._games) - 1))

    def action_game(self, at: str) -> None:
        self._cursor = int(at)
        saved = games.load(self.host.store, self._games[self._cursor].id)
        if saved.game.over:
            self.host.open(ReviewPage(self.host, saved.game))
        else:
            self.host.play(saved)


class ProgressPage(Pager):
    title = "Progress"
    working = "Reviewing new games"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._records: list[Record] | None = None

        def work(progress: Progress) -> list[Record]:
            grading.catch_up(host.store, progress)
            return records(host.store)

        self.jobs.start("records", work, self._loaded)

    def _loaded(self, found: list[Record]) -> None:
        self._records = found

    def tabs(self) -> list[Part]:
        return [record_title(record) for record in self._records or ()]

    def content(self, width: int, height: int) -> list[Line]:
        if not self._records:
            return (
                [] if self._records is None else [line(muted("Finish a game, and your progress shows here."))]
            )
        record = self._records[self.tab]
        return [heading(record_title(record)), *progress_report(record, width, 6 if height < 28 else 10)]
