"""The solves that a game needs, kept up to date in the background."""

from collections.abc import Callable
from functools import partial

from advisor.advice.plans import Plan, make_plan
from advisor.bots.players import needs_table
from advisor.solver import exact
from advisor.solver.distribution import bonus_table
from advisor.solver.points import points_table
from advisor.solver.win import PLAY_TO_WIN_FROM, WinChances, win_chances

from ...play.session import Session
from ...text.names import goal_text
from ..jobs import Jobs
from ..widgets.players import playing_cards


class Solving:
    def __init__(self, session: Session, jobs: Jobs, changed: Callable[[], None]) -> None:
        self._session, self._jobs, self._changed = session, jobs, changed
        self.has_points = points_table.ready(session.game.rules)
        self.has_reasons = bonus_table.ready(session.game.rules)
        """A reason may quote the chance of the bonus, which takes a solve of its own."""
        self.win: WinChances | None = None
        self._questions: dict[str, object] = {}
        """By job: what each seat's plan is being solved for."""

    @property
    def planning(self) -> bool:
        return self._plan_job in self._jobs

    @property
    def bot_is_ready(self) -> bool:
        game = self._session.game
        thinking = self._session.goals.wants_plan or (
            needs_table(game.seat.bot or "") and not self.has_points
        )
        return not (game.dice and thinking)

    @property
    def _plan_job(self) -> str:
        return f"plan {self._session.game.to_move}"

    def status(self) -> str:
        game, goal = self._session.game, self._session.goals.goal
        if "points" in self._jobs:
            return f"solving: {self._jobs.percent_done('points'):.0f}% done"
        if self.planning:
            doing = "thinking" if game.seat.bot else f"solving {goal_text(goal)}"
            return f"{doing}: {self._jobs.percent_done(self._plan_job):.0f}%"
        if "bonus" in self._jobs and game.dice:
            return f"finding reasons: {self._jobs.percent_done('bonus'):.0f}%"
        if goal == "win" and not game.seat.bot and len(game.card.open) > PLAY_TO_WIN_FROM:
            return f"to win from turn {len(game.rules.boxes) - PLAY_TO_WIN_FROM + 1}"
        return ""

    def update(self) -> None:
        game = self._session.game
        if not self.has_points:
            if "points" not in self._jobs:
                self._jobs.start("points", partial(points_table, game.rules), self._have_points)
            return
        if not self.has_reasons and self._session.level == "full" and "bonus" not in self._jobs:
            self._jobs.start("bonus", partial(bonus_table, game.rules), self._have_reasons)
        self._update_plan()
        cards = playing_cards(game)
        stale = self.win is None or self.win.cards != cards
        # A run that is under way is left to finish, as most of its work serves the next.
        if game.rivals and not game.over and stale and "win" not in self._jobs:
            self._jobs.start("win", lambda progress: win_chances(cards, progress), self._have_win)

    def _have_points(self, _: object) -> None:
        self.has_points = True
        self._changed()

    def _have_reasons(self, _: object) -> None:
        self.has_reasons = True
        self._changed()

    def _have_win(self, win: WinChances) -> None:
        self.win = win
        self._changed()

    def _update_plan(self) -> None:
        goals, game, job = self._session.goals, self._session.game, self._plan_job
        goal = goals.goal
        if not goals.wants_plan:
            self._jobs.cancel(job)
            return
        if all(len(card.open) <= exact.MAX_OPEN for card in game.cards):  # Too quick to need a thread.
            self._jobs.cancel(job)
            goals.plans[game.to_move] = make_plan(game, goal)
            return
        # A target's solve serves later turns too, so it is not begun again when the card moves on.
        question = (goal, game.cards) if goal == "win" else goal
        if self.planning and self._questions[job] == question:
            return

        def keep(plan: Plan) -> None:
            goals.plans[game.to_move] = plan
            self._changed()

        goals.plans.pop(game.to_move, None)
        self._questions[job] = question
        self._jobs.start(job, lambda progress: make_plan(game, goal, progress), keep)
