"""Solved tables on disk. Whatever goes wrong here costs only the time to solve again."""

import mmap
import os
import threading
import zlib
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

import numpy as np
from numpy.typing import DTypeLike
from platformdirs import user_cache_path

from ..odds.turn import Array
from ..rules.boxes import points_by_hand
from ..rules.home import chosen_home
from ..rules.rule_sets import Rules

SOLVER_VERSION = 4
"""Raise this whenever a table's layout or meaning changes."""

MAX_BYTES = 1_000_000_000
_CHECKSUM = 4
_PIECE = 2**18


def folder() -> Path:
    home = chosen_home()
    return home / "cache" if home else user_cache_path("yahtzee-tui", appauthor=False)


@lru_cache(maxsize=32)
def _essence(rules: Rules) -> str:
    """All that best play depends on, and no name: rule sets that differ only in words share their tables."""
    boxes = [
        (box.face, box.pays, box is rules.all_alike, points_by_hand(box, rules.dice)) for box in rules.boxes
    ]
    bonuses = rules.upper_bonus, rules.upper_goal, rules.yahtzee_bonus
    return repr((rules.dice, rules.rolls, rules.order, rules.joker, bonuses, boxes))


def table_path(kind: str, rules: Rules, *question: int | str) -> Path:
    digest = sha256(repr((SOLVER_VERSION, _essence(rules), question)).encode()).hexdigest()
    return folder() / f"{kind}-{digest[:20]}.table"


def load(path: Path, dtype: DTypeLike) -> Array | None:
    """The table, unless it is missing or damaged. It is mapped, so only what is used takes memory."""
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


def stored(path: Path, table: Array) -> Array:
    """Save a table, and give it back mapped if that worked, so that its memory can be freed."""
    save(path, table)
    mapped = load(path, table.dtype)
    return table if mapped is None else mapped


def save(path: Path, table: Array) -> None:
    """Write atomically, then drop the least recently used tables that no longer fit."""
    partial = path.with_suffix(f".{os.getpid()}.{threading.get_ident()}.partial")
    body = table.data.cast("B")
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
