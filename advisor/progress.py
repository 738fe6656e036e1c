"""Reporting how far long work has come, which is also the way to cancel it."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""A callback that is often told the share of the work that is done. To cancel the work, raise from it."""


def quiet(share: float) -> None:
    """Ignore progress that nobody is watching."""


def stage(progress: Progress, start: float, end: float) -> Progress:
    """Return a callback that reports a part of the work as progress through the whole."""
    return lambda share: progress(start + share * (end - start))
