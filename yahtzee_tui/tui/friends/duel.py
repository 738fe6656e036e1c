"""A challenge's two games, turn by turn."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from advisor.game.game import Game
from advisor.learn.review import Ledger

from ...session.challenges import Duel, challenge_line
from ...text.duel import duel_report
from ..copying import copy_for_a_friend
from ..messages import ChooseCard
from ..page import Dialog, loading_bar
from ..reading import ReportReader


class DuelDialog(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "copy", "Copy your reply", tooltip="Copy your game, to send back"),
    ]
    heading = "The same dice"

    def __init__(self, duel: Duel) -> None:
        super().__init__()
        self._duel = duel

    def compose_body(self) -> ComposeResult:
        yield loading_bar("Reviewing")
        yield ReportReader()

    def on_mount(self) -> None:
        duel = self._duel

        def show(ledgers: tuple[Ledger, Ledger] | None) -> None:
            self.query_one(ReportReader).read(
                partial(duel_report, duel.own, duel.theirs, duel.standings, ledgers)
            )

        self.load(self._duel.ledgers, show)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "copy" or self._duel.needs_a_reply

    def action_copy(self) -> None:
        def copy(own: Game) -> None:
            self._duel = self._duel._replace(own=own)
            then = "Send it back, and it counts in their league too."
            copy_for_a_friend(self, challenge_line(own, is_reply=True), then)

        self.post_message(ChooseCard([self._duel.own], copy))
