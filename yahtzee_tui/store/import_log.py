"""What each import did, so that it can be undone."""

import json
import sqlite3
import time
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct

from advisor import IllegalError
from advisor.game.validation import validate

from . import rows
from .database import Store, UnreadableError, parsing


class _ChangesJson(Struct):
    added: list[int]
    updated: dict[int, rows.GameRows]
    """The rows of the games that were changed, as they were before."""


class ImportLog:
    """The changes of one import, which are written within its transaction."""

    def __init__(self, db: sqlite3.Connection, source: str) -> None:
        self._db, self._source = db, source
        self.added: list[int] = []
        self._before: dict[int, rows.GameRows] = {}

    def add(self, game_id: int) -> None:
        self.added.append(game_id)

    def keep(self, game_id: int) -> None:
        """Remember a game's rows, before the import changes them."""
        self._before[game_id] = next(rows.dump_games(self._db, game_id))

    def close(self) -> None:
        if self.added or self._before:
            changes = json.dumps({"added": self.added, "updated": self._before})
            self._db.execute(
                "INSERT INTO imports (made, source, changes) VALUES (?, ?, ?)",
                (time.time(), self._source, changes),
            )


class PastImport(NamedTuple):
    id: int
    source: str
    added: list[int]
    updated: dict[int, rows.GameRows]
    """The rows of the games that it changed, as they were before."""


def _imports(db: sqlite3.Connection) -> list[PastImport]:
    found = []
    for import_id, source, text in db.execute(
        "SELECT id, source, changes FROM imports ORDER BY id"
    ).fetchall():
        with suppress(UnreadableError), parsing("an import"):
            changes = validate(json.loads(text), _ChangesJson)
            found.append(PastImport(import_id, source, changes.added, changes.updated))
    return found


def games_from(db: sqlite3.Connection, source: str, known: set[int]) -> set[int]:
    """Return the games of earlier imports of a file with this name, or with any of these games in it."""
    imports = (({*done.added, *done.updated}, done.source) for done in _imports(db))
    return {game_id for ids, name in imports if name == source or ids & known for game_id in ids}


def latest(store: Store) -> PastImport:
    with store.reading() as db:
        if imports := _imports(db):
            return imports[-1]
    raise IllegalError("there is no import to undo")


def undo(store: Store, done: PastImport) -> None:
    with store.writing() as db:
        if not db.execute("DELETE FROM imports WHERE id = ?", (done.id,)).rowcount:
            raise IllegalError("that import has been undone already")
        for game_id in done.added:
            rows.delete_game(db, game_id)
        for game_id, before in done.updated.items():
            rows.replace_game(db, game_id, before)
