"""The one judge of a game in progress: who may act, what is solved, and when a bot moves."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from advisor import IllegalError
from advisor.bots.players import play_bot
from advisor.game import corrections, table
from advisor.game.events import Ended, Left, Rolled, Skipped
from advisor.game.seats import read_bot
from advisor.rules.dice import places
from advisor.solver.work import Progress

from ..store import Store, StoreError
from ..store.games import personal_best
from ..store.mistakes import mistakes_in
from ..store.saved import Saved
from ..store.settings import Settings
from . import commands as do
from . import permissions, undo
from .assistance import level_now
from .coach import cure_of, guides_question
from .permissions import HOST, Sender, UnconfirmedError
from .saving import News, Saver
from .solves import Purpose, Solve, Solves, goal_of
from .starting import rematch, tally_after
from .turn import State, Turn
from .view import Company, View, without_seed

if TYPE_CHECKING:
    from .outcome import Outcome


class Session:
    """It takes commands and gives views. Every change is saved before it can be seen."""

    def __init__(self, store: Store, saved: Saved, settings: Settings) -> None:
        self.store, self._settings, self._saver = store, settings, Saver(store)
        self._is_kept = self._keeps()
        self._state = State(self._saver.take_up(saved) if self._is_kept else saved)
        self._solves = self._new_solves()
        self._views: dict[Sender, View] = {}
        self._watchers: list[Callable[[], object]] = []

    @property
    def saved(self) -> Saved:
        return self._state.saved

    @property
    def company(self) -> Company | None:
        """None unless the table is shared with other machines."""
        return None

    def _keeps(self) -> bool:
        """Whether the game belongs in this store."""
        return True

    def _new_solves(self) -> Solves:
        return Solves(self.saved, partial(mistakes_in, self.store), self._changed)

    def watch(self, watcher: Callable[[], object]) -> None:
        """Have it called after every change to the view or to the pending jobs."""
        self._watchers.append(watcher)

    # Commands

    def send(self, command: do.Command, sender: Sender = HOST, confirmed: bool = False) -> None:
        """Carry out a command, or else raise an `AdvisorError` and change nothing in the game."""
        sender = self._sender(sender)
        permissions.check_shared(self.saved, self.company, sender, command)
        permissions.check(self.saved.game, sender, command)
        self._require_solves(command)
        if not confirmed and (question := self._question_before(command)):
            raise UnconfirmedError(question)
        self._carry_out(command)

    def _sender(self, sender: Sender) -> Sender:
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

    def _after(self, command: do.Command, state: State | None = None) -> State:
        state = state or self._state
        saved, game = state.saved, state.saved.game
        match command:
            case do.Undo() if game.setup.typed and not game.seat.bot and state.hold_stated:
                return State(replace(saved, held=frozenset()))
            case do.Undo():
                return State(undo.taken_back(saved))
            case do.Redo():
                return State(undo.gone_on(saved, undo.put_back(saved)))
            case do.Correct(seat, box, points, extra):
                saved = undo.amended(saved, corrections.corrected(game, seat, box, points, extra))
            case do.MoveEntry(seat, box, to, points):
                saved = undo.amended(saved, corrections.moved(game, seat, box, to, points))
            case do.HandOver(seat, box, owner):
                saved = undo.amended(saved, corrections.handed_over(game, seat, box, owner))
            case do.SetHandicap(seat, handicap):
                saved = undo.amended(saved, table.handicapped(game, seat, handicap))
            case do.Skip():
                saved = undo.gone_on(saved, game.play(Skipped()))
            case do.PassTo(seat):
                saved = undo.turned_to(saved, table.passed(game, seat))
            case do.Rename(seat, name):
                saved = saved.with_names([each.name for each in table.renamed(game, seat, name).setup.seats])
            case do.Leave(seat, bot):
                saved = undo.gone_on(saved, game.play(Left(seat, None if bot is None else read_bot(bot))))
            case do.Join(latecomer):
                saved = undo.gone_on(saved, table.joined(game, latecomer))
            case do.End():
                saved = undo.gone_on(saved, game.play(Ended()))
            case _:
                return Turn(state, self._solves, self._settings.coach_threshold).after(command)
        return State(saved, keeping_none=state.keeping_none and bool(saved.game.dice))

    def _become(self, state: State) -> None:
        before = self.saved.game.setup.uuid
        if state.saved is not self.saved and self._is_kept:
            state = replace(state, saved=self._saver.save(state.saved))
        self._state = state
        if self.company and self.saved.game.setup.uuid != before:  # A rematch has taken the game's place.
            self._solves = self._new_solves()
        self._changed()

    def _changed(self) -> None:
        self._solves.follow(self.saved)
        self._views.clear()
        for watcher in self._watchers:
            watcher()

    # Jobs, which an interface runs at its own pace

    @property
    def solves(self) -> tuple[Solve, ...]:
        """Those that are pending. One that drops out of these may be cancelled."""
        return tuple(self._solves.pending)

    def awaited(self, purpose: Purpose) -> Solve | None:
        """The pending solve with this purpose; of plans, the mover's."""
        return self._solves.awaited(purpose)

    @property
    def solve_for_the_move(self) -> Solve | None:
        """The one that the mover's advice, or a bot's choice, rests on."""
        return self._solves.for_the_move

    @property
    def solves_are_brief(self) -> bool:
        return self._solves.brief

    def solved(self, solve: Solve, result: object) -> None:
        self._solves.keep(solve, result)
        self._changed()

    def require(self, purpose: Purpose) -> None:
        """Raise a `SolvingError` unless this has been solved."""
        self._solves.require(purpose)

    @property
    def bot_is_due(self) -> bool:
        """Whether a bot is to move, and has all that it needs."""
        game, company = self.saved.game, self.company
        is_ours = company is None or (company.started and game.to_move in company.here)
        return (
            bool(game.seat.bot) and is_ours and not game.over and not (game.dice and self.solve_for_the_move)
        )

    def move_bot(self) -> None:
        """Make one move. The dice that the bot kept stay marked as held, for people to see."""
        before = self.saved.game
        if not (before.seat.bot and self.bot_is_due):
            raise IllegalError("no bot is ready to move")
        after = play_bot(before, before.seat.bot, self._solves.plan)
        event = after.events[-1]
        held = places(before.dice, event.kept or ()) if isinstance(event, Rolled) else frozenset()
        self._become(State(replace(self.saved, game=after, held=held), verdict=self._state.verdict))

    def reviewer(self) -> "Callable[[Progress], Outcome] | None":
        """The job of reviewing a game that is over. Only a finished one with moves is worth a long solve."""
        from .outcome import outcome  # Reviewing is much to load, and no game opens with it.

        solves, game = self._solves, self.saved.game
        worth_it = solves.brief or solves.has_points or (game.finished and game.has_rolls)
        return partial(outcome, self.store, self.saved) if solves.solvable and worth_it else None

    # What can be seen

    def view(self, viewer: Sender = HOST) -> View:
        if viewer not in self._views:
            self._views[viewer] = self._view(viewer)
        return self._views[viewer]

    def _view(self, viewer: Sender) -> View:
        state, saved, solves, game = self._state, self.saved, self._solves, self.saved.game
        company = self.company
        if viewer is not HOST:
            game = without_seed(game)
        elif company and game.to_move not in company.here:  # It is watched from the first seat that is here.
            viewer = next((at for at in sorted(company.here) if not game.seats[at].bot), min(company.here))
        watching = viewer is not HOST and viewer != game.to_move
        level = game.seats[viewer].advice if viewer is not HOST and watching else level_now(saved)
        view = View(
            game=game,
            held=saved.held,
            hold_stated=state.hold_stated,
            practice=saved.practice,
            tally=tally_after(saved),
            id=saved.id,
            unsaved=self._saver.failure,
            win=solves.chances() if level != "off" or (game.seat.bot and viewer is HOST) else None,
            level=level,
            solvable=solves.solvable,
            solved=solves.has_bonus,
            company=company,
        )
        if watching:
            return view
        view = replace(view, goal=goal_of(saved), stopped=state.stopped, verdict=state.verdict)
        if game.seat.advice == "coach" and saved.note.first_try and view.goal is None and solves.has_points:
            view = replace(view, cure=cure_of(self.store, game, saved.note.first_try))
        if view.level != "full" or game.over or not solves.has_points:
            return view
        plan = solves.plan
        return replace(
            view,
            advice=solves.advice(),
            ranked_by=plan.goal if plan else None,
            method=plan.method if plan else None,
        )

    def news(self) -> list[News]:
        """What has not been told yet."""
        news, self._saver.news = self._saver.news, []
        return news

    def league_news(self) -> str:
        """What a finished game did to its season's table, if it counts there."""
        from ..store.league import seasons_around
        from ..text.league import league_news

        with suppress(StoreError):
            if self.saved.id and (tables := seasons_around(self.store, self.saved.id, self.saved.game)):
                return league_news(*tables)
        return ""

    def is_a_triumph(self) -> bool:
        """Whether a person has won, or has beaten their own best score."""
        game, people = (
            self.saved.game,
            [at for at in self.saved.game.winners if not self.saved.game.seats[at].bot],
        )
        people = [at for at in people if not self.company or at in self.company.here]
        if not people or len(game.seats) > 1:
            return bool(people)
        with suppress(StoreError):
            best = personal_best(
                self.store, game.seat.name, game.rules, game.setup.typed, besides=self.saved.id
            )
            return best is not None and game.card.score > best and not game.setup.start
        return False

    def rematch(self) -> Saved | None:
        """The next game, to be opened; or None if it has taken this one's place."""
        return rematch(self.saved)

    def close(self) -> str | None:
        """Save for the last time. Gives what to tell the player if the game is not in the database."""
        self._state = replace(self._state, saved=self._saver.close(self.saved))
        self._views.clear()
        return self._saver.trouble
