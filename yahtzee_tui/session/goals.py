"""What the player to move is aiming at, and the advice for it."""

from collections.abc import Callable
from functools import partial

from advisor import Advice, IllegalError
from advisor.advice.moves import for_points
from advisor.advice.plans import Plan, can_plan, make_plan
from advisor.bots.players import strategy_at_table
from advisor.game.game import Goal
from advisor.rules.rule_sets import Rules
from advisor.solver.limits import can_solve, effort
from advisor.solver.points import points_table
from advisor.solver.states import states_of
from advisor.solver.work import Progress

from ..store.games import Saved

NO_ADVICE = "these rules are too large to solve, so there is no advice"
TOO_EARLY = "Too many boxes are open to solve that yet. Until then the advice is for points."

_BRIEF_TURNS = 2_500_000
"""In the units of `effort`: a few times the official rules."""


def is_brief(rules: Rules) -> bool:
    """Whether the solve for points is over so soon that a move may wait for it."""
    return can_solve(rules) and states_of(rules).count * effort(rules) <= _BRIEF_TURNS


class Goals:
    def __init__(self, saved: Saved) -> None:
        self._saved = saved
        self.plans: dict[int, Plan] = {}
        """By seat. Whoever runs the game solves them, with `planner`, when `wants_plan` says so."""

    @property
    def can_advise(self) -> bool:
        """Advice can be had at once, or nearly so."""
        rules = self._saved.game.rules
        return is_brief(rules) or (can_solve(rules) and points_table.ready(rules))

    @property
    def goal(self) -> Goal:
        game = self._saved.game
        if game.seat.bot:
            return "win" if game.seat.bot == "shark" else None
        return self._saved.goals.get(game.to_move)

    @property
    def plan(self) -> Plan | None:
        game = self._saved.game
        plan = self.plans.get(game.to_move)
        return plan if plan and not game.over and plan.serves(game, self.goal) else None

    @property
    def solved(self) -> Goal:
        """What `advice` ranks by."""
        return self.goal if self.plan else None

    @property
    def wants_plan(self) -> bool:
        return can_plan(self._saved.game, self.goal) and self.plan is None

    @property
    def must_wait(self) -> bool:
        """The goal is too large to solve until more boxes are filled."""
        game, goal = self._saved.game, self.goal
        return (
            goal is not None
            and not game.over
            and bool(game.rivals or goal != "win")
            and not can_plan(game, goal)
        )

    def planner(self) -> Callable[[Progress], Plan]:
        """The solve for the game as it stands now, which may be run on another thread."""
        return partial(make_plan, self._saved.game, self.goal, bots=strategy_at_table)

    def advice(self) -> Advice:
        """For the goal once that is solved, and for points until then."""
        plan, position = self.plan, self._saved.game.position
        if not can_solve(position.card.rules):
            raise IllegalError(NO_ADVICE)
        return plan.advise(position) if plan else for_points(position)

    def choose(self, goal: Goal) -> None:
        game = self._saved.game
        if goal == "win" and not game.rivals:
            raise IllegalError("playing to win takes a rival; set a target score instead")
        if goal is not None and not can_solve(game.rules):
            raise IllegalError(NO_ADVICE)
        self._saved.goals[game.to_move] = goal
