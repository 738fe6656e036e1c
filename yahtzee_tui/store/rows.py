"""A stored game's rows as plain data. They are copied as they are, as replaying thousands would be slow."""

import sqlite3
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from . import deck

GameRows = dict[str, Any]
"""A game's columns and its record's, with a list of `seats`."""

Columns = dict[str, type | tuple[type, ...]]
"""The types of some columns, by name."""

NUMBER, OPTIONAL = (int, float), (str, type(None))
GAME: Columns = {
    **dict.fromkeys(("uuid", "rules", "mode", "seed"), str),
    **dict.fromkeys(("started", "updated"), NUMBER),
    **dict.fromkeys(("finished", "ended_early", "graded", "guided"), int),
    **dict.fromkeys(("origin", "versus"), OPTIONAL),
    "versus_seat": (int, type(None)),
}
RECORD: Columns = {"record": str, "state": str}
SEAT: Columns = {
    **dict.fromkeys(("name", "player"), str),
    **dict.fromkeys(("seat", "assisted", "practice", "gone", "won", "place", "handicap", "score"), int),
    **dict.fromkeys(("bot", "boxes", "themes", "habits", "faces"), OPTIONAL),
    **dict.fromkeys(("lost", "own_lost"), (*NUMBER, type(None))),
    "yahtzees": (int, type(None)),
}


def dump_games(db: sqlite3.Connection, only: int | None = None) -> Iterator[GameRows]:
    which, values = ("id = ?", (only,)) if only else ("1", ())
    games = db.execute(
        f"SELECT id, {', '.join(GAME | RECORD)} FROM games JOIN records ON game = id"
        f" WHERE {which} AND id IN (SELECT game FROM seats) ORDER BY id",
        values,
    )
    seats = db.execute(
        f"SELECT id, {', '.join(SEAT)} FROM games JOIN seats ON game = id"
        f" WHERE {which} AND id IN (SELECT game FROM records) ORDER BY id, seat",
        values,
    )
    for game, (_, own) in zip(games, groupby(seats, itemgetter(0)), strict=True):
        columns = dict(zip(("id", *GAME, *RECORD), game, strict=True))
        yield columns | {"seats": [dict(zip(SEAT, seat[1:], strict=True)) for seat in own]}


def insert(db: sqlite3.Connection, table: str, values: dict[str, Any], verb: str = "INSERT") -> int:
    """The keys are this program's own column names, and never a file's."""
    query = f"{verb} INTO {table} ({', '.join(values)}) VALUES ({', '.join('?' * len(values))})"
    return int(db.execute(query, tuple(values.values())).lastrowid or 0)


def picked(row: dict[str, Any], columns: Columns) -> dict[str, Any]:
    return {name: row[name] for name in columns}


def add_game(db: sqlite3.Connection, game: GameRows) -> int:
    game_id = insert(db, "games", picked(game, GAME))
    _write_contents(db, game_id, game)
    return game_id


def replace_game(db: sqlite3.Connection, game_id: int, game: GameRows) -> None:
    """Does nothing if the game has been deleted."""
    assignments = ", ".join(f"{name} = :{name}" for name in GAME)
    query = f"UPDATE games SET {assignments}, revision = revision + 1 WHERE id = :id"
    if db.execute(query, picked(game, GAME) | {"id": game_id}).rowcount:
        db.execute("DELETE FROM seats WHERE game = ?", (game_id,))
        _write_contents(db, game_id, game)


def _write_contents(db: sqlite3.Connection, game_id: int, game: GameRows) -> None:
    insert(db, "records", {"game": game_id} | picked(game, RECORD), "REPLACE")
    for seat in game["seats"]:
        insert(db, "seats", {"game": game_id} | picked(seat, SEAT))


def delete_game(db: sqlite3.Connection, game_id: int) -> None:
    """With the drills that came from it alone."""
    deck.set_mistakes(db, game_id, ())
    db.execute("DELETE FROM seats WHERE game = ?", (game_id,))
    db.execute("DELETE FROM records WHERE game = ?", (game_id,))
    db.execute("DELETE FROM games WHERE id = ?", (game_id,))
