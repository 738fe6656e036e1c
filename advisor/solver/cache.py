"""The one cache of solved results, in memory and on disk. Whatever goes wrong costs only another solve."""

import mmap
import os
import threading
import zlib
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import DTypeLike
from platformdirs import user_cache_path

from ..odds.turn import Array
from ..progress import Progress
from ..rules.boxes import points_by_hand
from ..rules.home import chosen_home
from ..rules.rule_sets import Rules
from .work import acquiring

SOLVER_VERSION = 4
"""A number to raise whenever a table's layout or meaning changes."""

MAX_BYTES = 1_000_000_000
_RESULTS_OF_A_KIND = 20
"""The results of each kind that stay in memory. Eight people who err need sixteen spreads at once."""
_CHECKSUM = 4
_PIECE = 2**18

Result = TypeVar("Result")


class Key(NamedTuple):
    """The question that a cached result answers."""

    kind: str
    rules: Rules
    question: tuple[Hashable, ...] = ()
    """Whatever else it depends on. On disk, the `repr` of this is part of its name."""


_memory: defaultdict[str, deque[tuple[Key, Any]]] = defaultdict(lambda: deque(maxlen=_RESULTS_OF_A_KIND))
"""The latest results of each kind, the newest first."""
_locks: dict[Key, threading.Lock] = {}


def remembered(
    key: Key, solve: Callable[[], Result], progress: Progress, fits: Callable[[Result], bool] | None = None
) -> Result:
    """Return a result from memory that `fits`, else a new one. Threads that ask at once share one solve."""
    if (result := _recall(key, fits)) is None:
        with acquiring(_locks.setdefault(key, threading.Lock()), progress):
            if (result := _recall(key, fits)) is None:
                result = _keep(key, solve())
    return result


def find(key: Key, dtype: DTypeLike, unpack: Callable[[Array], Result]) -> Result | None:
    """Return a result from memory, else from its table on disk. This never solves and never waits."""
    result: Result | None = _recall(key)
    if result is None and (cells := load(key, dtype)) is not None:
        result = _keep(key, unpack(cells))
    return result


def table(key: Key, dtype: DTypeLike, solve: Callable[[], Array], progress: Progress) -> Array:
    """Return a table from memory, else from disk, else solved and stored in both."""

    def from_disk() -> Array:
        cells = load(key, dtype)
        return store(key, solve()) if cells is None else cells

    return remembered(key, from_disk, progress)


def _recall(key: Key, fits: Callable[[Result], bool] | None = None) -> Result | None:
    results = (result for known, result in list(_memory[key.kind]) if known == key)
    return next((result for result in results if not fits or fits(result)), None)


def _keep(key: Key, result: Result) -> Result:
    _memory[key.kind].appendleft((key, result))
    return result


def folder() -> Path:
    home = chosen_home()
    return home / "cache" if home else user_cache_path("yahtzee-tui", appauthor=False)


@lru_cache(maxsize=32)
def _what_play_depends_on(rules: Rules) -> str:
    """Describe the rules without their names, so that sets which differ only in words share tables."""
    boxes = [
        (box.face, box.pays, box.first_roll, box is rules.all_alike, points_by_hand(box, rules.dice))
        for box in rules.boxes
    ]
    bonuses = rules.upper_bonus, rules.upper_goal, rules.yahtzee_bonus
    return repr((rules.dice, rules.rolls, rules.order, rules.joker, bonuses, boxes))


def path_of(key: Key) -> Path:
    digest = sha256(
        repr((SOLVER_VERSION, _what_play_depends_on(key.rules), key.question)).encode()
    ).hexdigest()
    return folder() / f"{key.kind}-{digest[:20]}.table"


def load(key: Key, dtype: DTypeLike) -> Array | None:
    """Return a table from disk, unless it is missing or damaged.

    It is mapped, so only what is used takes memory.
    """
    path = path_of(key)
    with suppress(OSError):
        # A killed process may have left one. If its writer is in fact alive, that just skips a save.
        for partial in path.parent.glob("*.partial"):
            if partial.suffixes[0] != f".{os.getpid()}":
                partial.unlink()
    try:
        with path.open("rb") as file:
            data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            size = len(data) - _CHECKSUM
            # Read through the map, the whole table would count as this process's memory.
            pieces = (file.read(min(_PIECE, size - at)) for at in range(0, size, _PIECE))
            if size <= 0 or _checksum(path, pieces) != data[size:]:
                return None
    except (OSError, ValueError):  # An empty file cannot be mapped.
        return None
    with suppress(OSError):
        os.utime(path)
    return np.frombuffer(memoryview(data)[:size], dtype)


def store(key: Key, cells: Array) -> Array:
    """Save a table, and give it back mapped if that worked, so that its memory can be freed."""
    _save(path_of(key), cells)
    mapped = load(key, cells.dtype)
    return cells if mapped is None else mapped


def _save(path: Path, cells: Array) -> None:
    """Write atomically, then drop the least recently used tables that no longer fit."""
    partial = path.with_suffix(f".{os.getpid()}.{threading.get_ident()}.partial")
    body = cells.data.cast("B")
    try:
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            with partial.open("wb") as file:
                file.write(body)
                file.write(_checksum(path, [body]))
            partial.replace(path)
            _trim(path.parent)
    finally:
        with suppress(OSError):
            partial.unlink()


def _checksum(path: Path, pieces: Iterable[bytes | memoryview]) -> bytes:
    checksum = zlib.crc32(path.name.encode())
    for piece in pieces:
        checksum = zlib.crc32(piece, checksum)
    return checksum.to_bytes(_CHECKSUM, "big")


def _trim(directory: Path) -> None:
    room = MAX_BYTES
    for path in sorted(directory.glob("*.table"), key=lambda path: -path.stat().st_mtime_ns):
        size = path.stat().st_size
        if size > room:
            path.unlink()
        else:
            room -= size
