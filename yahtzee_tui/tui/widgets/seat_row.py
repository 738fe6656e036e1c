"""A form's row for one seat: its name, who plays it, their advice, and its head start."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.suggester import SuggestFromList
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

_PERSON, _ELSEWHERE = "person", "elsewhere"
_KINDS = {_PERSON: "A person", **{bot: f"Bot: {bot}" for bot in BOTS}}


class NameField(TextField):
    BINDINGS: ClassVar[list[BindingType]] = [
        *ROW_KEYS,
        Binding("tab", "app.focus_next", "Bot, or advice"),
    ]


class SeatRow(HorizontalGroup):
    def __init__(
        self, number: int, seat: Seat, known: Sequence[str] = (), may_be_elsewhere: bool = False
    ) -> None:
        """Show a seat. As a name is typed, the first of the `known` ones that fits is offered."""
        super().__init__(classes="field")
        self._number = number
        self._typed_name = NameField(shown(seat.name) or f"Player {number + 1}")
        self._typed_name.suggester = SuggestFromList(map(shown, known), case_sensitive=False)
        kinds = _KINDS | {_ELSEWHERE: "By a link"} if may_be_elsewhere else _KINDS
        self._kind = Choice(kinds, seat.bot or _PERSON).add_class("-kind")
        self._advice = Choice(LEVELS, seat.advice).add_class("-advice")
        self.head_start = NameField(str(seat.handicap or ""), "+0").add_class("-head-start")
        self.head_start.display = False

    def compose(self) -> ComposeResult:
        yield Label(themed(seat_mark(self._number) + f" Seat {self._number + 1}"))
        yield self._typed_name
        yield self._kind
        yield self._advice
        yield self.head_start

    def on_select_changed(self) -> None:
        self._typed_name.visible = not (self.is_a_bot or self.is_elsewhere)
        self._advice.visible = not self.is_a_bot

    @property
    def is_a_bot(self) -> bool:
        return self._kind.chosen in BOTS

    @property
    def is_elsewhere(self) -> bool:
        return self._kind.chosen == _ELSEWHERE

    @property
    def seat(self) -> Seat:
        name = f"Guest {self._number + 1}" if self.is_elsewhere else self._typed_name.value
        seat = Seat("", self._kind.chosen) if self.is_a_bot else person(name, self._advice.chosen)
        return with_handicap(seat, read_handicap(self.head_start.value) if self.head_start.display else 0)
