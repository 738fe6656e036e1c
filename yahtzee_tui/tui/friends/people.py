"""The players of a shared table, and what the host can do about one who is away."""

from rich.text import Text
from textual.app import ComposeResult

from ...remote.host import HostSession
from ...session import commands as do
from ...session.view import View
from ...text.lines import left, muted
from ...text.names import LEVELS, shown
from ...text.seats import player
from ..messages import Notice
from ..page import Dialog
from ..question import ask_if
from ..table.people import PeopleDialog, SeatDialog
from ..widgets.menu import Menu

_STAND_IN = "club"


def whereabouts(now: View, at: int) -> str:
    company, seat = now.company, now.game.seats[at]
    assert company
    if seat.bot:
        return "a bot; they are online" if at in company.guests - company.away else "a bot"
    if at in company.vacant:
        return "waiting for a guest"
    place = "here" if at in company.here else "away" if at in company.away else "online"
    return f"{place}, {LEVELS[seat.advice].lower()}"


def _entry(label: str, note: str, action: str) -> tuple[Text, str]:
    return left(label, 27) + muted(f" {note}"), action


def _invite(dialog: Dialog[None], session: HostSession, seat: int | None = None) -> None:
    session.invite(seat)
    dialog.dismiss()
    dialog.app.copy(link := session.company.invitation)
    dialog.app.post_message(Notice(f"Copied. The next to use the link takes that seat: {link}"))


class CompanyDialog(PeopleDialog):
    def entries(self) -> list[tuple[Text, str]]:
        now = self.session.view()
        assert now.company
        is_host, game = bool(now.company.invitation), now.game
        seats = [
            (
                left(player(game, at, 26), 28) + muted(whereabouts(now, at)),
                f"seat({at})" * (is_host or at in now.company.here),
            )
            for at in game.playing
        ]
        if not is_host:
            skip = _entry("Skip my turn", "and catch up later", "skip")
            return [*seats, *[(Text(), ""), skip] * (not now.is_elsewhere)]
        *others, end = super().entries()[len(seats) :]
        return [*seats, *others, _entry("Invite a latecomer", "and copy the link", "invite"), end]

    def action_seat(self, at: int) -> None:
        session, company = self.session, self.session.company
        if isinstance(session, HostSession) and company and at in company.guests:
            self.app.switch_screen(GuestDialog(session, at))
        else:
            super().action_seat(at)

    def action_invite(self) -> None:
        assert isinstance(self.session, HostSession)
        _invite(self, self.session)


class GuestDialog(Dialog[None]):
    def __init__(self, session: HostSession, at: int) -> None:
        super().__init__()
        self._session, self._at = session, at
        self.heading = shown(session.view().game.setup.seats[at].name)

    def compose_body(self) -> ComposeResult:
        bot = _entry("Give the seat to a bot", "you can give it back", "bot")
        yield Menu(
            [
                _entry("Name and head start", "", "change"),
                *[bot] * (self._at not in self._session.view().game.left),
                _entry("Invite them again", "on another device", "invite"),
                _entry("Remove them", "from the table", "remove"),
            ]
        )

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

        ask_if(self.app, f"Remove {self.heading}? The link will no longer let them in.", remove)
