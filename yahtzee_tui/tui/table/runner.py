"""Running a session's jobs at the table: solves on threads, and bots' moves at a pace fit for people."""

import asyncio
import time
from contextlib import suppress
from functools import partial

from textual.worker import Worker

from advisor import IllegalError
from advisor.solver.work import Progress

from ...session.session import Session
from ...session.solves import Solve
from ...store.settings import BOT_PAUSES
from ..base_app import NotYetError
from ..jobs import is_open
from ..order import HOLDS_KEYS
from ..page import Page

_SECONDS_TO_DRAW = 0.08


class Runner:
    def __init__(self, screen: Page[None], session: Session) -> None:
        self._screen, self._session = screen, session
        self._running: dict[str, Solve] = {}
        self._hurried = asyncio.Event()
        self._bots: Worker[None] | None = None

    def update(self) -> None:
        """Start what has become pending, and cancel what no longer is."""
        jobs, pending = self._screen.jobs, {_name(solve): solve for solve in self._session.solves}
        for name, solve in self._running.items():
            if pending.get(name) is not solve:
                jobs.cancel(name)
        for name, solve in pending.items():
            if name not in jobs:
                jobs.start(name, partial(_work, solve), partial(self._session.solved, solve))
        self._running = pending
        if not self._session.view().bots_turn:
            self._hurried.clear()
        elif self._bot_may_move and (self._bots is None or self._bots.is_finished):
            self._bots = self._screen.run_worker(self._play(), group="bots" if self._pause else HOLDS_KEYS)

    def percent_done(self, solve: Solve) -> float:
        jobs = self._screen.jobs
        return jobs.percent_done(_name(solve)) if _name(solve) in jobs else 0

    @property
    def bot_is_stalled(self) -> bool:
        """Whether a bot waits for a solve that is too long for keys to wait with it."""
        session = self._session
        return session.view().bots_turn and not session.bot_is_due and not session.solves_are_brief

    def wait_for_bots(self) -> None:
        """For an action that needs a person's turn. The bots make no more pauses until then."""
        if self._session.view().bots_turn:
            self._hurried.set()
            if self.bot_is_stalled:
                raise IllegalError("the bot is waiting for a solve, and moves as soon as that is done")
            raise NotYetError(lambda: not self._session.view().bots_turn or self.bot_is_stalled)

    @property
    def _bot_may_move(self) -> bool:
        """Bots wait while a dialog hides the table, unless others are watching it."""
        is_watched = self._screen.is_active or (self._session.company is not None and is_open(self._screen))
        return self._session.bot_is_due and is_watched

    @property
    def _pause(self) -> float:
        return BOT_PAUSES.get(self._screen.app.settings.bot_speed, 0)

    async def _play(self) -> None:
        while self._bot_may_move:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._hurried.wait(), self._pause)
            await asyncio.sleep(0)
            if self._bot_may_move:
                self._session.move_bot()


def _work(solve: Solve, progress: Progress) -> object:
    if solve.purpose == "chances":  # They start with each turn, and would slow the drawing of it.
        time.sleep(_SECONDS_TO_DRAW)
    return solve.work(progress)


def _name(solve: Solve) -> str:
    return f"{solve.purpose} {solve.seat}"
