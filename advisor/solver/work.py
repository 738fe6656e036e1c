"""Long work: shared between threads, with progress, and open to cancellation."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

Progress = Callable[[float], None]
"""Told the share done, often. To cancel the work, raise from it."""

LANES = 640
"""Lanes per chunk: wide enough that a NumPy call outlasts a hand-over of the GIL, and still in cache."""

TILE = 16
"""The lanes that the kernel works on at once."""

_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Chunks(NamedTuple):
    """How work is cut up and shared out."""

    width: int = LANES
    threads: int = min(2, _CORES)
    """More threads of NumPy's would only queue for the GIL."""

    @classmethod
    def on_every_core(cls, width: int) -> "Chunks":
        return cls(width, _CORES)


NUMPY_CHUNKS = Chunks()


def quiet(share: float) -> None:
    """Progress that nobody is watching."""


def stage(progress: Progress, start: float, end: float) -> Progress:
    """Progress through a part of the work, as progress through the whole."""
    return lambda share: progress(start + share * (end - start))


class Crew:
    """Runs batches of independent chunks, counting them towards one total."""

    def __init__(self, total: int, progress: Progress) -> None:
        self._total, self._done, self._progress = max(total, 1), 0, progress

    def run(self, task: Callable[[slice], None], count: int, chunks: Chunks = NUMPY_CHUNKS) -> None:
        """Call `task` with slices that cover `count` items. Only the calling thread reports progress."""
        width, threads = chunks
        starts = list(range(0, count, width))[::-1]
        failures: list[BaseException] = []

        def work(report: Progress) -> None:
            try:
                while not failures:
                    try:
                        start = starts.pop()
                    except IndexError:
                        return
                    task(slice(start, start + width))
                    report((self._done + min(start + width, count)) / self._total)
            except BaseException as failure:
                failures.append(failure)

        spare = min(threads, len(starts)) - 1
        helpers = [threading.Thread(target=work, args=(quiet,), daemon=True) for _ in range(spare)]
        for helper in helpers:
            helper.start()
        work(self._progress)
        for helper in helpers:
            helper.join()
        if failures:
            raise failures[0]
        self._done += count


@contextmanager
def holding(lock: threading.Lock, progress: Progress) -> Iterator[None]:
    """Wait for another thread's solve without becoming deaf to cancellation."""
    while not lock.acquire(timeout=0.05):
        progress(0)
    try:
        yield
    finally:
        lock.release()
