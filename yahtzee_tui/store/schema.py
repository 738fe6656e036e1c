"""The database's tables, and the way from an older release's tables to these."""

import json
import sqlite3

from advisor.game.game import TYPED_MODES

VERSION = 2
APPLICATION_ID = int.from_bytes(b"YhtZ", "big")

COUNTED = "finished AND NOT ended_early AND NOT gone AND mode != 'study'"
"""Of a seat joined to its game: its score belongs in averages."""
TYPED = f"mode IN {TYPED_MODES}"
ANYONE = ""
"""In `seen`, in place of a player."""

_TABLES = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        rules TEXT NOT NULL,        -- an id; the record holds the rules themselves
        mode TEXT NOT NULL,
        seed TEXT NOT NULL,
        started REAL NOT NULL,
        updated REAL NOT NULL DEFAULT 0,
        revision INTEGER NOT NULL DEFAULT 0,
        finished INTEGER NOT NULL,  -- there is no more to play
        ended_early INTEGER NOT NULL,
        graded INTEGER NOT NULL,    -- its review is in seats and drills
        origin TEXT UNIQUE          -- if it was imported, a digest of it as it came
    )""",
    """CREATE TABLE records (
        game INTEGER PRIMARY KEY REFERENCES games,
        record TEXT NOT NULL,       -- the export format
        state TEXT NOT NULL         -- held dice, goals, undone entries and the like
    )""",
    """CREATE TABLE seats (
        game INTEGER NOT NULL REFERENCES games,
        seat INTEGER NOT NULL,
        name TEXT NOT NULL,
        player TEXT NOT NULL,       -- the name without letter case
        bot TEXT,
        assisted INTEGER NOT NULL,
        practice INTEGER NOT NULL,  -- the player may have seen these dice in another game
        gone INTEGER NOT NULL,      -- the player left
        won INTEGER NOT NULL,
        score INTEGER NOT NULL,
        boxes TEXT,                 -- a full card's points and Yahtzee bonus, if the dice were typed
        lost REAL,
        themes TEXT,
        habits TEXT,
        faces TEXT,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID""",
    """CREATE TABLE seen (          -- it outlives a deleted game, as the memory of its dice does
        seed TEXT NOT NULL,
        player TEXT NOT NULL,       -- empty for anyone
        game INTEGER NOT NULL,
        turn INTEGER NOT NULL,      -- the furthest that was reached
        PRIMARY KEY (seed, player, game)
    ) WITHOUT ROWID""",
    """CREATE TABLE drills (
        id INTEGER PRIMARY KEY,
        player TEXT NOT NULL,
        rules TEXT NOT NULL,
        theme TEXT NOT NULL,
        habit TEXT,
        puzzle TEXT NOT NULL,
        memory TEXT,                -- the spacing model's card; NULL until first answered
        due REAL NOT NULL,
        UNIQUE (player, puzzle)
    )""",
    """CREATE TABLE mistakes (      -- the games that a drill comes from
        game INTEGER NOT NULL REFERENCES games,
        drill INTEGER NOT NULL REFERENCES drills,
        PRIMARY KEY (game, drill)
    ) WITHOUT ROWID""",
    "CREATE INDEX mistakes_by_drill ON mistakes (drill)",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)

_TABLES_1 = ("games", "records", "seats", "drills", "settings")
_COPIES_FROM_1 = (
    # Every game is graded again, which also ties its drills to it.
    """INSERT INTO games (id, rules, mode, seed, started, updated, revision, finished, ended_early, graded)
        SELECT id, rules, mode, seed, started, updated, revision, finished, 0, 0 FROM old_games""",
    """INSERT INTO seats
            (game, seat, name, player, bot, assisted, practice, gone, won, score, lost, themes, faces)
        SELECT game, seat, name, player, bot, assisted, repeated AND bot IS NULL, 0,
            finished AND score = (SELECT max(score) FROM old_seats WHERE game = id),
            score, lost, themes, faces
        FROM old_seats JOIN old_games ON game = id""",
    """INSERT INTO drills (id, player, rules, theme, puzzle, memory, due)
        SELECT id, player, rules, theme, puzzle, memory, due FROM old_drills""",
    "INSERT INTO settings SELECT name, value FROM old_settings",
    "INSERT INTO records SELECT game, record, state FROM old_records",
)


def upgrade(db: sqlite3.Connection, version: int) -> None:
    """From an empty database (version 0) or an older one, within the caller's transaction."""
    if version == VERSION:
        return
    old = _TABLES_1 if version else ()
    for table in old:
        db.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
    for statement in _TABLES + (_COPIES_FROM_1 if version else ()):
        db.execute(statement)
    for table in old:
        db.execute(f"DROP TABLE old_{table}")
    _fill_seen(db)


def _fill_seen(db: sqlite3.Connection) -> None:
    games = db.execute(f"SELECT id, seed, record FROM games JOIN records ON game = id WHERE NOT {TYPED}")
    for game, seed, text in games.fetchall():
        try:
            record = json.loads(text)
            turn = 1 + sum("score" in event for event in record["events"]) // len(record["players"])
        except (ValueError, TypeError, LookupError, ZeroDivisionError):
            continue  # One damaged game is named when it is opened, and must not lock the others away.
        people = db.execute("SELECT player FROM seats WHERE game = ? AND bot IS NULL", (game,)).fetchall()
        rows = [(seed, player, game, turn) for [player] in people or [[ANYONE]]]
        db.executemany("INSERT INTO seen VALUES (?, ?, ?, ?)", rows)
