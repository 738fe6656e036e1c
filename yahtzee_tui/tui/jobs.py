"""Long work on Textual's thread workers: with progress, open to cancellation, and never delivered late."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from textual.dom import DOMNode
from textual.message import Message
from textual.worker import Worker, get_current_worker

from advisor import AdvisorError
from advisor.progress import Progress

from ..store import StoreError

T = TypeVar("T")

_SECONDS_BETWEEN_REPORTS = 0.15


class _CancelledError(Exception):
    pass


@dataclass
class JobProgressed(Message, bubble=False):
    name: str


@dataclass
class JobFailed(Message, bubble=False):
    error: Exception


def is_open(screen: DOMNode) -> bool:
    """Whether a screen is still on the stack.

    One that was closed gets messages for a moment, while its widgets are removed.
    """
    return screen.app.is_running and screen in screen.app.screen_stack


class Jobs:
    """A screen's jobs. At most one runs under each name, and they end with the screen."""

    def __init__(self, screen: DOMNode) -> None:
        self._screen = screen
        self._workers: dict[str, Worker[None]] = {}

    def __bool__(self) -> bool:
        return bool(self._workers)

    def __contains__(self, name: str) -> bool:
        return name in self._workers

    def percent_done(self, name: str) -> float:
        return self._workers[name].progress

    def start(self, name: str, work: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        """Run `work` on a thread, and then pass its result to `done` on the screen's own queue."""
        self.cancel(name)

        def deliver(worker: Worker[None], callback: Callable[[], object]) -> None:
            # A worker that was cancelled a moment too late still gets this far.
            if self._workers.get(name) is worker:
                del self._workers[name]
                if is_open(self._screen):
                    callback()

        def run() -> None:
            worker = get_current_worker()
            with suppress(_CancelledError):
                try:
                    result = work(self._progress_callback(name, worker))
                except (AdvisorError, StoreError) as error:
                    failure = JobFailed(error)
                    self._screen.call_later(deliver, worker, lambda: self._screen.post_message(failure))
                else:
                    self._screen.call_later(deliver, worker, lambda: done(result))

        self._workers[name] = self._screen.run_worker(run, name=name, thread=True)

    def cancel(self, name: str) -> None:
        if worker := self._workers.pop(name, None):
            worker.cancel()

    def _progress_callback(self, name: str, worker: Worker[None]) -> Progress:
        reported = time.monotonic()

        def progress(share: float) -> None:
            nonlocal reported
            if worker.is_cancelled:
                raise _CancelledError
            if time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
                reported = time.monotonic()
                if (ahead := int(share * 100) - worker.completed_steps) > 0:
                    worker.update(completed_steps=ahead, total_steps=100)
                    self._screen.post_message(JobProgressed(name))

        return progress
