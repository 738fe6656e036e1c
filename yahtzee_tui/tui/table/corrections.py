"""Every card, with cells that can be corrected in place."""

from dataclasses import replace
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region

from advisor import IllegalError
from advisor.game import corrections
from advisor.rules.boxes import Box
from advisor.rules.card import Entry
from advisor.rules.sheet import possible_points

from ...session import commands as do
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


def cards_of(session: Session) -> CardsDialog:
    now = session.view()
    game = now.game
    is_shared = session.saved.hosting or session.saved.invitation
    seats = now.company.here if now.company else () if is_shared else game.playing
    can_change = game.setup.typed or any(corrections.movable(game, at) for at in seats)
    return CorrectionsDialog(session) if can_change else CardsDialog(game, now.win)


def correction(session: Session, seat: int, box: Box) -> PointsDialog:
    def write(points: int, extra: bool) -> None:
        session.send(do.Correct(seat, box.name, points, extra))

    game = session.view().game
    entries, present = corrections.choices(game, seat, box.name), game.sheets[seat].points[box.name]
    return PointsDialog(game.rules, game.seats[seat].name, box, entries, write, present)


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
        game = session.view().game
        super().__init__(game, session.view().win)
        self._session = session
        self._seat, self._box = game.turns[-1][:2] if game.turns else (0, game.rules.boxes[0])
        self.view = replace(self.view, cursor=self._box, cursor_seat=self._seat)
        if not game.setup.typed:
            self.heading = CardsDialog.heading

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "correct" or self.view.game.setup.typed

    def on_screen_resume(self) -> None:
        self._show()
        for text, bad in self._session.news():
            self.say(text, error=bad)

    def _show(self) -> None:
        self.view = replace(
            self.view, game=self._session.view().game, cursor=self._box, cursor_seat=self._seat
        )
        self.query_one(ScoreSheet).show(self.view)
        row = self.rules.boxes.index(self._box)
        self.query_one(Scroller).scroll_to_region(Region(0, row, 1, _AROUND_A_ROW), immediate=True)

    @on(BoxPanel.Clicked)
    async def _cell_clicked(self, message: BoxPanel.Clicked) -> None:
        self._box, self._seat = message.box, self._seat if message.seat is None else message.seat
        self._show()
        if message.seat is not None:
            await self.run_action("correct" if self.view.game.setup.typed else "move")

    def action_cursor(self, down: int, across: int) -> None:
        boxes = self.rules.boxes
        self._box = boxes[(boxes.index(self._box) + down) % len(boxes)]
        self._seat = (self._seat + across) % len(self._session.view().game.seats)
        self._show()

    def action_correct(self) -> None:
        self.app.push_screen(correction(self._session, self._seat, self._box))

    def action_move(self) -> None:
        corrections.check_movable(self.view.game, self._seat, self._box)
        self.app.push_screen(MoveDialog(self._session, self._seat, self._box))


class MoveDialog(Dialog[None]):
    def __init__(self, session: Session, seat: int, box: Box) -> None:
        super().__init__()
        self._session, self._seat, self._box = session, seat, box
        game = session.view().game
        self.heading = f"Move {shown(game.seats[seat].name)}'s {box.label} to"

    def compose_body(self) -> ComposeResult:
        game = self._session.view().game
        points, dice = game.sheets[self._seat].points, corrections.dice_points(game, self._seat, self._box)

        def entry(box: Box) -> tuple[Text, str]:
            note = f"swap with its {points[box.name]}" if box.name in points else dice.get(box.name, "open")
            return left(box.label, 18) + muted(
                f"for {note}" if isinstance(note, int) else note
            ), f"move({box.name!r})"

        def card(at: int) -> tuple[Text, str]:
            theirs = game.sheets[at].points.get(self._box.name)
            note = "the same box" if theirs is None else f"swap with its {theirs}"
            return left(f"{shown(game.seats[at].name)}'s card", 17) + muted(f" {note}"), f"hand_over({at})"

        on_pad = game.setup.typed and not game.setup.kind.paper
        cards = [card(at) for at in game.playing if on_pad and at != self._seat and not game.seats[at].bot]
        boxes = [
            box for box in game.rules.boxes if box != self._box and (game.setup.typed or box.name in dice)
        ]
        yield Menu([*map(entry, boxes), *cards])

    def action_hand_over(self, to: int) -> None:
        self._session.send(do.HandOver(self._seat, self._box.name, to))
        self.dismiss()

    def action_move(self, to: str) -> None:
        """Points that the other box cannot take are asked for anew."""
        game = self._session.view().game
        target = game.rules.box(to)
        possible = possible_points(target, game.rules)

        def move(points: int | None = None, _: bool = False) -> None:
            self._session.send(do.MoveEntry(self._seat, self._box.name, to, points))

        try:
            move()
        except IllegalError:
            if game.sheets[self._seat].points[self._box.name] in possible or not game.setup.typed:
                raise
            entries = [*map(Entry, possible)]
            self.app.switch_screen(
                PointsDialog(game.rules, game.seats[self._seat].name, target, entries, move)
            )
        else:
            self.dismiss()
