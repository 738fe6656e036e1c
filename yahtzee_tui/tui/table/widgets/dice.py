"""The tray in which the dice lie, and tumble."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from random import choice

from msgspec import structs
from rich.text import Text
from textual import events
from textual.message import Message
from textual.reactive import var
from textual.timer import Timer

from advisor.rules.dice import FACES, Dice

from ....text.lines import muted
from ....text.palette import SEAT_MARKS
from ....view.model import KEY, Die, View
from ...widgets.die import DieSize, face_rows
from .panel import Controls, Panel, Row

_FRAME_SECONDS = 0.06
_TUMBLE_FRAMES, _FLOURISH_FRAMES = 4, 20


@lru_cache(maxsize=512)
def _die_rows(die: Die, place: int, size: DieSize, tint: str) -> list[Text]:
    """Draw a die over its label, all of which tell the mouse its place."""
    rows = face_rows(die.face, size, tint)
    label = Text.styled("held", KEY) if die.is_held else muted(f"[{die.number}]" if die.number else "")
    if die.is_advised:
        label.append(" ▲" if label else "▲", "good")
    label.align("center", rows[0].cell_len)
    return [Text.assemble(row, meta={"die": place}) for row in (*rows, label)]


class Tray(Panel[tuple[Die, ...]]):
    """The dice on the table. Their tumble and flourish are for the eye alone, and `settle` ends them."""

    hovered: var[int | None] = var(None, init=False)

    @dataclass
    class Clicked(Message):
        place: int

    def __init__(self, view: View, size: DieSize) -> None:
        super().__init__(view)
        self._die_size = size
        self._frames: list[Dice | int] = []
        """The frames still to come: faces to show in place of the real ones, or a step of the flourish."""
        self._timer: Timer | None = None
        self.styles.height = len(face_rows(0, size, "")) + 1

    def select(self, view: View, controls: Controls) -> tuple[Die, ...]:
        self._is_yahtzee = view.is_yahtzee
        return view.dice

    def rows(self, width: int, height: int) -> Iterable[Row]:
        frame = self._frames[0] if self._frames else None
        dice = []
        for place, die in enumerate(self.shown):
            tint = self._tint(die, place)
            if isinstance(frame, int):
                tint = f"seat{(frame - place) % len(SEAT_MARKS)}"
            elif frame:
                die = structs.replace(die, face=frame[place], is_advised=False)
            dice.append(_die_rows(die, place, self._die_size, tint))
        margin = Text(" " * ((width - len(dice) * dice[0][0].cell_len) // 2))
        return ((margin, *row) for row in zip(*dice, strict=True))

    def _tint(self, die: Die, place: int) -> str:
        if not die.face:
            return "faint"
        if die.is_held:
            return "accent"
        return "info" if place == self.hovered else ""

    def throw(self, tumble: bool) -> None:
        """Show the dice as just rolled."""
        for _ in range(_TUMBLE_FRAMES if tumble else 0):
            self._frames.append(tuple(die.face if die.is_held else choice(FACES) for die in self.shown))
        if self._is_yahtzee:
            self._frames += range(_FLOURISH_FRAMES)
        if self._frames:
            self._timer = self.set_interval(_FRAME_SECONDS, self._next_frame)
            self.redraw()

    def settle(self) -> None:
        if self._timer:
            self._timer.stop()
            self._frames, self._timer = [], None
            self.redraw()

    def _next_frame(self) -> None:
        del self._frames[:1]
        if self._frames:
            self.redraw()
        else:
            self.settle()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.hovered = event.style.meta.get("die")

    def on_leave(self) -> None:
        self.hovered = None

    def watch_hovered(self) -> None:
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        if (place := event.style.meta.get("die")) is not None:
            self.post_message(self.Clicked(place))
