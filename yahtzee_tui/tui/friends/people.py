"""The players of a shared table, and what the host can do about one who is away."""

from rich.text import Text
from textual.app import ComposeResult

from ...remote.host import HostSession
from ...session import commands as do
from ...text.names import LEVELS
from ...view.model import View
from ..page import Dialog
from ..question import ask_if
from ..table.people import PeopleDialog, SeatDialog, menu_entry, seat_entry
from ..widgets.menu import Menu
from .invitation import InvitationDialog

_STAND_IN = "club"


def seat_place(view: View, at: int) -> str:
    """Say where the player in a seat is."""
    presence = view.presence
    assert presence
    if view.seats[at].is_bot:
        return "a bot; they are online" if at in presence.guests - presence.away else "a bot"
    if at in presence.vacant:
        return "a free seat"
    return "here" if at in presence.here else "away" if at in presence.away else "online"


def _seat_status(view: View, at: int) -> str:
    seat, place = view.seats[at], seat_place(view, at)
    is_a_person = view.presence and not (seat.is_bot or at in view.presence.vacant)
    return f"{place}, {LEVELS[seat.level].lower()}" if is_a_person else place


def _invite(dialog: Dialog[None], session: HostSession, seat: int | None = None) -> None:
    session.invite(seat)
    dialog.app.switch_screen(InvitationDialog(session, "The next to use it takes that seat."))


class SharedPeopleDialog(PeopleDialog):
    def seat_entries(self) -> list[tuple[Text, str]]:
        view = self.session.view()
        assert view.presence
        changeable = range(len(view.seats)) if view.is_host else view.presence.here
        return [
            seat_entry(seat, _seat_status(view, at), f"seat({at})" if at in changeable else "")
            for at, seat in enumerate(view.seats)
            if seat.is_playing
        ]

    def other_entries(self) -> list[tuple[Text, str]]:
        view = self.session.view()
        if view.is_host:
            *others, end = super().other_entries()
            watchers = view.presence.watchers if view.presence else 0
            link = menu_entry(
                "Show the link", f"{watchers} watching" if watchers else "for anyone to watch", "link"
            )
            return [*others, menu_entry("Invite a latecomer", "to a new seat", "invite"), link, end]
        if view.is_elsewhere:
            return []
        return [(Text(), ""), menu_entry("Skip my turn", "and catch up later", "skip")]

    def action_seat(self, at: int) -> None:
        session, presence = self.session, self.session.presence
        if isinstance(session, HostSession) and presence and at in presence.guests:
            self.app.switch_screen(GuestDialog(session, at))
        else:
            super().action_seat(at)

    def action_link(self) -> None:
        assert isinstance(self.session, HostSession)
        self.app.switch_screen(InvitationDialog(self.session, "Someone with no seat can watch."))

    def action_invite(self) -> None:
        assert isinstance(self.session, HostSession)
        _invite(self, self.session)


class GuestDialog(Dialog[None]):
    def __init__(self, session: HostSession, at: int) -> None:
        super().__init__()
        self._session, self._at = session, at
        self.heading = session.view().seats[at].person

    def compose_body(self) -> ComposeResult:
        entries = [menu_entry("Name and head start", "", "change")]
        if not self._session.view().seats[self._at].has_left:
            entries.append(menu_entry("Give the seat to a bot", "you can give it back", "bot"))
        entries.append(menu_entry("Invite them again", "on another device", "invite"))
        entries.append(menu_entry("Remove them", "from the table", "remove"))
        yield Menu(entries)

    def action_change(self) -> None:
        self.app.switch_screen(SeatDialog(self._session, self._at))

    def action_bot(self) -> None:
        self._session.send(do.Leave(self._at, _STAND_IN))
        self.dismiss()

    def action_invite(self) -> None:
        _invite(self, self._session, self._at)

    def action_remove(self) -> None:
        def remove() -> None:
            self._session.remove(self._at)
            self.dismiss()

        effect = "Their device is shut out. From another, the link lets them watch, or take a free seat."
        ask_if(self.app, f"Remove {self.heading}? {effect}", remove)
