"""What has been solved for a game, and what is still to be. A `Runner` does the solving."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from advisor import Advice, IllegalError
from advisor.advice.moves import for_points
from advisor.advice.plans import Plan, can_plan, make_plan, race_state
from advisor.bots.players import needs_table
from advisor.bots.winning import Mistakes, current_matchup, strategies
from advisor.game.events import Goal
from advisor.game.game import Game
from advisor.game.seats import Seat
from advisor.progress import Progress
from advisor.rules.rule_sets import Rules
from advisor.solver import exact
from advisor.solver.limits import can_solve, effort
from advisor.solver.points import bonus_table, points_table
from advisor.solver.states import states_of
from advisor.solver.win.chances import TurnChances, WinChances

from ..store.saved import Saved
from .assistance import level_now

NO_ADVICE = "these rules are too large to solve, so there is no advice"
TOO_EARLY = "Too many boxes are open to solve that yet. Until then the advice is for points."

_BRIEF_TURNS = 2_500_000
"""In the units of `effort`: a few times the official rules."""

Purpose = Literal["points", "plan", "bonus", "chances"]
"""What a solve is for: best play for points, the mover's goal, the bonus's chance, or chances to win."""


@dataclass(eq=False)
class Solve:
    """Work that may be run on any thread. Its result goes to `Session.solved`."""

    purpose: Purpose
    work: Callable[[Progress], object]
    seat: int | None = None
    """Whose plan it is."""
    question: object = None
    """All that a plan depends on."""
    percent_done: int = 0


class SolvingError(IllegalError):
    """The refusal of something that rests on a solve that is pending."""

    def __init__(self, solve: Solve, brief: bool) -> None:
        super().__init__("the advice is still being solved; play on, and it will appear")
        self.solve = solve
        self.brief = brief
        """Whether it is over so soon that keys may wait for it."""


def is_brief(rules: Rules) -> bool:
    """Whether the solve for points is over so soon that a move may wait for it."""
    return can_solve(rules) and states_of(rules).count * effort(rules) <= _BRIEF_TURNS


def goal_of(saved: Saved) -> Goal:
    """Return the mover's goal."""
    game = saved.game
    if game.seat.bot:
        return "win" if game.seat.bot == "shark" and not saved.invitation else None  # The host moves it.
    return saved.goals.get(game.to_move)


def _wants_best_play(saved: Saved) -> bool:
    """Whether anyone at the table has a use for a long solve."""
    seats = saved.game.seats
    wanting = (needs_table(seat.bot) if seat.bot else seat.advice != "off" for seat in seats)
    return any(wanting) or saved.note.hint or any(goal is not None for goal in saved.goals.values())


def _has_advice(game: Game) -> bool:
    """Whether anyone may see the chances of winning. At a table of bots, whoever is watching may."""
    levels = [game.seats[at].advice for at in game.playing if not game.seats[at].bot]
    return set(levels) != {"off"}


class GameSolves:
    """The solves of one game: those that are done and those that are pending.

    Call `follow` after a change.
    """

    def __init__(
        self, saved: Saved, mistakes: Callable[[Game], Mistakes], changed: Callable[[], None]
    ) -> None:
        """Begin following a game. `changed` is called when a solve has become pending by being asked for."""
        rules, self._changed = saved.game.rules, changed
        self.solvable, self.brief = can_solve(rules), is_brief(rules)
        self.has_points = self.solvable and points_table.ready(rules)
        self.has_bonus = self.has_points and bonus_table.ready(rules)
        self.pending: list[Solve] = []
        self._measure = mistakes
        self._mistakes: tuple[tuple[Seat, ...], Mistakes] = (), {}
        """The seats, and the points that they usually lose, which are looked up when a seat changes."""
        self._asked = False
        """Whether someone has asked for what rests on best play."""
        self._plans: dict[int, Plan] = {}
        self._advice: tuple[Plan | None, Advice] | None = None
        self._turn_chances: TurnChances | None = None
        self._told: WinChances | None = None
        self.follow(saved)

    def follow(self, saved: Saved) -> None:
        """Work out which solves are pending. One that is still wanted stays the same object."""
        self._saved, game = saved, saved.game
        to_win = [at for at, goal in saved.goals.items() if goal == "win"]
        wanted = self.solvable and (self.brief or self._asked or _wants_best_play(saved))
        if self._mistakes[0] != game.seats:
            self._mistakes = game.seats, self._measure(game)
        racing = (wanted or self.has_points) and (_has_advice(game) or saved.note.hint)
        self._matchup = current_matchup(game, self.mistakes, to_win) if racing else None
        if not self.has_points:
            self.pending = [self._kept("points", partial(points_table, game.rules))] if wanted else []
            return
        pending = self._plans_pending(game, goal_of(saved))
        if not self.has_bonus and level_now(saved) != "off":
            pending.append(self._kept("bonus", partial(bonus_table, game.rules)))
        if self._matchup and not self._knows_chances:
            # One that is under way is left to finish, as most of its work serves the next.
            pending.append(self._kept("chances", partial(TurnChances, self._matchup)))
        self.pending = pending

    @property
    def mistakes(self) -> Mistakes:
        return self._mistakes[1]

    def _kept(self, purpose: Purpose, work: Callable[[Progress], object]) -> Solve:
        return self.awaited(purpose) or Solve(purpose, work)

    def _plans_pending(self, game: Game, goal: Goal) -> list[Solve]:
        others = [each for each in self.pending if each.seat not in (None, game.to_move)]
        if not can_plan(game, goal) or self.plan:
            return others
        rivals = {at: lost for at, lost in self.mistakes.items() if at != game.to_move}
        work = partial(make_plan, game, goal, strategies=strategies(game, rivals))
        if goal != "win" and len(game.card.open) <= exact.MAX_OPEN and effort(game.rules) <= 1:
            self._plans[game.to_move] = work()  # It is too quick to need a thread.
            return others
        # A target's solve serves later turns too, so it is not begun again when the card moves on.
        question = (goal, race_state(game) if goal == "win" else None)
        begun = self.awaited("plan")
        self._plans.pop(game.to_move, None)
        if begun and begun.question == question:
            return [*others, begun]
        return [*others, Solve("plan", work, game.to_move, question)]

    def keep(self, solve: Solve, result: object) -> None:
        if solve not in self.pending:
            return
        self.pending.remove(solve)
        self.has_points = True
        self.has_bonus = self.has_bonus or bonus_table.ready(self._saved.game.rules)
        if isinstance(result, Plan) and solve.seat is not None:
            self._plans[solve.seat] = result
        elif isinstance(result, TurnChances):
            self._turn_chances = result

    def awaited(self, purpose: Purpose) -> Solve | None:
        """Return the pending solve with this purpose; of plans, the mover's."""
        seats = None, self._saved.game.to_move
        return next((each for each in self.pending if each.purpose == purpose and each.seat in seats), None)

    def require(self, purpose: Purpose) -> None:
        """Raise a `SolvingError` for the first solve that this still rests on."""
        if not self.solvable:
            raise IllegalError(NO_ADVICE)
        if not (self.has_points or self.pending):
            self._asked = True
            self._changed()
        if solve := self.awaited("points") or self.awaited(purpose):
            raise SolvingError(solve, self.brief)

    def require_advice(self) -> None:
        """Raise a `SolvingError` unless there is advice.

        During a goal's long solve, that for points will do.
        """
        saved = self._saved
        quick = goal_of(saved) == "win" or len(saved.game.card.open) <= exact.MAX_OPEN
        self.require("plan" if self.brief and quick else "points")

    @property
    def for_the_move(self) -> Solve | None:
        """The pending solve that the mover's advice, or a bot's choice, rests on."""
        saved, game = self._saved, self._saved.game
        advised = needs_table(game.seat.bot) if game.seat.bot else level_now(saved) in ("full", "coach")
        wants_points = not game.over and (advised or goal_of(saved) is not None)
        return (self.awaited("points") if wants_points else None) or self.awaited("plan")

    @property
    def plan(self) -> Plan | None:
        """The mover's plan, if it has been solved for the game as it stands."""
        game = self._saved.game
        plan = self._plans.get(game.to_move)
        return plan if plan and not game.over and plan.serves(game, goal_of(self._saved)) else None

    def advice(self) -> Advice:
        """Return the advice for the goal once that is solved, and for points until then."""
        plan, position = self.plan, self._saved.game.position
        if not (self._advice and self._advice[0] is plan and self._advice[1].position == position):
            self._advice = plan, plan.advise(position) if plan else for_points(position)
        return self._advice[1]

    @property
    def _knows_chances(self) -> bool:
        return self._turn_chances is not None and self._turn_chances.matchup == self._matchup

    def chances(self) -> WinChances | None:
        """Return the chances of winning as the dice lie, or the last known while a solve is awaited."""
        game, matchup = self._saved.game, self._matchup
        if matchup is None:
            return None
        advised = goal_of(self._saved) == "win" and not game.seat.bot and game.seat.advice == "full"
        if not (self._turn_chances and self._knows_chances) or (advised and self.awaited("plan")):
            if self._told and len(self._told.cards) == len(matchup.cards):
                return replace(self._told, is_stale=True)
            return WinChances(matchup.cards, (), is_stale=True)
        self._told = self._turn_chances.chances(game.position)
        if advised and self.plan:
            self._told = self._told.with_chance(matchup.mover, self.advice().value)
        return self._told
