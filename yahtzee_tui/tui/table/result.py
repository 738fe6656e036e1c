"""The end of a game."""

from functools import partial
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.widgets import Digits, Static

from advisor.rules.rule_sets import Rules

from ...session.commands import Undo
from ...session.result import GameResult
from ...session.session import Session
from ...text.lines import indented, width_of
from ..copying import copy_for_a_friend
from ..messages import ChooseCard, Play, ShowDuel, ShowReview
from ..page import IN_EVERY_DIALOG, Dialog, loading_bar
from ..widgets.report import Plot, Report
from .corrections import cards_dialog
from .sending import send
from .widgets.confetti import Confetti

if TYPE_CHECKING:
    from advisor.game.game import Game


class ResultDialog(Dialog[None], inherit_bindings=False):
    """The result of a game. Enter, space and `a` do nothing here, so a doubled last move cannot skip it."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("v", "review", "Review", tooltip="Review luck and mistakes"),
        Binding("n", "rematch", "Play again", tooltip="Play again"),
        Binding("c", "duel", "Compare", tooltip="See both games, and copy your reply"),
        Binding("c", "share", "Challenge", tooltip="Copy a line that lets a friend play these dice"),
        Binding("tab", "cards", "Cards", tooltip="See every card"),
        Binding("u", "undo", "Undo", tooltip="Undo the last box"),
        Binding("escape", "close", "Menu", tooltip="Leave this game"),
        *IN_EVERY_DIALOG,
    ]

    heading = "Game over"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._result, self._moment = session, GameResult(session), session.moment

    @property
    def rules(self) -> Rules:
        return self._session.rules

    def compose_body(self) -> ComposeResult:
        playing = [seat for seat in self._session.view().seats if seat.is_playing]
        self.set_class(len(playing) > 2, "-crowded")
        if self._result.is_a_triumph:
            yield Confetti(moving=self.app.settings.animation)
        with HorizontalGroup(id="winner"):
            yield Digits(str(self._result.top_score))
            yield VerticalGroup(Static(Text(self._result.cheer)))
        yield Report(partial(_centred_summary, self._result))
        yield loading_bar("Reviewing")
        yield Plot()

    async def on_screen_resume(self) -> None:
        """Catch up with a rematch that the host has begun, or with cards that have been corrected."""
        view = self._session.view()
        if not view.is_over and view.presence and self.is_active:
            self.dismiss()
        elif view.is_over and view.moment != self._moment:
            await self._start_afresh()

    async def _start_afresh(self) -> None:
        self._result, self._moment = GameResult(self._session), self._session.moment
        await self.recompose()
        self.refresh_bindings()
        self.on_mount()

    def on_mount(self) -> None:
        if self._result.is_worth_reviewing:
            self.load(self._result.review, self._reviewed)

    def _reviewed(self, _: None) -> None:
        self.query_one(Report).writer = partial(_centred_summary, self._result)
        self.query_one(Plot).drawer = self._result.chart
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("review", "rematch"):
            return action in self._session.view().actions
        offered = {
            "duel": self._result.duel is not None,
            "share": self._result.can_be_shared,
            "undo": not self._session.saved.is_shared,
        }
        return offered.get(action, True)

    def on_click(self, event: events.Click) -> None:  # type: ignore[override]
        event.prevent_default()  # A doubled last click must not skip the result either.

    def action_review(self) -> None:
        presence = self._session.presence
        self.post_message(ShowReview(self._session.game, presence.here if presence else None))

    def action_rematch(self) -> None:
        if following := self._session.rematch():
            self.post_message(Play(following))

    def action_cards(self) -> None:
        self.app.push_screen(cards_dialog(self._session))

    def action_share(self) -> None:
        if cards := self._result.cards_to_share():
            self.post_message(ChooseCard(cards, self._copy))
        else:
            self._copy(None)

    def _copy(self, card: "Game | None") -> None:
        if card:
            self._result.keep_name(card)
        copy_for_a_friend(self, self._result.shared_text(card), "Paste it to a friend.")

    def action_duel(self) -> None:
        if self._result.duel:
            self.post_message(ShowDuel(self._result.duel))

    def action_undo(self) -> None:
        send(self.app, self._session, Undo(), self.dismiss)

    def action_close(self) -> None:
        self.dismiss()
        self.app.call_later(self.app.run_action, "leave")


def _centred_summary(result: GameResult, width: int) -> list[Text]:
    lines = result.summary(width)
    return indented(lines, (width - width_of(lines)) // 2)
