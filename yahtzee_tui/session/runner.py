"""Running a session's solves and moving its bots, for every interface."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from threading import Timer

from advisor.progress import Progress

from .session import Session
from .solves import Solve

_SECONDS_BETWEEN_REPORTS = 0.15
_SECONDS_TO_DRAW = 0.08
"""How long a solve that no move waits for lets a live table tell and draw a change first."""


class _UnwantedError(Exception):
    """The solve is no longer wanted."""


class Runner:
    """Solves on threads, and times the bots' moves.

    Whatever it has for the session goes through the session's inbox, so the game changes only on the
    interface's own thread, when that calls `Session.take_in`.
    """

    def __init__(
        self, session: Session, solves_ahead: bool, bot_pause: Callable[[], float | None] = lambda: 0
    ) -> None:
        """Start running a session.

        With `solves_ahead` every solve starts as soon as it is pending, and otherwise only in `finish`.
        `bot_pause` returns the seconds before a bot's move, or None while bots are to wait.
        """
        self._session, self._solves_ahead, self._bot_pause = session, solves_ahead, bot_pause
        self._threads = ThreadPoolExecutor(thread_name_prefix="solve")
        self._running: set[Solve] = set()
        self._next_bot_move: Timer | None = None
        self._is_hurried = self._is_closed = False
        session.watch(self.update)

    def update(self) -> None:
        """Start what has become due, and cancel what no longer is."""
        if self._is_closed:
            return
        self._running &= set(self._session.solves)
        if self._solves_ahead:
            for solve in self._session.solves:
                can_wait = self._session.presence is not None and solve != self._session.solve_for_the_move
                self._start(solve, _SECONDS_TO_DRAW if can_wait else 0)
        if not self._session.is_bots_turn:
            self._is_hurried = False
        self._time_the_next_bot_move()

    def close(self) -> None:
        self._is_closed = True
        self._running.clear()
        self._threads.shutdown(wait=False, cancel_futures=True)
        if self._next_bot_move:
            self._next_bot_move.cancel()

    # Solves

    def finish(self, solve: Solve, progress: Progress) -> None:
        """Wait for a solve, and meanwhile deal with whatever else comes into the session's inbox."""
        while solve in self._session.solves:
            self._start(solve)
            self._session.take_in(_SECONDS_BETWEEN_REPORTS)
            progress(solve.percent_done / 100)

    def _start(self, solve: Solve, delay: float = 0) -> None:
        if solve not in self._running:
            self._running.add(solve)
            future = self._threads.submit(self._work, solve, delay)
            future.add_done_callback(lambda _: self._session.inbox.put(partial(self._deliver, solve, future)))

    def _work(self, solve: Solve, delay: float) -> object:
        time.sleep(delay)
        reported = time.monotonic()

        def progress(share: float) -> None:
            nonlocal reported
            if solve not in self._running:
                raise _UnwantedError
            if (
                time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS
                and share * 100 >= solve.percent_done + 1
            ):
                reported = time.monotonic()
                self._session.inbox.put(partial(self._session.progressed, solve, int(share * 100)))

        progress(0)
        return solve.work(progress)

    def _deliver(self, solve: Solve, future: Future[object]) -> None:
        """Give the session a solve's result. If the solve failed, its error is raised here."""
        if solve in self._running:
            self._running.remove(solve)
            self._session.solved(solve, future.result())

    # Bots

    def hurry_bots(self) -> None:
        """Have the bots make no more pauses until it is a person's turn."""
        self._is_hurried = True
        if self._next_bot_move:
            self._next_bot_move.cancel()
            self._next_bot_move = None
        self._time_the_next_bot_move()

    def _time_the_next_bot_move(self) -> None:
        if self._next_bot_move or not self._session.bot_is_due or (pause := self._bot_pause()) is None:
            return

        def put_the_move_in() -> None:
            self._session.inbox.put(partial(self._move_bot, timer))

        self._next_bot_move = timer = Timer(pause, put_the_move_in)
        if pause and not self._is_hurried:
            timer.start()
        else:
            put_the_move_in()

    def _move_bot(self, timer: Timer) -> None:
        if timer is not self._next_bot_move:  # It was cancelled a moment too late.
            return
        self._next_bot_move = None
        if self._session.bot_is_due and self._bot_pause() is not None and not self._is_closed:
            self._session.move_bot()
