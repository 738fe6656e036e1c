"""A game in progress: the one way in for every move, whether on screen or in plain lines.

Every change is saved before it is shown.
"""

from typing import Literal

from advisor import Hold, IllegalError, Score
from advisor.game import corrections, table
from advisor.game.game import Ended, Game, Goal, Left, Note, Played, Scored, Written
from advisor.game.seats import Seat, read_bot
from advisor.rules.card import Entry
from advisor.rules.dice import Dice, places
from advisor.rules.position import Move
from advisor.rules.sheet import possible_entries

from ..store import Store
from ..store.games import Saved
from ..store.settings import Settings
from . import hints, undo
from .bot_turns import move_bot
from .coach import Coach
from .goals import Goals
from .real_dice import after_typing
from .saving import Saver
from .winning import Winning


class Session:
    def __init__(self, store: Store, saved: Saved, settings: Settings) -> None:
        self.store, self.saved = store, saved
        self.saver = Saver(store, saved)
        self.goals = Goals(saved)
        self.winning = Winning(saved, self.goals)
        self.coach = Coach(saved, self.goals, settings)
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
        return self.game.setup.typed and not self.game.seat.bot

    @property
    def hold_stated(self) -> bool:
        """Real dice: the player has said which dice they keep, even if that is none."""
        return bool(self.held) or self._keeping_none

    @property
    def can_redo(self) -> bool:
        return undo.can_put_back(self.saved)

    def question_before(self, action: Literal["hint", "spread", "undo"]) -> str | None:
        """What to ask first, if the action would change how the game goes on record."""
        game = self.game
        if action == "undo" and game.over:
            return "This reopens the game: it leaves the records until it is over again. Undo?"
        marks_game = hints.would_be_help(self.saved) and not game.seat.assisted
        if action == "spread" and marks_game:
            return "The spread counts as a hint, and marks your game as assisted. Show it?"
        if action == "hint" and marks_game and game.dice and game.setup.mode == "daily":
            return "A hint marks your daily result. Take it?"
        return None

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
            raise IllegalError("roll your dice, then type what they show")

    def enter(self, faces: Dice) -> None:
        """Real dice: every face, or those that were rolled beside the held ones."""
        held = self.held if self.hold_stated else None
        move = None if held is None else Hold(self.game.kept(held))
        self.game.check_roll(self.game.kept(self.held))
        self._advance(after_typing(self.game, held, faces, self._note(move)), move)

    def entries(self, box: str) -> tuple[Entry, ...]:
        """What the player to move could write in a box. After a third roll, the dice decide."""
        game = self.game
        game.check_going()
        if not self.types_dice or not game.rolls_left:
            return (game.check_score(box),)
        return possible_entries(game.card, game.rules.box(box))

    def write(self, box: str, points: int, extra: bool = False) -> None:
        """Fill a box without telling the dice. `extra` claims a further Yahtzee."""
        game, filled = self.game, self.game.rules.box(box)
        if self.types_dice and game.rolls_left:
            self._advance(game.play(Written(filled.name, points, extra, Note(self.saved.note.hint))), None)
        elif (earned := game.check_score(box).points) == points:
            self.attempt(Score(filled.name))
        else:
            raise IllegalError(f"these dice score {earned} in {filled.label}, not {points}")

    def corrections(self, seat: int, box: str) -> tuple[Entry, ...]:
        """What a filled box could have held."""
        return corrections.choices(self.game, seat, box)

    def correct(self, seat: int, box: str, points: int, extra: bool = False) -> None:
        self._amend(corrections.corrected(self.game, seat, box, points, extra))

    def move_entry(self, seat: int, box: str, to: str, points: int | None = None) -> None:
        """An entry goes to the box that was meant; if that is filled, the two change places."""
        self._amend(corrections.moved(self.game, seat, box, to, points))

    def rename(self, seat: int, name: str) -> None:
        before, after = self.game, table.renamed(self.game, seat, name)
        if wins := self.saved.tally.pop(before.setup.seats[seat].name, 0):
            self.saved.tally[after.setup.seats[seat].name] = wins
        self._amend(after)

    def leave(self, seat: int, bot: str | None = None) -> None:
        """The others play on, and a bot of this kind takes the seat if one is named."""
        self._reseat(self.game.play(Left(seat, None if bot is None else read_bot(bot))))

    def join(self, latecomer: Seat) -> None:
        self._reseat(table.joined(self.game, latecomer))

    def end(self) -> None:
        self._reseat(self.game.play(Ended()))

    def play_advised(self) -> None:
        move = self.goals.advice().moves[0].move if self.game.dice else Hold(())
        if self.game.dice:
            self.take_hint()
        self.play(move)

    def play_bot(self) -> None:
        move_bot(self.saved, self.goals.plan)
        self.saver.save()

    def take_hint(self) -> None:
        hints.take_hint(self.saved)
        self.saver.save()

    def see_spread(self) -> None:
        """Call this before showing the spread of the card whose turn it is."""
        if hints.would_be_help(self.saved):
            hints.take_help(self.saved)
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
        undo.take_back(self.saved)
        self._keeping_none = False
        self.coach.judge(None)
        self.saver.save()

    def redo(self) -> None:
        """Real dice: put back the next entry that was undone and has not been typed afresh."""
        if not self.can_redo:
            raise IllegalError("there is nothing to put back")
        after = undo.put_back(self.saved)
        if isinstance(after.events[-1], Played):
            self._advance(after, None)
        else:
            self._reseat(after)

    def _note(self, move: Move | None) -> Note:
        if not self.game.dice:
            return Note(self.saved.note.hint)
        pending, goals = self.saved.note, self.goals
        best = move is not None and goals.plan is not None and goals.advice().is_best(move)
        return Note(pending.hint, None if pending.first_try == move else pending.first_try, goals.goal, best)

    def _advance(self, after: Game, move: Move | None, held: frozenset[int] = frozenset()) -> None:
        self.coach.judge(move)
        undo.go_on(self.saved, after)
        self.saved.held, self._keeping_none = held, False
        self.saver.save()

    def _reseat(self, after: Game) -> None:
        """A turn that goes on keeps its held dice and its note."""
        undo.forget(self.saved, after.events[-1])
        if (after.seat, after.dice) == (self.game.seat, self.game.dice):
            self._amend(after)
        else:
            self._advance(after, None)

    def _amend(self, after: Game) -> None:
        self.coach.judge(None)
        self.saved.game, self.saved.note = after, self.saved.note.fitting(after.position)
        self.saver.save()
