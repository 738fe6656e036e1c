"""One open page: what its visitor has selected or opened, and the commands that their taps stand for."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, get_args

from msgspec import Struct

from advisor import AdvisorError, Hold, IllegalError, MalformedError, Score
from advisor.errors import quoted
from advisor.game.events import Goal, read_target
from advisor.game.seats import DEFAULT_NAME
from advisor.rules.dice import FACES, Dice

from ...session import choices
from ...session import commands as do
from ...session.permissions import WATCHER, UnconfirmedError
from ...session.solves import Solve, SolvingError
from ...store.saved import Saved
from ...text.names import sentence
from ...view.model import View
from .. import limits
from ..protocol import Hello
from ..seating import SeatingSession, digest_of

Panel = Literal["", "menu", "cards", "rules", "why", "level", "goal", "name", "points", "move", "result"]

NOTHING = "nothing"
"""The tap that a key with no meaning stands for."""
_TIMELY = frozenset(
    {"hold", "release", "roll", "score", "advised", "lay_out", "play_anyway", "undo", "take_back_dice", "yes"}
)
"""The taps that are meant for one state of the game, and do nothing in any other."""


class Tap(Struct, frozen=True):
    """A message from the page: a tap on a control, a form or a key."""

    do: str
    value: str = ""
    advice: str = ""
    moment: int = -1
    """The view's moment when the tap was made."""
    number: int = 0


@dataclass
class Choosing:
    """What a visitor has picked on the way to a command."""

    box: str | None = None
    faces: list[int] | None = None
    """The real dice that have been tapped in so far, or None while no keypad is open."""
    points: tuple[int, bool] | None = None
    """The points for the box, and whether they come with a further Yahtzee."""
    to: str | None = None
    """The box to which an entry is to move."""


@dataclass
class Confirmation:
    text: str
    on_yes: Callable[[], None] = field(repr=False)


class Visitor:
    def __init__(self, table: SeatingSession, hello: Hello, goals: Mapping[str, limits.RateLimiter]) -> None:
        """Follow one page. `goals` limits how often each guest may ask for a goal's solve."""
        self.table, self._token, self._goals = table, hello.token, goals
        self.digest = digest_of(hello.token)
        self.panel: Panel = "result" if table.game.over else ""
        self.choosing = Choosing()
        self.question: Confirmation | None = None
        self.notice = ""
        self.claimed_seat: int | None = None
        """The seat that they say is theirs, from another browser."""
        self.last_game = table.missed_game(hello)
        """The game before a rematch and their seat in it, until they have seen its result."""
        self.taps_done = 0
        self.waiting: tuple[Solve, Tap] | None = None
        """A tap that is to be made again once a solve is done."""
        self._followed = table.saved, self.seat

    @property
    def seat(self) -> int | None:
        return self.table.seat_of(self.digest)

    @property
    def viewer(self) -> int:
        return WATCHER if self.seat is None else self.seat

    @property
    def is_at_the_door(self) -> bool:
        return self.seat is None and self.digest not in self.table.watchers

    @property
    def view(self) -> View:
        is_pointing = self.panel not in ("points", "move")
        return self.table.view(self.viewer, self.choosing.box if is_pointing else None)

    def follow_the_table(self) -> None:
        """Drop whatever has been picked or opened for a state of the game that is gone."""
        (before, seat), saved = self._followed, self.table.saved
        self._followed = saved, self.seat
        if before.game.setup.uuid != saved.game.setup.uuid:
            self.last_game = None if seat is None else (before, seat)
        elif self._own_part(before) == self._own_part(saved):
            return
        self.choosing, self.question, self.notice, self.waiting = Choosing(), None, "", None
        if self.panel not in ("menu", "cards", "rules", "name") or saved.game.over:
            self.panel = "result" if saved.game.over else ""

    def _own_part(self, saved: Saved) -> object:
        """Return what this visitor's choices rest on. With real dice, others write while they choose."""
        game, seat = saved.game, self.seat
        if seat is None or seat >= len(game.sheets):
            return game.over
        return (
            game.over,
            game.sheets[seat],
            (game.dice, game.rolls_left) if game.to_move == seat and game.dice else None,
        )

    def handle(self, tap: Tap) -> None:
        """Act on a tap. A refusal becomes a notice on the page."""
        self.taps_done, self.notice, self.waiting = max(tap.number, self.taps_done), "", None
        if tap.do == NOTHING or (tap.do in _TIMELY and tap.moment != self.table.moment):
            return
        question, self.question = self.question, None
        try:
            if tap.do == "yes" and question:
                question.on_yes()
            elif not (self._at_the_door(tap) or self._looking(tap)):
                self._playing(tap)
        except SolvingError as solving:
            self.notice = "One moment…" if solving.brief else sentence(solving)
            self.waiting = (solving.solve, tap) if solving.brief else None
        except AdvisorError as error:
            self.notice = sentence(error)

    def _at_the_door(self, tap: Tap) -> bool:
        """Act on a tap that is about having a seat, and return whether it was one."""
        table = self.table
        match tap.do:
            case "sit" if not tap.value.strip():
                raise MalformedError("type the name that your friends know you by")
            case "sit":
                table.seat(Hello(self._token, tap.value, tap.advice))
            case "watch" if self.seat is None:
                table.let_watch(self.digest)
            case "door":
                table.watchers.discard(self.digest)
                self.panel, self.claimed_seat = "", None
            case "claim" if self.seat is None:
                self.claimed_seat = _number(tap, sorted(table.presence.away))
                name = table.view().seats[self.claimed_seat].person
                table.tell_host(
                    f"Someone asks for {name}'s seat. To allow it, invite {name} again under Players."
                )
            case "take_claimed" if self.claimed_seat in table.presence.vacant:
                table.seat(Hello(self._token, DEFAULT_NAME), self.claimed_seat)  # The seat keeps its name.
                self.claimed_seat = None
            case "received" if self.seat is not None and tap.value == table.game.setup.uuid:
                table.note_result_received(self.seat)
            case _:
                return tap.do in ("watch", "claim", "take_claimed", "received")
        return True

    def _looking(self, tap: Tap) -> bool:
        """Act on a tap that only opens or closes something, and return whether it was one."""
        if tap.do == "close":
            if self.panel in ("points", "move"):
                self.choosing = Choosing()
            self.panel, self.last_game = "", None
        elif tap.do == "open":
            self._open(next((panel for panel in get_args(Panel) if panel == tap.value), ""))
        return tap.do in ("close", "open", "no", "yes")

    def _open(self, panel: Panel) -> None:
        if panel == "why":
            self.table.require("bonus")
            self.table.details(self.viewer, self.choosing.box).comparison()
        elif panel == "goal":
            choices.goals(self.table, self.viewer)
        elif panel == "level":
            self.table.check(do.SetLevel("off"), self.viewer)
        elif panel in ("points", "move"):
            self._check_choices(panel)
        self.panel = panel

    def _check_choices(self, panel: Panel) -> None:
        if self.seat is None or self.choosing.box is None:
            raise IllegalError("tap a box first")
        if panel == "move":
            choices.destinations(self.table, self.seat, self.choosing.box)
        else:
            self.points_on_offer()

    def points_on_offer(self) -> choices.PointsChoice:
        """Return what the selected box can take: as an entry, as a correction, or where it is to move."""
        table, seat, box, to = self.table, self.viewer, self.choosing.box or "", self.choosing.to
        if to and (choice := choices.points_to_move(table, seat, box, to)):
            return choice
        if self.view.points(seat, box) is None:
            return choices.points_to_write(table, box, seat)
        return choices.points_to_correct(table, seat, box)

    def _playing(self, tap: Tap) -> None:
        view, choosing, seat = self.view, self.choosing, self.seat
        if seat is None:
            raise IllegalError("you are only watching")
        match tap.do:
            case "hold" | "release":
                place = _number(tap, range(len(view.dice)))
                self._hold(view.held | {place} if tap.do == "hold" else view.held - {place})
            case "release_all":
                self._hold(frozenset())
            case "box":
                self._select(seat, self.table.rules.box(tap.value).name)
            case "lay_out" if view.advice and view.advice.box:
                choosing.box = view.advice.box
            case "lay_out":
                self._hold(frozenset(place for place, die in enumerate(view.dice) if die.is_advised))
            case "roll":
                self._roll(view)
            case "score":
                self._send(do.Attempt(Score(tap.value)))
            case "advised":
                self._send(do.PlayAdvised())
            case "hint":
                self._send(do.TakeHelp())
                choosing.box = None
            case "hide" | "unhide":
                self._send(do.HideAdvice(tap.do == "hide"))
            case "think_again":
                self._send(do.ThinkAgain())
                choosing.box = None
            case "play_anyway":
                self._send(do.PlayAnyway())
                self._open_the_keypad_if_due()
            case "undo":
                self._undo()
            case "skip":
                self._send(do.Skip())
            case "level":
                self._send(do.SetLevel(tap.value))
            case "rename":
                self._send(do.Rename(seat, tap.value))
            case "goal":
                self._set_goal(tap.value)
            case _:
                self._correcting(seat, tap)

    def _correcting(self, seat: int, tap: Tap) -> None:
        """Act on a tap that tells real dice, writes a box or puts one right."""
        choosing = self.choosing
        match tap.do:
            case "face" if choosing.faces is not None:
                choosing.faces.append(_number(tap, FACES))
                if len(choosing.faces) >= self.view.faces_wanted:
                    faces, choosing.faces = tuple(choosing.faces), None
                    self._enter_dice(seat, faces)
            case "take_back_dice" if self.view.has_dice:
                self._hold(frozenset())
                self._send(do.Undo())
            case "erase":
                choosing.faces = choosing.faces[:-1] if choosing.faces else None
            case "points" if self.panel == "points":
                options = self.points_on_offer().options
                option = options[_number(tap, range(len(options)))]
                choosing.points = option.points, bool(option.yahtzee_bonus)
            case "write" if choosing.box and choosing.points:
                self._write(seat, choosing.box, *choosing.points)
            case "move_to" if choosing.box and self.panel == "move":
                self._ask_to_move(seat, choosing.box, self.table.rules.box(tap.value).name)
            case "face" | "points" | "write" | "move_to" | "take_back_dice":
                pass  # It was tapped twice, and the first tap has closed what it belonged to.
            case _:
                raise MalformedError(f"no tap is called {quoted(tap.do)}")

    def _send(self, command: do.Command, confirmed: bool = False) -> None:
        try:
            self.table.send(command, self.viewer, confirmed)
        except UnconfirmedError as question:
            self.question = Confirmation(str(question), partial(self._send, command, confirmed=True))
        if self.panel != "result":
            self.panel = ""

    def _hold(self, held: frozenset[int]) -> None:
        self._send(do.HoldDice(held))
        self.choosing = Choosing()

    def _select(self, seat: int, box: str) -> None:
        """Select a box, or let go of it. A box that takes no dice from the table opens a choice instead."""
        view, was_selected = self.view, self.choosing.box == box
        if view.objection:
            self._send(do.ThinkAgain())
        is_filled = view.points(seat, box) is not None
        self.choosing = Choosing(box)
        try:
            if view.has_real_dice and (is_filled or not (view.is_own_turn and view.has_dice)):
                self._open("points")
            elif is_filled:
                self._open("move")
            elif was_selected:
                self.choosing = Choosing()
            else:
                self.table.check(do.Attempt(Score(box)), seat)
        except AdvisorError:
            self.choosing = Choosing()
            raise

    def _roll(self, view: View) -> None:
        self.choosing = Choosing()
        if view.has_real_dice and not (view.has_dice and view.is_own_turn):
            self._take_the_turn(self.viewer)
            self.table.check(do.TypeDice(()), self.viewer)
            self.choosing.faces = []
        else:
            self._send(do.Attempt(Hold(view.held_faces)))
            self._open_the_keypad_if_due()

    def _open_the_keypad_if_due(self) -> None:
        view = self.view
        if "type_dice" in view.actions and view.is_hold_stated:
            self.choosing = Choosing(faces=[])

    def _enter_dice(self, seat: int, faces: Dice) -> None:
        """Tell the table a roll of real dice. Those that were held stay so, as the program's do."""
        self._take_the_turn(seat)
        held = self.view.held
        self._send(do.TypeDice(faces))
        if held and self.view.rolls_left:
            self._hold(held)

    def _take_the_turn(self, seat: int) -> None:
        """Make it this seat's turn, so that with real dice nobody waits for a slower writer."""
        if self.view.mover != seat:
            self.table.send(do.PassTo(seat), seat)

    def _write(self, seat: int, box: str, points: int, extra: bool) -> None:
        if to := self.choosing.to:
            self._send(do.MoveEntry(seat, box, to, points))
        elif self.view.points(seat, box) is not None:
            self._send(do.Correct(seat, box, points, extra))
        else:
            self._send(do.WriteFor(seat, box, points, extra))
        self.choosing = Choosing()

    def _ask_to_move(self, seat: int, box: str, to: str) -> None:
        """Ask for the points that an entry is to have in another box or, if they are known, for a yes."""
        rules = self.table.rules
        if choices.points_to_move(self.table, seat, box, to):
            self.choosing, self.panel = Choosing(box, to=to), "points"
            return
        notes = {each.box: each.note for each in choices.destinations(self.table, seat, box)}
        text = f"Move {rules.box(box).label} to {rules.box(to).label} ({notes.get(to, 'open')})?"
        self.question = Confirmation(text, partial(self._send, do.MoveEntry(seat, box, to)))

    def _undo(self) -> None:
        """Take the last box back or, once the next player has rolled, offer to move it."""
        if entry := choices.misplaced_entry(self.table, self.viewer):
            self.choosing = Choosing(entry[1])
            self._open("move")
        else:
            self._send(do.Undo())

    def _set_goal(self, text: str) -> None:
        goal: Goal = None if text == "points" else "win" if text == "win" else read_target(text)
        self.table.check(do.SetGoal(goal), self.viewer)
        if goal is not None:
            others = [each for each in self.table.solves if each.seat not in (None, self.seat)]
            if len(others) >= limits.GOALS_BEING_SOLVED or not self._goals[self.digest].take():
                raise IllegalError("the host's machine is busy with goals; try again in a minute")
        self._send(do.SetGoal(goal))


def _number(tap: Tap, allowed: Sequence[int]) -> int:
    for number in allowed:
        if str(number) == tap.value:
            return number
    raise IllegalError("that is no longer on offer")
