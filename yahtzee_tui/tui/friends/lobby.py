"""Before a shared game starts: its link, and who has come."""

from typing import Any, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.widgets import Button, Static

from advisor import IllegalError

from ...remote.host import HostSession
from ...session.session import Session
from ...text.lines import left, muted
from ..page import Dialog
from ..widgets.content import link, themed
from ..widgets.menu import Menu
from .people import seat_status


class LobbyDialog(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "enter", "start", "Start", key_display="⏎", priority=True, tooltip="Start with those who are here"
        ),
        Binding("c", "copy", "Copy the link", tooltip="Copy the invitation"),
        Binding("x", "remove", "Remove", tooltip="Remove the guest under the cursor"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._host = session if isinstance(session, HostSession) else None
        self.heading = "Invite your friends" if self._host else "You have a seat"

    def compose_body(self) -> ComposeResult:
        if self._host:
            yield Static("Send them this link. It opens in a browser, or with yahtzee join.", classes="lead")
            yield Static(themed(link(Text.styled(self._host.presence.invitation, "bold"), "copy")), id="link")
        seats = Menu()
        seats.can_focus = self._host is not None
        yield seats
        yield Static(id="waiting", classes="aside")
        if self._host:
            with HorizontalGroup(id="buttons"):
                yield Button("Copy the link", compact=True, id="house", action="screen.copy")
                yield Button("⏎ Start", compact=True, id="submit", action="screen.start")

    def on_mount(self) -> None:
        self._session.watch(self._show)
        self._show()

    def on_screen_resume(self) -> None:
        self._show()

    def _show(self) -> None:
        view = self._session.view()
        if not (view.presence and self.is_attached):
            return
        if view.presence.started or view.presence.is_shut_out:
            if self.is_active:
                self.dismiss()
            return
        entries = [
            (left(seat.player.label(24), 26) + muted(seat_status(view, at)), "pass")
            for at, seat in enumerate(view.seats)
        ]
        menu = self.query_one(Menu)
        menu.offer(entries, menu.highlighted or 0)
        waiting = "The host starts the game."
        if self._host:
            is_counted = self._host.hosting.starts_when_full and view.presence.vacant
            waiting = "It starts when every seat is taken." if is_counted else "Start when everyone is here."
            waiting += "" if self._host.hosting.url else " They must be on your network."
        self.query_one("#waiting", Static).update(Text(view.presence.trouble or waiting))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "close":
            return not self.app.is_confined
        return action not in ("start", "copy", "remove") or self._host is not None

    def on_click(self, event: Any) -> None:  # type: ignore[override]
        event.prevent_default()  # A click beside it must not close the table.

    def action_pass(self) -> None:
        """Do nothing: a row is only there to be pointed at."""

    def action_start(self) -> None:
        assert self._host
        self._host.start()

    def action_copy(self) -> None:
        assert self._host
        self.app.copy(self._host.presence.invitation)
        self.say("Copied. If your terminal does not allow that, hold Shift and select the link.")

    def action_remove(self) -> None:
        seat = self.query_one(Menu).highlighted
        if not self._host or seat is None:
            raise IllegalError("move to a guest first")
        self._host.remove(seat)

    def action_close(self) -> None:
        self.dismiss()
        self.app.call_later(self.app.run_action, "leave")
