"""A form's row for one seat: its name, who plays it, and its head start."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.widgets import Label

from advisor.game.seats import BOTS, Seat, person, read_handicap, with_handicap

from ...text.names import LEVELS, shown
from ...text.seats import seat_mark
from .content import themed
from .fields import Choice, TextField

ROW_KEYS = [
    Binding("down", "screen.row(1)", "Move", key_display="↑↓"),
    Binding("up", "screen.row(-1)", show=False),
]

_KINDS = LEVELS | {bot: f"Bot: {bot}" for bot in BOTS}
_ELSEWHERE = "elsewhere"


class NameField(TextField):
    BINDINGS: ClassVar[list[BindingType]] = [
        *ROW_KEYS,
        Binding("tab", "app.focus_next", "Advice, or a bot"),
    ]


class SeatRow(HorizontalGroup):
    def __init__(self, number: int, name: str, kind: str, may_be_elsewhere: bool = False) -> None:
        super().__init__(classes="field")
        self._number = number
        self._typed_name = NameField(shown(name) or f"Player {number + 1}")
        self._kind = Choice(
            _KINDS | {_ELSEWHERE: "Elsewhere, by a link"} if may_be_elsewhere else _KINDS, kind
        ).add_class("-kind")
        self.head_start = NameField(placeholder="+0").add_class("-head-start")
        self.head_start.display = False

    def compose(self) -> ComposeResult:
        yield Label(themed(seat_mark(self._number) + f" Seat {self._number + 1}"))
        yield self._typed_name
        yield self._kind
        yield self.head_start

    def on_select_changed(self) -> None:
        self._typed_name.visible = not (self.is_a_bot or self.is_elsewhere)

    @property
    def is_a_bot(self) -> bool:
        return self._kind.chosen in BOTS

    @property
    def is_elsewhere(self) -> bool:
        return self._kind.chosen == _ELSEWHERE

    @property
    def seat(self) -> Seat:
        kind = self._kind.chosen
        if self.is_elsewhere:
            seat = person(f"Guest {self._number + 1}", "full")
        else:
            seat = Seat("", kind) if self.is_a_bot else person(self._typed_name.value, kind)
        return with_handicap(seat, read_handicap(self.head_start.value) if self.head_start.display else 0)
