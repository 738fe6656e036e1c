"""The memory of deleted games, by which a merge knows them. It holds only ids and times."""

import json
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256

from advisor.game.copies import edit_time
from advisor.game.ids import family_of

from .database import UnreadableError, parsing

Mark = tuple[str, str]
"""A family of ids, and the part of it that is meant: a card, a copy with certain moves, or "" for all."""

_UPSERT = (
    "INSERT INTO deletions VALUES (?, ?, ?, ?) ON CONFLICT (family, part) DO UPDATE"
    " SET deleted = max(deleted, excluded.deleted), restored = max(restored, excluded.restored)"
)


def moves_text(record: str) -> str:
    """Return the part of a stored record that lists its events, which come last."""
    return record.rpartition('"events":')[2]


def all_ids(uuid: str, other_ids: str) -> list[str]:
    """Return a game's ids, from those two columns of its row."""
    with suppress(UnreadableError), parsing("a game's ids"):
        return [uuid, *map(str, json.loads(other_ids))]
    return [uuid]


def _part(db: sqlite3.Connection, game_id: int) -> str:
    """Return what tells a game from the others of its family."""
    query = "SELECT is_card, uuid, ifnull(record, '') FROM games LEFT JOIN records ON game = id WHERE id = ?"
    is_card, uuid, record = db.execute(query, (game_id,)).fetchone()
    return f"card {uuid[-12:]}" if is_card else sha256(moves_text(record).encode()).hexdigest()[:16]


def note(db: sqlite3.Connection, game_id: int, when: int) -> None:
    """Remember a game that is about to be deleted. If its family has no other, all its copies are meant."""
    query = "SELECT uuid, other_ids, is_card FROM games WHERE id = ?"
    uuid, other_ids, is_card = db.execute(query, (game_id,)).fetchone()
    query = "SELECT count(*) FROM games WHERE uuid BETWEEN ?1 AND ?1 || 'z' AND NOT is_card"
    is_only_a_part = is_card or db.execute(query, (family_of(uuid),)).fetchone()[0] > 1
    part = _part(db, game_id) if is_only_a_part else ""
    add(db, ((family_of(each), part, when, 0) for each in all_ids(uuid, other_ids)))


def add(db: sqlite3.Connection, rows: Iterable[tuple[str, str, int, int]]) -> None:
    db.executemany(_UPSERT, rows)


def restore(db: sqlite3.Connection, uuid: str) -> None:
    """Note that a game is wanted after all, as when it is played on or accepted again."""
    query = "UPDATE deletions SET restored = ? WHERE family = ? AND part IN ('', ?)"
    db.execute(query, (edit_time(), family_of(uuid), f"card {uuid[-12:]}"))


def in_force(db: sqlite3.Connection) -> set[Mark]:
    return set(db.execute("SELECT family, part FROM deletions WHERE deleted > restored"))


def marked_games(db: sqlite3.Connection, marks: set[Mark]) -> dict[int, set[Mark]]:
    """Return each game that some of these marks apply to, with those marks."""
    families, found = {family for family, _ in marks}, {}
    for game_id, uuid, other_ids in db.execute("SELECT id, uuid, other_ids FROM games") if marks else ():
        if own := families.intersection(map(family_of, all_ids(uuid, other_ids))):
            found[game_id] = marks & {(family, part) for family in own for part in ("", _part(db, game_id))}
    return {game_id: own_marks for game_id, own_marks in found.items() if own_marks}
