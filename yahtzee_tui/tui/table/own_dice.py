"""The table for people who roll their own dice: they type the faces, or only write down the score."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import Widget

from advisor import Hold, IllegalError
from advisor.advice.words import counted
from advisor.rules.boxes import Box
from advisor.rules.dice import FACES, Dice, in_words, ordered
from advisor.rules.position import Move

from ...session import commands as do
from ...store.saved import Saved
from ..question import ask_if
from ..widgets.content import key_link
from .corrections import correction
from .keys import BOX_LETTERS, GAME_KEYS, INTERRUPTING_KEYS, PICK_A_BOX, RESULT, SCORE, box_keys
from .play import PlayScreen
from .points import PointsDialog
from .screen import Down
from .widgets.sheet import ScoreSheet
from .widgets.turn_bar import PadNote, TurnBar
from .widgets.view import TableView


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
        Binding("y", "redo", show=False, tooltip="Put back an entry that was undone"),
        *GAME_KEYS,
    ]

    def __init__(self, saved: Saved) -> None:
        self._typed: Dice = ()
        """Faces that are not yet a whole roll."""
        self._telling_dice = False
        """On the scorepad: the digits are faces for now, not boxes."""
        self._events = saved.game.events
        super().__init__(saved)

    def compose_body(self) -> ComposeResult:
        """Where the table has no room for every card, the scorepad takes its place."""
        yield from super().compose_body()
        if self.game.setup.kind.scorepad and self.layout_name != "wide":
            view = self.view()
            yield Down(TurnBar(view), ScoreSheet(view), PadNote(view), id="pad")

    def shown_part(self) -> Widget:
        table, pads = super().shown_part(), [each for each in self.children if each.id == "pad"]
        for pad in pads:
            if (wanted := self._on_the_pad or self.game.over) != pad.display or wanted == table.display:
                pad.display, table.display = wanted, not wanted
        return table if table.display else pads[0]

    @property
    def by_face(self) -> bool:
        return True

    @property
    def _on_the_pad(self) -> bool:
        """A person is to pick a box, with no dice told."""
        game = self.game
        waiting = self.now.types_dice and not game.dice and not game.over
        return waiting and game.setup.kind.scorepad and not self._telling_dice

    @property
    def _all_faces(self) -> str:
        dice = self.rules.dice
        return {1: "the face", 2: "both faces"}.get(dice, f"all {in_words(dice)} faces")

    def available(self) -> dict[str, bool]:
        offered, pad = super().available(), self._on_the_pad
        typing = offered["score"] and not pad
        on_pad = dict.fromkeys(("pick", "tell_dice", "correct"), pad) | {
            "other_card": pad and bool(self.game.rivals)
        }
        with_dice = {name: offered[name] and not pad for name in ("advised", "hint", "unhide", "why")}
        return {
            **offered,
            **on_pad,
            **with_dice,
            "pad": self._telling_dice and not self.game.dice,
            "keep": typing and offered["roll"],
            "face": typing,
            "score": typing,
        }

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "pick" and parameters[0] not in ["1", *box_keys(self.rules)]:
            return False
        return super().check_action(action, parameters)

    def view(self) -> TableView:
        view, game = super().view(), self.game
        if self._on_the_pad:
            keys = box_keys(game.rules).items()
            view.box_keys = {box.name: key for key, box in keys if box in game.card.boxes_in_turn}
            return view
        view.asking = self._asking()
        if self._telling_dice and not game.dice:
            view.prompt = [Text("Type what your dice show."), key_link("esc", "goes back.", "pad")]
        if self._typed:
            kept = self.held if self.now.hold_stated else frozenset()
            typed = iter(self._typed)
            view.faces = tuple(
                game.dice[at] if at in kept else next(typed, 0) for at in range(game.rules.dice)
            )
        return view

    def _asking(self) -> tuple[str, ...]:
        game = self.game
        if not self.now.types_dice or not game.rolls_left or game.over:
            return ()
        if not game.dice:
            return f"Roll, then type {self._all_faces}", f"Type {self._all_faces}"
        if self.now.hold_stated:
            return (f"Type {counted(game.rules.dice - len(self.held), 'new face')}",)
        return f"Rolled again? Type {self._all_faces}", f"Type {self._all_faces}"

    def changed(self) -> None:
        if self._events != self.game.events:
            self._events, self._typed, self._telling_dice = self.game.events, (), False
        super().changed()

    def hold(self, held: frozenset[int]) -> None:
        self._typed = ()
        super().hold(held)

    def attempt(self, move: Move) -> None:
        super().attempt(move)
        self._typed = ()
        self.show()

    def action_other_card(self, step: int) -> None:
        game = self.game
        seats = [at for at in game.playing if game.cards[at].open and not game.seats[at].bot]
        self.send(do.PassTo(seats[(seats.index(game.to_move) + step) % len(seats)]))

    def action_tell_dice(self) -> None:
        self._telling_dice = True
        self.changed()

    def action_pad(self) -> None:
        self._typed, self._telling_dice = (), False
        self.changed()

    def action_keep(self) -> None:
        self.attempt(Hold((ordered(self._typed) or self.game.kept(self.held)) if self.game.dice else ()))

    def action_roll(self) -> None:
        """Space, while bots play."""
        self.runner.wait_for_bots()

    def action_face(self, face: int) -> None:
        self.game.check_roll(self.game.kept(self.held))
        typed = (*self._typed, face)
        if len(typed) == self.rules.dice - len(self.held):
            self.send(do.TypeDice(typed))
        else:
            self._typed = typed
            self.show()

    def action_erase(self) -> None:
        if self._typed:
            self._typed = self._typed[:-1]
        elif self.game.dice:
            self.action_release()
        else:
            self._telling_dice = False
        self.changed()

    def action_advised(self) -> None:
        self._typed = ()
        super().action_advised()

    def action_score(self) -> None:
        if self._typed:
            raise IllegalError(f"type {self._all_faces}; or the kept ones, space, and the rerolled ones")
        if self.game.dice:
            super().action_score()
        else:
            self.action_write()

    def action_write(self) -> None:
        if self.cursor is None:
            raise IllegalError("choose a box first")
        self._write(self.cursor)

    def action_pick(self, key: str) -> None:
        if box := box_keys(self.rules).get(key):
            self._write(box)

    def action_box(self, name: str, seat: int | None = None) -> None:
        """A click on a filled cell corrects it, and one on an open cell writes there."""
        game, box = self.game, self.rules.box(name)
        seat = game.to_move if seat is None else seat
        if name in game.sheets[seat].points:
            self.app.push_screen(correction(self.session, seat, box))
        elif not (game.dice or game.seats[seat].bot):
            self.send(do.PassTo(seat), lambda: self._write(box))
        else:
            super().action_box(name, seat)

    def _write(self, box: Box) -> None:
        self.refuse_for_bots()
        if box.name not in self.game.card.open:
            self._offer_to_correct(box)
            return

        def write(points: int, extra: bool) -> None:
            self.send(do.Write(box.name, points, extra))

        entries = self.now.entries(box.name)
        self.app.push_screen(PointsDialog(self.rules, self.game.seat.name, box, entries, write))

    def _offer_to_correct(self, box: Box) -> None:
        """As a question, so that points typed straight after the box's key do not go into another box."""
        game = self.game
        seat, points = game.to_move, game.sheets[game.to_move].points[box.name]
        question = f"{box.label} is already filled, with {points}. Correct that?"
        if box == game.rules.all_alike and points and game.rules.yahtzee_bonus:
            question += f"\n\nFor a further {box.label}, say no, and pick the box that it goes in."
        ask_if(self.app, question, lambda: self.app.push_screen(correction(self.session, seat, box)))

    def action_undo(self) -> None:
        if self._typed or (self._telling_dice and not self.game.dice):
            self.action_pad()
        else:
            super().action_undo()

    def action_redo(self) -> None:
        self.send(do.Redo())

    action_correct = PlayScreen.action_cards  # The footer lists it only while the scorepad leaves it room.
