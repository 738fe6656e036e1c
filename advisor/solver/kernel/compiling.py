"""Numba's compiler, with its cache and without being deaf to cancellation."""

import threading
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar, cast

from numba import njit
from numba.core.event import Listener, install_listener

from ...collector import uncollected
from ..work import Progress, holding
from . import loaded

_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}
"""No test for division by zero, and no entry from C. Both would only add to the compiler's work."""

_SOURCE = zlib.crc32(b"".join(map(Path.read_bytes, sorted(Path(__file__).parents[1].rglob("*.py")))))

_lock = threading.Lock()

Arguments = ParamSpec("Arguments")
Function = TypeVar("Function", bound=Callable[..., Any])


def inner(function: Function) -> Function:
    """For a function that only compiled code calls."""
    options: dict[str, Any] = {**_OPTIONS, "no_cpython_wrapper": True}
    return cast(Function, njit(**options)(function))


class Loop(Generic[Arguments]):
    """A function that runs without the GIL. Its first call, through `prepare`, compiles or loads it."""

    def __init__(self, function: Callable[Arguments, None]) -> None:
        # Numba's cache would miss a change to anything that the function uses from another file.
        function.__qualname__ += f"_{_SOURCE:x}"
        self._uncached: Any = njit(nogil=True, **_OPTIONS)(function)
        self._compiled: Any = self._uncached
        with suppress(RuntimeError):  # Numba has found no folder to write in.
            self._compiled = njit(nogil=True, cache=True, **_OPTIONS)(function)

    def __call__(self, *arguments: Arguments.args, **_: Arguments.kwargs) -> None:
        try:
            self._compiled(*arguments)
        except Exception:  # The disk is full, or the cache is damaged. Any other fault will come again.
            failed, self._compiled = self._compiled, self._uncached
            with suppress(OSError):
                failed.recompile()  # This clears its cache for the next process.
            self._compiled(*arguments)


def prepare(job: str, first_call: Callable[[], object], progress: Progress) -> None:
    """Have a job's loops compiled on this thread, which `progress` can stop between the compiler's passes."""
    if job not in loaded:
        progress(0)  # Importing Numba has taken a while.
        try:
            with (
                holding(_lock, progress),
                uncollected(),
                install_listener("numba:run_pass", _Pulse(progress)),
            ):
                first_call()
        except _Cancelled as cancelled:
            raise cancelled.args[0] from None
        loaded.add(job)


class _Cancelled(BaseException):
    """Carries what `progress` raised past the compiler, which would take it for a fault in the code."""


class _Pulse(Listener):
    def __init__(self, progress: Progress) -> None:
        self._progress, self._thread = progress, threading.current_thread()

    def on_start(self, event: object) -> None:
        if threading.current_thread() is self._thread:
            try:
                self._progress(0)
            except Exception as cancelled:
                raise _Cancelled(cancelled) from None

    def on_end(self, event: object) -> None:
        pass
