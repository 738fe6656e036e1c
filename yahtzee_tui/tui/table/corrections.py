"""Every card, with cells that can be corrected in place."""

from dataclasses import replace
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region

from advisor import IllegalError
from advisor.rules.boxes import Box
from advisor.rules.card import Entry
from advisor.rules.sheet import possible_points
from advisor.solver.win.chances import WinChances

from ...session.session import Session
from ...text.lines import left, muted
from ...text.names import shown
from ..page import Dialog
from ..reading import Scroller
from ..widgets.menu import Menu
from .cards import CardsDialog
from .points import PointsDialog
from .widgets.panel import BoxPanel
from .widgets.sheet import ScoreSheet

_AROUND_A_ROW = 6
"""The most rows that a sheet has beside its boxes, above any one of them."""


def cards_of(session: Session, win: WinChances | None = None) -> CardsDialog:
    return CorrectionsDialog(session, win) if session.game.setup.typed else CardsDialog(session.game, win)


def correction(session: Session, seat: int, box: Box) -> PointsDialog:
    game = session.game
    entries, write = session.corrections(seat, box.name), partial(session.correct, seat, box.name)
    return PointsDialog(
        game.rules, game.seats[seat].name, box, entries, write, game.sheets[seat].points[box.name]
    )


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

    def __init__(self, session: Session, win: WinChances | None) -> None:
        super().__init__(session.game, win)
        self._session, game = session, session.game
        self._seat, self._box = game.turns[-1][:2] if game.turns else (0, game.rules.boxes[0])
        self.view = replace(self.view, cursor=self._box, cursor_seat=self._seat)

    def on_screen_resume(self) -> None:
        self._show()
        if failure := self._session.saver.news_of_failure():
            self.say(failure, error=True)

    def _show(self) -> None:
        self.view = replace(self.view, game=self._session.game, cursor=self._box, cursor_seat=self._seat)
        self.query_one(ScoreSheet).view = self.view
        row = self.rules.boxes.index(self._box)
        self.query_one(Scroller).scroll_to_region(Region(0, row, 1, _AROUND_A_ROW), immediate=True)

    @on(BoxPanel.Clicked)
    async def _cell_clicked(self, message: BoxPanel.Clicked) -> None:
        self._box, self._seat = message.box, self._seat if message.seat is None else message.seat
        self._show()
        if message.seat is not None:
            await self.run_action("correct")

    def action_cursor(self, down: int, across: int) -> None:
        boxes = self.rules.boxes
        self._box = boxes[(boxes.index(self._box) + down) % len(boxes)]
        self._seat = (self._seat + across) % len(self._session.game.seats)
        self._show()

    def action_correct(self) -> None:
        self.app.push_screen(correction(self._session, self._seat, self._box))

    def action_move(self) -> None:
        self._session.corrections(self._seat, self._box.name)  # Refuses a box that is not filled.
        self.app.push_screen(MoveDialog(self._session, self._seat, self._box))


class MoveDialog(Dialog[None]):
    def __init__(self, session: Session, seat: int, box: Box) -> None:
        super().__init__()
        self._session, self._seat, self._box = session, seat, box
        game = session.game
        self.heading = f"Move {shown(game.seats[seat].name)}'s {box.label} to"

    def compose_body(self) -> ComposeResult:
        game = self._session.game
        points = game.sheets[self._seat].points

        def entry(box: Box) -> tuple[Text, str]:
            note = f"swap with its {points[box.name]}" if box.name in points else "open"
            return left(box.label, 18) + muted(note), f"move({box.name!r})"

        yield Menu(entry(box) for box in game.rules.boxes if box != self._box)

    def action_move(self, to: str) -> None:
        """Points that the other box cannot take are asked for anew."""
        session, target = self._session, self._session.game.rules.box(to)
        move = partial(session.move_entry, self._seat, self._box.name, to)
        try:
            move()
        except IllegalError:
            if session.game.sheets[self._seat].points[self._box.name] in possible_points(
                target, session.game.rules
            ):
                raise
            entries = [Entry(points) for points in possible_points(target, session.game.rules)]
            name = session.game.seats[self._seat].name
            self.app.switch_screen(
                PointsDialog(session.game.rules, name, target, entries, lambda points, _: move(points))
            )
        else:
            self.dismiss()
