"""What a person's commands do to their turn: moves, real dice, hints and the coach."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from msgspec import structs

from advisor import Hold, IllegalError, MalformedError, Score
from advisor.advice.moves import for_points
from advisor.advice.words import counted
from advisor.game.events import Goal, Note, Rolled, Scored, Written
from advisor.game.game import FIRST_ROLL, Game
from advisor.rules.dice import Dice, in_words, places
from advisor.rules.position import Move

from ..store.saved import Saved
from . import commands as do
from .assistance import level_now, verdict_on, with_help, with_level
from .solves import NO_ADVICE, GameSolves, goal_of
from .undo import after_event

_THINK_AGAIN = "Coach: think again. What else could you do here?"


class StoppedMove(NamedTuple):
    """A move that the coach holds back."""

    move: Move
    cost: float


class Verdict(NamedTuple):
    """The coach's word to one seat."""

    seat: int = 0
    text: str = ""


NO_VERDICT = Verdict()


@dataclass(frozen=True)
class State:
    """A session's state: all that is saved, and what lasts only until the next command."""

    saved: Saved
    stopped: StoppedMove | None = None
    verdict: Verdict = NO_VERDICT
    keeping_none: bool = False
    """Whether a player with real dice has said that they keep none."""
    is_hold_left_over: bool = False
    """Whether the dice that are held have stayed so from the last roll, and are no new choice."""

    @property
    def hold_stated(self) -> bool:
        return bool(self.saved.held) or self.keeping_none


class TurnCommands:
    """The commands of a person's turn. Each method returns the state after one, and changes nothing."""

    def __init__(self, state: State, solves: GameSolves, coach_threshold: float) -> None:
        self._state, self._saved, self._game = state, state.saved, state.saved.game
        self._solves, self._threshold = solves, coach_threshold

    def after(self, command: do.TurnCommand) -> State:
        state, saved, game = self._state, self._saved, self._game
        match command:
            case do.HoldDice(held):
                game.check_hold()
                if not held <= set(range(len(game.dice))):
                    raise IllegalError("there is no such die")
                return State(replace(saved, held=held), verdict=state.verdict)
            case do.Attempt(move):
                return self._attempt(move)
            case do.PlayAnyway():
                if not state.stopped:
                    raise IllegalError("the coach is holding no move back")
                return self._play(saved, state.stopped.move)
            case do.ThinkAgain():
                verdict = Verdict(game.to_move, _THINK_AGAIN) if state.stopped else state.verdict
                return replace(state, stopped=None, verdict=verdict)
            case do.PlayAdvised():
                if not game.dice:
                    return self._play(saved, FIRST_ROLL)
                return self._play(with_help(saved), self._solves.advice().moves[0].move)
            case do.Decided(held, note, move):
                return self._decided(held, note, move)
            case do.Entered(event):
                return self._entered(event)
            case do.TypeDice(faces):
                return self._type_dice(faces)
            case do.Write(box, points, extra):
                return self._write(box, points, extra)
            case do.TakeHelp(what):
                if what == "hint" and not game.dice:
                    raise IllegalError("roll first: there is nothing to decide yet")
                return replace(state, saved=with_help(saved)) if game.dice or what == "spread" else state
            case do.HideAdvice():
                return state  # The session remembers this, as it outlasts the turn.
            case do.SetLevel(level):
                return replace(state, saved=with_level(saved, level), stopped=None)
            case do.SetGoal(goal):
                return replace(state, saved=self._with_goal(goal))

    def _attempt(self, move: Move) -> State:
        """Make a move, unless there is a coach and the move costs too much."""
        saved = self._saved
        self._game.check(move)
        if level_now(saved) != "coach" or (cost := self._cost(move) or 0) <= self._threshold:
            return self._play(saved, move)
        note = structs.replace(saved.note, first_try=saved.note.first_try or move)
        return replace(
            self._state, saved=replace(saved, note=note), stopped=StoppedMove(move, cost), verdict=NO_VERDICT
        )

    def _decided(self, held: frozenset[int], note: Note, move: Move | None) -> State:
        """Take a guest's hold or move. A hint or a first try that they have told of is never taken back."""
        saved = with_help(self._saved) if note.hint else self._saved
        saved.game.check_going()
        if not held <= set(range(len(saved.game.dice))):
            raise IllegalError("there is no such die")
        first_try = (
            (saved.note.first_try or note.fitting(saved.game.position).first_try) if saved.game.dice else None
        )
        saved = replace(saved, held=held, note=Note(saved.note.hint, first_try))
        if move is None:
            return State(saved)
        saved.game.check(move)
        note = structs.replace(note, hint=saved.note.hint, first_try=None if first_try == move else first_try)
        if isinstance(move, Score):
            return State(
                after_event(saved, saved.game.play(Scored(saved.game.rules.box(move.box).name, note)))
            )
        rolled = after_event(saved, saved.game.roll(held, note))
        return State(replace(rolled, held=held), is_hold_left_over=True)

    def _entered(self, event: Rolled | Written) -> State:
        saved = with_help(self._saved) if event.note.hint else self._saved
        game = saved.game
        if not game.setup.has_real_dice:
            raise IllegalError("the program rolls the dice in this game")
        note = structs.replace(event.note.fitting(game.position), hint=saved.note.hint)
        return State(after_event(saved, game.play(structs.replace(event, note=note))))

    def _cost(self, move: Move | None) -> float | None:
        """Return the points that a move gives up: 0 if it is best for the goal, or None if unknown."""
        if not (move and self._game.dice and self._solves.has_points):
            return None
        return 0.0 if self._solves.advice().is_best(move) else for_points(self._game.position).of(move).cost

    def _play(self, saved: Saved, move: Move) -> State:
        game = saved.game
        game.check(move)
        if isinstance(move, Score):
            return self._moved(
                saved, game.play(Scored(game.rules.box(move.box).name, self._note(saved, move))), move
            )
        held = saved.held if game.kept(saved.held) == move.dice else places(game.dice, move.dice)
        if not game.setup.has_real_dice:
            return self._moved(saved, game.roll(held, self._note(saved, move)), move, held)
        if not game.dice:
            raise IllegalError("roll your dice, then type what they show")
        return State(replace(saved, held=held), verdict=self._state.verdict, keeping_none=not held)

    def _type_dice(self, faces: Dice) -> State:
        saved, game = self._saved, self._game
        if not game.setup.has_real_dice:
            raise IllegalError("the program rolls the dice in this game")
        kept = game.kept(saved.held)
        game.check_roll(kept)
        move = Hold(kept) if self._state.hold_stated else None
        note, rerolled = self._note(saved, move), game.rules.dice - len(kept)
        if len(faces) == game.rules.dice and game.dice:
            return self._moved(saved, game.play(Rolled(faces, kept if move else None, note)), move)
        if len(faces) == rerolled:
            return self._moved(saved, game.roll(saved.held, note, faces), move)
        wanted = f"all {in_words(game.rules.dice)}"
        if kept:
            wanted += f", or the {counted(rerolled, 'rerolled die', 'rerolled dice')}"
        elif game.dice:
            wanted += ", or first say which dice you hold"
        raise MalformedError(f"that is {counted(len(faces), 'face')}: give {wanted}")

    def _write(self, name: str, points: int, extra: bool) -> State:
        saved, game, box = self._saved, self._game, self._game.rules.box(name)
        if game.setup.has_real_dice and game.rolls_left:
            return self._moved(
                saved, game.play(Written(box.name, points, extra, Note(saved.note.hint))), None
            )
        if (earned := game.check_score(name).points) != points:
            raise IllegalError(f"these dice score {earned} in {box.label}, not {points}")
        return self._attempt(Score(box.name))

    def _note(self, saved: Saved, move: Move | None) -> Note:
        note, solves = saved.note, self._solves
        if not saved.game.dice:
            return Note(note.hint)
        best = move is not None and solves.plan is not None and solves.advice().is_best(move)
        return Note(note.hint, None if note.first_try == move else note.first_try, goal_of(saved), best)

    def _moved(
        self, saved: Saved, after: Game, move: Move | None, held: frozenset[int] = frozenset()
    ) -> State:
        cost = self._cost(move) if saved.game.seat.advice == "coach" else None
        verdict = Verdict(saved.game.to_move, verdict_on(cost, saved.note))
        return State(replace(after_event(saved, after), held=held), verdict=verdict, is_hold_left_over=True)

    def _with_goal(self, goal: Goal) -> Saved:
        if goal == "win" and not self._game.rivals:
            raise IllegalError("playing to win takes a rival; set a target score instead")
        if goal is not None and not self._solves.solvable:
            raise IllegalError(NO_ADVICE)
        return replace(self._saved, goals={**self._saved.goals, self._game.to_move: goal})
