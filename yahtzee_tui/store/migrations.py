"""The steps from an empty database to today's tables. A step that has been released never changes."""

import json
import sqlite3
from contextlib import suppress

from advisor.game.ids import derived_id
from advisor.game.seats import name_key

from . import doubles

APPLICATION_ID = int.from_bytes(b"YhtZ", "big")

_TABLES_1 = {
    "games": "id, rules, mode, seed, started, updated, revision, finished, repeated, graded",
    "records": "game, record, state",
    "seats": "game, seat, name, player, bot, assisted, score, lost, themes, faces",
    "drills": "id, player, rules, theme, puzzle, memory, due",
    "settings": "name, value",
}


def _to_1(db: sqlite3.Connection) -> None:
    """Make the first tables. Their columns need no types, as the next step replaces every table."""
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    for table, columns in _TABLES_1.items():
        db.execute(f"CREATE TABLE {table} ({columns})")


_TABLES_2 = (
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
)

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


def _to_2(db: sqlite3.Connection) -> None:
    for table in _TABLES_1:
        db.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
    for statement in _TABLES_2 + _COPIES_FROM_1:
        db.execute(statement)
    for table in _TABLES_1:
        db.execute(f"DROP TABLE old_{table}")
    _fill_seen(db)


def _fill_seen(db: sqlite3.Connection) -> None:
    games = db.execute(
        "SELECT id, seed, record FROM games JOIN records ON game = id WHERE mode != 'real-dice'"
    )
    for game, seed, text in games.fetchall():
        try:
            record = json.loads(text)
            turn = 1 + sum("score" in event for event in record["events"]) // len(record["players"])
        except (ValueError, TypeError, LookupError, ZeroDivisionError):
            continue  # One damaged game is named when it is opened, and must not lock the others away.
        people = db.execute("SELECT player FROM seats WHERE game = ? AND bot IS NULL", (game,)).fetchall()
        rows = [(seed, player, game, turn) for [player] in people or [[""]]]
        db.executemany("INSERT INTO seen VALUES (?, ?, ?, ?)", rows)


_CHANGES_3 = (
    # The same game gets the same id in every copy of a database.
    "ALTER TABLE games ADD COLUMN uuid TEXT",
    "UPDATE games SET uuid = uuid_of(ifnull(origin, id || '/' || seed || '/' || CAST(started AS INTEGER)))",
    "CREATE UNIQUE INDEX games_by_uuid ON games (uuid)",
    # Until now the guided game was known by its seed.
    "ALTER TABLE games ADD COLUMN guided INTEGER NOT NULL DEFAULT 0",
    "UPDATE games SET guided = 1 WHERE seed = 'first game 13' AND rules = 'yahtzee'",
    # A seat's place in the standings, from 1, and the points that it was given to start with.
    "ALTER TABLE seats ADD COLUMN place INTEGER NOT NULL DEFAULT 1",
    """UPDATE seats SET place = 1 + (SELECT count(*) FROM seats AS other
        WHERE other.game = seats.game AND (other.won, other.score) > (seats.won, seats.score))""",
    "ALTER TABLE seats ADD COLUMN handicap INTEGER NOT NULL DEFAULT 0",
    # NULL until the league first needs it, as older games have to be replayed to tell.
    "ALTER TABLE seats ADD COLUMN yahtzees INTEGER",
    # Of a game from a challenge: the id of the game that it is set against, and the seat there.
    "ALTER TABLE games ADD COLUMN versus TEXT",
    "ALTER TABLE games ADD COLUMN versus_seat INTEGER",
    "CREATE INDEX seats_by_player ON seats (player)",
    # The points lost, if the moves were the player's own and all recorded. Each player's latest games are
    # graded again, which tells that of coached and real-dice games too, and places the player in the course.
    "ALTER TABLE seats ADD COLUMN own_lost REAL",
    """UPDATE seats SET own_lost = lost WHERE NOT assisted AND NOT practice
        AND game IN (SELECT id FROM games WHERE mode IN ('ordinary', 'seeded', 'daily'))""",
    """CREATE TABLE imports (       -- what it takes to undo each import
        id INTEGER PRIMARY KEY,
        made REAL NOT NULL,
        source TEXT NOT NULL,       -- the file's name
        changes TEXT NOT NULL       -- the games that it added, and those that it updated as they were before
    )""",
    """CREATE TABLE learning (      -- as settings, but each player's own: steps, sittings and the like
        player TEXT NOT NULL,
        name TEXT NOT NULL,
        value TEXT NOT NULL,
        updated REAL NOT NULL,      -- of two stores that are merged, the later value stands
        PRIMARY KEY (player, name)
    ) WITHOUT ROWID""",
)


def _to_3(db: sqlite3.Connection) -> None:
    db.create_function("uuid_of", 1, derived_id)
    for statement in _CHANGES_3:
        db.execute(statement)
    for [player] in db.execute("SELECT DISTINCT player FROM seats WHERE lost IS NOT NULL").fetchall():
        latest = "SELECT game FROM seats WHERE player = ? AND lost IS NOT NULL ORDER BY game DESC LIMIT 40"
        db.execute(f"UPDATE games SET graded = 0 WHERE id IN ({latest})", (player,))
    _give_lessons_to_their_player(db)


def _give_lessons_to_their_player(db: sqlite3.Connection) -> None:
    """Move the lessons that were a setting to whoever last played alone."""
    steps = {"opening-holds": "made", "usual-scores": "pars"}
    settings = dict(db.execute("SELECT name, value FROM settings").fetchall())
    alone = db.execute(
        "SELECT player FROM seats JOIN games ON game = id WHERE bot IS NULL AND mode != 'study'"
        " AND origin IS NULL GROUP BY game HAVING count(*) = 1 ORDER BY game DESC LIMIT 1"
    ).fetchone()
    with suppress(ValueError, TypeError):
        people = [name for name, _ in json.loads(settings.get("players", "[]")) if name]
        player = alone[0] if alone else name_key(people[0]) if len(people) == 1 else "player"
        for key in json.loads(settings.get("lessons_done", "[]")):
            row = player, f"learnt/yahtzee/{steps.get(key, key)}"
            db.execute("REPLACE INTO learning VALUES (?, ?, 'true', 0)", row)
    db.execute("DELETE FROM settings WHERE name IN ('lessons_done', 'lesson_steps')")


_GAMES_4 = """CREATE TABLE games_4 (
    id INTEGER PRIMARY KEY AUTOINCREMENT,   -- the game's number in this home
    uuid TEXT NOT NULL UNIQUE,              -- its id, the same on every machine
    other_ids TEXT NOT NULL DEFAULT '[]',
    rules TEXT NOT NULL,                    -- an id; the record holds the rules themselves
    mode TEXT NOT NULL,
    seed TEXT NOT NULL,
    started REAL NOT NULL,
    updated REAL NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 0,
    finished INTEGER NOT NULL,              -- there is no more to play
    ended_early INTEGER NOT NULL,
    graded INTEGER NOT NULL,                -- its review is in seats and drills
    guided INTEGER NOT NULL DEFAULT 0,
    imported INTEGER NOT NULL DEFAULT 0,    -- it was not played from this home
    is_card INTEGER NOT NULL DEFAULT 0,     -- it is one seat's card, from a challenge's code
    in_league INTEGER NOT NULL DEFAULT 1,
    edits TEXT NOT NULL DEFAULT '{}'        -- when each of its facts was changed
)"""
_CHANGES_4 = (
    # A card's challenge was a link to one other card. It is now an id that all its cards share.
    "ALTER TABLE seats ADD COLUMN challenge TEXT",
    """UPDATE seats SET challenge = '' WHERE (game, seat) IN (
        SELECT id, 0 FROM games WHERE versus IS NOT NULL
        UNION SELECT other.id, reply.versus_seat FROM games AS reply
            JOIN games AS other ON other.uuid = reply.versus)""",
    _GAMES_4,
    """INSERT INTO games_4 (id, uuid, rules, mode, seed, started, updated, revision, finished, ended_early,
            graded, guided, imported, is_card, other_ids)
        SELECT id, ifnull(uuid, uuid_of(id || '/' || seed)), rules, mode, seed, started, updated, revision,
            finished, ended_early, graded, guided, origin IS NOT NULL, ifnull(origin LIKE 'challenge %', 0),
            CASE WHEN origin LIKE 'paper %' AND uuid != uuid_of(origin)
                THEN '["' || uuid_of(origin) || '"]' ELSE '[]' END
        FROM games""",
    # The number of a deleted game is never given again, as `seen` still has it.
    "DELETE FROM sqlite_sequence WHERE name = 'games_4'",
    "UPDATE sqlite_sequence SET name = 'games_4' WHERE name = 'games'",
    "DROP TABLE games",
    "ALTER TABLE games_4 RENAME TO games",
    "CREATE INDEX games_by_seed ON games (seed)",
    # A table listened on every address by default, and now only on the private ones.
    """UPDATE records SET state = replace(state, '"bind":"0.0.0.0"', '"bind":""')
        WHERE instr(state, '"bind":"0.0.0.0"')""",
    # Real dice and the scorepad were two choices.
    """INSERT OR IGNORE INTO settings SELECT 'own_dice', 'true' FROM settings
        WHERE name IN ('real_dice', 'scorepad') AND value = 'true'""",
    "UPDATE settings SET name = 'asks_for_dice' WHERE name = 'real_dice'",
    "DELETE FROM settings WHERE name = 'scorepad'",
    """CREATE TABLE deletions (     -- games that were deleted, so that a merge does not bring them back
        family TEXT NOT NULL,       -- the start of the game's id
        part TEXT NOT NULL,         -- empty for the whole family, or else which card or copy it was
        deleted INTEGER NOT NULL,   -- in microseconds
        restored INTEGER NOT NULL,  -- if this is later, the game is wanted after all
        PRIMARY KEY (family, part)
    ) WITHOUT ROWID""",
    """CREATE TABLE renames (       -- players who were renamed or deleted, so that a merge can follow
        made INTEGER NOT NULL,      -- in microseconds
        old TEXT NOT NULL,          -- a digest of the name, which a deletion must not leave behind
        new TEXT NOT NULL,          -- empty for a deletion
        cancelled INTEGER NOT NULL,
        PRIMARY KEY (made, old)
    ) WITHOUT ROWID""",
)


def _to_4(db: sqlite3.Connection) -> None:
    db.create_function("uuid_of", 1, lambda text: derived_id(str(text)))
    for statement in _CHANGES_4:
        db.execute(statement)
    _name_the_challenges(db)
    _update_import_log(db)
    _turn_lessons_and_habits_into_skills(db)
    doubles.drop_doubles(db)
    doubles.drop_spare_cards(db)


def _name_the_challenges(db: sqlite3.Connection) -> None:
    """Give each card of a challenge its id. A finished reply no longer needs the code that it answered."""
    answers = db.execute("""SELECT game, state FROM records WHERE instr(state, '"challenge":"YZ')""")
    for game, text in answers.fetchall():
        with suppress(ValueError, TypeError):
            has_a_rival = db.execute(
                "SELECT 1 FROM seats WHERE game = ? AND challenge = ''", (game,)
            ).fetchone()
            if has_a_rival:
                state = json.dumps(json.loads(text) | {"challenge": ""}, separators=(",", ":"))
                db.execute("UPDATE records SET state = ? WHERE game = ?", (state, game))
            db.execute("UPDATE seats SET challenge = '' WHERE game = ? AND seat = 0", (game,))
    cards = db.execute(
        "SELECT id, seat, rules, seed, record FROM seats JOIN games ON seats.game = id"
        " JOIN records ON records.game = id WHERE challenge = ''"
    )
    for game, seat, rules, seed, record in cards.fetchall():
        challenge = None
        with suppress(ValueError, TypeError, AttributeError):
            challenge = derived_id(f"challenge {rules} {seed} {json.loads(record).get('dice_of', 0) + seat}")
        db.execute("UPDATE seats SET challenge = ? WHERE game = ? AND seat = ?", (challenge, game, seat))


def _update_import_log(db: sqlite3.Connection) -> None:
    """Add the new columns to the rows that an undo would put back."""
    for import_id, text in db.execute("SELECT id, changes FROM imports").fetchall():
        with suppress(ValueError, TypeError, LookupError, AttributeError):
            changes = json.loads(text)
            for game in changes["updated"].values():
                game |= {"other_ids": "[]", "edits": "{}", "in_league": 1, "is_card": 0}
                game["imported"] = int(game["origin"] is not None)
                game["seats"] = [seat | {"challenge": None} for seat in game["seats"]]
            db.execute("UPDATE imports SET changes = ? WHERE id = ?", (json.dumps(changes), import_id))


_SKILLS_OF_HABITS = {
    "filled-face": "open-face",
    "early-house": "upper-triple",
    "two-pairs": "open-pair",
    "missed-straight": "large-draw",
}


def _turn_lessons_and_habits_into_skills(db: sqlite3.Connection) -> None:
    for habit, skill in _SKILLS_OF_HABITS.items():
        db.execute("UPDATE seats SET habits = replace(habits, ?, ?) WHERE instr(habits, ?1)", (habit, skill))
        db.execute("UPDATE drills SET habit = ? WHERE habit = ?", (skill, habit))
    # A drill is found by its text, which no longer holds a theme.
    for drill, text in db.execute("SELECT id, puzzle FROM drills").fetchall():
        with suppress(ValueError, TypeError, AttributeError):
            puzzle = {key: value for key, value in json.loads(text).items() if key != "theme"}
            db.execute(
                "UPDATE OR IGNORE drills SET puzzle = ? WHERE id = ?",
                (json.dumps(puzzle, sort_keys=True), drill),
            )
    # What was learnt stays so, until it fails in a game that is later than all of these.
    [last_game] = db.execute("SELECT ifnull(max(started), 0) FROM games").fetchone()
    learnt = json.dumps({"days_right": 2, "right_at": last_game})
    lessons = "name LIKE 'learnt/%' AND name NOT LIKE '%/first-game'"
    for player, name, updated in db.execute(
        f"SELECT player, name, updated FROM learning WHERE {lessons} AND value = 'true'"
    ).fetchall():
        page, _, key = name.removeprefix("learnt/").partition("/")
        row = player, f"skill/{page}/{_SKILLS_OF_HABITS.get(key, key)}", learnt, updated
        db.execute("REPLACE INTO learning VALUES (?, ?, ?, ?)", row)
    db.execute(f"DELETE FROM learning WHERE {lessons} OR name LIKE 'par/%'")
    # Coached games charged one risk again on every turn, so each player's latest are graded again.
    coached = "assisted AND own_lost IS NOT NULL"
    for [player] in db.execute(f"SELECT DISTINCT player FROM seats WHERE {coached}").fetchall():
        latest = f"SELECT game FROM seats WHERE player = ? AND {coached} ORDER BY game DESC LIMIT 40"
        db.execute(f"UPDATE games SET graded = 0 WHERE id IN ({latest})", (player,))


STEPS = (_to_1, _to_2, _to_3, _to_4)
VERSION = len(STEPS)


def migrate(db: sqlite3.Connection, version: int, up_to: int = VERSION) -> None:
    """Bring a database up from this version, which is 0 if it is empty, in the caller's transaction."""
    for reached, step in enumerate(STEPS[version:up_to], version + 1):
        step(db)
        db.execute(f"PRAGMA user_version = {reached}")
