"""The app: the keys that work everywhere, and the ways from one screen to another.

Each screen is imported when it is first opened, so that a launch pays only for the first.
"""

import asyncio
import signal
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from textual import events
from textual.app import SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import Input

from ..store import Store
from ..store.saved import Saved
from .base_app import BaseApp
from .keyboard import by_place
from .messages import ChooseCard, Notice, Play, SetUpPosition, ShowCards, ShowDuel, ShowLesson, ShowReview
from .page import EVERYWHERE, Page
from .sizes import is_too_small
from .table.keys import HOLD_BY_PLACE, PICK_A_BOX, key_range
from .too_small import TooSmallScreen

if TYPE_CHECKING:
    from ..session.session import Session


class YahtzeeApp(BaseApp):
    TITLE = "Yahtzee"
    CSS_PATH = Path(__file__).with_name("app.tcss")
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("?,f1", "help", "Help", tooltip="Help and rules"),
        Binding("escape", "back", "Back", tooltip="Go back"),
        Binding("escape", "menu", "Menu", tooltip="Go to the menu"),
        *EVERYWHERE,
        Binding("ctrl+p", "command_palette", "More", show=False, priority=True),
        Binding("ctrl+z", "suspend_process", show=False, priority=True),
    ]

    def __init__(
        self, store: Store, first: "Callable[[YahtzeeApp], Screen[Any]] | None" = None, notice: str = ""
    ) -> None:
        """Open on the screen that `first` makes, or else on the menu, and show any notice there."""
        super().__init__(store)
        self._first, self._first_notice = first, notice

    def on_load(self) -> None:
        """Catch the signals before the terminal is taken over, so that none leaves it in the app's modes."""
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
        if self._first_notice:
            self.post_message(Notice(self._first_notice))

    @property
    def has_way_back(self) -> bool:
        return len(self.screen_stack) > 2  # The first is Textual's own blank screen.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "menu":
            return not self.has_way_back and not self.screen.has_class("-menu")
        return action != "back" or self.has_way_back

    def on_resize(self) -> None:
        self.in_turn(self._check_size)

    def _check_size(self) -> None:
        if is_too_small(self.size) and not isinstance(self.screen, TooSmallScreen):
            self.push_screen(TooSmallScreen())
        elif not is_too_small(self.size) and isinstance(self.screen, TooSmallScreen):
            self.pop_screen()

    @property
    def is_loading(self) -> bool:
        return isinstance(self.screen, Page) and self.screen.is_loading

    def admit(self, event: events.Event) -> events.Event:
        if isinstance(page := self.screen, Page) and isinstance(event, events.Key | events.MouseDown):
            page.hide_notice()
            if isinstance(event, events.Key) and not isinstance(self.focused, Input):
                return by_place(event)
        return event

    def get_key_display(self, binding: Binding) -> str:
        if binding.id and binding.id in (HOLD_BY_PLACE, PICK_A_BOX):
            from .table.screen import TableScreen

            for screen in reversed(self.screen_stack):
                if isinstance(screen, TableScreen):
                    return key_range(binding.id, screen.view.rules)
        return super().get_key_display(binding)

    def action_help(self) -> None:
        from .help import HelpDialog

        if isinstance(page := self.screen, Page) and not isinstance(page, HelpDialog):
            self.push_screen(HelpDialog(page))

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """Yield the palette's commands: whatever the screen's keys can do, and what can be done anywhere."""
        if not isinstance(screen, Page):
            return
        commands: dict[str, tuple[str, Callable[[], Any]]] = {
            "Today": ("", partial(self.run_action, "today")),
            "The course": ("", partial(self.run_action, "learn")),
            "Join a friend": ("", partial(self.run_action, "join")),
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

    def table_for(self, game: "Saved | Session") -> Screen[Any]:
        """Make the screen to play a game on. A guest's copy must first be connected."""
        if not isinstance(game, Saved) or game.to_be_hosted:
            from ..remote.host import HostSession
            from .friends.table import SharedOwnDiceScreen, SharedScreen

            if isinstance(game, Saved):
                game = HostSession(self.store, game, self.settings)
            return SharedOwnDiceScreen(game) if game.game.setup.has_real_dice else SharedScreen(game)
        if game.to_be_joined:
            from .friends.joining import JoinDialog

            return JoinDialog(game.invitation, at_once=bool(game.invitation))
        if game.game.setup.has_real_dice:
            from .table.own_dice import OwnDiceScreen

            return OwnDiceScreen(game)
        from .table.play import PlayScreen

        return PlayScreen(game)

    def on_play(self, message: Play) -> None:
        """Open the table.

        A study goes on top of the game that it was taken from, and a sitting's game on top of its page.
        """
        from .table.play import PlayScreen

        games = [screen for screen in self.screen_stack if isinstance(screen, PlayScreen)]
        is_study = isinstance(message.game, Saved) and message.game.game.setup.start
        taken_from = games[0] if games and is_study else None
        if taken_from and taken_from.session.game.setup.start:
            taken_from = None
        sitting = next((screen for screen in self.screen_stack if screen.has_class("-keeps-its-games")), None)
        with self.showing_refusals():
            self._open(self.table_for(message.game), on_top_of=taken_from or sitting)

    def _open(self, screen: Screen[Any], on_top_of: Screen[Any] | None = None) -> None:
        with self.batch_update():
            while self.screen is not (on_top_of or self.screen_stack[0]):
                self.pop_screen()
            self.push_screen(screen)

    def on_set_up_position(self, message: SetUpPosition) -> None:
        from .setup.position import PositionDialog

        self.push_screen(PositionDialog(message.game))

    def action_join(self) -> None:
        from .friends.joining import JoinDialog

        self.push_screen(JoinDialog())

    def on_show_review(self, message: ShowReview) -> None:
        from .learn.review import ReviewScreen

        with self.showing_refusals():
            self.push_screen(ReviewScreen(message.game, message.own_seats))

    def on_show_duel(self, message: ShowDuel) -> None:
        from .friends.duel import DuelDialog

        self.push_screen(DuelDialog(message.duel))

    def on_choose_card(self, message: ChooseCard) -> None:
        from .records.naming import choose_card

        with self.showing_refusals():
            choose_card(self, message.cards, message.then)

    def on_show_lesson(self, message: ShowLesson) -> None:
        from .learn.lesson import LessonDialog

        with self.showing_refusals():
            self.push_screen(LessonDialog(message.skill, message.player, message.rules))

    def on_show_cards(self, message: ShowCards) -> None:
        from ..session.session import Session
        from .table.corrections import cards_dialog
        from .table.sending import close

        def close_session(_: None) -> None:
            close(self, session)
            message.on_close()

        with self.showing_refusals():
            session = Session(self.store, message.saved, self.settings)
            self.push_screen(cards_dialog(session), close_session)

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
