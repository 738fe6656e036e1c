"""What the player to move is aiming at, and the advice for it."""

from advisor import Advice, IllegalError
from advisor.advice.moves import for_points
from advisor.advice.plans import Plan, can_plan
from advisor.game.game import Goal

from ..store.games import Saved


class Goals:
    def __init__(self, saved: Saved) -> None:
        self._saved = saved
        self.plans: dict[int, Plan] = {}
        """By seat. Whoever runs the game solves them, when `wants_plan` says so."""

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

    def advice(self) -> Advice:
        """For the goal once that is solved, and for points until then."""
        plan, position = self.plan, self._saved.game.position
        return plan.advise(position) if plan else for_points(position)

    def choose(self, goal: Goal) -> None:
        game = self._saved.game
        if goal == "win" and not game.rivals:
            raise IllegalError("playing to win takes a rival; set a target score instead")
        self._saved.goals[game.to_move] = goal
