"""The table, when some of its players are on other machines."""

import asyncio
from typing import Any

from textual.worker import Worker

from ...remote.host import NEW_LINK, HostSession
from ...session.session import Session
from ...view.model import Happening, View
from ..order import HOLDS_KEYS
from ..table.own_dice import OwnDiceScreen
from ..table.play import PlayScreen
from ..table.result import ResultDialog
from .invitation import InvitationDialog
from .lobby import HostsLobbyDialog, LobbyDialog


class SharedScreen(PlayScreen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._answered = asyncio.Event()
        self._waiting: Worker[Any] | None = None

    def changed(self) -> None:
        before = self.last_view
        super().changed()
        view, top = self.view, self.app.screen
        self._hold_keys()
        if view.is_own_turn and not before.is_own_turn:
            self.app.bell()
        assert view.presence
        host = self.session if isinstance(self.session, HostSession) else None
        if not view.presence.started and top is self and not view.presence.is_shut_out:
            self.app.push_screen(HostsLobbyDialog(host) if host else LobbyDialog(self.session))
        elif host and host.has_new_link and top is self:
            host.has_new_link = False
            self.app.push_screen(InvitationDialog(host, NEW_LINK))
        elif isinstance(top, ResultDialog) and not view.is_over:  # The host has begun a rematch.
            top.dismiss()
        elif len(before.seats) != len(view.seats):
            self.call_later(self.fit)

    def is_error_stale(self, before: View, view: View) -> bool:
        return (before.mover, before.is_over) != (view.mover, view.is_over)

    def tell(self, happenings: tuple[Happening, ...]) -> None:
        super().tell(happenings)
        if news := [happening.text for happening in happenings if happening.kind == "people"]:
            self.mention(" ".join(news))

    def _hold_keys(self) -> None:
        """Have later keys wait for the host's answer, as they are meant for the dice that it brings."""
        if not self.session.is_waiting:
            self._answered.set()
        elif self._answered.is_set() or self._waiting is None:
            self._answered = asyncio.Event()
            self._waiting = self.run_worker(self._answered.wait(), group=HOLDS_KEYS)

    def open_people(self) -> None:
        from .people import SharedPeopleDialog

        self.app.push_screen(SharedPeopleDialog(self.session))


class SharedOwnDiceScreen(SharedScreen, OwnDiceScreen):
    """A shared table with real dice. The host's is also the scorepad for everyone."""
