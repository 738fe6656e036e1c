"""Every card, with cells that can be corrected in place."""

from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region

from advisor import IllegalError

from ...session import choices
from ...session import commands as do
from ...session.session import Session
from ...text.lines import left, muted
from ..page import Dialog
from ..reading import Scroller
from ..widgets.menu import Menu
from .cards import CardsDialog
from .points import PointsDialog
from .widgets.panel import BoxPanel, Controls
from .widgets.sheet import ScoreSheet

_AROUND_A_ROW = 6
"""The most rows that a sheet has beside its boxes, above any one of them."""


def cards_dialog(session: Session) -> CardsDialog:
    """Return the dialog with every card, which offers corrections if the game allows any."""
    if "move_entry" in session.view().actions:
        return CorrectionsDialog(session)
    return CardsDialog(session.details())


def correction_dialog(session: Session, seat: int, box_name: str) -> PointsDialog:
    def write(points: int, extra: bool) -> None:
        session.send(do.Correct(seat, box_name, points, extra))

    choice = choices.points_to_correct(session, seat, box_name)
    return PointsDialog(session.rules, choice, write, session.view().points(seat, box_name))


class CorrectionsDialog(CardsDialog):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "correct", "Change points", key_display="⏎"),
        Binding("m", "move", "Move to another box"),
        Binding("down,j", "cursor(1, 0)", show=False),
        Binding("up,k", "cursor(-1, 0)", show=False),
        Binding("right", "cursor(0, 1)", show=False),
        Binding("left", "cursor(0, -1)", show=False),
    ]

    heading = "Every card: pick a score to correct it"
    scrolls_by_key = False

    def __init__(self, session: Session) -> None:
        super().__init__(session.details())
        view = session.view()
        self._session, self._happenings_told = session, len(view.happened)
        self._boxes = [row.box.name for row in view.rows]
        self._seat, self._box = 0, self._boxes[0]
        if view.past_turns:
            self._seat, self._box = view.past_turns[-1].seat, view.past_turns[-1].box
        self._can_correct = "correct" in view.actions
        if not self._can_correct:
            self.heading = CardsDialog.heading

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "correct" or self._can_correct

    def on_screen_resume(self) -> None:
        self._show()
        happened = self._session.view().happened
        for happening in happened[self._happenings_told :]:
            if happening.kind in ("notice", "warning"):
                self.say(happening.text, error=happening.kind == "warning")
        self._happenings_told = len(happened)

    def _show(self) -> None:
        view = self._session.details().every_card(cursor=self._box)
        self.query_one(ScoreSheet).show(view, Controls(cursor_seat=self._seat))
        row = self._boxes.index(self._box)
        self.query_one(Scroller).scroll_to_region(Region(0, row, 1, _AROUND_A_ROW), immediate=True)

    @on(BoxPanel.Clicked)
    async def _cell_clicked(self, message: BoxPanel.Clicked) -> None:
        self._box, self._seat = message.box.name, self._seat if message.seat is None else message.seat
        self._show()
        if message.seat is not None:
            await self.run_action("correct" if self._can_correct else "move")

    def action_cursor(self, down: int, across: int) -> None:
        self._box = self._boxes[(self._boxes.index(self._box) + down) % len(self._boxes)]
        self._seat = (self._seat + across) % len(self._session.view().seats)
        self._show()

    def action_correct(self) -> None:
        self.app.push_screen(correction_dialog(self._session, self._seat, self._box))

    def action_move(self) -> None:
        self.app.push_screen(MoveDialog(self._session, self._seat, self._box))


class MoveDialog(Dialog[None]):
    """The choice of where a misplaced entry was meant to go."""

    def __init__(self, session: Session, seat: int, box_name: str) -> None:
        self._destinations = choices.destinations(session, seat, box_name)
        super().__init__()
        self._session, self._seat, self._box = session, seat, box_name
        self.heading = f"Move {session.view().seats[seat].name}'s {session.rules.box(box_name).label} to"

    def compose_body(self) -> ComposeResult:
        entries = []
        for place in self._destinations:
            action = f"move({place.box!r})" if place.seat == self._seat else f"hand_over({place.seat})"
            entries.append((left(place.label, 17) + muted(f" {place.note}"), action))
        yield Menu(entries)

    def action_hand_over(self, to: int) -> None:
        self._session.send(do.HandOver(self._seat, self._box, to))
        self.dismiss()

    def action_move(self, to: str) -> None:
        """Move the entry. Points that the other box cannot take are asked for anew."""

        def move(points: int | None = None, _: bool = False) -> None:
            self._session.send(do.MoveEntry(self._seat, self._box, to, points))

        try:
            move()
        except IllegalError:
            if (choice := choices.points_to_move(self._session, self._seat, self._box, to)) is None:
                raise
            self.app.switch_screen(PointsDialog(self._session.rules, choice, move))
        else:
            self.dismiss()
