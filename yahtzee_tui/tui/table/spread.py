"""How the final score may turn out."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from advisor import Distribution, distribution
from advisor.game.game import Game

from ...text import spread
from ...text.names import shown
from ..page import Dialog, loading_bar
from ..widgets.report import Plot, Report

_AXIS_ROWS = 2


class SpreadDialog(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("g", "close", show=False)]

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._card = game.card
        self.heading = f"{shown(game.seat.name)}'s final score"

    def compose_body(self) -> ComposeResult:
        yield Static(
            "From the start of this turn, with best play. The middle 80% stands out.", classes="lead"
        )
        yield loading_bar("Computing")
        yield Plot()
        yield Report()

    def on_mount(self) -> None:
        self.add_class("-loading")  # Not `load`: no key here needs the result, so none should wait for it.
        self.jobs.start("spread", partial(distribution, self._card), self._solved)

    def _solved(self, result: Distribution) -> None:
        self.remove_class("-loading")
        self.query_one(Plot).drawer = lambda width, height: spread.plot(result, width, height - _AXIS_ROWS)
        self.query_one(Report).writer = partial(spread.figures, result, self._card.rules)
