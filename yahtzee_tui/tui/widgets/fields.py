"""The rows of a form."""

import re
from collections.abc import Mapping
from os.path import expanduser
from pathlib import Path
from typing import ClassVar, TypeVar

from rich.text import TextType
from textual import events
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.widget import Widget
from textual.widgets import Button, Input, Label, Select

from advisor import MalformedError

from .content import themed

T = TypeVar("T")


class Choice(Select[T], inherit_bindings=False):
    """A `Select` that leaves the up and down arrows to its form."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "step(1)", "Change", key_display="←→"),
        Binding("left", "step(-1)", show=False),
        Binding("enter,space", "show_overlay", show=False),
    ]

    def __init__(self, options: Mapping[T, TextType], value: T, id: str | None = None) -> None:
        self._values = list(options)
        super().__init__(
            [(themed(text), each) for each, text in options.items()],
            value=value if value in options else self._values[0],
            allow_blank=False,
            type_to_search=False,
            compact=True,
            id=id,
        )

    @property
    def chosen(self) -> T:
        return self._values[0] if self.selection is None else self.selection

    def action_step(self, step: int) -> None:
        self.value = self._values[(self._values.index(self.chosen) + step) % len(self._values)]


class TextField(Input):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "app.focus_next", "Move", key_display="↑↓"),
        Binding("up", "app.focus_previous", show=False),
    ]

    def __init__(self, value: str = "", placeholder: str = "", id: str | None = None) -> None:
        # A pasted control code would go to the terminal as it is.
        super().__init__(value, placeholder, restrict=r"[^\x00-\x1f\x7f-\x9f]*", compact=True, id=id)
        self.cursor_blink = False


class ClickOnly(Button, can_focus=False):
    """A button that the arrows pass by, as a key does the same thing."""


class PasteField(TextField):
    """A field that takes every line of a paste, where an `Input` takes only the first."""

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()
        event.stop()
        self.replace(" ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", event.text).split()), *self.selection)


def typed_path(text: str) -> Path:
    """Return the path that was typed, without the quotes that a terminal puts around a dropped file."""
    if not (path := text.strip().strip("'\"")):
        raise MalformedError("type the file's path")
    return Path(expanduser(path))


def field(label: TextType, *widgets: Widget, classes: str = "") -> HorizontalGroup:
    return HorizontalGroup(Label(themed(label)), *widgets, classes=f"field {classes}")
