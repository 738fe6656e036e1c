"""The garbage collector while the program starts and ends, when searching for garbage is a waste of time."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from advisor.collector import uncollected


def keep_for_good() -> None:
    """Have no later collection look at what exists by now, as it lasts as long as the process."""
    gc.freeze()


@contextmanager
def starting_up() -> Iterator[None]:
    """Pause the collector for imports and the first screen, which make many objects and no garbage."""
    with uncollected():
        yield
        keep_for_good()
