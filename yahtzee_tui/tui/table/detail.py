"""Closer looks at a position: the reason's figures, every move, exact chances, and the spread of scores."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from advisor.rules.rule_sets import Rules

from ...text.lines import wrap
from ...text.names import sentence
from ...view.details import Details, Spread
from ...view.model import View
from ..jobs import JobFailed
from ..page import Dialog, loading_bar
from ..reading import TabbedDialog
from ..widgets.report import Plot, Report, Writer

_AXIS_ROWS = 2


class DetailDialog(TabbedDialog):
    """A position in full. Without advice in the view, it has only the tabs that give no move away."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("b", "next_box", "Next box", tooltip="Show the working for the next open box"),
        Binding("d", "close", show=False),
    ]

    def __init__(self, view: View, details: Details, first: str = "") -> None:
        pages: dict[str, Writer] = (
            {"Why": details.why, "Every move": details.every_move} if view.advice else {}
        )
        super().__init__({**pages, "Chances": details.all_chances, "Working": self._working}, first)
        self._details, self.heading = details, details.heading
        self._boxes = [row.box.name for row in view.rows if row.is_in_turn]
        self._box_index = self._boxes.index(view.cursor) if view.cursor in self._boxes else 0

    @property
    def rules(self) -> Rules:
        return self._details.rules

    def _working(self, width: int) -> list[Text]:
        return self._details.working(self._boxes[self._box_index], width)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "next_box" or (self.is_mounted and self.page == "Working")

    def action_next_box(self) -> None:
        self._box_index = (self._box_index + 1) % len(self._boxes)
        self.show_page()


class SpreadDialog(Dialog[None]):
    """How the mover's final score may turn out."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("g", "close", show=False)]

    def __init__(self, view: View, details: Details) -> None:
        super().__init__()
        self._details = details
        self.heading = f"{view.seat.name}'s final score"

    def compose_body(self) -> ComposeResult:
        lead = "From the start of this turn, with best play. The middle 80% stands out."
        yield Static(lead, classes="lead")
        yield loading_bar("Computing")
        yield Plot()
        yield Report()

    def on_mount(self) -> None:
        self.add_class("-loading")  # Not `load`: no key here needs the result, so none should wait for it.
        self.jobs.start("spread", self._details.spread, self._solved)

    def _solved(self, spread: Spread) -> None:
        self.remove_class("-loading")
        self.query_one(Plot).drawer = lambda width, height: spread.plot(width, height - _AXIS_ROWS)
        self.query_one(Report).writer = spread.figures

    def on_job_failed(self, message: JobFailed) -> None:
        """Give the reason in place of the plot, where a passing notice would leave an empty frame."""
        message.prevent_default()
        self.remove_class("-loading")
        self.query(".lead, Plot").set(display=False)
        self.query_one(Report).writer = partial(wrap, sentence(message.error))
