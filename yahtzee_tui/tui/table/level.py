"""Changing a player's advice level. It is asked, not toggled, as any advice marks the game for good."""

from textual.app import ComposeResult
from textual.widgets import Static

from advisor.game.seats import Seat

from ...text.lines import left, muted
from ...text.names import LEVELS
from ..page import Dialog
from ..widgets.menu import Menu

_MEANINGS = {
    "full": "the best move, and why",
    "odds": "for each box, but no move",
    "coach": "stops you before a costly move",
    "off": "you are on your own",
}


class LevelDialog(Dialog[str]):
    heading = "Advice level"

    def __init__(self, seat: Seat) -> None:
        super().__init__()
        self._seat = seat

    def compose_body(self) -> ComposeResult:
        entries = [
            (left(name, 15) + muted(_MEANINGS[level]), f"level({level!r})") for level, name in LEVELS.items()
        ]
        yield Menu(entries, list(LEVELS).index(self._seat.advice))
        if not self._seat.assisted:
            yield Static("With any advice, this game counts as assisted in your progress.", classes="aside")

    def action_level(self, level: str) -> None:
        self.dismiss(level)
