"""The table for people who roll their own dice: they type the faces, or only write down the score."""

from typing import ClassVar

from msgspec import structs
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import Widget

from advisor import Hold, IllegalError
from advisor.rules.dice import FACES, Dice, ordered
from advisor.rules.position import Move

from ...session import choices
from ...session import commands as do
from ...session.session import Session
from ...session.viewing import all_faces
from ...store.saved import Saved
from ...view.model import Die, Span, View, key_offer
from ..question import ask_if
from .corrections import correction_dialog
from .keys import BOX_LETTERS, GAME_KEYS, INTERRUPTING_KEYS, PICK_A_BOX, RESULT, SCORE, box_keys
from .play import PlayScreen
from .points import PointsDialog
from .screen import BlankVertical
from .widgets.panel import USUAL_CONTROLS, Controls
from .widgets.sheet import ScoreSheet
from .widgets.turn_bar import PadNote, TurnBar

_ASKING_FOR_DICE = (Span("Type what your dice show."),), key_offer("esc", "goes back.", "pad")


class OwnDiceScreen(PlayScreen, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,r", "tell_dice", "Dice", tooltip="Type this turn's dice, for advice"),
        Binding("space,r", "keep", "Keep", tooltip="Keep the dice just typed"),
        Binding(
            "1",
            "pick('1')",
            "Box",
            id=PICK_A_BOX,
            tooltip="Write down a box: its key, then its points",
        ),
        *(Binding(key, f"pick({key!r})", show=False) for key in [*map(str, FACES[1:]), *BOX_LETTERS]),
        Binding("1", "face(1)", "Faces", key_display="1-6", tooltip="Type the faces of your dice"),
        *(Binding(str(face), f"face({face})", show=False) for face in FACES[1:]),
        Binding("right", "other_card(1)", "Card", key_display="←→", tooltip="Write on another player's card"),
        Binding("left", "other_card(-1)", show=False),
        Binding("0,backspace", "erase", show=False, tooltip="Erase a face, or release the dice"),
        Binding("escape", "pad", "Back", tooltip="Go back to writing the score"),
        RESULT,
        SCORE,
        Binding("enter", "write", show=False),
        Binding("tab", "correct", "Correct", tooltip="See every card, and correct a score"),
        *INTERRUPTING_KEYS,
        Binding("v,=", "write", show=False, tooltip="Write the cursor's box without telling the last dice"),
        Binding(
            "slash", "ask_for_dice", show=False, tooltip="Type the dice at every turn, or only the scores"
        ),
        Binding("y", "redo", show=False, tooltip="Put back an entry that was undone"),
        *GAME_KEYS,
    ]

    def __init__(self, game: Saved | Session) -> None:
        self._typed: Dice = ()
        """Faces that are not yet a whole roll."""
        self._is_telling_dice = False
        """Whether the digits on the scorepad are faces for now, and not boxes."""
        super().__init__(game)

    def compose_body(self) -> ComposeResult:
        """Add the scorepad, which takes the table's place where that has no room for every card."""
        yield from super().compose_body()
        if ((view := self.view).is_scorepad or view.presence) and self.layout_name != "wide":
            yield BlankVertical(TurnBar(view), ScoreSheet(view), PadNote(view), id="pad")

    def shown_part(self) -> Widget:
        table, pad = super().shown_part(), self.query_one_optional("#pad")
        if pad is None:
            return table
        wants_pad = (
            self._is_on_the_pad or self.view.is_over or (self.view.is_elsewhere and not self.view.has_dice)
        )
        if (pad.display, table.display) != (wants_pad, not wants_pad):
            pad.display, table.display = wants_pad, not wants_pad
        return pad if wants_pad else table

    @property
    def view(self) -> View:
        """The session's view, with what has been typed so far."""
        view = super().view
        if self._is_telling_dice and not view.has_dice:
            view = structs.replace(view, prompt=structs.replace(view.prompt, paragraphs=_ASKING_FOR_DICE))
        if self._typed:
            typed = iter(self._typed)
            dice = tuple(Die(die.face, True) if die.is_held else Die(next(typed, 0)) for die in view.dice)
            view = structs.replace(view, dice=dice)
        return view

    @property
    def controls(self) -> Controls:
        if not self._is_on_the_pad:
            return USUAL_CONTROLS
        is_own_card = not (self._is_a_guest and self.view.is_elsewhere)
        in_turn = {row.box.name for row in self.view.rows if row.is_in_turn or not is_own_card}
        return Controls({name: key for key, name in box_keys(self.view.rules).items() if name in in_turn})

    @property
    def holds_by_face(self) -> bool:
        return True

    @property
    def _is_on_the_pad(self) -> bool:
        """Whether a person is to pick a box, with no dice told. At a shared table it may be out of turn."""
        view = self.view
        if view.is_elsewhere:
            return not view.has_dice and "write_out_of_turn" in view.actions
        return view.is_scorepad and view.is_own_turn and not (view.has_dice or self._is_telling_dice)

    @property
    def _is_a_guest(self) -> bool:
        return self.view.presence is not None and not self.view.is_host

    def offered_keys(self) -> dict[str, bool]:
        offered = super().offered_keys()
        is_on_the_pad = self._is_on_the_pad
        if is_on_the_pad:
            offered |= dict.fromkeys(("score", "best_move", "hint", "unhide", "why"), False)
        return offered | {
            "pick": is_on_the_pad,
            "tell_dice": is_on_the_pad and self.view.is_own_turn,
            "correct": is_on_the_pad,
            "other_card": is_on_the_pad and self.view.has_rivals and not self._is_a_guest,
            "pad": self._is_telling_dice and not self.view.has_dice,
            "keep": offered["score"] and offered["roll"],
            "face": offered["score"],
        }

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "pick" and parameters[0] not in ["1", *box_keys(self.last_view.rules)]:
            return False
        return super().check_action(action, parameters)

    def changed(self) -> None:
        if self.session.moment != self.last_view.moment:
            self._typed, self._is_telling_dice = (), False
        super().changed()

    def hold(self, held: frozenset[int]) -> None:
        self._typed = ()
        super().hold(held)

    def attempt(self, move: Move) -> None:
        super().attempt(move)
        self._typed = ()
        self.show()

    def action_other_card(self, step: int) -> None:
        view = self.view
        seats = [
            at
            for at, seat in enumerate(view.seats)
            if seat.is_playing and None in seat.points and not seat.is_bot
        ]
        self.send(do.PassTo(seats[(seats.index(view.mover) + step) % len(seats)]))

    def action_ask_for_dice(self) -> None:
        is_asking = self.view.is_scorepad
        self._typed, self._is_telling_dice = (), False
        self.send(do.AskForDice(is_asking))
        self.app.change_settings(asks_for_dice=is_asking)
        # A click runs this within the clicked panel, which would wait for ever for its own removal.
        self.call_next(self._lay_out_anew)

    async def _lay_out_anew(self) -> None:
        await self.recompose()
        self.changed()
        self.refresh_bindings()

    def action_tell_dice(self) -> None:
        self._is_telling_dice = True
        self.changed()

    def action_pad(self) -> None:
        self._typed, self._is_telling_dice = (), False
        self.changed()

    def action_keep(self) -> None:
        view = self.view
        self.attempt(Hold((ordered(self._typed) or view.held_faces) if view.has_dice else ()))

    def action_roll(self) -> None:
        """Hurry the bots, as nobody rolls with a key here."""
        self.wait_for_bots()

    def action_face(self, face: int) -> None:
        typed = (*self._typed, face)
        if len(typed) >= self.view.faces_wanted:  # If none is wanted, the session says why.
            self.send(do.TypeDice(typed))
        else:
            self._typed = typed
            self.show()

    def action_erase(self) -> None:
        if self._typed:
            self._typed = self._typed[:-1]
        elif self.view.has_dice:
            self.action_release()
        else:
            self._is_telling_dice = False
        self.changed()

    def action_best_move(self) -> None:
        self._typed = ()
        super().action_best_move()

    def action_score(self) -> None:
        if self._typed:
            faces = all_faces(self.view.rules.dice)
            raise IllegalError(f"type {faces}; or the kept ones, space, and the rerolled ones")
        if self.view.has_dice:
            super().action_score()
        else:
            self.action_write()

    def action_write(self) -> None:
        if self.view.cursor is None:
            raise IllegalError("choose a box first")
        self._write(self.view.cursor)

    def action_pick(self, key: str) -> None:
        if name := box_keys(self.view.rules).get(key):
            self._write(name)

    def action_box(self, name: str, seat: int | None = None) -> None:
        """Correct a filled cell that was clicked, or write in an open one."""
        view = self.view
        seat = view.mover if seat is None else seat
        if view.points(seat, name) is not None:
            self.app.push_screen(correction_dialog(self.session, seat, name))
        elif self._is_a_guest and not view.has_dice:
            self._write(name)
        elif not (view.has_dice or view.seats[seat].is_bot):
            self.send(do.PassTo(seat), lambda: self._write(name))
        else:
            super().action_box(name, seat)

    def _write(self, name: str) -> None:
        """Ask for a box's points. A guest writes on their own card, and anyone else on the mover's."""
        seat = min(self.view.own_seats) if self._is_a_guest else self.view.mover

        def write(points: int, extra: bool) -> None:
            self.send(do.WriteFor(seat, name, points, extra))

        if not self._is_on_the_pad:
            self.check_turn()
        if self.view.points(seat, name) is None:
            self.app.push_screen(
                PointsDialog(self.rules, choices.points_to_write(self.session, name, seat), write)
            )
        else:
            self._offer_to_correct(seat, name)

    def _offer_to_correct(self, seat: int, name: str) -> None:
        """Ask first, so that points typed straight after the box's key do not go into another box."""
        box = self.rules.box(name)
        points = self.view.points(seat, name)
        question = f"{box.label} is already filled, with {points}. Correct that?"
        if box == self.rules.all_alike and points and self.rules.yahtzee_bonus:
            question += f"\n\nFor a further {box.label}, say no, and pick the box that it goes in."
        ask_if(self.app, question, lambda: self.app.push_screen(correction_dialog(self.session, seat, name)))

    def action_undo(self) -> None:
        if self._typed or (self._is_telling_dice and not self.view.has_dice):
            self.action_pad()
        else:
            super().action_undo()

    def action_redo(self) -> None:
        self.send(do.Redo())

    action_correct = PlayScreen.action_cards  # The footer lists it only while the scorepad leaves it room.
