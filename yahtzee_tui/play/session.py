"""A game in progress: the rules of the table around it, whether on screen or in plain lines.

Every change is saved before it is shown.
"""

from dataclasses import replace

from advisor import Advice, Hold, IllegalError, MalformedError, Score
from advisor.advice.moves import for_points
from advisor.advice.plans import Plan, can_plan
from advisor.advice.words import counted, loss
from advisor.bots.players import play_bot
from advisor.game.game import NO_NOTE, Event, Game, Goal, Note, Rolled, Scored
from advisor.rules.dice import DICE, Dice, contains, places
from advisor.rules.position import Move

from ..store import Store, StoreError, games
from ..store.games import Saved
from ..store.settings import Settings

_PATIENCE, _PATIENCE_AFTER_FAILURE = 1.0, 0.02


class Session:
    def __init__(self, store: Store, saved: Saved, settings: Settings) -> None:
        self.store, self.saved, self.settings = store, saved, settings
        self.plans: dict[int, Plan] = {}
        self.stopped: Move | None = None
        """The move that the coach is holding back."""
        self.verdict = ""
        """The coach's word on the move just made."""
        self.unsaved: str | None = None
        """Why the last save failed."""
        self.forked = False
        self._told_unsaved: str | None = None
        self._keeping_none = False
        self._redo: list[Event] = []
        self._taken_back: dict[tuple[Event, ...], Score] = {}
        if saved.id is None:
            self.save()

    @property
    def game(self) -> Game:
        return self.saved.game

    @property
    def held(self) -> frozenset[int]:
        return self.saved.held

    @property
    def types_dice(self) -> bool:
        return self.game.setup.mode == "real-dice" and not self.game.seat.bot

    @property
    def hold_stated(self) -> bool:
        """Real dice: the player has said which dice they keep, even if that is none."""
        return bool(self.held) or self._keeping_none

    @property
    def level(self) -> str:
        """How much advice may be shown now."""
        return "full" if self.saved.note.hint else self.game.seat.advice

    @property
    def goal(self) -> Goal:
        return "win" if self.game.seat.bot == "shark" else self.saved.goals.get(self.game.to_move)

    @property
    def plan(self) -> Plan | None:
        plan = self.plans.get(self.game.to_move)
        return plan if plan and not self.game.over and plan.serves(self.game, self.goal) else None

    @property
    def solved_goal(self) -> Goal:
        """What `advice` ranks by."""
        return self.goal if self.plan else None

    @property
    def wants_plan(self) -> bool:
        return can_plan(self.game, self.goal) and self.plan is None

    def advice(self) -> Advice:
        """For the goal once that is solved, and for points until then."""
        plan = self.plan
        return plan.advise(self.game.position) if plan else for_points(self.game.position)

    def save(self, patience: float | None = None) -> None:
        before = self.saved.id
        try:
            games.save(
                self.store, self.saved, patience or (_PATIENCE_AFTER_FAILURE if self.unsaved else _PATIENCE)
            )
        except StoreError as error:
            self.unsaved = str(error)
        else:
            self.unsaved = None
            self.forked |= before not in (None, self.saved.id)

    def news_of_failure(self) -> str | None:
        """That saving fails, once for each cause."""
        told, self._told_unsaved = self._told_unsaved, self.unsaved
        return f"Not saved: {self.unsaved}." if self.unsaved and self.unsaved != told else None

    def news_of_fork(self) -> str | None:
        """That the game has a new id, once."""
        if not self.forked:
            return None
        self.forked = False
        return f"Another copy has played this game too; this one goes on as game {self.saved.id}."

    def close(self) -> None:
        if self.unsaved:
            self.save(patience=0.3)

    def hold(self, held: frozenset[int]) -> None:
        self.game.check_hold()
        self.saved.held, self.stopped, self._keeping_none = held, None, False
        self.save()

    def attempt(self, move: Move) -> None:
        """Make a move, unless the coach stops it. With real dice, a hold waits for the faces."""
        game = self.game
        if isinstance(move, Hold):
            game.check_roll(move.dice)
        else:
            game.check_score(move.box)
        if self.level == "coach" and game.dice and self.cost(move) > self.settings.coach_threshold:
            self.stopped = move
            self.saved.note = replace(self.saved.note, first_try=self.saved.note.first_try or move)
            self.save()
        else:
            self.play(move)

    def cost(self, move: Move) -> float:
        """In points; nothing if the move is the best for the player's goal."""
        return 0.0 if self.advice().is_best(move) else for_points(self.game.position).of(move).cost

    def play(self, move: Move) -> None:
        game, self.stopped = self.game, None
        if isinstance(move, Score):
            self._advance(game.play(Scored(move.box, self._note(move))), move)
            return
        game.check_roll(move.dice)
        held = self.held if game.kept(self.held) == move.dice else places(game.dice, move.dice)
        if self.types_dice:
            if not game.dice:
                raise IllegalError("roll your dice, then type the five faces")
            self.saved.held, self._keeping_none = held, not held
            self.save()
        else:
            self._advance(game.roll(held, self._note(move)), move, held)

    def enter(self, faces: Dice) -> None:
        """Real dice: all five faces, or those that were rolled beside the held ones."""
        game, kept = self.game, self.game.kept(self.held)
        game.check_roll(kept)
        if len(faces) == DICE and game.dice:
            stated = Hold(kept) if self.hold_stated else None
            self._advance(
                game.play(Rolled(faces, stated.dice if stated else None, self._note(stated))), stated
            )
        elif len(faces) == DICE - len(kept):
            self._advance(game.roll(self.held, self._note(Hold(kept)), faces), Hold(kept))
        else:
            wanted = "all five"
            if kept:
                wanted += f", or the {counted(DICE - len(kept), 'rerolled die', 'rerolled dice')}"
            elif game.dice:
                wanted += ", or first say which dice you hold"
            raise MalformedError(f"that is {counted(len(faces), 'face')}: give {wanted}")

    def take_hint(self) -> None:
        game = self.game
        if not game.dice:
            raise IllegalError("roll first: there is nothing to decide yet")
        if self.level != "full":
            self.saved.note = replace(self.saved.note, hint=True)
            self.saved.game, self.stopped = (
                game.with_seat(game.to_move, replace(game.seat, assisted=True)),
                None,
            )
            self.save()

    def play_advised(self) -> None:
        if self.game.dice:
            self.take_hint()
        self.play(self.advice().moves[0].move if self.game.dice else Hold(()))

    def play_bot(self) -> None:
        game = self.game
        self.saved.game = after = play_bot(game, game.seat.bot or "perfect", self.plan)
        event = after.events[-1]
        self.saved.held = event_holds(game, event)
        self.save()

    def undo(self) -> None:
        if self.types_dice and self.hold_stated:
            self.hold(frozenset())
            return
        before = self.game.undone()
        event = self.game.events[len(before.events)]
        first_try = event.note.first_try
        if isinstance(event, Scored) and self.game.setup.mode != "real-dice":
            # One undo is a slip of the finger. A second compares boxes by the chances that they led to.
            level, comparing = before.seat.advice, before.events in self._taken_back
            first_box = self._taken_back.setdefault(before.events, Score(event.box))
            if level == "coach" or (comparing and level != "full"):
                first_try = first_try or first_box
        self._redo.append(event)
        self.saved.game, self.saved.held = before, frozenset()
        self.saved.note = Note(event.note.hint, first_try)
        self.stopped, self.verdict = None, ""
        self.save()

    @property
    def can_redo(self) -> bool:
        return self.types_dice and bool(self._redo)

    def redo(self) -> None:
        """Real dice: put back the next entry that was undone and has not been typed afresh."""
        if not self.can_redo:
            raise IllegalError("there is nothing to put back")
        self._advance(self.game.play(_refitted(self._redo[-1], self.game)), None)

    def set_goal(self, goal: Goal) -> None:
        if goal == "win" and not self.game.rivals:
            raise IllegalError("playing to win takes a rival; set a target score instead")
        self.saved.goals[self.game.to_move] = goal
        self.save()

    def set_level(self, level: str) -> None:
        if self.game.setup.mode == "daily":
            raise IllegalError("advice stays off in the daily game")
        if level == "full" and self.game.dice:
            self.take_hint()
        game = self.game
        seat = replace(game.seat, advice=level, assisted=game.seat.assisted or level != "off")
        self.saved.game, self.stopped = game.with_seat(game.to_move, seat), None
        self.save()

    def _note(self, move: Move | None) -> Note:
        if not self.game.dice:
            return NO_NOTE
        pending = self.saved.note
        best = move is not None and self.plan is not None and self.advice().is_best(move)
        return Note(pending.hint, None if pending.first_try == move else pending.first_try, self.goal, best)

    def _advance(self, after: Game, move: Move | None, held: frozenset[int] = frozenset()) -> None:
        self.verdict, self._keeping_none = "", False
        if move and self.game.dice and self.game.seat.advice == "coach":
            cost = self.cost(move)
            self.verdict = f"Coach: {loss(cost)} against the best." if cost else "Coach: the best move."
        if self._redo and type(self._redo.pop()) is not type(after.events[-1]):
            self._redo.clear()
        self.saved.game, self.saved.held, self.saved.note, self.stopped = after, held, NO_NOTE, None
        self.save()


def event_holds(before: Game, event: Event) -> frozenset[int]:
    """The places that a roll left alone."""
    return places(before.dice, event.kept or ()) if isinstance(event, Rolled) else frozenset()


def _refitted(event: Event, game: Game) -> Event:
    """An undone entry, without what no longer fits the corrected dice."""
    note = (
        event.note if event.note.first_try in game.position.moves() else replace(event.note, first_try=None)
    )
    if isinstance(event, Rolled) and not contains(game.dice, event.kept or ()):
        return Rolled(event.dice, None, note)
    return replace(event, note=note)
