"""What goes on behind a game: the solves that it needs, and the bots' turns."""

from collections.abc import Callable

from advisor.advice.plans import Plan, make_plan
from advisor.bots.players import needs_table
from advisor.game.game import Game
from advisor.solver import exact
from advisor.solver.points import points_table
from advisor.solver.win import PLAY_TO_WIN_FROM, WinChances, win_chances

from ..jobs import Jobs
from ..play.session import Session
from ..store.settings import BOT_PAUSES
from ..text.lines import Part, muted
from ..text.names import goal_text
from ..text.plots import progress_bar
from .page import Host

_STATUS_WIDTH = 32


class Background:
    def __init__(
        self,
        session: Session,
        jobs: Jobs,
        host: Host,
        changed: Callable[[], None],
        watched: Callable[[], bool],
    ) -> None:
        self._session, self._jobs, self._host = session, jobs, host
        self._changed, self._watched = changed, watched
        self.solved = points_table.ready(session.game.rules)
        self.win: WinChances | None = None
        self._hurrying = False
        self._bot_turn: object = None
        """Stands for the bot's move that is scheduled, so that a stale timer does nothing."""
        self._bot_game: Game | None = None

    @property
    def planning(self) -> bool:
        return self._plan_name in self._jobs.running

    @property
    def _plan_name(self) -> str:
        return f"plan {self._session.game.to_move}"

    def status(self) -> Part:
        session, running = self._session, self._jobs.running
        if "points" in running:
            return progress_bar("Solving the game", running["points"].share, _STATUS_WIDTH)
        if self.planning:
            label = "Thinking" if session.game.seat.bot else f"Solving {goal_text(session.goals.goal)}"
            return progress_bar(label, running[self._plan_name].share, _STATUS_WIDTH)
        if (
            session.goals.goal == "win"
            and not session.game.seat.bot
            and len(session.game.card.open) > PLAY_TO_WIN_FROM
        ):
            return muted(f"For points until {PLAY_TO_WIN_FROM} boxes are left")
        return ""

    def update(self) -> None:
        game = self._session.game
        if not self.solved:
            if "points" not in self._jobs.running:
                self._jobs.start("points", lambda progress: points_table(game.rules, progress), self._solved)
        else:
            self._update_plan()
            stale = self.win is None or self.win.cards != game.cards
            # A run that is under way is left to finish, as most of its work serves the next.
            if game.rivals and stale and "win" not in self._jobs.running:
                self._jobs.start("win", lambda progress: win_chances(game.cards, progress), self._have_win)
        self._schedule_bot()

    def hurry(self) -> None:
        if not self._hurrying:
            self._hurrying, self._bot_game = True, None
            self._schedule_bot()

    def _solved(self, _: object) -> None:
        self.solved = True
        self._changed()

    def _have_win(self, win: WinChances) -> None:
        self.win = win
        self._changed()

    def _update_plan(self) -> None:
        session, name = self._session, self._plan_name
        game, goal = session.game, session.goals.goal
        if not session.goals.wants_plan:
            self._jobs.cancel(name)
        elif len(game.card.open) <= exact.MAX_OPEN and all(
            len(card.open) <= exact.MAX_OPEN for card in game.rivals
        ):
            self._jobs.cancel(name)
            session.goals.plans[game.to_move] = make_plan(game, goal)
        else:
            # A target's solve serves later turns too, so it is not begun again when the card moves on.
            about = (goal, game.cards) if goal == "win" else goal
            if not self.planning or self._jobs.running[name].about != about:
                session.goals.plans.pop(game.to_move, None)

                def keep(plan: Plan) -> None:
                    session.goals.plans[game.to_move] = plan
                    self._changed()

                self._jobs.start(name, lambda progress: make_plan(game, goal, progress), keep, about)

    def _schedule_bot(self) -> None:
        game = self._session.game
        if game.over or not game.seat.bot:
            self._hurrying, self._bot_turn, self._bot_game = False, None, None
            return
        thinking = self._session.goals.wants_plan or (needs_table(game.seat.bot) and not self.solved)
        if self._bot_game is game or (game.dice and thinking):
            return
        turn = self._bot_turn = object()
        self._bot_game = game

        def move() -> None:
            if turn is self._bot_turn:
                self._bot_game = None
                if self._watched() and self._session.game is game:
                    self._session.play_bot()
                    self._changed()

        self._host.after(0 if self._hurrying else BOT_PAUSES.get(self._host.settings.bot_speed, 0), move)
