"""Saving games, and finding them again."""

import json
import sqlite3
import time
from dataclasses import replace
from datetime import UTC, datetime
from itertools import groupby
from operator import itemgetter
from uuid import uuid4

from advisor.game.game import Game
from advisor.game.record import dump_game, load_game
from advisor.game.seats import name_key
from advisor.rules.rule_sets import Rules
from advisor.rules.stored import rules_id

from . import seen
from .conditions import COUNTED, PERSON, STUDY, TYPED
from .database import Store, StoreError, parsing
from .saved import Saved, StoredVersion, dump_state, load_state

_LARGEST_ID = 2**63 - 1

as_json = json.JSONEncoder(separators=(",", ":")).encode


def with_identity(game: Game, uuid: str = "", started: datetime | None = None) -> Game:
    """Return the game with an id and a date: those given, or else its own, or else new ones."""
    setup = game.setup
    uuid = uuid or setup.uuid or str(uuid4())
    started = started or setup.started or datetime.now(UTC)
    if (uuid, started) == (setup.uuid, setup.started):
        return game
    return replace(game, setup=replace(setup, uuid=uuid, started=started))


def save(store: Store, saved: Saved, patience: float = 5) -> Saved:
    """Save a game, and return it as it is now stored.

    If another copy has saved it meanwhile, this one goes on as a new game, so that neither is lost.
    """
    row, game = saved.row, with_identity(saved.game)
    with store.writing(patience) as db:
        query = "SELECT id, revision, finished FROM games WHERE uuid = ?"
        game_id, revision, was_over = db.execute(query, (game.setup.uuid,)).fetchone() or (None, 0, False)
        if row and game_id:
            saved = _with_stored_names(db, saved, row, game_id)
            game = saved.game
        if not (row and game_id and revision == row.revision):
            game = with_identity(game, str(uuid4()) if game_id else "")
            game_id, row, was_over = add_row(db, game), None, False
        practice = saved.practice & frozenset(range(len(game.sheets)))
        db.execute(
            "UPDATE games SET updated = ?, revision = ? WHERE id = ?", (time.time(), revision + 1, game_id)
        )
        if row and row.game is game:  # As after a hold.
            db.execute("UPDATE records SET state = ? WHERE game = ?", (as_json(dump_state(saved)), game_id))
        else:
            if not was_over:  # Dice that are seen after a game has ended cannot have helped in it.
                practice |= seen.practice_seats(db, game, game_id)
            seen.record(db, game, game_id)
            write_contents(db, game_id, replace(saved, game=game, practice=practice))
    return replace(saved, game=game, practice=practice, row=StoredVersion(game_id, revision + 1, game))


def _names(db: sqlite3.Connection, game_id: int) -> list[str]:
    return [name for [name] in db.execute("SELECT name FROM seats WHERE game = ? ORDER BY seat", (game_id,))]


def _with_stored_names(db: sqlite3.Connection, saved: Saved, row: StoredVersion, game_id: int) -> Saved:
    """Take up any names that were changed elsewhere while the game was open here."""
    pairs = zip(row.game.setup.seats, _names(db, game_id), strict=False)
    renamed = {seat.name: name for seat, name in pairs if seat.name != name}
    names = [renamed.get(seat.name, seat.name) for seat in saved.game.setup.seats]
    return saved.with_names(names) if len(set(map(name_key, names))) == len(names) else saved


def add_row(db: sqlite3.Connection, game: Game, origin: str | None = None) -> int:
    """Add the row of a game that has its id and its date. `write_contents` must follow."""
    setup = game.setup
    assert setup.started
    cursor = db.execute(
        "INSERT INTO games (uuid, started, rules, mode, seed, guided, origin, finished, ended_early, graded)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, 0, 0, 0)",
        (
            setup.uuid,
            setup.started.timestamp(),
            rules_id(game.rules),
            setup.mode,
            setup.seed,
            setup.guided,
            origin,
        ),
    )
    return int(cursor.lastrowid or 0)


def write_contents(db: sqlite3.Connection, game_id: int, saved: Saved) -> None:
    game, nothing_to_grade = saved.game, saved.game.setup.kind.paper
    db.execute(
        "UPDATE games SET seed = ?, finished = ?, ended_early = ?, graded = ? WHERE id = ?",
        (game.setup.seed, game.over, game.ended_early, nothing_to_grade, game_id),
    )
    texts = as_json(dump_game(game)), as_json(dump_state(saved))
    db.execute("REPLACE INTO records VALUES (?, ?, ?)", (game_id, *texts))
    db.execute("DELETE FROM seats WHERE game = ?", (game_id,))
    for at, place, _ in game.standings():
        seat, sheet = game.setup.seats[at], game.sheets[at]
        who = game_id, at, seat.name, name_key(seat.name), seat.bot
        how = seat.assisted, at in saved.practice, at in game.left
        standing = game.finished and place == 1, place, seat.handicap
        db.execute(
            "INSERT INTO seats"
            " (game, seat, name, player, bot, assisted, practice, gone, won, place,"
            " handicap, score, yahtzees, boxes) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*who, *how, *standing, sheet.card.score, sheet.yahtzees, boxes_of(game, at)),
        )


def take_up(store: Store, game: Game, patience: float) -> None:
    """Make this the latest game. Its revision stays, so a copy that has it open is not disturbed."""
    with store.writing(patience) as db:
        db.execute("UPDATE games SET updated = ? WHERE uuid = ?", (time.time(), game.setup.uuid))


def boxes_of(game: Game, at: int) -> str | None:
    sheet = game.sheets[at]
    if sheet.card.open or sheet.is_total_only or not game.setup.has_real_dice:
        return None
    return as_json([*(sheet.points[box.name] for box in game.rules.boxes), sheet.yahtzee_bonus])


def check_exists(db: sqlite3.Connection, game_id: int) -> None:
    if not (
        0 < game_id <= _LARGEST_ID and db.execute("SELECT 1 FROM games WHERE id = ?", (game_id,)).fetchone()
    ):
        raise StoreError(f"there is no game {game_id}; `yahtzee history` lists them")


def load(store: Store, game_id: int) -> Saved:
    with store.reading() as db:
        check_exists(db, game_id)
        return read(db, game_id)


def read(db: sqlite3.Connection, game_id: int) -> Saved:
    """Read a game. Its id, its date and its names are those of its rows, whatever its record says."""
    query = "SELECT uuid, started, guided, revision, record, state FROM games JOIN records ON game = id"
    with parsing(f"game {game_id}", f"; `yahtzee delete {game_id}` removes it"):
        uuid, started, guided, revision, *texts = db.execute(f"{query} WHERE id = ?", (game_id,)).fetchone()
        record, state = map(json.loads, texts)
        game = with_identity(
            load_game({**record, "guided": bool(guided)}), uuid, datetime.fromtimestamp(started, UTC)
        )
        saved = load_state(game, state).with_names(_names(db, game_id))
    practice = db.execute("SELECT seat FROM seats WHERE game = ? AND practice", (game_id,))
    return replace(
        saved, practice=frozenset(at for [at] in practice), row=StoredVersion(game_id, revision, saved.game)
    )


def _latest(store: Store, condition: str) -> Saved | None:
    """Load the latest game that fits. A study comes last, so that it never hides the game it is from."""
    with store.reading() as db:
        row = db.execute(
            f"SELECT id FROM games WHERE {condition} ORDER BY {STUDY}, updated DESC, id DESC LIMIT 1",
        ).fetchone()
    return load(store, row[0]) if row else None


def latest(store: Store) -> Saved | None:
    return _latest(store, f"NOT {STUDY}")


def latest_unfinished(store: Store) -> Saved | None:
    return _latest(store, "NOT finished")


def unfinished_guided(store: Store) -> Saved | None:
    return _latest(store, "NOT finished AND guided")


def latest_finished(store: Store) -> Saved | None:
    return _latest(store, f"finished AND NOT {STUDY}")


def with_uuid(store: Store, uuid: str) -> Saved | None:
    with store.reading() as db:
        row = db.execute("SELECT id FROM games WHERE uuid = ?", (uuid,)).fetchone()
        return read(db, row[0]) if row else None


def _at_table(store: Store, secret: str, role: str, condition: str = "1") -> str:
    """Return the id of the latest game whose state has this secret under this key, or else nothing."""
    with store.reading() as db:
        row = db.execute(
            f"SELECT uuid FROM games JOIN records ON game = id WHERE mode = 'ordinary' AND {condition}"
            " AND instr(state, ?) AND instr(state, ?) ORDER BY id DESC LIMIT 1",
            (secret, f'"{role}":'),
        ).fetchone()
    return row[0] if row else ""


def unfinished_at_table(store: Store, secret: str) -> str:
    return _at_table(store, secret, "invitation", "NOT finished")


def is_hosted_here(store: Store, secret: str) -> bool:
    return bool(_at_table(store, secret, "hosting"))


def to_resume(store: Store) -> Saved | None:
    """Return the latest unfinished game, or the very latest if a guest still lacks its result."""
    last = latest(store)
    return last if last and last.awaiting_the_result else latest_unfinished(store)


def unfinished_daily(store: Store, game: Game) -> Saved | None:
    """Return the same players' game on these dice, if it is still a first attempt for one of them."""
    with store.reading() as db:
        rows = db.execute(
            "SELECT id, player, bot, practice FROM games JOIN seats ON game = id"
            " WHERE mode = ? AND seed = ? AND rules = ? AND NOT finished AND origin IS NULL"
            " ORDER BY id",
            (game.setup.mode, game.setup.seed, rules_id(game.rules)),
        ).fetchall()
    wanted = {(name_key(seat.name), seat.bot) for seat in game.seats}
    for game_id, group in groupby(rows, itemgetter(0)):
        seats = {(player, bot): practice for _, player, bot, practice in group}
        if seats.keys() == wanted and not all(seats.values()):
            return load(store, game_id)
    return None


def people(store: Store) -> list[str]:
    """List everyone who has played, the most recent first, and last those only in imported games."""
    with store.reading() as db:
        rows = db.execute(
            "SELECT name, max(CASE WHEN origin IS NULL THEN game * 10 ELSE 0 END - seat)"
            f" FROM seats JOIN games ON game = id WHERE {PERSON} GROUP BY player ORDER BY 2 DESC"
        )
        return [name for name, _ in rows]


def daily_days(db: sqlite3.Connection, name: str) -> set[str]:
    """Return the dates of the daily games that someone has played to the end."""
    query = (
        f"SELECT seed FROM games JOIN seats ON game = id WHERE player = ? AND mode = 'daily' AND {COUNTED}"
    )
    return {seed.removeprefix("daily ") for [seed] in db.execute(query, (name_key(name),))}


def has_finished_one(db: sqlite3.Connection, name: str) -> bool:
    query = f"SELECT 1 FROM games JOIN seats ON game = id WHERE player = ? AND {COUNTED} LIMIT 1"
    return bool(db.execute(query, (name_key(name),)).fetchone())


def is_only_imported(store: Store, name: str) -> bool:
    with store.reading() as db:
        query = "SELECT min(origin IS NOT NULL) FROM seats JOIN games ON game = id WHERE player = ?"
        return bool(db.execute(query, (name_key(name),)).fetchone()[0])


def last_alone(store: Store) -> str | None:
    """Return who last played here with no other person at the table."""
    with store.reading() as db:
        row = db.execute(
            f"SELECT name FROM seats JOIN games ON game = id WHERE bot IS NULL AND NOT {STUDY}"
            " AND origin IS NULL GROUP BY game HAVING count(*) = 1 ORDER BY game DESC LIMIT 1"
        ).fetchone()
    return row[0] if row else None


def personal_best(
    store: Store, name: str, rules: Rules, typed: bool = False, besides: int | None = None
) -> int | None:
    """Return someone's best score with the program's dice, or with real ones, besides one game."""
    with store.reading() as db:
        best: int | None = db.execute(
            "SELECT max(score) FROM games JOIN seats ON game = id"
            f" WHERE {COUNTED} AND ({TYPED}) = ? AND rules = ? AND player = ? AND bot IS NULL"
            " AND id IS NOT ?",
            (typed, rules_id(rules), name_key(name), besides),
        ).fetchone()[0]
    return best
