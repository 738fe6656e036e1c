"""A game in progress: the one way in for every move, whether on screen or in plain lines.

Every change is saved before it is shown.
"""

from advisor import Hold, IllegalError, Score
from advisor.game.game import NO_NOTE, Game, Goal, Note, Scored
from advisor.rules.dice import Dice, places
from advisor.rules.position import Move

from ..store import Store
from ..store.games import Saved
from ..store.settings import Settings
from . import hints
from .bot_turns import move_bot
from .coach import Coach
from .goals import Goals
from .real_dice import after_typing
from .saving import Saver
from .undo import Undone


class Session:
    def __init__(self, store: Store, saved: Saved, settings: Settings) -> None:
        self.store, self.saved = store, saved
        self.saver = Saver(store, saved)
        self.goals = Goals(saved)
        self.coach = Coach(saved, self.goals, settings)
        self._undone = Undone()
        self._keeping_none = False

    @property
    def game(self) -> Game:
        return self.saved.game

    @property
    def held(self) -> frozenset[int]:
        return self.saved.held

    @property
    def level(self) -> str:
        """How much advice may be shown now."""
        return hints.level_now(self.saved)

    @property
    def types_dice(self) -> bool:
        return self.game.setup.mode == "real-dice" and not self.game.seat.bot

    @property
    def hold_stated(self) -> bool:
        """Real dice: the player has said which dice they keep, even if that is none."""
        return bool(self.held) or self._keeping_none

    @property
    def can_redo(self) -> bool:
        return self.types_dice and self._undone.can_put_back

    def hold(self, held: frozenset[int]) -> None:
        self.game.check_hold()
        self.saved.held, self.coach.stopped, self._keeping_none = held, None, False
        self.saver.save()

    def attempt(self, move: Move) -> None:
        """Make a move, unless the coach stops it."""
        self.game.check(move)
        if self.coach.stops(move):
            self.saver.save()
        else:
            self.play(move)

    def play(self, move: Move) -> None:
        """With real dice, a hold waits for the faces."""
        game, self.coach.stopped = self.game, None
        game.check(move)
        if isinstance(move, Score):
            self._advance(game.play(Scored(move.box, self._note(move))), move)
            return
        held = self.held if game.kept(self.held) == move.dice else places(game.dice, move.dice)
        if not self.types_dice:
            self._advance(game.roll(held, self._note(move)), move, held)
        elif game.dice:
            self.saved.held, self._keeping_none = held, not held
            self.saver.save()
        else:
            raise IllegalError("roll your dice, then type the five faces")

    def enter(self, faces: Dice) -> None:
        """Real dice: all five faces, or those that were rolled beside the held ones."""
        held = self.held if self.hold_stated else None
        move = None if held is None else Hold(self.game.kept(held))
        self.game.check_roll(self.game.kept(self.held))
        self._advance(after_typing(self.game, held, faces, self._note(move)), move)

    def play_advised(self) -> None:
        if self.game.dice:
            self.take_hint()
        self.play(self.goals.advice().moves[0].move if self.game.dice else Hold(()))

    def play_bot(self) -> None:
        move_bot(self.saved, self.goals.plan)
        self.saver.save()

    def take_hint(self) -> None:
        hints.take_hint(self.saved)
        self.saver.save()

    def set_level(self, level: str) -> None:
        hints.set_level(self.saved, level)
        self.coach.stopped = None
        self.saver.save()

    def set_goal(self, goal: Goal) -> None:
        self.goals.choose(goal)
        self.saver.save()

    def undo(self) -> None:
        if self.types_dice and self.hold_stated:
            self.hold(frozenset())
            return
        self._undone.take_back(self.saved)
        self.coach.judge(None)
        self.saver.save()

    def redo(self) -> None:
        """Real dice: put back the next entry that was undone and has not been typed afresh."""
        if not self.can_redo:
            raise IllegalError("there is nothing to put back")
        self._advance(self._undone.put_back(self.game), None)

    def _note(self, move: Move | None) -> Note:
        if not self.game.dice:
            return NO_NOTE
        pending, goals = self.saved.note, self.goals
        best = move is not None and goals.plan is not None and goals.advice().is_best(move)
        return Note(pending.hint, None if pending.first_try == move else pending.first_try, goals.goal, best)

    def _advance(self, after: Game, move: Move | None, held: frozenset[int] = frozenset()) -> None:
        self.coach.judge(move)
        self._undone.played(after.events[-1])
        self.saved.game, self.saved.held, self.saved.note, self._keeping_none = after, held, NO_NOTE, False
        self.saver.save()
