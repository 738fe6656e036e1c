"""A page of reading matter: tabs across, scrolling down, and a cursor if some lines can be opened."""

from ..text.lines import Line, Part, Span, first_fitting, fit, indented, joined, line, muted, padded, restyled
from ..text.plots import progress_bar
from .page import BACK, Host, Key, Page


def opening(row: Line) -> str:
    return row[0].action if row else ""


class Pager(Page):
    title = ""
    working = "Working"
    """The label of the progress bar, while a job runs."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.tab = 0
        self.top = 0
        self.cursor = 0
        """Among the lines that can be opened."""
        self._size = 76, 20

    def tabs(self) -> list[Part]:
        return []

    def content(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def openable(self) -> list[tuple[int, str]]:
        """The place and action of each line that can be opened."""
        return [(at, opening(row)) for at, row in enumerate(self.content(*self._size)) if opening(row)]

    def own_keys(self) -> list[Key]:
        return [
            Key("right tab l", "tab_by 1", "Tab" if len(self.tabs()) > 1 else "", caption="←→"),
            Key("left shift+tab", "tab_by -1"),
            Key("down j", "scroll 1", "Scroll", caption="↑↓"),
            Key("up k", "scroll -1"),
            Key("pagedown space", f"scroll {self._size[1] - 1}"),
            Key("pageup", f"scroll {1 - self._size[1]}"),
            BACK,
        ]

    def draw(self, width: int, height: int) -> list[Line]:
        inner = min(width - 3, 110)
        notice = self.notice_lines(inner)
        foot = [progress_bar(self.working, job.share, min(inner, 50)) for job in self.jobs.running.values()]
        room = height - 2 - len(notice) - len(foot)
        self._size = inner, height - 2
        lines = list(self.content(*self._size))
        if targets := [at for at, row in enumerate(lines) if opening(row)]:
            self.cursor = min(self.cursor, len(targets) - 1)
            at = targets[self.cursor]
            self.top = min(max(self.top, at - room + 2), at - 2 if self.cursor else max(0, at - room + 2))
        self.top = max(0, min(self.top, len(lines) - room))
        marked = targets[self.cursor] if targets else None
        body = [
            restyled(line(Span("▸", "accent"), fit(row, inner)), "cursor") if at == marked else line(" ", row)
            for at, row in enumerate(lines[self.top : self.top + room], self.top)
        ]
        if len(lines) > room:
            body = [
                line(fit(row, inner + 1), self._scrollbar(y, room, len(lines))) for y, row in enumerate(body)
            ]
        margin = max(1, (width - inner) // 2) - 1
        return [
            *self._heading(width),
            *indented([*padded(body, room), *indented([*foot, *notice], 1)], margin),
        ]

    def _scrollbar(self, y: int, room: int, total: int) -> Span:
        start, end = self.top * room / total, (self.top + room) * room / total
        if start - 1 < y < end:
            return muted("┃")
        return Span("│", "faint", f"scroll {room - 1 if y > start else 1 - room}")

    def _heading(self, width: int) -> list[Line]:
        tabs = [
            restyled(
                line("[", name, "]") if at == self.tab else line(" ", name, " "),
                "cursor" if at == self.tab else "muted",
                f"tab {at}",
            )
            for at, name in enumerate(self.tabs())
        ]
        if len(tabs) < 2:
            return self.framed(self.title, width)
        arrows = (
            Span("‹ ", "accent", "tab_by -1"),
            Span(f" {self.tab + 1}/{len(tabs)} ›", "accent", "tab_by 1"),
        )
        one = line(arrows[0], tabs[self.tab], arrows[1])
        return self.framed(
            self.title, width, first_fitting(width - len(self.title) - 4, joined(tabs, " "), one)
        )

    def action_tab(self, at: str) -> None:
        self.tab, self.top, self.cursor = int(at), 0, 0

    def action_tab_by(self, step: str) -> None:
        self.action_tab(str((self.tab + int(step)) % max(len(self.tabs()), 1)))

    def action_scroll(self, step: str) -> None:
        if targets := self.openable():
            self.cursor = max(0, min(self.cursor + int(step), len(targets) - 1))
        else:
            self.top = max(0, min(self.top + int(step), len(self.content(*self._size)) - self._size[1]))

    def action_open(self) -> None:
        if targets := self.openable():
            self.run(targets[self.cursor][1])
