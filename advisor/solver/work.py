"""Long work: shared between threads, with progress, and open to cancellation."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

from ..odds.turn import Array
from ..progress import Progress

LANES = 640
"""The lanes in a chunk: enough that a NumPy call outlasts a hand-over of the GIL, and still in cache."""

TILE = 16
"""The lanes that the kernel works on at once."""

_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Chunks(NamedTuple):
    """How work is cut up and shared out."""

    width: int = LANES
    threads: int = min(2, _CORES)
    """The number of threads. More than two of NumPy's would only queue for the GIL."""

    @classmethod
    def on_every_core(cls, width: int) -> "Chunks":
        return cls(width, _CORES)


NUMPY_CHUNKS = Chunks()


def in_chunks(
    task: Callable[[Array], None], batches: Sequence[Array], progress: Progress, chunks: Chunks = NUMPY_CHUNKS
) -> None:
    """Call `task` with the chunks of each batch in parallel. A batch starts when the one before is done.

    The calling thread alone reports progress. It works too, since its scratch memory is already in use.
    """
    total, done = sum(map(len, batches)), 0
    pool = ThreadPoolExecutor(max(chunks.threads - 1, 1))
    try:
        for batch in batches:
            parts = [batch[start : start + chunks.width] for start in range(0, len(batch), chunks.width)]
            offered = {at: pool.submit(task, parts[at]) for at in range(1, len(parts)) if chunks.threads > 1}
            for at, part in enumerate(parts):
                done += len(part)
                if at not in offered or offered[at].cancel():
                    offered.pop(at, None)
                    task(part)
                    progress(done / total)
            for taken in offered.values():
                taken.result()
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def acquiring(lock: threading.Lock, progress: Progress) -> Iterator[None]:
    """Wait for another thread's solve without becoming deaf to cancellation."""
    while not lock.acquire(timeout=0.05):
        progress(0)
    try:
        yield
    finally:
        lock.release()
