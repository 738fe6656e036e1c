"""Changes at the table in mid-game: a name, someone leaving or coming, or an early end."""

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from advisor.game.seats import BOTS, person, read_handicap

from ...session import commands as do
from ...session.session import Session
from ...session.starting import known_people
from ...text.lines import left, muted
from ...view.model import SeatView
from ..form import Form
from ..page import Dialog
from ..widgets.fields import Choice, TextField, field
from ..widgets.menu import Menu
from ..widgets.seat_row import SeatRow
from .sending import send

_STAYS, _LEAVES = "stays", "leaves"


def menu_entry(label: str, note: str, action: str) -> tuple[Text, str]:
    return left(label, 27) + muted(f" {note}"), action


def seat_entry(seat: SeatView, note: str, action: str) -> tuple[Text, str]:
    return left(seat.player.label(26), 28) + muted(note), action


class PeopleDialog(Dialog[None]):
    heading = "Players"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session

    def compose_body(self) -> ComposeResult:
        yield Menu(self.seat_entries() + self.other_entries())

    def seat_entries(self) -> list[tuple[Text, str]]:
        seats = self.session.view().seats
        changes = "name, head start, leave" if len(seats) > 1 else "rename, or leave"
        return [seat_entry(seat, changes, f"seat({at})") for at, seat in enumerate(seats) if seat.is_playing]

    def other_entries(self) -> list[tuple[Text, str]]:
        view = self.session.view()
        entries = [(Text(), "")]
        if view.has_rivals and not view.seat.is_bot:
            entries.append(menu_entry(f"Skip {view.seat.name}", "who catches up later", "skip"))
        for at, seat in enumerate(view.seats):
            if seat.has_left:
                entries.append(
                    menu_entry(f"{seat.person} is back", "and takes the card again", f"back({at})")
                )
        if "add_player" in view.actions:
            entries.append(menu_entry("Seat a latecomer", "who then catches up", "join"))
        return [*entries, menu_entry("End the game now", "with no winner", "end")]

    def action_seat(self, at: int) -> None:
        self.app.switch_screen(SeatDialog(self.session, at))

    def action_skip(self) -> None:
        self.session.send(do.Skip())
        self.dismiss()

    def action_back(self, at: int) -> None:
        self.session.send(do.Return(at))
        self.dismiss()

    def action_join(self) -> None:
        self.app.switch_screen(LatecomerDialog(self.session))

    def action_end(self) -> None:
        send(self.app, self.session, do.End(), then=self.dismiss)


class SeatDialog(Form[None]):
    def __init__(self, session: Session, at: int) -> None:
        super().__init__()
        self._session, self._at = session, at
        self._name_before = self.heading = session.view().seats[at].person

    def compose_body(self) -> ComposeResult:
        view = self._session.view()
        fates = {_STAYS: "Yes", _LEAVES: "No, leaves the game"}
        if not view.seats[self._at].is_bot:
            fates |= {bot: f"No, the {bot} bot takes over" for bot in BOTS}
        yield field("Name", TextField(self._name_before, id="name-field"))
        yield field("Plays on?", Choice(fates, _STAYS))
        if len(view.seats) > 1 and (view.presence is None or view.is_host):
            yield field("Head start", TextField(str(view.seats[self._at].head_start), id="head-start"))
        yield self.submit_button("Done")

    def action_submit(self) -> None:
        name, fate = self.query_one("#name-field", TextField).value, self.query_one(Choice).chosen
        for points in self.query("#head-start").results(TextField):
            self._session.send(do.SetHandicap(self._at, read_handicap(points.value)))
        if name != self._name_before and not (fate != _STAYS and self._session.saved.invitation):
            self._session.send(do.Rename(self._at, name))  # A guest's commands go one at a time.
        if fate != _STAYS:
            self._session.send(do.Leave(self._at, None if fate == _LEAVES else fate))
        self.dismiss()


class LatecomerDialog(Form[None]):
    heading = "Seat a latecomer"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session

    def compose_body(self) -> ComposeResult:
        seats = self._session.view().seats
        level = next((seat.level for seat in seats if not seat.is_bot), "full")
        yield SeatRow(len(seats), person("", level), known_people(self.app.store))
        yield Static("They take turn after turn until they are level with the others.", classes="aside")
        yield self.submit_button("Sit down")

    def action_submit(self) -> None:
        self._session.send(do.Join(self.query_one(SeatRow).seat))
        self.dismiss()
