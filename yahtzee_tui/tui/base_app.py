"""The app as its screens see it: the store, the settings, and the way that a refused action is answered."""

import asyncio
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from textual.actions import ActionParseResult
from textual.dom import DOMNode
from textual.driver import Driver

from advisor import AdvisorError
from advisor.rules.rule_sets import Rules

from ..store import Store, StoreError, settings
from ..text.names import sentence
from .messages import Notice
from .order import POLL, RETRIES, InOrderApp
from .themes import DARK, TERMINAL, THEMES


class NotYetError(Exception):
    """An action cannot run yet, and is to be run again once `ready` is true.

    It is raised before anything is changed, and later keys wait.
    """

    def __init__(self, ready: Callable[[], bool]) -> None:
        self.ready = ready


class BaseApp(InOrderApp):
    def __init__(self, store: Store) -> None:
        if os.environ.get("NO_COLOR") == "":
            del os.environ["NO_COLOR"]  # Empty means unset, but Textual would take it as set.
        self._few_colours = "NO_COLOR" in os.environ or os.environ.get("TERM") == "linux"
        super().__init__(ansi_color=self._few_colours or None)
        self.store, self.settings = store, settings.load(store)
        self.exit_messages: list[str] = []
        """Lines to print on standard error, once the screen is gone."""
        self.lost_a_save = False
        self.animation_level = "none"  # Scrolling that glides would trail behind the keys.
        for theme in THEMES.values():
            self.register_theme(theme)
        self._apply_theme()

    def get_driver_class(self) -> type[Driver]:
        usual = super().get_driver_class()
        if usual.__name__ != "LinuxDriver":
            return usual
        from .driver import TerminalDriver  # It needs POSIX.

        return TerminalDriver

    def on_notice(self, message: Notice) -> None:
        """Queue a notice behind the pending keys, which would otherwise dismiss it."""
        self.in_turn(lambda: self.screen.post_message(Notice(message.text, message.error)))

    def refresh_css(self, animate: bool = True) -> None:
        """Apply a new theme.

        Before there is a screen only its variables are set, which saves parsing the stylesheet twice.
        """
        if self.screen_stack:
            super().refresh_css(animate)
        else:
            self.stylesheet.set_variables(self.get_css_variables())

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return DARK.variables

    @property
    def usual_rules(self) -> Rules:
        return self.settings.usual_rules()

    def change_settings(self, **changes: object) -> None:
        try:
            settings.change(self.store, self.settings, **changes)
        except StoreError as error:
            self.notify(f"Not remembered: {error}.", severity="error", markup=False)
        self._apply_theme()

    def reload_settings(self) -> None:
        self.settings = settings.load(self.store)
        self._apply_theme()

    def _apply_theme(self) -> None:
        self.theme = (TERMINAL if self._few_colours else THEMES.get(self.settings.theme, DARK)).name

    def copy(self, text: str) -> bool:
        """Put text on the clipboard, and return whether it is certain to be there.

        The terminal is asked too, as only that reaches the user over SSH. Not every terminal answers.
        """
        import pyperclip  # A launch has no use for it.

        self.copy_to_clipboard(text)
        try:
            pyperclip.copy(text)
        except pyperclip.PyperclipException:
            return False
        return True

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        """Turn a refusal that is raised in this block into a notice on the screen."""
        try:
            yield
        except (AdvisorError, StoreError) as error:
            self.screen.post_message(Notice(sentence(error), error=True))

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        """Run an action, and show its refusal or retry it later.

        Keys, clicks and the palette all come through here, so an action may simply raise.
        """
        screen = self.screen

        async def again(ready: Callable[[], bool]) -> None:
            while not ready():
                await asyncio.sleep(POLL)
            if screen.is_active:
                await self.run_action(action, default_namespace, namespaces)

        try:
            with self.showing_refusals():
                return await super().run_action(action, default_namespace, namespaces)
        except NotYetError as wait:
            screen.run_worker(again(wait.ready), group=RETRIES)
        return True
