"""The solves that a game needs, kept up to date in the background."""

from collections.abc import Callable
from functools import partial

from advisor import IllegalError
from advisor.advice.plans import Plan, standing
from advisor.bots.players import needs_table
from advisor.solver import exact
from advisor.solver.limits import can_solve, effort
from advisor.solver.points import bonus_table, points_table
from advisor.solver.win.chances import TurnChances, WinChances
from advisor.solver.work import quiet

from ...session.goals import NO_ADVICE, is_brief
from ...session.session import Session
from ...text.names import goal_text
from ..host import NotYetError
from ..jobs import Jobs

_NOT_YET = "the advice is still being solved; play on, and it will appear"


class Solving:
    def __init__(self, session: Session, jobs: Jobs, changed: Callable[[], None]) -> None:
        self._session, self._jobs, self._changed = session, jobs, changed
        rules = session.game.rules
        self.solvable = can_solve(rules)
        self.is_brief = is_brief(rules)
        """Keys may wait for a solve. Under larger rules they never do."""
        self.has_points = self.solvable and points_table.ready(rules)
        self.has_reasons = self.solvable and bonus_table.ready(rules)
        """A reason may quote the chance of the bonus, which takes a solve of its own."""
        self._questions: dict[str, object] = {}
        """By job: what each seat's plan is being solved for."""

    @property
    def win(self) -> WinChances | None:
        return self._session.winning.chances()

    @property
    def planning(self) -> bool:
        return self._plan_job in self._jobs

    @property
    def bot_is_ready(self) -> bool:
        game = self._session.game
        awaits_points = needs_table(game.seat.bot or "") and self.solvable and not self.has_points
        return not (game.dice and (awaits_points or self._session.goals.wants_plan))

    @property
    def bot_is_stalled(self) -> bool:
        """It waits for a solve that is too long for keys to wait with it."""
        return not self.is_brief and not self.bot_is_ready

    @property
    def _plan_job(self) -> str:
        return f"plan {self._session.game.to_move}"

    def wait_for_advice(self) -> None:
        """For an action that needs it. Keys wait for a solve that is brief, and never for a long one."""
        goals = self._session.goals
        self._wait_for(lambda: self.has_points)
        if self.is_brief and (goals.goal == "win" or len(self._session.game.card.open) <= exact.MAX_OPEN):
            self._wait_for(lambda: not self.planning)

    def wait_for_reasons(self) -> None:
        """Under large rules the detail opens with what there is."""
        if self.is_brief:
            self._wait_for(lambda: self.has_reasons)

    def _wait_for(self, ready: Callable[[], bool]) -> None:
        if ready():
            return
        if self.is_brief:
            raise NotYetError(ready)
        raise IllegalError(_NOT_YET if self.solvable else NO_ADVICE)

    def status(self) -> str:
        game, goals = self._session.game, self._session.goals
        if not self.solvable:
            return "too large for advice" * (self._session.level in ("full", "coach"))
        if "points" in self._jobs:
            return self._progress("solving", "points")
        if self.planning:
            doing = "thinking" if game.seat.bot else f"solving {goal_text(goals.goal)}"
            return self._progress(doing, self._plan_job)
        if "bonus" in self._jobs and game.dice:
            return self._progress("finding reasons", "bonus")
        if goals.must_wait and not game.seat.bot:
            return f"too early {'to play to win' if goals.goal == 'win' else 'for a target'}"
        return ""

    def _progress(self, doing: str, job: str) -> str:
        return f"{doing}: {self._jobs.percent_done(job):.0f}% done"  # Or it would read as a chance.

    def update(self) -> None:
        game = self._session.game
        if not self.has_points:
            if self.solvable and "points" not in self._jobs:
                self._jobs.start("points", partial(points_table, game.rules), self._have_points)
            return
        if not self.has_reasons and self._session.level == "full" and "bonus" not in self._jobs:
            self._jobs.start("bonus", partial(bonus_table, game.rules), self._have_reasons)
        self._update_plan()
        # A run that is under way is left to finish, as most of its work serves the next.
        if "win" not in self._jobs and (matchup := self._session.winning.wanted):
            self._jobs.start("win", partial(TurnChances, matchup), self._have_race)

    def _have_points(self, _: object) -> None:
        self.has_points = True
        self._changed()

    def _have_reasons(self, _: object) -> None:
        self.has_reasons = True
        self._changed()

    def _have_race(self, race: TurnChances) -> None:
        self._session.winning.race = race
        self._changed()

    def _update_plan(self) -> None:
        goals, game, job = self._session.goals, self._session.game, self._plan_job
        goal = goals.goal
        if not goals.wants_plan:
            self._jobs.cancel(job)
            return
        if goal != "win" and len(game.card.open) <= exact.MAX_OPEN and effort(game.rules) <= 1:
            # Too quick to need a thread.
            self._jobs.cancel(job)
            goals.plans[game.to_move] = goals.planner()(quiet)
            return
        # A target's solve serves later turns too, so it is not begun again when the card moves on.
        question = (goal, standing(game)) if goal == "win" else goal
        if self.planning and self._questions[job] == question:
            return

        def keep(plan: Plan) -> None:
            goals.plans[game.to_move] = plan
            self._changed()

        goals.plans.pop(game.to_move, None)
        self._questions[job] = question
        self._jobs.start(job, goals.planner(), keep)
