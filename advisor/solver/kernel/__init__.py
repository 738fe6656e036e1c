"""The long solves, compiled with Numba. Each has a plain twin in NumPy, which gives the same answers.

This file imports no Numba. Ask `serves` before importing any other file of the folder.
"""

from functools import cache

from ...collector import uncollected

LONG = 0.4
"""In seconds of NumPy's time: from here on it pays to wait for Numba."""

loaded: set[str] = set()
"""The jobs whose code this process has ready."""


def serves(job: str, seconds: float) -> bool:
    """Whether to use the kernel for work that would take NumPy about so long."""
    return job in loaded or (seconds >= LONG and _has_numba())


@cache
def _has_numba() -> bool:
    try:
        with uncollected():
            from numba.core import config
    except (ImportError, OSError):  # It is not installed, or not built for this NumPy or this system.
        return False
    return not vars(config)["DISABLE_JIT"]
