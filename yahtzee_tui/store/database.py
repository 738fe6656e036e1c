"""The SQLite file that holds games, drills and settings."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from platformdirs import user_data_path

SCHEMA_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"YhtZ", "big")

_SCHEMA = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        rules TEXT NOT NULL,
        mode TEXT NOT NULL,
        seed TEXT NOT NULL,
        started REAL NOT NULL,
        updated REAL NOT NULL,
        revision INTEGER NOT NULL,
        finished INTEGER NOT NULL,
        repeated INTEGER NOT NULL,  -- its dice may have been seen in another game
        graded INTEGER NOT NULL     -- its review is in seats and drills
    )""",
    """CREATE TABLE records (
        game INTEGER PRIMARY KEY REFERENCES games,
        record TEXT NOT NULL,       -- the export format
        state TEXT NOT NULL         -- held dice, goals and the like
    )""",
    """CREATE TABLE seats (
        game INTEGER NOT NULL REFERENCES games,
        seat INTEGER NOT NULL,
        name TEXT NOT NULL,
        player TEXT NOT NULL,       -- the name without letter case
        bot TEXT,
        assisted INTEGER NOT NULL,
        score INTEGER NOT NULL,
        lost REAL,
        themes TEXT,
        faces TEXT,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID""",
    """CREATE TABLE drills (
        id INTEGER PRIMARY KEY,
        player TEXT NOT NULL,
        rules TEXT NOT NULL,
        theme TEXT NOT NULL,
        puzzle TEXT NOT NULL,
        memory TEXT,                -- the spacing model's card; NULL until first answered
        due REAL NOT NULL,
        UNIQUE (player, puzzle)
    )""",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)


class StoreError(Exception):
    """The store cannot be used; the message names the file and the cause."""


def default_path() -> Path:
    home = os.environ.get("YAHTZEE_HOME")
    folder = Path(home).expanduser() if home else user_data_path("yahtzee-tui", appauthor=False)
    return folder / "yahtzee.db"


class Store:
    """Each transaction has a connection of its own, so threads and other copies of the game can share it."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = (path or default_path()).absolute()
        self._checked = False

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Reading creates nothing: a store that does not exist yet reads as an empty one."""
        with self._explained("read"):
            if self.path.exists():
                with closing(sqlite3.connect(self.path, isolation_level=None)) as db:
                    db.execute("BEGIN")
                    if not self._is_new(db):
                        yield db
                        return
            with closing(sqlite3.connect(":memory:")) as db:
                _create(db)
                yield db

    @contextmanager
    def writing(self, patience: float = 5) -> Iterator[sqlite3.Connection]:
        """One transaction, which waits up to `patience` seconds for another copy's."""
        with self._explained("write to"):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=patience, isolation_level=None)) as db:
                db.execute("BEGIN IMMEDIATE")
                if self._is_new(db):
                    _create(db)
                elif not self._checked and db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                    raise self.damaged("it fails SQLite's check")
                self._checked = True
                yield db
                db.execute("COMMIT")

    def damaged(self, how: object) -> StoreError:
        return StoreError(
            f"{self.path} is damaged ({how}) and was left as it is; move it away to start afresh"
        )

    def _is_new(self, db: sqlite3.Connection) -> bool:
        [version] = db.execute("PRAGMA user_version").fetchone()
        if version > SCHEMA_VERSION:
            raise StoreError(f"{self.path} is from a newer release and was left as it is; upgrade to use it")
        if not version and not db.execute("SELECT 1 FROM sqlite_master").fetchone():
            return True
        if version != SCHEMA_VERSION or db.execute("PRAGMA application_id").fetchone() != (_APPLICATION_ID,):
            raise self.damaged("it is not this game's database")
        return False

    @contextmanager
    def _explained(self, doing: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StoreError(f"cannot {doing} {self.path}: {error.strerror}") from error
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _PASSING_TROUBLE:
                raise StoreError(f"cannot {doing} {self.path}: {error}") from error
            raise self.damaged(error) from error
        except (ValueError, TypeError, LookupError) as error:
            # SQLite checks its own structure, not the values in a row.
            raise self.damaged(f"an entry cannot be read: {error}") from error


_PASSING_TROUBLE = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_READONLY,
}


def _create(db: sqlite3.Connection) -> None:
    for statement in _SCHEMA:
        db.execute(statement)
