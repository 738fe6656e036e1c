"""What each import did, so that it can be undone."""

import json
import sqlite3
import time
from contextlib import suppress
from typing import NamedTuple

from advisor import IllegalError

from . import rows
from .database import Store, UnreadableError, entry


class Log:
    """Of one import, within its transaction."""

    def __init__(self, db: sqlite3.Connection, source: str) -> None:
        self._db, self._source = db, source
        self.added: list[int] = []
        self._before: dict[int, rows.GameRows] = {}

    def add(self, game_id: int) -> None:
        self.added.append(game_id)

    def keep(self, game_id: int) -> None:
        """Call this before a game is changed."""
        self._before[game_id] = next(rows.dump_games(self._db, game_id))

    def close(self) -> None:
        if self.added or self._before:
            changes = json.dumps({"added": self.added, "updated": self._before})
            self._db.execute(
                "INSERT INTO imports (made, source, changes) VALUES (?, ?, ?)",
                (time.time(), self._source, changes),
            )


class Done(NamedTuple):
    id: int
    source: str
    added: list[int]
    updated: dict[int, rows.GameRows]
    """As they were before."""


def _imports(db: sqlite3.Connection) -> list[Done]:
    found = []
    for import_id, source, text in db.execute(
        "SELECT id, source, changes FROM imports ORDER BY id"
    ).fetchall():
        with suppress(UnreadableError), entry("an import"):
            changes = json.loads(text)
            updated = {int(game_id): before for game_id, before in changes["updated"].items()}
            found.append(Done(import_id, source, changes["added"], updated))
    return found


def games_from(db: sqlite3.Connection, source: str, known: set[int]) -> set[int]:
    """The games of earlier imports of a file with this name, or with any of these games in it."""
    imports = (({*done.added, *done.updated}, done.source) for done in _imports(db))
    return {game_id for ids, name in imports if name == source or ids & known for game_id in ids}


def latest(store: Store) -> Done:
    with store.reading() as db:
        if imports := _imports(db):
            return imports[-1]
    raise IllegalError("there is no import to undo")


def undo(store: Store, done: Done) -> None:
    with store.writing() as db:
        if not db.execute("DELETE FROM imports WHERE id = ?", (done.id,)).rowcount:
            raise IllegalError("that import has been undone already")
        for game_id in done.added:
            rows.delete_game(db, game_id)
        for game_id, before in done.updated.items():
            rows.replace_game(db, game_id, before)
