"""Numba's compiler, set to keep its code in our cache and to let a user cancel it."""

import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar, cast

from numba import njit
from numba.core import config
from numba.core.event import Listener, install_listener

from ...progress import Progress
from .. import cache
from ..work import acquiring

_OPTIONS: dict[str, Any] = {
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "_nrt": False,
    "no_rewrites": True,
}
"""These spare the compiler work: no loop divides by zero, has a caller in C, allocates or adds arrays."""

_SOURCE = zlib.crc32(b"".join(map(Path.read_bytes, sorted(Path(__file__).parents[1].rglob("*.py")))))

_lock = threading.Lock()

Arguments = ParamSpec("Arguments")
Function = TypeVar("Function", bound=Callable[..., Any])


def inner(function: Function) -> Function:
    """Compile a function that only compiled code calls."""
    options: dict[str, Any] = {**_OPTIONS, "no_cpython_wrapper": True}
    return cast(Function, njit(**options)(function))


@contextmanager
def _cached_in(folder: Path) -> Iterator[None]:
    """Point Numba's cache at a folder for a moment, so a program that imports us keeps its own settings."""
    settings = vars(config)
    ours = {"CACHE_DIR": str(folder), "CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator"}
    theirs = {name: settings[name] for name in ours}
    settings.update(ours)
    try:
        yield
    finally:
        settings.update(theirs)


class Loop(Generic[Arguments]):
    """A function that runs without the GIL. Its first call, through `prepare`, compiles or loads it."""

    def __init__(self, function: Callable[Arguments, None]) -> None:
        # Numba's cache would miss a change to anything that the function uses from another file.
        function.__qualname__ += f"_{_SOURCE:x}"
        self._uncached: Any = njit(nogil=True, **_OPTIONS)(function)
        self._compiled: Any = self._uncached
        with suppress(RuntimeError), _cached_in(cache.folder() / "kernel"):  # It may not be writable.
            self._compiled = njit(nogil=True, cache=True, **_OPTIONS)(function)

    def __call__(self, *arguments: Arguments.args, **_: Arguments.kwargs) -> None:
        try:
            self._compiled(*arguments)
        except Exception:  # The disk is full, or the cache is damaged. Any other fault will come again.
            failed, self._compiled = self._compiled, self._uncached
            with suppress(OSError):
                failed.recompile()  # This clears its cache for the next process.
            self._compiled(*arguments)


def prepare(first_call: Callable[[], object], progress: Progress) -> None:
    """Have a job's loops compiled on this thread, which `progress` can stop between the compiler's passes."""
    progress(0)  # Importing Numba has taken a while.
    with acquiring(_lock, progress), install_listener("numba:run_pass", _Pulse(progress)):
        first_call()


class _Pulse(Listener):
    def __init__(self, progress: Progress) -> None:
        self._progress, self._thread = progress, threading.current_thread()

    def on_start(self, event: object) -> None:
        if threading.current_thread() is self._thread:
            self._progress(0)

    def on_end(self, event: object) -> None:
        pass
