"""A question to be answered before something that is hard to take back."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.widgets import Button, Static

from .base_app import BaseApp
from .page import Dialog


class QuestionDialog(Dialog[bool]):
    """A yes-or-no question. The focus starts on No, so that a doubled key agrees to nothing."""

    AUTO_FOCUS = "#no"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "answer(True)", "Yes"),
        Binding("n", "answer(False)", "No"),
        Binding("left,right,up,down", "app.focus_next", show=False),
    ]

    heading = "Are you sure?"

    def __init__(self, question: str) -> None:
        super().__init__()
        self._question = question

    def compose_body(self) -> ComposeResult:
        yield Static(Text(self._question))
        with HorizontalGroup(id="buttons"):
            yield Button("Yes", compact=True, action="screen.answer(True)")
            yield Button("No", compact=True, id="no", action="screen.answer(False)")

    def action_answer(self, agreed: bool) -> None:
        self.dismiss(agreed)


def ask_if(app: BaseApp, question: str | None, callback: Callable[[], object]) -> None:
    """Call `callback` at once if there is no question, and otherwise on a yes.

    The screen that asks must stay open, as Textual gives the answer to it.
    """

    def answered(agreed: bool | None) -> None:
        if agreed:
            with app.showing_refusals():
                callback()

    if question is None:
        callback()
    else:
        app.push_screen(QuestionDialog(question), answered)
