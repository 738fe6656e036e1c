"""Changes at the table in mid-game: a name, someone leaving or coming, or an early end."""

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from advisor.game.seats import BOTS, MAX_SEATS, read_handicap

from ...session import commands as do
from ...session.session import Session
from ...text.lines import left, muted
from ...text.names import shown
from ...text.seats import player
from ..form import Form
from ..page import Dialog
from ..widgets.fields import Choice, TextField, field
from ..widgets.menu import Menu
from ..widgets.seat_row import SeatRow
from .sending import send

_STAYS, _LEAVES = "stays", "leaves"


class PeopleDialog(Dialog[None]):
    heading = "Players"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session

    def compose_body(self) -> ComposeResult:
        yield Menu(self.entries())

    def entries(self) -> list[tuple[Text, str]]:
        game = self.session.view().game
        changes = "name, head start, leave" if len(game.seats) > 1 else "rename, or leave"
        entries = [(left(player(game, at, 26), 28) + muted(changes), f"seat({at})") for at in game.playing]
        entries.append((Text(), ""))
        if game.rivals and not game.seat.bot:
            entries.append(
                (left(f"Skip {shown(game.seat.name)}", 27) + muted(" who catches up later"), "skip")
            )
        for at in game.left:
            name = shown(game.setup.seats[at].name)
            entries.append((left(f"{name} is back", 27) + muted(" and takes the card again"), f"back({at})"))
        if len(game.seats) < MAX_SEATS:
            entries.append((left("Seat a latecomer", 28) + muted("who then catches up"), "join"))
        entries.append((left("End the game now", 28) + muted("with no winner"), "end"))
        return entries

    def action_seat(self, at: int) -> None:
        self.app.switch_screen(SeatDialog(self.session, at))

    def action_skip(self) -> None:
        self.session.send(do.Skip())
        self.dismiss()

    def action_back(self, at: int) -> None:
        self.session.send(do.Join(self.session.view().game.setup.seats[at]))
        self.dismiss()

    def action_join(self) -> None:
        self.app.switch_screen(LatecomerDialog(self.session))

    def action_end(self) -> None:
        send(self.app, self.session, do.End(), then=self.dismiss)


class SeatDialog(Form[None]):
    def __init__(self, session: Session, at: int) -> None:
        super().__init__()
        self._session, self._at = session, at
        self._name_before = self.heading = shown(session.view().game.setup.seats[at].name)

    def compose_body(self) -> ComposeResult:
        fates = {_STAYS: "Yes", _LEAVES: "No, leaves the game"}
        if not self._session.view().game.seats[self._at].bot:
            fates |= {bot: f"No, the {bot} bot takes over" for bot in BOTS}
        yield field("Name", TextField(self._name_before, id="name-field"))
        yield field("Plays on?", Choice(fates, _STAYS))
        company = self._session.company
        if len(seats := self._session.view().game.seats) > 1 and (company is None or company.invitation):
            yield field("Head start", TextField(str(seats[self._at].handicap), id="head-start"))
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
        game = self._session.view().game
        yield SeatRow(len(game.seats), "", next((seat.advice for seat in game.seats if not seat.bot), "full"))
        yield Static("They take turn after turn until they are level with the others.", classes="aside")
        yield self.submit_button("Sit down")

    def action_submit(self) -> None:
        self._session.send(do.Join(self.query_one(SeatRow).seat))
        self.dismiss()
