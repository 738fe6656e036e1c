"""The dice: how one is drawn, and the tray in which they tumble."""

from dataclasses import dataclass
from functools import cache
from random import choice
from typing import Literal

from rich.segment import Segment
from rich.style import Style as RichStyle
from rich.text import Text
from textual.app import ComposeResult
from textual.geometry import Region
from textual.message import Message
from textual.reactive import reactive
from textual.strip import Strip
from textual.style import Style
from textual.timer import Timer
from textual.visual import Visual
from textual.widget import Widget

from advisor import Hold
from advisor.rules.dice import FACES, Dice, places

from ....text.palette import SEAT_MARKS
from ...widgets.content import KEY, theme_style, themed
from .panel import Shows
from .view import TableView

DieSize = Literal["tight", "small", "medium", "large"]

_PIPS = {
    0: ("   ", "   ", "   "),
    1: ("   ", " ● ", "   "),
    2: ("●  ", "   ", "  ●"),
    3: ("●  ", " ● ", "  ●"),
    4: ("● ●", "   ", "● ●"),
    5: ("● ●", " ● ", "● ●"),
    6: ("● ●", "● ●", "● ●"),
}

_HELD = "held"
_REVERSE = RichStyle(reverse=True)
_FRAME_SECONDS = 0.06
_TUMBLE_FRAMES, _FLOURISH_FRAMES = 4, 20


@cache
def _face_rows(face: int, size: DieSize) -> tuple[tuple[str, str, str], ...]:
    """Each row is its left edge, its inside, and its right edge. The inside is shown in reverse video, which
    makes the die solid in any theme, and with no colour at all.
    """
    if size == "large":
        top, middle, bottom = (
            f" {'  '.join(cell * 2 for cell in row)} ".replace("●", "█") for row in _PIPS[face]
        )
        insides = [top, " " * len(top), middle, " " * len(top), bottom]
    else:
        insides = [f" {' '.join(row)} " if size == "medium" else " ".join(row) for row in _PIPS[face]]
    if size == "tight":
        return tuple(("", inside, " ") for inside in insides)
    body = tuple(("▐", inside, "▌") for inside in insides)
    if size == "small":
        return body
    return (f"▗{'▄' * len(insides[0])}▖", "", ""), *body, (f"▝{'▀' * len(insides[0])}▘", "", "")


class Die(Widget):
    face = reactive(0)
    label = reactive("")
    advised = reactive(False)
    tint: reactive[str] = reactive("")

    @dataclass
    class Clicked(Message):
        place: int

    def __init__(self, place: int, size: DieSize, face: int = 0, tint: str = "") -> None:
        super().__init__(classes=f"-{size}")
        self.auto_links = False
        self.place, self._die_size = place, size
        self._colour = RichStyle()
        self.set_reactive(Die.face, face)
        self.set_reactive(Die.tint, tint)

    def render_lines(self, crop: Region) -> list[Strip]:
        self._colour = (self.visual_style + Style.parse(str(theme_style(self.tint)))).rich_style
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        rows = _face_rows(self.face, self._die_size)
        if y < len(rows):
            styles = self._colour, self._colour + _REVERSE, self._colour
            return Strip(map(Segment, rows[y], styles), sum(map(len, rows[y])))
        label = Text.styled(self.label, KEY if self.label == _HELD else "muted")
        mark = Text.styled(" ▲" if self.label else "▲", "good") if self.advised else Text()
        return Visual.to_strips(self, themed(label + mark), self.size.width, 1, self.visual_style, pad=True)[
            0
        ]

    def on_click(self) -> None:
        self.post_message(self.Clicked(self.place))


class Tray(Shows):
    """The tumble and the flourish are for the eye alone: the next change of view ends them."""

    def __init__(self, view: TableView, size: DieSize) -> None:
        super().__init__(view)
        self._dice = [Die(place, size) for place in range(view.game.rules.dice)]
        self._frames: list[tuple[Dice | None, int | None]] = []
        """Each has faces to show in place of the real ones, or a step of the flourish."""
        self._timer: Timer | None = None

    def compose(self) -> ComposeResult:
        yield from self._dice

    def on_mount(self) -> None:
        self.watch_view()

    def throw(self, tumble: bool) -> None:
        """Show the dice of the view as just rolled."""
        view = self.view
        for _ in range(_TUMBLE_FRAMES if tumble else 0):
            faces = (face if at in view.held else choice(FACES) for at, face in enumerate(view.game.dice))
            self._frames.append((tuple(faces), None))
        if view.is_all_alike:
            self._frames += [(None, step) for step in range(_FLOURISH_FRAMES)]
        if self._frames:
            self._timer = self.set_interval(_FRAME_SECONDS, self._next_frame)
            self.watch_view()

    def settle(self) -> None:
        if self._timer:
            self._timer.stop()
        self._frames, self._timer = [], None

    def _next_frame(self) -> None:
        del self._frames[:1]
        if not self._frames:
            self.settle()
        self.watch_view()

    def watch_view(self) -> None:
        view, game = self.view, self.view.game
        self.display = not view.box_keys  # The scorepad has no dice, and the players can use the room.
        tumbling, flourish = self._frames[0] if self._frames else (None, None)
        faces = tumbling or view.faces or game.dice or (0,) * game.rules.dice
        advised = frozenset() if tumbling or view.faces else self._advised_places()
        for die, face in zip(self._dice, faces, strict=True):
            held = die.place in view.held
            die.face = face
            if flourish is not None:
                die.tint = f"seat{(flourish - die.place) % len(SEAT_MARKS)}"
            else:
                die.tint = "faint" if not face else "accent" if held else ""
            can_hold = bool(game.dice and game.rolls_left) and view.numbered and not game.seat.bot
            die.label = _HELD if held else f"[{die.place + 1}]" if can_hold else ""
            die.advised = die.place in advised

    def _advised_places(self) -> frozenset[int]:
        """Of two equal dice, the one that is already held."""
        view = self.view
        if not isinstance(move := view.advised, Hold):
            return frozenset()
        order = sorted(range(len(view.game.dice)), key=lambda at: at not in view.held)
        return frozenset(order[at] for at in places(tuple(view.game.dice[at] for at in order), move.dice))
