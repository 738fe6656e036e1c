"""The command palette: whatever the page below can do, and what can be done anywhere."""

from collections.abc import Callable
from functools import partial

from ..text.lines import Line, Span, line
from ..widgets.form import Row
from .form_page import FormPage
from .page import Host, Page
from .records import HistoryPage, ProgressPage
from .settings import SettingsPage


class CommandsPage(FormPage):
    title = "Commands"
    submit = "Run"
    always = ()

    def __init__(self, host: Host, about: Page) -> None:
        super().__init__(host)
        self._commands: list[tuple[str, str, Callable[[], None]]] = [
            (key.help, key.name, partial(about.run, key.action))
            for key in about.all_keys()
            if key.help and key.action
        ]
        other = "light" if host.settings.theme == "dark" else "dark"
        anywhere: list[tuple[str, str, Callable[[], None]]] = [
            (f"Switch to the {other} theme", "", partial(host.change_settings, theme=other)),
            ("Settings", "", lambda: host.open(SettingsPage(host))),
            ("History", "", lambda: host.open(HistoryPage(host))),
            ("Progress", "", lambda: host.open(ProgressPage(host))),
        ]
        offered = {name for name, _, _ in self._commands}
        self._commands += [command for command in anywhere if command[0] not in offered]
        self._search = Row("Search", text="", limit=30)
        self.changed(self._search)

    @property
    def field(self) -> Row:
        return self._search

    def above(self, width: int, height: int) -> list[Line]:
        typed = self._search.text
        return [
            line("  ", Span("Type to search: ", "muted"), Span(typed or "", "bold"), Span("▏", "accent")),
            [],
        ]

    def changed(self, row: Row) -> None:
        words = (row.text or "").casefold().split()
        self.rows = [
            Row(name, action=f"command {at}", note=key)
            for at, (name, key, _) in enumerate(self._commands)
            if all(word in name.casefold() for word in words)
        ] or [Row("No command matches", action="back")]
        self.cursor = 0

    def action_command(self, at: str) -> None:
        self.host.back()
        self.host.first(self._commands[int(at)][2])
