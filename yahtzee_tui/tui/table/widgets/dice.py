"""The dice: how one is drawn, and the tray in which they tumble."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from random import choice
from typing import NamedTuple

from rich.text import Text
from textual import events
from textual.message import Message
from textual.reactive import var
from textual.timer import Timer

from advisor import Hold
from advisor.rules.dice import FACES, Dice, places

from ....text.palette import SEAT_MARKS
from ...widgets.content import KEY
from ...widgets.die import DieSize, face_rows
from .panel import Panel, Row
from .view import TableView

_FRAME_SECONDS = 0.06
_TUMBLE_FRAMES, _FLOURISH_FRAMES = 4, 20


class TrayDie(NamedTuple):
    face: int
    """0 is a blank."""
    held: bool
    key: str
    """The key that holds it, if one does."""
    advised: bool


@lru_cache(maxsize=512)
def _die_rows(die: TrayDie, place: int, size: DieSize, tint: str) -> list[Text]:
    """A die over its label, all of which tell the mouse its place."""
    rows = face_rows(die.face, size, tint)
    label = Text.styled("held", KEY) if die.held else Text.styled(die.key, "muted")
    if die.advised:
        label.append(" ▲" if label else "▲", "good")
    label.align("center", rows[0].cell_len)
    return [Text.assemble(row, meta={"die": place}) for row in (*rows, label)]


class Tray(Panel[tuple[TrayDie, ...]]):
    """The dice on the table. Their tumble and flourish are for the eye alone, and `settle` ends them."""

    hovered: var[int | None] = var(None, init=False)

    @dataclass
    class Clicked(Message):
        place: int

    def __init__(self, view: TableView, size: DieSize) -> None:
        super().__init__(view)
        self._die_size, self._prizes_alike = size, view.game.rules.all_alike is not None
        self._frames: list[Dice | int] = []
        """The frames still to come: faces to show in place of the real ones, or a step of the flourish."""
        self._timer: Timer | None = None
        self.styles.height = len(face_rows(0, size, "")) + 1

    def select(self, view: TableView) -> tuple[TrayDie, ...]:
        game = view.game
        advised = frozenset() if view.faces else _advised_places(view)
        can_hold = bool(game.dice and game.rolls_left) and view.numbered and not game.seat.bot
        return tuple(
            TrayDie(face, at in view.held, f"[{at + 1}]" * can_hold, at in advised)
            for at, face in enumerate(view.faces or game.dice or (0,) * game.rules.dice)
        )

    def rows(self, width: int, height: int) -> Iterable[Row]:
        frame, dice = self._frames[0] if self._frames else None, []
        for at, die in enumerate(self.shown):
            tint = "faint" if not die.face else "accent" if die.held else "info" * (at == self.hovered)
            if isinstance(frame, int):
                tint = f"seat{(frame - at) % len(SEAT_MARKS)}"
            elif frame:
                die = die._replace(face=frame[at], advised=False)
            dice.append(_die_rows(die, at, self._die_size, tint))
        margin = Text(" " * ((width - len(dice) * dice[0][0].cell_len) // 2))
        return ((margin, *row) for row in zip(*dice, strict=True))

    def throw(self, tumble: bool) -> None:
        """Show the dice as just rolled."""
        for _ in range(_TUMBLE_FRAMES if tumble else 0):
            self._frames.append(tuple(die.face if die.held else choice(FACES) for die in self.shown))
        if self._prizes_alike and len({die.face for die in self.shown}) == 1:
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


def _advised_places(view: TableView) -> frozenset[int]:
    """The places of the dice to hold. Of two equal dice, it is the one that is already held."""
    if not isinstance(move := view.advised, Hold):
        return frozenset()
    order = sorted(range(len(view.game.dice)), key=lambda at: at not in view.held)
    return frozenset(order[at] for at in places(tuple(view.game.dice[at] for at in order), move.dice))
