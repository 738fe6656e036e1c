"""Every player's whole card."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from advisor.game.game import Game
from advisor.rules.rule_sets import Rules
from advisor.solver.win.chances import WinChances

from ..page import Dialog
from ..reading import Scroller
from .widgets.sheet import ScoreSheet
from .widgets.view import TableView


class CardsDialog(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab", "close", show=False)]

    heading = "Every card"
    scrolls_by_key = True

    def __init__(self, game: Game, win: WinChances | None = None) -> None:
        super().__init__()
        self.view = TableView(game, win=None if win and win.old else win)

    @property
    def rules(self) -> Rules:
        return self.view.game.rules

    def compose_body(self) -> ComposeResult:
        yield Scroller(ScoreSheet(self.view), can_focus=self.scrolls_by_key)
