"""The app: the keys that work everywhere, and the ways from one screen to another.

Each screen is imported when it is first opened, so that a launch pays only for the first.
"""

import asyncio
import signal
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar

from textual.app import SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen

from ..store import Store
from ..store.saved import Saved
from .base_app import Play
from .page import EVERYWHERE, Page
from .table_app import TableApp


class YahtzeeApp(TableApp):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", "Back", tooltip="Go back"),
        Binding("escape", "menu", "Menu", tooltip="Go to the menu"),
        *EVERYWHERE,
        Binding("ctrl+p", "command_palette", "More", show=False, priority=True),
        Binding("ctrl+z", "suspend_process", show=False, priority=True),
    ]

    def __init__(self, store: Store, first: "Callable[[YahtzeeApp], Screen[Any]] | None" = None) -> None:
        super().__init__(store)
        self._first = first

    def on_load(self) -> None:
        """This comes before the terminal is taken over, so that no signal leaves it in the app's modes."""
        for name in ("SIGTERM", "SIGHUP", "SIGINT"):
            # Windows has neither SIGHUP nor signal handlers in its event loop.
            with suppress(AttributeError, NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(getattr(signal, name), self.exit_next)

    def on_mount(self) -> None:
        self.app_resume_signal.subscribe(self, lambda _: self.screen.refresh(layout=True))
        if self._first:
            self.push_screen(self._first(self))
        else:
            self.action_menu()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "menu":
            return not self.has_way_back and not self.screen.has_class("-menu")
        return super().check_action(action, parameters)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """The palette's commands: whatever the screen's keys can do, and what can be done anywhere."""
        if not isinstance(screen, Page):
            return
        commands: dict[str, tuple[str, Callable[[], Any]]] = {
            "Today": ("", partial(self.run_action, "today")),
            "The course": ("", partial(self.run_action, "learn")),
            "History": ("", partial(self.run_action, "history")),
            "League": ("", partial(self.run_action, "league")),
            "Progress": ("", partial(self.run_action, "progress")),
            "Settings": ("", partial(self.run_action, "settings")),
            "Switch between light and dark": ("", self.action_toggle_dark),
        }
        for key, binding, node in screen.described_keys():
            commands[binding.tooltip] = f"key: {key}", partial(self.run_action, binding.action, node)
        for title, (key, run) in commands.items():
            yield SystemCommand(title, key, run)

    def on_play(self, message: Play) -> None:
        """A study lies on top of the game that it was taken from, and a sitting's game on its page."""
        from .table.play import PlayScreen, table_for

        games = [screen for screen in self.screen_stack if isinstance(screen, PlayScreen)]
        is_study = isinstance(message.game, Saved) and message.game.game.setup.start
        taken_from = games[0] if games and is_study else None
        if taken_from and taken_from.game.setup.start:
            taken_from = None
        sitting = next((screen for screen in self.screen_stack if screen.has_class("-keeps-its-games")), None)
        with self.explaining():
            self._open(table_for(message.game, self), on_top_of=taken_from or sitting)

    def _open(self, screen: Screen[Any], on_top_of: Screen[Any] | None = None) -> None:
        with self.batch_update():
            while self.screen is not (on_top_of or self.screen_stack[0]):
                self.pop_screen()
            self.push_screen(screen)

    def action_menu(self) -> None:
        from .menu import MenuScreen

        self._open(MenuScreen())

    def action_leave(self) -> None:
        """Go back from a screen, whether or not there is one below it."""
        if self.has_way_back:
            self.pop_screen()
        else:
            self.action_menu()

    def action_learn(self) -> None:
        from .learn.course import CourseScreen

        self.push_screen(CourseScreen())

    def action_today(self) -> None:
        from .learn.today import TodayScreen

        self.push_screen(TodayScreen())

    def action_history(self) -> None:
        from .records.history import HistoryScreen

        self.push_screen(HistoryScreen())

    def action_league(self) -> None:
        from .records.league import LeagueScreen

        self.push_screen(LeagueScreen())

    def action_progress(self) -> None:
        from .records.progress import ProgressScreen

        self.push_screen(ProgressScreen())

    def action_settings(self) -> None:
        from .settings import SettingsDialog

        self.push_screen(SettingsDialog())

    def action_toggle_dark(self) -> None:
        self.change_settings(theme="light" if self.settings.theme == "dark" else "dark")
