"""The odds calculator: the chance of any pattern, as it is typed."""

import time
from functools import partial
from typing import ClassVar, TypeVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal, HorizontalGroup, Vertical, VerticalGroup
from textual.widget import Widget
from textual.widgets import Input, Static

from advisor import AdvisorError
from advisor.progress import Progress

from ...text import calculation
from ...text.calculation import Calculation, CalculatorFields
from ...text.lines import heading
from ..base_app import NotYetError
from ..jobs import JobProgressed
from ..page import Page
from ..reading import ReportReader
from ..sizes import HEIGHTS, WIDTHS
from ..widgets.content import themed
from ..widgets.fields import TextField, field
from ..widgets.menu import Menu
from ..widgets.report import Report

W = TypeVar("W", bound=Widget)

_PAUSE = 0.05
"""Seconds before work starts, in which the key is drawn, and a further key can call the work off."""

_EXAMPLES = {
    "Yahtzee in three rolls": CalculatorFields("AAAAA", "5", "3"),
    "Small straight in one roll": CalculatorFields("run4 and not run5", "5", "1"),
    "Exactly three alike": CalculatorFields("AAABC", "5", "3"),
    "Full house or straight": CalculatorFields("AAABB or run5", "5", "3"),
    "A total of 25 or more": CalculatorFields("sum>=25", "5", "3"),
    "No 6 in one roll": CalculatorFields("not 1x6", "5", "1"),
    "Six dice, all different": CalculatorFields("123456", "6", "1"),
    "Holding the wrong dice": CalculatorFields("AAAAA", "5", "2", "33356", "56"),
}


class CalculatorScreen(Page[None]):
    AUTO_FOCUS = "#pattern"
    HORIZONTAL_BREAKPOINTS, VERTICAL_BREAKPOINTS = WIDTHS, HEIGHTS
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "down", "step(1)", "Examples", key_display="↑↓", priority=True, tooltip="Try the next example"
        ),
        Binding("up", "step(-1)", show=False, priority=True),
        Binding("tab", "app.focus_next", "Next field", priority=True),
        Binding("enter", "accept", show=False, priority=True, tooltip="Take the suggested pattern"),
        Binding("pagedown", "scroll(1)", "Working", priority=True, tooltip="Scroll down to the working"),
        Binding("pageup", "scroll(-1)", show=False, priority=True),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._own = CalculatorFields()
        """The last question that was no example, which the arrows come round to again."""
        self._asked: CalculatorFields | None = None

    def compose_body(self) -> ComposeResult:
        first = next(iter(_EXAMPLES.values()))
        with Container(id="page"):
            yield Static(themed(heading("Odds calculator")), id="title")
            with _titled(VerticalGroup(id="question"), "Question"):
                yield HorizontalGroup(
                    field("Pattern:", TextField(first.pattern, "such as AABB", "pattern"), classes="-first"),
                    field(
                        "Dice count:", TextField(first.dice, str(self.rules.dice), "dice"), classes="-small"
                    ),
                )
                yield HorizontalGroup(
                    field("Rolls:", TextField(first.rolls, "", "rolls"), classes="-first -small"),
                    field("Hand:", TextField(first.hand, "(none yet)", "hand")),
                    field("Hold:", TextField(first.hold, "(the best)", "hold")),
                    id="numbers",
                )
            with Horizontal(id="below"):
                with Vertical(id="aids"):
                    examples = Menu((Text(name), f"example({at})") for at, name in enumerate(_EXAMPLES))
                    examples.can_focus = False
                    with _titled(VerticalGroup(id="examples"), "Examples"):
                        yield examples
                    with _titled(Vertical(id="key"), "Patterns"):
                        yield Report(partial(calculation.legend, self.rules))
                        yield Report(calculation.notes, id="fields")
                reader = _titled(ReportReader(), "Answer")
                reader.can_focus = False
                yield reader

    @property
    def _typed(self) -> CalculatorFields:
        return CalculatorFields(
            *(self.query_one(f"#{name}", Input).value for name in CalculatorFields._fields)
        )

    @on(Input.Changed)
    def _start_calculation(self) -> None:
        typed, examples = self._typed, list(_EXAMPLES.values())
        if typed == self._asked:
            return
        self._asked = typed
        self.query_one(Menu).highlighted = examples.index(typed) if typed in examples else None
        if typed not in examples:
            self._own = typed
        begun = bool(typed.hand.strip() or typed.hold.strip())
        self.query_one("#rolls", Input).placeholder = str(max(self.rules.rolls - begun, 1))
        rules = self.rules

        def work(progress: Progress) -> Calculation | AdvisorError:
            time.sleep(_PAUSE)
            progress(0)
            try:
                return calculation.calculate(typed, rules, progress)
            except AdvisorError as error:
                return error

        self.jobs.start("answer", work, partial(self._show, typed.pattern))

    def _show(self, pattern: str, found: Calculation | AdvisorError) -> None:
        reader = self.query_one(ReportReader)

        def write(width: int) -> list[Text]:
            if isinstance(found, Calculation):
                return calculation.report(found, width, reader.content_size.height)
            said = calculation.refusal(found, pattern, width)
            if self.query_one("#key").display:
                return said
            return [*said, Text(), *calculation.legend(self.rules, width)]

        reader.border_subtitle = None
        reader.read(write)

    def on_job_progressed(self, message: JobProgressed) -> None:
        if message.name in self.jobs:
            done = self.jobs.percent_done(message.name)
            self.query_one(ReportReader).border_subtitle = f"working it out: {done:.0f}%"

    def _fill(self, typed: CalculatorFields) -> None:
        for name, text in typed._asdict().items():
            self.query_one(f"#{name}", Input).value = text
        if isinstance(self.focused, Input):
            self.focused.select_all()  # So that typing starts afresh.

    def action_accept(self) -> None:
        """Take the suggestion, if there is one. It is found anew, as Enter may come before it is shown."""
        if mended := calculation.suggestion(self._typed, self.rules):
            pattern = self.query_one("#pattern", Input)
            pattern.value = mended
            pattern.action_end()
        else:
            self.focus_next()

    def action_example(self, at: int) -> None:
        self._fill(list(_EXAMPLES.values())[at])

    def action_step(self, step: int) -> None:
        ring = [*_EXAMPLES.values(), *([self._own] if any(self._own) else [])]
        outside = -1 if step > 0 else 0  # From here, one step leads to the first example or the last.
        at = ring.index(self._typed) if self._typed in ring else outside
        self._fill(ring[(at + step) % len(ring)])

    def action_scroll(self, pages: int) -> None:
        if self.jobs:  # The answer that is on its way would scroll back to its top.
            raise NotYetError(lambda: not self.jobs)
        reader = self.query_one(ReportReader)
        reader.scroll_relative(y=pages * (reader.content_size.height - 2))


def _titled(widget: W, title: str) -> W:
    widget.add_class("panel").border_title = title
    return widget
