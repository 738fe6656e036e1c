"""Every player's whole card."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from advisor.rules.rule_sets import Rules

from ...view.details import Details
from ..page import Dialog
from ..reading import Scroller
from .widgets.sheet import ScoreSheet


class CardsDialog(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab", "close", show=False)]

    heading = "Every card"
    scrolls_by_key = True

    def __init__(self, details: Details) -> None:
        super().__init__()
        self.details = details

    @property
    def rules(self) -> Rules:
        return self.details.rules

    def compose_body(self) -> ComposeResult:
        yield Scroller(ScoreSheet(self.details.every_card()), can_focus=self.scrolls_by_key)
