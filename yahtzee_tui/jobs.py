"""Background work for a page: it reports progress, can be cancelled, and never holds up quitting."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from advisor.solver.work import Progress

T = TypeVar("T")
Post = Callable[[Callable[[], None]], None]
"""Runs a function on the interface's thread, from any thread."""

_REPORT_EVERY = 0.1


class _CancelledError(Exception):
    pass


@dataclass
class Job:
    about: object
    share: float = 0.0
    cancelled: bool = False


class Jobs:
    """At most one job runs under each name, and a job that was cancelled or replaced delivers nothing."""

    def __init__(self, post: Post) -> None:
        self._post = post
        self.running: dict[str, Job] = {}

    def start(
        self, name: str, work: Callable[[Progress], T], done: Callable[[T], None], about: object = None
    ) -> None:
        self.cancel(name)
        job = self.running[name] = Job(about)
        reported = time.monotonic()

        def progress(share: float) -> None:
            nonlocal reported
            if job.cancelled:
                raise _CancelledError
            job.share = max(job.share, share)
            if time.monotonic() - reported > _REPORT_EVERY:
                reported = time.monotonic()
                self._post(lambda: None)  # The screen is drawn again after every post.

        def deliver(result: Callable[[], T]) -> None:
            if not job.cancelled:
                del self.running[name]
                done(result())

        def run() -> None:
            try:
                result = work(progress)
            except Exception as error:
                failure = error

                def fail() -> T:
                    raise failure

                self._post(lambda: deliver(fail))
            else:
                self._post(lambda: deliver(lambda: result))

        threading.Thread(target=run, daemon=True).start()

    def cancel(self, name: str) -> None:
        if job := self.running.pop(name, None):
            job.cancelled = True

    def cancel_all(self) -> None:
        for name in list(self.running):
            self.cancel(name)
