"""The notice for a terminal that cannot hold the table. Nothing behind it takes a key."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.screen import ModalScreen
from textual.widgets import Static

_SMALLEST = Size(60, 20)


def is_too_small(size: Size) -> bool:
    return size.width < _SMALLEST.width or size.height < _SMALLEST.height


class TooSmallScreen(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("q", "app.quit"),
    ]

    def compose(self) -> ComposeResult:
        yield Static(
            f"Too small: Yahtzee needs {_SMALLEST.width}×{_SMALLEST.height}. Enlarge it, or q to quit."
        )
