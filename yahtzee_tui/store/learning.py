"""The table of what each player has learnt and practised. A row is a name and a JSON value."""

import json
import sqlite3
import time
from contextlib import suppress
from typing import Any

from advisor.game.seats import name_key

from .database import Store, StoreError, UnreadableError, parsing

_FIRST_GAME = "learnt/yahtzee/first-game"


def read(db: sqlite3.Connection, name: str, prefix: str) -> dict[str, Any]:
    """Return the values whose names begin with the prefix, by the rest of their names."""
    query = "SELECT name, value FROM learning WHERE player = ? AND instr(name, ?) = 1"
    values = {}
    for key, text in db.execute(query, (name_key(name), prefix)):
        with suppress(UnreadableError), parsing(key):
            values[key.removeprefix(prefix)] = json.loads(text)
    return values


def write(db: sqlite3.Connection, name: str, prefix: str, values: dict[str, Any]) -> None:
    rows = [(name_key(name), prefix + key, json.dumps(value), time.time()) for key, value in values.items()]
    db.executemany("REPLACE INTO learning VALUES (?, ?, ?, ?)", rows)


def has_had_first_game(store: Store, name: str) -> bool:
    """Whether someone has played the guided game to its end."""
    with suppress(StoreError), store.reading() as db:
        return bool(read(db, name, _FIRST_GAME))
    return False


def note_first_game(store: Store, name: str) -> None:
    with store.writing() as db:
        write(db, name, _FIRST_GAME, {"": True})
