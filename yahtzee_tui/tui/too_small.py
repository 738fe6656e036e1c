"""The notice for a terminal that cannot hold the table. Nothing behind it takes a key."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen
from textual.widgets import Static

from .sizes import SMALLEST


class TooSmallScreen(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("q", "app.quit"),
    ]

    def compose(self) -> ComposeResult:
        yield Static(
            f"Too small: Yahtzee needs {SMALLEST.width}×{SMALLEST.height}. Enlarge it, or q to quit."
        )
