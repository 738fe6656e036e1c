"""The long solves, compiled with Numba. Each has a plain twin in NumPy, which gives the same answers.

This file chooses between the two, and imports no Numba. Import the others only within `loading`.
"""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from ...collector import uncollected
from ...progress import Progress
from ...rules.rule_sets import Rules
from ..limits import effort

Solver = Literal["numpy", "kernel"]
Job = Literal["points", "policy", "target", "spread", "win plan", "win spread"]

SMALLEST: dict[Job, float] = {
    "points": 80_000,
    "policy": 40_000,
    "target": 20_000,
    "spread": 8_000,
    # These come again at every turn of a game, so small ones add up.
    "win plan": 1_000,
    "win spread": 1_000,
}
"""The least work that repays loading Numba: in states, or a goal's tiles, of five dice and three rolls."""


def solver_for(job: Job, size: int, rules: Rules) -> Solver:
    """Return the choice of solver. It depends on the job and its size, and never on what has run before."""
    switched_off = os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0")
    return "numpy" if switched_off or size * effort(rules) < SMALLEST[job] else "kernel"


class _Cancelled(BaseException):
    """A wrapper that carries what `progress` raised past the compiler, which would take it for a fault."""


@contextmanager
def loading(progress: Progress) -> Iterator[Progress]:
    """Guard a block that imports and compiles a part of the kernel, and yield the progress to use in it.

    If that fails, the rest of the block is skipped, and the caller goes on with NumPy.
    """

    def guarded(share: float) -> None:
        try:
            progress(share)
        except Exception as cancelled:
            raise _Cancelled(cancelled) from None

    try:
        with uncollected():
            yield guarded
    except _Cancelled as cancelled:
        raise cancelled.args[0] from None
    except Exception:  # Numba may be missing, built for another NumPy, or unable to compile on this system.
        logging.getLogger(__name__).info("the kernel did not load", exc_info=True)
