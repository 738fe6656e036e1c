"""The SQLite file that holds games, drills and settings."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Timer

from advisor.errors import quoted
from advisor.rules.home import data_folder

from . import migrations

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_CANNOT_WRITE = (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_FULL, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
_LINGER = 3.0
"""Seconds for which the log is kept open after a save."""


class StoreError(Exception):
    """The store cannot be used; the message names the file and the cause."""


class UnreadableError(StoreError):
    """One entry cannot be read. The others are sound."""


@contextmanager
def parsing(name: str, remedy: str = "") -> Iterator[None]:
    """Turn a failure to parse a stored value into an `UnreadableError`.

    SQLite checks only its own structure.
    """
    try:
        yield
    except (ValueError, TypeError, LookupError) as error:
        raise UnreadableError(f"{name} is damaged ({error}){remedy}") from error


def _cause_of(error: sqlite3.Error) -> int:
    """Return SQLite's primary result code, without the detail that an extended one adds."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _close_the_log(db: sqlite3.Connection) -> None:
    """Close a connection after a checkpoint, as closing alone would lock out a save meanwhile."""
    with suppress(sqlite3.Error), closing(db):
        db.execute("PRAGMA wal_checkpoint(PASSIVE)")


def copy_in_memory(db: sqlite3.Connection) -> sqlite3.Connection:
    """Return a copy of a database, which may be changed freely. Any thread may use it."""
    copy = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    db.backup(copy)
    return copy


class Store:
    """The database. Each transaction has its own connection, so threads and other copies can share it.

    Writes go through a write-ahead log, so readers and the writer never wait for each other.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = (path or data_folder() / "yahtzee.db").absolute()
        self._checked = False
        self._lingering: tuple[Timer, sqlite3.Connection] | None = None
        self._lingers_until = 0.0

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Open a transaction that changes nothing.

        A missing or older store is brought up to date in memory.
        """
        with self._explained("read"), closing(self._reader()) as db:
            db.execute("PRAGMA temp_store = MEMORY")
            db.execute("BEGIN")
            if (version := self._version(db)) == migrations.VERSION:
                yield db
                return
            with closing(copy_in_memory(db)) as copy:
                migrations.migrate(copy, version)
                yield copy

    @contextmanager
    def writing(self, patience: float = 5) -> Iterator[sqlite3.Connection]:
        """Open a transaction, waiting up to `patience` seconds for another copy's."""
        with self._explained("write to"), closing(self._writer(patience)) as db:
            db.execute("BEGIN")
            self._version(db)
            if not self._checked and db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise self._damaged("it fails SQLite's check")
            self._checked = True
            db.execute("COMMIT")
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("PRAGMA synchronous = NORMAL")
            db.execute("BEGIN IMMEDIATE")
            migrations.migrate(db, self._version(db))
            yield db
            db.execute("COMMIT")

    def linger(self) -> None:
        """Keep the log open for a moment, so that the writes of that moment need not wait for the disk.

        Not for longer: only once the log is closed is the database one file, which can be copied or moved.
        """
        if time.monotonic() < self._lingers_until:
            return
        with suppress(sqlite3.Error):  # The write names the trouble.
            db = sqlite3.connect(
                f"{self.path.as_uri()}?mode=rw", timeout=0, uri=True, check_same_thread=False
            )
            self._lingers_until = time.monotonic() + _LINGER
            timer = Timer(_LINGER, _close_the_log, [db])
            timer.daemon, self._lingering = True, (timer, db)
            timer.start()
            db.execute("PRAGMA user_version")

    def stop_lingering(self) -> None:
        if self._lingering:
            timer, db = self._lingering
            self._lingers_until = 0
            timer.cancel()
            timer.join()
            db.close()

    def _reader(self) -> sqlite3.Connection:
        if not self.path.exists():
            return sqlite3.connect(":memory:", isolation_level=None)
        db = sqlite3.connect(self.path, isolation_level=None)
        try:
            db.execute("PRAGMA user_version")
        except sqlite3.Error as error:
            db.close()
            log = self._beside("wal")
            if _cause_of(error) not in _CANNOT_WRITE or (log.exists() and log.stat().st_size):
                raise
            # In a read-only or full folder SQLite cannot make the log's files, so it is told to use none.
            return sqlite3.connect(f"{self.path.as_uri()}?immutable=1", uri=True, isolation_level=None)
        return db

    def _writer(self, patience: float) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            # It holds tables' links, and the seeds of their dice.
            self.path.touch(mode=0o600, exist_ok=False)
            for suffix in ("wal", "shm"):  # They would belong to a database that was moved away.
                self._beside(suffix).unlink(missing_ok=True)
        return sqlite3.connect(self.path, timeout=patience, isolation_level=None)

    def _beside(self, suffix: str) -> Path:
        return self.path.with_name(f"{self.path.name}-{suffix}")

    def _damaged(self, how: object) -> StoreError:
        return StoreError(
            f"{self.path} is damaged ({how}) and was left as it is; move it away to start afresh"
        )

    def _version(self, db: sqlite3.Connection) -> int:
        """Return the database's schema version, which is 0 for an empty file."""
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        if version > migrations.VERSION:
            raise StoreError(f"{self.path} is from a newer release and was left as it is; upgrade to use it")
        if not version and not db.execute("SELECT 1 FROM sqlite_master").fetchone():
            return 0
        if version < 1 or db.execute("PRAGMA application_id").fetchone() != (migrations.APPLICATION_ID,):
            raise self._damaged("it is not this game's database")
        return version

    @contextmanager
    def _explained(self, doing: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StoreError(f"cannot {doing} {self.path}: {error.strerror}") from error
        except sqlite3.Error as error:
            if _cause_of(error) in _DAMAGE:
                raise self._damaged(error) from error
            raise StoreError(f"cannot {doing} {self.path}: {error}") from error
        except UnicodeEncodeError as error:
            # Only text on its way in is encoded, so the file is not at fault.
            raise StoreError(f"{quoted(error.object)} is not text in this terminal's encoding") from error
