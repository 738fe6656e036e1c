"""What each import did, so that it can be undone."""

import json
import sqlite3
import time
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct, to_builtins

from advisor import IllegalError
from advisor.game.seats import name_key
from advisor.game.validation import validate

from . import rows
from .database import Store, UnreadableError, parsing

_SMALL_TABLES = ("deletions", "renames", "learning")
"""The tables whose changes are found by comparing all their rows."""
_DRILL = "player, rules, theme, habit, puzzle, memory, due"
_Row = tuple[str | int | float | None, ...]


class ImportChanges(Struct):
    """What one import did."""

    added: list[int] = []
    updated: dict[int, rows.GameRows] = {}
    """The rows of the games that it changed, as they were before."""
    removed: dict[int, rows.GameRows] = {}
    rows_added: dict[str, list[_Row]] = {}
    rows_removed: dict[str, list[_Row]] = {}
    drills: list[_Row] = []
    """The drills of players whom it renamed or deleted."""


class ImportLog:
    """The changes of one import, which are written within its transaction."""

    def __init__(self, db: sqlite3.Connection, source: str) -> None:
        self._db, self._source = db, source
        self._added: set[int] = set()
        self._before: dict[int, rows.GameRows] = {}
        self._drills: list[_Row] = []
        self._tables_before = self._tables()

    def _tables(self) -> dict[str, set[_Row]]:
        return {table: set(self._db.execute(f"SELECT * FROM {table}")) for table in _SMALL_TABLES}

    def add(self, game_id: int) -> None:
        self._added.add(game_id)

    def keep(self, game_id: int) -> None:
        """Remember a game's rows, before the import changes or removes them."""
        if game_id not in self._added and game_id not in self._before:
            for game in rows.dump_games(self._db, game_id):
                self._before[game_id] = game

    def keep_player(self, name: str) -> None:
        """Remember someone's games and drills, before the import renames or deletes them."""
        player = (name_key(name),)
        for [game_id] in self._db.execute("SELECT game FROM seats WHERE player = ?", player).fetchall():
            self.keep(game_id)
        self._drills += self._db.execute(f"SELECT {_DRILL} FROM drills WHERE player = ?", player)

    def close(self) -> ImportChanges:
        stored = {game_id for [game_id] in self._db.execute("SELECT id FROM games")}
        before, after = self._tables_before, self._tables()
        changes = ImportChanges(
            sorted(self._added & stored),
            {game_id: game for game_id, game in self._before.items() if game_id in stored},
            {game_id: game for game_id, game in self._before.items() if game_id not in stored},
            {table: list(after[table] - before[table]) for table in _SMALL_TABLES},
            {table: list(before[table] - after[table]) for table in _SMALL_TABLES},
            self._drills,
        )
        if changes.added or self._before:
            self._db.execute(
                "INSERT INTO imports (made, source, changes) VALUES (?, ?, ?)",
                (time.time(), self._source, json.dumps(to_builtins(changes))),
            )
        return changes


class PastImport(NamedTuple):
    id: int
    source: str
    changes: ImportChanges
    played_on: frozenset[int]
    """Those of its games that have been played on or corrected since, and so stay as they are."""


def latest(store: Store) -> PastImport:
    with store.reading() as db:
        for import_id, made, source, text in db.execute("SELECT * FROM imports ORDER BY id DESC"):
            with suppress(UnreadableError), parsing("an import"):
                changes = validate(json.loads(text), ImportChanges)
                later = {
                    game_id for [game_id] in db.execute("SELECT id FROM games WHERE updated > ?", (made,))
                }
                return PastImport(
                    import_id, source, changes, frozenset(later & {*changes.added, *changes.updated})
                )
    raise IllegalError("there is no import to undo")


def undo(store: Store, done: PastImport) -> None:
    changes = done.changes
    with store.writing() as db:
        if not db.execute("DELETE FROM imports WHERE id = ?", (done.id,)).rowcount:
            raise IllegalError("that import has been undone already")
        for game_id in set(changes.added) - done.played_on:
            rows.delete_game(db, game_id)
        for game_id, before in changes.updated.items():
            if game_id not in done.played_on:
                rows.replace_game(db, game_id, _to_be_graded(before) if changes.drills else before)
        for game_id, before in changes.removed.items():
            if not db.execute("SELECT 1 FROM games WHERE uuid = ?", (before["uuid"],)).fetchone():
                rows.add_game(db, _to_be_graded(before), game_id)
        for table in _SMALL_TABLES:
            columns = ", ".join(name for _, name, *_ in db.execute(f"PRAGMA table_info({table})"))
            db.executemany(
                f"DELETE FROM {table} WHERE ({columns}) = (?, ?, ?, ?)", changes.rows_added.get(table, ())
            )
            db.executemany(
                f"INSERT OR IGNORE INTO {table} VALUES (?, ?, ?, ?)", changes.rows_removed.get(table, ())
            )
        db.executemany(
            f"INSERT OR IGNORE INTO drills ({_DRILL}) VALUES (?, ?, ?, ?, ?, ?, ?)", changes.drills
        )


def _to_be_graded(game: rows.GameRows) -> rows.GameRows:
    """Have a game graded again, which ties its drills to it."""
    return {**game, "graded": int(game["mode"] == "paper")}
