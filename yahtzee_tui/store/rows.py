"""A stored game's rows as plain data. They are copied as they are, as replaying thousands would be slow."""

import sqlite3
from collections.abc import Iterator, Mapping
from itertools import groupby
from operator import itemgetter
from typing import Annotated, Any, TypedDict, cast

from msgspec import Meta

from . import deck

_LIMIT = 2**62
Integer = Annotated[int, Meta(gt=-_LIMIT, lt=_LIMIT)]
Real = Annotated[float, Meta(gt=-_LIMIT, lt=_LIMIT)]
"""These are the numbers that SQLite can hold and add up."""
_Time = Annotated[float, Meta(ge=0, lt=32_000_000_000)]
"""Seconds from 1970 up to the year 2980, which every system can show."""


class _GameRow(TypedDict):
    uuid: str
    rules: str
    mode: str
    seed: str
    started: _Time
    updated: Real
    finished: Integer
    ended_early: Integer
    graded: Integer
    guided: Integer
    imported: Integer
    is_card: Integer
    in_league: Integer
    other_ids: str
    edits: str


class _RecordRow(TypedDict):
    record: str
    state: str


class _SeatRow(TypedDict):
    name: str
    player: str
    seat: Integer
    assisted: Integer
    practice: Integer
    gone: Integer
    won: Integer
    place: Integer
    handicap: Integer
    score: Integer
    bot: str | None
    boxes: str | None
    themes: str | None
    habits: str | None
    faces: str | None
    lost: Real | None
    own_lost: Real | None
    yahtzees: Integer | None
    challenge: str | None


class GameRows(_GameRow, _RecordRow):
    """All that the database holds of one game."""

    id: Integer
    seats: Annotated[list[_SeatRow], Meta(min_length=1)]


_GAME, _RECORD, _SEAT = (tuple(row.__annotations__) for row in (_GameRow, _RecordRow, _SeatRow))


def dump_games(db: sqlite3.Connection, only: int | None = None) -> Iterator[GameRows]:
    """Yield the rows of every game, or of the one with the id `only`."""
    which, values = ("id = ?", (only,)) if only else ("1", ())
    games = db.execute(
        f"SELECT id, {', '.join(_GAME + _RECORD)} FROM games JOIN records ON game = id"
        f" WHERE {which} AND id IN (SELECT game FROM seats) ORDER BY id",
        values,
    )
    seats = db.execute(
        f"SELECT id, {', '.join(_SEAT)} FROM games JOIN seats ON game = id"
        f" WHERE {which} AND id IN (SELECT game FROM records) ORDER BY id, seat",
        values,
    )
    for game, (_, own) in zip(games, groupby(seats, itemgetter(0)), strict=True):
        columns = dict(zip(("id", *_GAME, *_RECORD), game, strict=True))
        columns["seats"] = [dict(zip(_SEAT, seat[1:], strict=True)) for seat in own]
        yield cast(GameRows, columns)


def insert(db: sqlite3.Connection, table: str, values: dict[str, Any], verb: str = "INSERT") -> int:
    """Insert a row and return its id. The keys must be this program's own column names, never a file's."""
    query = f"{verb} INTO {table} ({', '.join(values)}) VALUES ({', '.join('?' * len(values))})"
    return int(db.execute(query, tuple(values.values())).lastrowid or 0)


def _picked(row: Mapping[str, Any], columns: tuple[str, ...]) -> dict[str, Any]:
    return {name: row[name] for name in columns}


def add_game(db: sqlite3.Connection, game: GameRows, game_id: int | None = None) -> int:
    game_id = insert(db, "games", _picked(game, _GAME) | {"id": game_id})
    _write_contents(db, game_id, game)
    return game_id


def replace_game(db: sqlite3.Connection, game_id: int, game: GameRows) -> None:
    """Overwrite a game's rows, unless the game has been deleted."""
    assignments = ", ".join(f"{name} = :{name}" for name in _GAME)
    query = f"UPDATE games SET {assignments}, revision = revision + 1 WHERE id = :id"
    if db.execute(query, _picked(game, _GAME) | {"id": game_id}).rowcount:
        db.execute("DELETE FROM seats WHERE game = ?", (game_id,))
        _write_contents(db, game_id, game)


def _write_contents(db: sqlite3.Connection, game_id: int, game: GameRows) -> None:
    insert(db, "records", {"game": game_id} | _picked(game, _RECORD), "REPLACE")
    for seat in game["seats"]:
        insert(db, "seats", {"game": game_id} | _picked(seat, _SEAT))


def delete_game(db: sqlite3.Connection, game_id: int) -> None:
    """Delete a game, and the drills that no other game gave."""
    deck.set_mistakes(db, game_id, ())
    db.execute("DELETE FROM seats WHERE game = ?", (game_id,))
    db.execute("DELETE FROM records WHERE game = ?", (game_id,))
    db.execute("DELETE FROM games WHERE id = ?", (game_id,))
