"""Before a shared game starts: its link, and who has come."""

from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.widget import Widget
from textual.widgets import Button, Static

from advisor import IllegalError

from ...remote.host import HostSession
from ...session.session import Session
from ...text.lines import left, muted
from ..page import Dialog
from ..widgets.menu import Menu
from .invitation import InvitationDialog
from .people import seat_place


class LobbyDialog(Dialog[None]):
    """A guest's lobby. It closes when the game starts."""

    heading = "You have a seat"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session

    def compose_body(self) -> ComposeResult:
        seats = Menu()
        seats.can_focus = False
        yield seats
        yield Static(id="waiting", classes="aside")

    @property
    def awaited(self) -> str:
        return "The host starts the game."

    def on_mount(self) -> None:
        self.session.watch(self._show)
        self._show()

    def on_screen_resume(self) -> None:
        self._show()

    def _show(self) -> None:
        view = self.session.view()
        if not (view.presence and self.is_attached):
            return
        if view.presence.started or view.presence.is_shut_out:
            if self.is_active:
                self.dismiss()
            return
        entries = [
            (left(seat.player.label(18), 19) + muted(seat_place(view, at)), "pass")
            for at, seat in enumerate(view.seats)
        ]
        menu = self.query_one(Menu)
        menu.offer(entries, menu.highlighted or 0)
        self.query_one("#waiting", Static).update(Text(view.presence.trouble or self.awaited))

    def on_click(self, event: events.Click) -> None:  # type: ignore[override]
        event.prevent_default()  # A click beside it must not close the table.

    def action_pass(self) -> None:
        """Do nothing: a row is only there to be pointed at."""

    def action_close(self) -> None:
        self.dismiss()
        self.app.call_later(self.app.run_action, "leave")


class HostsLobbyDialog(InvitationDialog, LobbyDialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "enter", "start", "Start", key_display="⏎", priority=True, tooltip="Start with those who are here"
        ),
        Binding("x", "remove", "Remove", tooltip="Remove the guest under the cursor"),
    ]
    heading = "Invite your friends"

    def __init__(self, host: HostSession) -> None:
        LobbyDialog.__init__(self, host)
        self.host = host

    def compose_beside(self) -> list[Widget]:
        start = Button("⏎ Start", compact=True, id="submit", action="screen.start")
        return [Menu(), Static(id="waiting", classes="aside"), HorizontalGroup(start, id="buttons")]

    @property
    def awaited(self) -> str:
        is_counted = self.host.hosting.starts_when_full and self.host.presence.vacant
        return "It starts when every seat is taken." if is_counted else "Start when everyone is here."

    def action_start(self) -> None:
        self.host.start()

    def action_remove(self) -> None:
        if (seat := self.query_one(Menu).highlighted) is None:
            raise IllegalError("move to a guest first")
        self.host.remove(seat)
