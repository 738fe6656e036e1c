"""A row of stars for the winner, which twinkles for a moment."""

from random import Random

from rich.text import Text
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from ....text.palette import SEAT_MARKS
from ...widgets.content import themed

_FRAME_SECONDS, _FRAMES = 0.12, 20
_PIECES = "★·◆·•  "


class Confetti(Widget):
    frame = reactive(0)

    def __init__(self, moving: bool) -> None:
        super().__init__()
        self._moving = moving

    def on_mount(self) -> None:
        if self._moving:
            self.set_interval(_FRAME_SECONDS, self._advance, repeat=_FRAMES)

    def _advance(self) -> None:
        self.frame += 1

    def render(self) -> Content:
        rng = Random(self.frame)
        pieces = (
            (f"{rng.choice(_PIECES)} ", f"seat{rng.randrange(len(SEAT_MARKS))}")
            for _ in range(self.size.width // 2)
        )
        return themed(Text.assemble(*pieces))
