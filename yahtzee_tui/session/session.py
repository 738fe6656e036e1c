"""The one judge of a game in progress: who may act, what is solved, and when a bot moves."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from msgspec import structs

from advisor import IllegalError
from advisor.bots.players import play_bot
from advisor.bots.winning import Mistakes
from advisor.game import corrections, table
from advisor.game.events import Ended, Left, Rolled, Skipped
from advisor.game.game import Game
from advisor.game.seats import read_bot
from advisor.rules.dice import places
from advisor.rules.rule_sets import Rules

from ..store import Store
from ..store.mistakes import mistakes_in, unmeasured_mistakes
from ..store.saved import Saved
from ..store.settings import Settings
from ..view.details import Details
from ..view.model import Presence, View
from . import commands as do
from . import narration, permissions, undo
from .actions import offered_actions
from .assistance import guides_question, level_now, objection_to
from .inbox import Inbox
from .permissions import HOST, WATCHER, Sender, UnconfirmedError
from .saving import Saver
from .solves import GameSolves, Purpose, Solve, goal_of
from .starting import rematch
from .turn import State, TurnCommands
from .viewing import seat_view
from .viewpoint import Viewpoint


class Session:
    """A game in progress, which takes commands and gives views. Every change is saved before it is seen."""

    def __init__(self, store: Store, saved: Saved, settings: Settings, inbox: Inbox | None = None) -> None:
        self.store, self._settings = store, settings
        self.inbox = Inbox() if inbox is None else inbox
        self._happened = list(narration.opening(saved))
        self._saver = Saver(store, self._happened.append)
        self._is_stored = self._belongs_in_store()
        self._state = State(self._saver.take_up(saved) if self._is_stored else saved)
        self._solves = self._new_solves()
        self._narrated = self._state, self.presence
        """How things stood when `_happened` was last brought up to date."""
        self.moment = 0
        """A number that changes whenever a move is made, taken back or corrected."""
        self._hiding_advice: set[int] = set()
        self._views: dict[tuple[Sender, str | None, bool], View] = {}
        self._watchers: list[Callable[[], object]] = []

    @property
    def saved(self) -> Saved:
        return self._state.saved

    @property
    def game(self) -> Game:
        """The whole game, seed and all. An interface shows a `view` instead, and only passes this on."""
        return self._state.saved.game

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def presence(self) -> Presence | None:
        """Who is where, if the table is shared with other machines."""
        return None

    @property
    def is_waiting(self) -> bool:
        """Whether a command from this keyboard is on its way to the host, so that the next must wait."""
        return False

    def _belongs_in_store(self) -> bool:
        return True

    def _new_solves(self) -> GameSolves:
        return GameSolves(self.saved, self._usual_mistakes, self._changed)

    def _usual_mistakes(self, game: Game) -> Mistakes:
        # At a live table everyone sees the same chances, which tell nothing of anyone's history.
        return unmeasured_mistakes(game) if self.saved.is_shared else mistakes_in(self.store, game)

    def watch(self, watcher: Callable[[], object]) -> None:
        """Have a function called after every change to the views or to the pending solves."""
        self._watchers.append(watcher)

    def take_in(self, seconds: float = 0) -> None:
        """Deal with the next thing in the inbox, if one comes within this time."""
        if call := self.inbox.get(seconds):
            call()

    # Commands

    def check(self, command: do.Command, sender: Sender = HOST) -> None:
        """Refuse a command that is not the sender's to give now."""
        sender = self._speaking_for(sender)
        permissions.check_shared(self.saved, self.presence, sender, command)
        permissions.check(self.game, sender, command)

    def send(self, command: do.Command, sender: Sender = HOST, confirmed: bool = False) -> None:
        """Carry out a command, or else raise an `AdvisorError` and change nothing in the game."""
        self.check(command, sender)
        self._require_solves(command)
        if not confirmed and (question := self._question_before(command)):
            raise UnconfirmedError(question)
        if isinstance(command, do.HideAdvice) and command.is_hidden:
            self._hiding_advice.add(self.game.to_move)
        elif isinstance(command, do.HideAdvice | do.SetLevel):
            self._hiding_advice.discard(self.game.to_move)
        self._carry_out(command)

    def _may_send(self, sender: Sender, command: do.Command) -> bool:
        try:
            self.check(command, sender)
        except IllegalError:
            return False
        return True

    def _speaking_for(self, sender: Sender) -> Sender:
        """Return the sender as the game's keeper sees it. A guest's keyboard is only a seat."""
        return sender

    def _carry_out(self, command: do.Command) -> None:
        self._become(self._after(command))

    def _question_before(self, command: do.Command) -> str | None:
        game = self.saved.game
        if game.setup.guided and game.dice and isinstance(command, do.Attempt):
            game.check(command.move)
            return guides_question(self._solves.advice(), command.move)
        return permissions.question_before(self.saved, command)

    def _require_solves(self, command: do.Command) -> None:
        """Raise a `SolvingError` if the command needs advice that is still being solved."""
        game = self.saved.game
        advised = isinstance(command, do.PlayAdvised) or (
            isinstance(command, do.TakeHelp) and command.what == "hint"
        )
        judged = isinstance(command, do.Attempt | do.TypeDice) and (
            game.seat.advice == "coach" or game.setup.guided
        )
        # A move never waits for a long solve: until that is done, the coach lets everything pass.
        if game.dice and (advised or (judged and self._solves.brief)):
            self._solves.require_advice()

    def _after(self, command: do.Command) -> State:
        """Return the state that a command leads to."""
        state = self._state
        saved, game = state.saved, state.saved.game
        match command:
            case do.Undo() if game.setup.has_real_dice and not game.seat.bot and state.hold_stated:
                return State(replace(saved, held=frozenset()))
            case do.Undo():
                return State(self._after_undo())
            case do.Redo():
                return State(undo.after_event(saved, undo.redone(saved)))
            case do.WriteFor(seat, box, points, extra):
                return self._after_writing(seat, do.Write(box, points, extra))
            case do.Correct(seat, box, points, extra):
                saved = undo.after_correction(saved, corrections.corrected(game, seat, box, points, extra))
            case do.MoveEntry(seat, box, to, points):
                saved = undo.after_correction(saved, corrections.moved(game, seat, box, to, points))
            case do.HandOver(seat, box, owner):
                saved = undo.after_correction(saved, corrections.handed_over(game, seat, box, owner))
            case do.SetHandicap(seat, handicap):
                saved = undo.after_correction(saved, table.handicapped(game, seat, handicap))
            case do.AskForDice(is_asking):
                saved = undo.after_correction(saved, table.asking_for_dice(game, is_asking))
            case do.Skip():
                saved = undo.after_event(saved, game.play(Skipped()))
            case do.PassTo(seat):
                saved = undo.after_passing(saved, table.passed(game, seat))
            case do.Rename(seat, name):
                saved = saved.with_names([each.name for each in table.renamed(game, seat, name).setup.seats])
            case do.Leave(seat, bot):
                saved = undo.after_event(saved, game.play(Left(seat, None if bot is None else read_bot(bot))))
            case do.Join(latecomer):
                saved = undo.after_event(saved, table.joined(game, latecomer))
            case do.Return(seat):
                saved = undo.after_event(saved, table.returned(game, seat))
            case do.End():
                saved = undo.after_event(saved, game.play(Ended()))
            case _:
                return self._turn_commands(state).after(command)
        return State(saved, keeping_none=state.keeping_none and bool(saved.game.dice))

    def _after_undo(self) -> Saved:
        """Undo an entry. At a shared table, one that was written out of turn gives the turn back."""
        saved = undo.after_undo(self.saved)
        if self.presence and not saved.game.dice:
            return undo.after_passing(saved, table.without_last_pass(saved.game))
        return saved

    def _after_writing(self, seat: int, write: do.Write) -> State:
        """Write on any seat's card. A player whose dice are on the table then goes on with them."""
        state, game = self._state, self.game
        if seat == game.to_move:
            return self._turn_commands(state).after(write)
        passed = State(undo.after_passing(state.saved, table.passed(game, seat)))
        written = self._turn_commands(passed).after(write)
        if not game.dice:
            return written
        resumed = undo.after_passing(written.saved, table.passed(written.saved.game, game.to_move))
        return replace(state, saved=replace(resumed, held=state.saved.held))

    def _turn_commands(self, state: State) -> TurnCommands:
        return TurnCommands(state, self._solves, self._settings.coach_threshold)

    def _become(self, state: State) -> None:
        """Save a new state, make it the present one, and tell everyone."""
        uuid = self.game.setup.uuid
        if state.saved is not self.saved and self._is_stored:
            state = replace(state, saved=self._saver.save(state.saved))
        self._state = state
        if self.presence and self.game.setup.uuid != uuid:  # A rematch has taken the game's place.
            self._solves, self._narrated = self._new_solves(), (state, self.presence)
            self.moment += 1
            self._hiding_advice.clear()
        self._changed()

    def _changed(self) -> None:
        self._solves.follow(self.saved)
        self._narrate()
        self._tell_watchers()

    def _tell_watchers(self) -> None:
        self._views.clear()
        for watcher in self._watchers:
            watcher()

    def _narrate(self) -> None:
        (before, was), presence, game = self._narrated, self.presence, self.game
        self._narrated = self._state, presence
        if before.saved.game.events != game.events:
            self.moment += 1
        if was and presence and not game.over:
            self._happened += narration.changes_of_connection(was, presence)
            if len(game.seats) >= len(before.saved.game.seats):
                self._happened += narration.comings_and_goings(was, presence, game)
        self._happened += narration.changes_of_seats(
            before.saved.game, game, was.vacant if was else frozenset()
        )
        self._happened += narration.changes_in_play(before, self._state)

    def rematch(self) -> Saved | None:
        """Return the next game, to be opened; or None if it has taken this one's place."""
        return rematch(self.saved)

    def close(self) -> str | None:
        """Save for the last time, and return what to tell the player if the game is not in the database."""
        self._state = replace(self._state, saved=self._saver.close(self.saved))
        self._views.clear()
        return self._saver.trouble

    # Solves and bots, which a `Runner` drives

    @property
    def solves(self) -> tuple[Solve, ...]:
        """The solves that are pending. One that drops out of these may be cancelled."""
        return tuple(self._solves.pending)

    @property
    def solve_for_the_move(self) -> Solve | None:
        """The pending solve that the mover's advice, or a bot's choice, rests on."""
        return self._solves.for_the_move

    @property
    def is_solvable(self) -> bool:
        return self._solves.solvable

    @property
    def solves_are_brief(self) -> bool:
        return self._solves.brief

    @property
    def has_quick_advice(self) -> bool:
        """Whether best play for points is known, or takes only a moment to solve."""
        return self._solves.brief or self._solves.has_points

    def require(self, purpose: Purpose) -> None:
        """Raise a `SolvingError` unless what serves this purpose has been solved."""
        self._solves.require(purpose)

    def progressed(self, solve: Solve, percent_done: int) -> None:
        solve.percent_done = percent_done
        self._tell_watchers()

    def solved(self, solve: Solve, result: object) -> None:
        self._solves.keep(solve, result)
        self._changed()

    @property
    def is_bots_turn(self) -> bool:
        """Whether a bot is to move, and this session is the one to move it."""
        game, presence = self.game, self.presence
        is_ours = presence is None or (presence.started and bool(presence.invitation))
        return bool(game.seat.bot) and is_ours and not game.over

    @property
    def bot_is_due(self) -> bool:
        """Whether a bot is to move, and has all that it needs."""
        return self.is_bots_turn and not (self.game.dice and self.solve_for_the_move)

    def move_bot(self) -> None:
        """Make one move for a bot. The dice that it kept stay marked as held, for people to see."""
        before = self.game
        if not (before.seat.bot and self.bot_is_due):
            raise IllegalError("no bot is ready to move")
        after = play_bot(before, before.seat.bot, self._solves.plan)
        event = after.events[-1]
        held = places(before.dice, event.kept or ()) if isinstance(event, Rolled) else frozenset()
        self._become(State(replace(self.saved, game=after, held=held), verdict=self._state.verdict))

    # What can be seen

    def view(self, viewer: Sender = HOST, cursor: str | None = None) -> View:
        """Return all that a viewer sees and may do. `cursor` names the box that they point at, if any."""
        key = viewer, cursor, self._settings.hold_by_face
        if key not in self._views:
            now, happened = self._viewpoint(viewer), self._happened
            if viewer is not HOST:
                happened = [each for each in happened if each.kind not in ("notice", "warning")]
            self._views[key] = structs.replace(
                seat_view(now, cursor),
                actions=offered_actions(now, partial(self._may_send, viewer)),
                happened=tuple(happened),
                moment=self.moment,
            )
        return self._views[key]

    def details(self, viewer: Sender = HOST, cursor: str | None = None) -> Details:
        """Return the closer looks that a viewer may take."""
        return Details(self._viewpoint(viewer).scene(cursor))

    def _viewpoint(self, viewer: Sender) -> Viewpoint:
        saved, game, presence = self.saved, self.game, self.presence
        if viewer is not HOST:
            here = frozenset({viewer}) - {WATCHER}
            presence = presence and structs.replace(presence, here=here, invitation="")
        else:
            here = presence.here if presence else frozenset(range(len(game.seats)))
        moves_the_bot = self.is_bots_turn and (viewer is HOST or presence is None)
        is_moving = game.to_move in here and (moves_the_bot or not game.seat.bot)
        # Another's turn is watched from the first person's seat that is here.
        own_seats = sorted((game.seats[at] for at in sorted(here)), key=lambda seat: bool(seat.bot))
        level = level_now(saved) if is_moving else next((seat.advice for seat in own_seats), "off")
        now = Viewpoint(
            game=game,
            held=saved.held,
            is_hold_stated=self._state.hold_stated,
            is_hold_left_over=self._state.is_hold_left_over,
            here=here,
            is_moving=is_moving,
            presence=presence,
            practice=saved.practice,
            chasing=narration.card_to_beat(saved.challenge) if saved.challenge else "",
            unsaved=self._saver.failure if viewer is HOST else None,
            level=level,
            holds_by_face=self._settings.hold_by_face or game.setup.has_real_dice,
            taps_boxes=viewer is not HOST,
            solves=self._solves,
            verdict=self._state.verdict.text if self._state.verdict.seat in here else "",
            sees_win_chances=level != "off" or (is_moving and bool(game.seat.bot) and not presence),
        )
        return self._with_the_movers_own(now) if is_moving else now

    def _with_the_movers_own(self, now: Viewpoint) -> Viewpoint:
        """Add what only the player to move may know: their goal, the coach's objection and the advice."""
        saved, game, solves = self.saved, self.game, self._solves
        goal, stopped = goal_of(saved), self._state.stopped
        tried = stopped.move if stopped else saved.note.first_try
        objection = None
        if tried and game.seat.advice == "coach" and goal is None and solves.has_bonus:
            objection = objection_to(game.position, tried)
        has_advice = now.level == "full" and solves.has_points and not game.over
        plan = solves.plan if has_advice else None
        return structs.replace(
            now,
            is_advice_hidden=game.to_move in self._hiding_advice,
            goal=goal,
            advice=solves.advice() if has_advice else None,
            ranked_by=plan.goal if plan else None,
            method=plan.method if plan else None,
            stopped=stopped,
            tried=tried if game.seat.advice == "coach" else None,
            objection=objection,
        )
