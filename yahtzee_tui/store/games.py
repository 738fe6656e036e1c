"""Saving games, and finding them again."""

import json
import sqlite3
import time
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from itertools import groupby
from operator import itemgetter
from typing import Any
from uuid import uuid4

from msgspec.json import decode

from advisor.game.challenge import challenge_id
from advisor.game.copies import joined_edits, with_edit_times
from advisor.game.game import Game
from advisor.game.ids import id_in_family
from advisor.game.record import dump_game, load_game
from advisor.game.seats import name_key
from advisor.rules.rule_sets import RULES, Rules
from advisor.rules.stored import load_rules, rules_id

from . import deletions, seen
from .conditions import STUDY
from .database import Store, StoreError, UnreadableError, parsing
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


def rescue_file_name(game: Game) -> str:
    """Return the name of the export that holds a game while it cannot be saved."""
    return f"unsaved-{game.setup.uuid}.json"


def save(store: Store, saved: Saved, patience: float = 5) -> Saved:
    """Save a game, and return it as it is now stored.

    If another copy has saved it meanwhile, this one goes on as a new game, so that neither is lost.
    """
    row = saved.row
    game = with_identity(saved.game)
    if row and not saved.invitation:  # A guest's copy takes its edits from the host.
        game = with_edit_times(row.game, game)
    with store.writing(patience) as db:
        query = "SELECT id, revision, finished FROM games WHERE uuid = ?"
        game_id, revision, was_over = db.execute(query, (game.setup.uuid,)).fetchone() or (None, 0, False)
        saved = replace(saved, game=game)
        if row and game_id:
            saved = _with_stored_facts(db, saved, row, game_id)
        game = saved.game
        if not (row and game_id and revision == row.revision):
            if game_id:
                game = with_identity(game, id_in_family(game.setup.uuid, str(uuid4())))
            deletions.restore(db, game.setup.uuid)
            game_id, row, was_over = add_row(db, game), None, False
        db.execute(
            "UPDATE games SET updated = ?, revision = ? WHERE id = ?", (time.time(), revision + 1, game_id)
        )
        if row and row.game is game:  # As after a hold.
            db.execute("UPDATE records SET state = ? WHERE game = ?", (as_json(dump_state(saved)), game_id))
        else:
            practice = game.setup.practice & frozenset(range(len(game.sheets)))
            if not was_over:  # Dice that are seen after a game has ended cannot have helped in it.
                practice |= seen.practice_seats(db, game, game_id)
            game = game if practice == game.setup.practice else game.with_setup(practice=practice)
            seen.record(db, game, game_id)
            write_contents(db, game_id, replace(saved, game=game))
    return replace(saved, game=game, row=StoredVersion(game_id, revision + 1, game))


def _stored_facts(db: sqlite3.Connection, game_id: int) -> tuple[list[str], dict[str, Any]]:
    """Return a game's names, and the fields of its set-up that its rows hold. These outrank its record's."""
    query = "SELECT uuid, other_ids, started, edits, in_league, is_card FROM games WHERE id = ?"
    uuid, other_ids, started, edits, in_league, is_card = db.execute(query, (game_id,)).fetchone()
    query = "SELECT seat, name, practice, challenge FROM seats WHERE game = ? ORDER BY seat"
    seats = db.execute(query, (game_id,)).fetchall()
    fields = {
        "uuid": uuid,
        "other_ids": decode(other_ids, type=frozenset[str]),
        "started": datetime.fromtimestamp(started, UTC),
        "edits": decode(edits, type=dict[str, tuple[int, ...]]),
        "in_league": bool(in_league),
        "is_card": bool(is_card),
        "practice": frozenset(at for at, _, is_practice, _ in seats if is_practice),
        "challengers": frozenset(at for at, _, _, challenge in seats if challenge),
    }
    return [name for _, name, _, _ in seats], fields


def _with_stored_facts(db: sqlite3.Connection, saved: Saved, row: StoredVersion, game_id: int) -> Saved:
    """Take up the names, the date and the like that were changed elsewhere while the game was open here."""
    with parsing(f"game {game_id}"):
        names, fields = _stored_facts(db, game_id)
    if changed := {name: value for name, value in fields.items() if value != getattr(row.game.setup, name)}:
        changed["edits"] = joined_edits(fields["edits"], saved.game.setup.edits)
        saved = replace(saved, game=saved.game.with_setup(**changed))
    pairs = zip(row.game.setup.seats, names, strict=False)
    renamed = {seat.name: name for seat, name in pairs if seat.name != name}
    names = [renamed.get(seat.name, seat.name) for seat in saved.game.setup.seats]
    return saved.with_names(names) if len(set(map(name_key, names))) == len(names) else saved


def add_row(db: sqlite3.Connection, game: Game, imported: bool = False) -> int:
    """Add the row of a game that has its id and its date. `write_contents` must follow."""
    setup = game.setup
    cursor = db.execute(
        "INSERT INTO games (uuid, rules, mode, guided, is_card, imported, seed, started, finished,"
        " ended_early, graded) VALUES (?, ?, ?, ?, ?, ?, '', 0, 0, 0, 0)",
        (setup.uuid, rules_id(game.rules), setup.mode, setup.guided, setup.is_card, imported),
    )
    return int(cursor.lastrowid or 0)


def write_contents(db: sqlite3.Connection, game_id: int, saved: Saved) -> None:
    """Write a whole game into its rows. It will have to be graded afresh."""
    game, nothing_to_grade = saved.game, saved.game.setup.kind.paper
    db.execute(
        "UPDATE games SET mode = ?, seed = ?, finished = ?, ended_early = ?, graded = ? WHERE id = ?",
        (game.setup.mode, game.setup.seed, game.over, game.ended_early, nothing_to_grade, game_id),
    )
    texts = as_json(dump_game(game)), as_json(dump_state(saved))
    db.execute("REPLACE INTO records VALUES (?, ?, ?)", (game_id, *texts))
    db.execute("DELETE FROM seats WHERE game = ?", (game_id,))
    for at, place, _ in game.standings():
        seat, sheet = game.setup.seats[at], game.sheets[at]
        who = game_id, at, seat.name, name_key(seat.name), seat.bot, _challenge_of(game, at)
        how = seat.assisted, at in game.setup.practice, at in game.left
        standing = game.finished and place == 1, place, seat.handicap
        db.execute(
            "INSERT INTO seats (game, seat, name, player, bot, challenge, assisted, practice, gone, won,"
            f" place, handicap, score, yahtzees, boxes) VALUES ({', '.join('?' * 15)})",
            (*who, *how, *standing, sheet.card.score, sheet.yahtzees, boxes_of(game, at)),
        )
    _write_game_facts(db, game_id, game)


def write_facts(db: sqlite3.Connection, game_id: int, game: Game) -> None:
    """Write a game's id, date, names and the like, and leave its moves and its grades as they are."""
    _write_game_facts(db, game_id, game)
    db.executemany(
        "UPDATE seats SET name = ?, player = ?, challenge = ? WHERE game = ? AND seat = ?",
        [
            (seat.name, name_key(seat.name), _challenge_of(game, at), game_id, at)
            for at, seat in enumerate(game.setup.seats)
        ],
    )


def _write_game_facts(db: sqlite3.Connection, game_id: int, game: Game) -> None:
    setup = game.setup
    assert setup.started
    db.execute(
        "UPDATE games SET uuid = ?, other_ids = ?, started = ?, edits = ?, in_league = ? WHERE id = ?",
        (
            setup.uuid,
            as_json(sorted(setup.other_ids)),
            setup.started.timestamp(),
            as_json(setup.edits),
            setup.in_league,
            game_id,
        ),
    )


def _challenge_of(game: Game, at: int) -> str | None:
    return challenge_id(game, at) if at in game.setup.challengers else None


def mark_changed(db: sqlite3.Connection, game_id: int, updated: float | None = None) -> None:
    """Note that a game's moves have changed, so that a copy which has it open does not write over them."""
    query = "UPDATE games SET revision = revision + 1, updated = max(updated, ?) WHERE id = ?"
    db.execute(query, (time.time() if updated is None else updated, game_id))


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
    query = "SELECT guided, revision, record, state FROM games JOIN records ON game = id WHERE id = ?"
    with parsing(f"game {game_id}", f"; `yahtzee delete {game_id}` removes it"):
        guided, revision, *texts = db.execute(query, (game_id,)).fetchone()
        record, state = map(json.loads, texts)
        names, fields = _stored_facts(db, game_id)
        game = load_game({**record, "guided": bool(guided)}).with_setup(**fields)
        saved = load_state(game, state).with_names(names)
    return replace(saved, row=StoredVersion(game_id, revision, saved.game))


def _latest(store: Store, condition: str) -> Saved | None:
    """Load the latest game that fits. A study comes last, so that it never hides the game it is from."""
    with store.reading() as db:
        row = db.execute(
            f"SELECT id FROM games WHERE {condition}"
            f" ORDER BY {STUDY}, updated DESC, started DESC, id DESC LIMIT 1",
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
            f"SELECT uuid FROM games JOIN records ON game = id WHERE {condition}"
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
            " WHERE mode = ? AND seed = ? AND rules = ? AND NOT finished AND NOT imported"
            " ORDER BY id",
            (game.setup.mode, game.setup.seed, rules_id(game.rules)),
        ).fetchall()
    wanted = {(name_key(seat.name), seat.bot) for seat in game.seats}
    for game_id, group in groupby(rows, itemgetter(0)):
        seats = {(player, bot): practice for _, player, bot, practice in group}
        if seats.keys() == wanted and not all(seats.values()):
            return load(store, game_id)
    return None


def rules_with_id(db: sqlite3.Connection, key: str) -> Rules | None:
    """Return the rules with this id, in the words of their latest game that can be read."""
    if key in RULES:
        return RULES[key]
    query = "SELECT record FROM games JOIN records ON game = id WHERE rules = ? ORDER BY id DESC"
    for [text] in db.execute(query, (key,)):
        with suppress(UnreadableError), parsing("a game"):
            record = json.loads(text)
            return load_rules(record["rules"], record["rule_set"])
    return None
