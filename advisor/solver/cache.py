"""Solved tables on disk. Whatever goes wrong here costs only the time to solve again."""

import os
import zlib
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import numpy as np
from numpy.typing import DTypeLike
from platformdirs import user_cache_path

from ..errors import MalformedError, quoted
from ..odds.turn import Array
from ..rules.rule_sets import Rules

SOLVER_VERSION = 1
"""Raise this whenever a table's layout or meaning changes."""

MAX_BYTES = 1_000_000_000
_CHECKSUM = 4


def chosen_home() -> Path | None:
    """The folder that `YAHTZEE_HOME` names, for the cache and the database alike."""
    home = os.environ.get("YAHTZEE_HOME")
    try:
        return Path(home).expanduser() if home else None
    except RuntimeError:
        raise MalformedError(f"YAHTZEE_HOME is {quoted(home)}, but that user has no home folder") from None


def folder() -> Path:
    home = chosen_home()
    return home / "cache" if home else user_cache_path("yahtzee-tui", appauthor=False)


def table_path(kind: str, rules: Rules, *question: int) -> Path:
    digest = sha256(repr((SOLVER_VERSION, rules, question)).encode()).hexdigest()
    return folder() / f"{kind}-{digest[:20]}.table"


def load(path: Path, dtype: DTypeLike) -> Array | None:
    """The table, unless it is missing or damaged."""
    with suppress(OSError):
        # A killed process may have left one. If its writer is in fact alive, that just skips a save.
        for partial in path.parent.glob("*.partial"):
            if partial.suffixes[0] != f".{os.getpid()}":
                partial.unlink()
    try:
        data = path.read_bytes()
    except OSError:
        return None
    body = memoryview(data)[:-_CHECKSUM]
    if not body or _checksum(path, body) != data[-_CHECKSUM:]:
        return None
    with suppress(OSError):
        os.utime(path)
    return np.frombuffer(body, dtype)


def save(path: Path, table: Array) -> None:
    """Write atomically, then drop the least recently used tables that no longer fit."""
    partial = path.with_suffix(f".{os.getpid()}.partial")
    body = table.data.cast("B")
    try:
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            with partial.open("wb") as file:
                file.write(body)
                file.write(_checksum(path, body))
            partial.replace(path)
            _trim(path.parent)
    finally:
        with suppress(OSError):
            partial.unlink()


def _checksum(path: Path, body: memoryview) -> bytes:
    return zlib.crc32(body, zlib.crc32(path.name.encode())).to_bytes(_CHECKSUM, "big")


def _trim(directory: Path) -> None:
    room = MAX_BYTES
    for path in sorted(directory.glob("*.table"), key=lambda path: -path.stat().st_mtime_ns):
        size = path.stat().st_size
        if size > room:
            path.unlink()
        else:
            room -= size
