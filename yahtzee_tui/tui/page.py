"""What all screens share: a footer, a line for notices, and background jobs."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import ClassVar, TypeVar

from rich.text import Text
from textual import events, getters, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.dom import DOMNode
from textual.screen import ModalScreen, Screen
from textual.timer import Timer
from textual.types import CSSPathType
from textual.widget import Widget
from textual.widgets import Button, Footer, ProgressBar, Static

from advisor.progress import Progress
from advisor.rules.rule_sets import Rules

from ..text.names import sentence
from .base_app import BaseApp
from .jobs import JobFailed, JobProgressed, Jobs, is_open
from .messages import Notice
from .sizes import HEIGHTS, REGULAR, WIDTHS

T = TypeVar("T")
Result = TypeVar("Result")

EVERYWHERE = [
    Binding("q", "app.quit", "Quit", show=False, tooltip="Quit; the game is saved"),
    Binding(":", "app.command_palette", show=False),
]
IN_EVERY_DIALOG = [Binding("?,f1", "app.help", show=False), *EVERYWHERE]
"""A modal screen does not inherit the app's keys."""

_LOADING = "loading"
_SECONDS_FOR_NEWS = 4


class KeysFooter(Footer):
    """A footer that is rebuilt only when its keys change. Textual's is rebuilt at every move of the focus."""

    _listed: object = None

    async def recompose(self) -> None:
        if not self.is_attached:
            return
        keys = [
            (binding, enabled, self.app.get_key_display(binding))
            for _, binding, enabled, _ in self.screen.active_bindings.values()
            if binding.show
        ]
        if self._listed != (listed := (keys, self.show_command_palette)):
            self._listed = listed
            await super().recompose()


class Page(Screen[Result]):
    CSS_PATH: ClassVar[CSSPathType | None] = Path(__file__).with_name("pages.tcss")
    app = getters.app(BaseApp)

    def __init__(self) -> None:
        super().__init__()
        self.jobs = Jobs(self)
        self._fading: Timer | None = None
        # Textual would add these after the first layout, and so style and lay out everything again.
        for length, breakpoints in zip(
            self.app.size, (self.HORIZONTAL_BREAKPOINTS, self.VERTICAL_BREAKPOINTS), strict=True
        ):
            if breakpoints:
                self.add_class(max(each for each in breakpoints if each[0] <= length)[1], update=False)

    @property
    def rules(self) -> Rules:
        """The rules that the help explains."""
        return self.app.usual_rules

    @property
    def focus_chain(self) -> list[Widget]:
        """The fields in the order composed. Textual's is by place, and a burst of keys outruns the layout."""
        return sorted(super().focus_chain, key=self.walk_children(Widget).index)

    def compose(self) -> ComposeResult:
        yield from self.compose_body()
        yield Static(id="notice")
        yield self.footer()

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def footer(self) -> Footer:
        roomy = self.app.size.width >= REGULAR.width
        return KeysFooter(compact=not roomy, show_command_palette=roomy)

    async def on_event(self, event: events.Event) -> None:
        """Pass an event on, except the resuming that Textual sends to screens that close together."""
        if not isinstance(event, events.ScreenResume) or is_open(self):
            await super().on_event(event)

    @on(events.ScreenResume)
    def _keep_fresh_styles(self, event: events.ScreenResume) -> None:
        # A new screen has only just been styled, unless its own stylesheet was read after that.
        if not self.stack_updates and self.CSS_PATH is None:
            event.refresh_styles = False

    def on_resize(self) -> None:
        for footer in self.query(Footer):
            footer.compact = self.app.size.width < REGULAR.width
            footer.show_command_palette = not footer.compact

    def described_keys(self) -> Iterator[tuple[str, Binding, DOMNode]]:
        """Yield each binding in force that has a tooltip, once, for the help and the palette."""
        told = set()
        for node, binding, _, tooltip in self.active_bindings.values():
            if tooltip and tooltip not in told:
                told.add(tooltip)
                yield self.app.get_key_display(binding), binding, node

    def say(self, text: str, error: bool = False) -> None:
        """Show a notice until the next key or click."""
        if not is_open(self):
            return
        if self._fading:
            self._fading.stop()
        notice = self.query_one("#notice", Static)
        notice.update(Text(text))
        notice.set_class(error, "-error")
        notice.display = True

    def mention(self, text: str) -> None:
        """Show a notice that soon goes stale, and so fades by itself."""
        self.say(text)
        self._fading = self.set_timer(_SECONDS_FOR_NEWS, self.hide_notice)

    def hide_notice(self) -> None:
        # Setting it lays the screen out anew.
        if is_open(self) and (notice := self.query_one("#notice")).display:
            notice.display = False

    def on_notice(self, message: Notice) -> None:
        self.say(message.text, message.error)

    @property
    def is_loading(self) -> bool:
        """Whether the work given to `load` is still running. Keys wait for it."""
        return _LOADING in self.jobs

    def load(self, work: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        """Start work without which the screen has nothing to show. Its `ProgressBar` is seen meanwhile."""

        def finish(result: T) -> None:
            self.remove_class("-loading")
            done(result)

        self.add_class("-loading")
        self.jobs.start(_LOADING, work, finish)

    def on_job_progressed(self, message: JobProgressed) -> None:
        if message.name in self.jobs:
            for bar in self.query(ProgressBar):
                bar.update(progress=self.jobs.percent_done(message.name))

    def on_job_failed(self, message: JobFailed) -> None:
        self.remove_class("-loading")
        self.say(sentence(message.error), error=True)


def loading_bar(doing: str) -> Vertical:
    return Vertical(Static(doing), ProgressBar(100, show_eta=False), id="loading")


class Dialog(Page[Result], ModalScreen[Result]):
    """A titled frame over the screen below."""

    HORIZONTAL_BREAKPOINTS, VERTICAL_BREAKPOINTS = WIDTHS, HEIGHTS
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close", "Close"),
        *IN_EVERY_DIALOG,
    ]

    heading = ""

    def compose(self) -> ComposeResult:
        if any(isinstance(low, Dialog) and high is self for low, high in pairwise(self.app.screen_stack)):
            self.add_class("-over-a-dialog")
        with Vertical(id="frame") as frame:
            frame.border_title = Text(self.heading)
            yield from self.compose_body()
            yield Static(id="notice")
        yield self.footer()

    def on_mount(self) -> None:
        for button in self.query(Button):
            button.active_effect_duration = 0  # A click during the effect would be lost.

    async def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            await self.run_action("close")

    def action_close(self) -> None:
        self.dismiss()
