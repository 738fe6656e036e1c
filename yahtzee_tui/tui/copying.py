"""Text to pass on, for when the system has no clipboard that the program can reach."""

from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from .page import Dialog, Page


def copy_for_a_friend(page: Page[Any], text: str, then: str) -> None:
    """Copy text and say what to do with it. Unless the copy is certain, the text is shown too."""
    if page.app.copy(text):
        page.say(f"Copied. {then}")
    else:
        page.app.push_screen(CopyDialog(text, then))


class CopyDialog(Dialog[None]):
    """The text with no frame beside it, so that it can be selected."""

    def __init__(self, text: str, then: str) -> None:
        super().__init__()
        self._text, self._then = text, then

    def compose_body(self) -> ComposeResult:
        how = "Your terminal has been asked to copy this. If it has not, hold Shift and select it."
        yield Static(f"{how} {self._then}", classes="lead")
        yield Static(Text(self._text), id="link")
