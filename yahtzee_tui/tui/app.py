"""The Textual app: a stack of pages, fed keys and clicks strictly in the order they came."""

import asyncio
import codecs
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from textual import events
from textual.app import App, ComposeResult
from textual.message import Message

from advisor import AdvisorError

from ..canvas import Canvas
from ..screens.commands import CommandsPage
from ..screens.help import HelpPage
from ..screens.menu import MenuPage
from ..screens.page import NotYetError, Page
from ..screens.play import PlayPage
from ..store import Store, StoreError, settings
from ..store.games import Saved
from ..text.lines import Line, action_at, fit, padded, wrap
from ..text.names import sentence
from ..text.palette import THEMES

MIN_WIDTH, MIN_HEIGHT = 60, 20


class _Call(Message):
    def __init__(self, function: Callable[[], None]) -> None:
        super().__init__()
        self.function = function


def read_keys_in_the_terminals_encoding() -> None:
    """Textual's POSIX driver reads strict UTF-8, so an é from a Latin-1 terminal would end the game."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        decoder = partial(codecs.getincrementaldecoder(sys.stdin.encoding), errors="replace")
        vars(linux_driver)["getincrementaldecoder"] = lambda _: decoder


class YahtzeeApp(App[None]):
    """Textual hands a key to whichever screen and widget has the focus at that moment, so a burst of keys
    that opens a dialog is reordered or lost. Here one queue feeds plain pages, and each input is finished
    before the next is looked at.
    """

    TITLE = "Yahtzee"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, store: Store, first: Callable[["YahtzeeApp"], Page] | None = None) -> None:
        if os.environ.get("NO_COLOR") == "":
            del os.environ["NO_COLOR"]  # Empty means unset, but Textual would take it as set.
        self._few_colours = "NO_COLOR" in os.environ or os.environ.get("TERM") == "linux"
        super().__init__(ansi_color=True)
        self.store, self.settings = store, settings.load(store)
        self.pages: list[Page] = []
        self.parting_words: list[str] = []
        """Messages for standard error once the screen is gone."""
        self.lost_a_save = False
        self.canvas = Canvas()
        self._first = first
        self._inputs: deque[Callable[[], None]] = deque()
        self._paint_due = False

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        for name in ("SIGTERM", "SIGHUP", "SIGINT"):
            # Windows has neither SIGHUP nor signal handlers in its event loop.
            with suppress(AttributeError, NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(getattr(signal, name), self.exit)
        self.pages.append(MenuPage(self))
        if self._first:
            self.open(self._first(self))
        else:
            self.page.shown()
        self._paint()

    def on_unmount(self) -> None:
        for page in self.pages:
            page.closed()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            if event.key in ("ctrl+c", "ctrl+q"):
                self.exit()
            self._take(partial(self._press, event.key, event.character if event.is_printable else None))
        elif isinstance(event, events.Paste):
            self._take(lambda: self.page.paste(event.text))
        elif isinstance(event, events.MouseDown):
            self.clear_notifications()
            if event.button == 1:
                self._take(partial(self._click, event.screen_x, event.screen_y))
        elif isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            self._take(lambda: self.page.wheel(-1 if isinstance(event, events.MouseScrollUp) else 1))
        else:
            await super().on_event(event)

    def on_resize(self) -> None:
        self._paint_soon()

    def on__call(self, call: _Call) -> None:
        with self._explaining():
            call.function()
        self._pump()

    @property
    def page(self) -> Page:
        return self.pages[-1]

    @property
    def palette(self) -> str:
        chosen = self.settings.theme
        return "terminal" if self._few_colours else chosen if chosen in THEMES else "dark"

    @property
    def waiting_inputs(self) -> int:
        return len(self._inputs)

    def open(self, page: Page) -> None:
        self.pages.append(page)
        page.shown()

    def back(self, steps: int = 1) -> None:
        for _ in range(min(steps, len(self.pages) - 1)):
            self.pages.pop().closed()
        self.page.shown()

    def play(self, saved: Saved) -> None:
        """A study lies on top of the game that it was taken from; any other game replaces it."""
        while len(self.pages) > 1:
            if saved.game.setup.start and isinstance(self.page, PlayPage) and not self.page.game.setup.start:
                break
            self.pages.pop().closed()
        self.open(PlayPage(self, saved))

    def show_help(self) -> None:
        self.open(HelpPage(self, self.page))

    def show_commands(self) -> None:
        self.open(CommandsPage(self, self.page))

    def post(self, function: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # A job may end after the event loop has.
            self.post_message(_Call(function))

    def after(self, seconds: float, function: Callable[[], None]) -> None:
        asyncio.get_running_loop().call_later(seconds, self.post, function)

    def warn(self, message: str) -> None:
        self.notify(message, severity="error", timeout=8, markup=False)

    def copy(self, text: str) -> None:
        """Not every terminal lets a program set the clipboard, so the text is also printed on leaving."""
        self.copy_to_clipboard(text)
        if text not in self.parting_words:
            self.parting_words.append(text)

    def first(self, deed: Callable[[], None]) -> None:
        """Make this the next input, ahead of any that are waiting."""
        self._inputs.appendleft(deed)

    def change_settings(self, **changes: object) -> None:
        try:
            settings.change(self.store, self.settings, **changes)
        except StoreError as error:
            self.page.notice = f"Not remembered: {error}."

    def _take(self, deed: Callable[[], None]) -> None:
        self._inputs.append(deed)
        self._pump()

    def _pump(self) -> None:
        """An input that must wait, for a solve or for a bot, holds back all those behind it."""
        while self._inputs and self.pages and self.return_code is None:
            self.page.notice, deed = "", self._inputs.popleft()
            try:
                with self._explaining():
                    deed()
            except NotYetError:
                self._inputs.appendleft(deed)
                break
        self._paint_soon()

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (AdvisorError, StoreError) as error:
            self.page.notice = sentence(error)

    def _press(self, key: str, character: str | None) -> None:
        self.page.press(key, character)

    def _click(self, x: int, y: int) -> None:
        lines = self._draw()
        if y < len(lines) and (action := action_at(lines[y], x)):
            self.page.run(action)

    def _draw(self) -> list[Line]:
        width, height = self.size
        if width < MIN_WIDTH or height < MIN_HEIGHT:
            notice = wrap(
                f"Too small: Yahtzee needs {MIN_WIDTH}×{MIN_HEIGHT}. Enlarge it, or q to quit.", width
            )
            return [*padded([], (height - len(notice)) // 2), *(fit(row, width, "^") for row in notice)]
        return [*padded(self.page.draw(width, height - 1), height - 1), self.page.key_bar(width)]

    def _paint_soon(self) -> None:
        """Behind the inputs that have already arrived, so a burst of keys is drawn once."""
        if not self._paint_due and self.pages:
            self._paint_due = self.call_later(self._paint)

    def _paint(self) -> None:
        self._paint_due = False
        self.canvas.show(self._draw(), self.palette)
