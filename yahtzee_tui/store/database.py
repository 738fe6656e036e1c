"""The SQLite file that holds games, drills and settings."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from advisor.errors import quoted
from advisor.rules.home import data_folder

from . import schema


class StoreError(Exception):
    """The store cannot be used; the message names the file and the cause."""


def default_path() -> Path:
    return data_folder() / "yahtzee.db"


class Store:
    """Each transaction has a connection of its own, so threads and other copies of the game can share it."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = (path or default_path()).absolute()
        self._checked = False

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Reading changes nothing: a missing or older store is brought up to date in memory."""
        with self._explained("read"), closing(sqlite3.connect(":memory:")) as copy:
            version = 0
            if self.path.exists():
                with closing(sqlite3.connect(self.path, isolation_level=None)) as db:
                    db.execute("BEGIN")
                    version = self._version(db)
                    if version == schema.VERSION:
                        yield db
                        return
                    if version:
                        db.backup(copy)
            schema.upgrade(copy, version)
            yield copy

    @contextmanager
    def writing(self, patience: float = 5) -> Iterator[sqlite3.Connection]:
        """One transaction, which waits up to `patience` seconds for another copy's."""
        with self._explained("write to"):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=patience, isolation_level=None)) as db:
                db.execute("BEGIN IMMEDIATE")
                version = self._version(db)
                if not self._checked and db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                    raise self.damaged("it fails SQLite's check")
                schema.upgrade(db, version)
                self._checked = True
                yield db
                db.execute("COMMIT")

    def damaged(self, how: object) -> StoreError:
        return StoreError(
            f"{self.path} is damaged ({how}) and was left as it is; move it away to start afresh"
        )

    def _version(self, db: sqlite3.Connection) -> int:
        """0 for an empty file."""
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        if version > schema.VERSION:
            raise StoreError(f"{self.path} is from a newer release and was left as it is; upgrade to use it")
        if not version and not db.execute("SELECT 1 FROM sqlite_master").fetchone():
            return 0
        if version < 1 or db.execute("PRAGMA application_id").fetchone() != (schema.APPLICATION_ID,):
            raise self.damaged("it is not this game's database")
        return version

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
        except UnicodeEncodeError as error:
            # Only text on its way in is encoded, so the file is not at fault.
            raise StoreError(f"{quoted(error.object)} is not text in this terminal's encoding") from error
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
