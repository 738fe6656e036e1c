"""Each player's place in the course, and their days of practice. A row is a name and a JSON value."""

import json
import sqlite3
import time
from contextlib import suppress
from typing import Any

from advisor.bots.pocket.pages import course_name, has_pocket, steps_of
from advisor.game.game import Game
from advisor.game.seats import name_key
from advisor.rules.rule_sets import Rules

from .database import Store, StoreError, UnreadableError, parsing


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


def _lessons(rules: Rules) -> str:
    return f"learnt/{course_name(rules)}/"


def learnt(store: Store, name: str, rules: Rules) -> frozenset[str]:
    """Return the keys of the lessons that someone has learnt, skipped or been placed beyond."""
    with suppress(StoreError), store.reading() as db:  # The first answer will name the trouble.
        return frozenset(key for key, done in read(db, name, _lessons(rules)).items() if done)
    return frozenset()


def step_of(store: Store, name: str, rules: Rules) -> int | None:
    """Return the step that is being learnt, or else the last. None under rules with no page."""
    if not has_pocket(rules):
        return None
    done, steps = learnt(store, name, rules), steps_of(rules)
    return next((number for number, step in enumerate(steps, 1) if step.key not in done), len(steps))


def steps_in(store: Store, game: Game) -> list[int | None]:
    """Return each seat's step. A bot is measured against the whole page."""
    seats = game.setup.seats
    return [None if seat.bot else step_of(store, seat.name, game.rules) for seat in seats]


def has_begun(db: sqlite3.Connection, name: str, rules: Rules) -> bool:
    """Whether someone has been placed, or has learnt or chosen a step."""
    return not read(db, name, _lessons(rules)).keys().isdisjoint(step.key for step in steps_of(rules))


def learn(store: Store, name: str, rules: Rules, key: str) -> None:
    with store.writing() as db:
        write(db, name, _lessons(rules), {key: True})


def start_at(db: sqlite3.Connection, name: str, rules: Rules, step: int) -> None:
    """Place someone at a step, so that those before it count as learnt, and it does not."""
    marks = {each.key: number < step for number, each in enumerate(steps_of(rules)[:step], 1)}
    write(db, name, _lessons(rules), marks)
