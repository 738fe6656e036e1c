"""The garbage collector while the program starts and ends, when searching for garbage is a waste of time."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from advisor.collector import uncollected


def keep_for_good() -> None:
    """What exists by now lasts as long as the process, so no later collection need look at it."""
    gc.freeze()


@contextmanager
def starting_up() -> Iterator[None]:
    """For imports and the first screen, which make very many objects and no garbage."""
    with uncollected():
        yield
        keep_for_good()
