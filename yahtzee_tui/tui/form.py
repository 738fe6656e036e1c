"""A dialog with fields, which Enter submits from anywhere but a list."""

from typing import ClassVar

from textual import on
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.widgets import Button

from .page import Dialog, Result


class Fields(VerticalScroll, can_focus=False, inherit_bindings=False):
    """A form's scrolling area. It follows the focus, so the arrows are free to move that."""


class Form(Dialog[Result]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "app.focus_next", "Move", key_display="↑↓"),
        Binding("up,k", "app.focus_previous", show=False),
        Binding("enter", "submit", show=False),
    ]

    def submit_button(self, label: str) -> HorizontalGroup:
        return HorizontalGroup(Button(f"⏎ {label}", compact=True, id="submit"), id="buttons")

    async def on_input_submitted(self) -> None:
        await self.run_action("submit")

    @on(Button.Pressed, "#submit")
    async def _submit_pressed(self) -> None:
        await self.run_action("submit")

    def action_submit(self) -> None:
        raise NotImplementedError
