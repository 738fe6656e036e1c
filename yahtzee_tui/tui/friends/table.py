"""The table, when some of its players are on other machines."""

import asyncio
from typing import Any

from textual.message import Message
from textual.worker import Worker

from advisor import IllegalError

from ...remote.news import changes
from ...remote.session import SharedSession
from ...session.view import Company, View
from ...text.names import shown
from ..jobs import is_open
from ..order import HOLDS_KEYS
from ..table.play import PlayScreen
from ..table.result import ResultDialog
from .lobby import LobbyDialog


class _Heard(Message, bubble=False):
    """Something has come into the session's inbox."""


class SharedScreen(PlayScreen):
    def __init__(self, session: SharedSession[Any]) -> None:
        super().__init__(session)
        self._shared, self._answered = session, asyncio.Event()
        self._waiting: Worker[Any] | None = None

    @property
    def _company(self) -> Company:
        assert self.now.company
        return self.now.company

    def on_mount(self) -> None:
        self._shared.inbox.wake = lambda: self.post_message(_Heard())
        self.post_message(_Heard())

    def on__heard(self) -> None:
        while self._shared.inbox and is_open(self):
            self._shared.take_in()

    def changed(self) -> None:
        before, now = self._shown, self.now
        if (before.game.to_move, before.game.over) != (now.game.to_move, now.game.over):
            for _ in self.query("#notice.-error"):
                self.hush()  # It told of the turn that is over.
        super().changed()
        self._hold_keys()
        if news := changes(before, now):
            self.mention(" ".join(news))
        if self._is_ours(now) and (
            not self._is_ours(before) or before.game.setup.uuid != now.game.setup.uuid
        ):
            self.app.bell()
        top = self.app.screen
        if not self._company.started and top is self and not self._company.is_shut_out:
            self.app.push_screen(LobbyDialog(self._shared))
        elif isinstance(top, ResultDialog) and not now.game.over:  # The host has begun a rematch.
            top.dismiss()
        elif len(before.game.seats) != len(now.game.seats):
            self.call_later(self.fit)

    @staticmethod
    def _is_ours(view: View) -> bool:
        return not (view.game.over or view.is_elsewhere or view.game.seat.bot)

    def _hold_keys(self) -> None:
        """Later keys wait for the host's answer, as they are meant for the dice that it brings."""
        if not self._shared.is_waiting:
            self._answered.set()
        elif self._answered.is_set() or self._waiting is None:
            self._answered = asyncio.Event()
            self._waiting = self.run_worker(self._answered.wait(), group=HOLDS_KEYS)

    def refuse_for_bots(self) -> None:
        if self.now.is_elsewhere:
            raise IllegalError(f"it is {shown(self.game.seat.name)}'s turn")
        super().refuse_for_bots()

    def action_people(self) -> None:
        from .people import CompanyDialog

        self.game.check_going()
        self.app.push_screen(CompanyDialog(self.session))
