"""The people who have played, and what their games say of each."""

import sqlite3
from contextlib import suppress
from datetime import date

from advisor.game.seats import name_key
from advisor.rules.rule_sets import Rules
from advisor.rules.stored import rules_id

from . import games
from .conditions import COUNTED, PERSON, STUDY, TYPED
from .database import Store


def names(store: Store) -> list[str]:
    """List everyone who has played, the most recent first, and last those only in imported games."""
    with store.reading() as db:
        rows = db.execute(
            "SELECT name, max(CASE WHEN NOT imported THEN game * 10 ELSE 0 END - seat)"
            f" FROM seats JOIN games ON game = id WHERE {PERSON} GROUP BY player ORDER BY 2 DESC"
        )
        return [name for name, _ in rows]


def daily_days(db: sqlite3.Connection, name: str) -> dict[date, float]:
    """Return the dates of the daily games that someone has played to the end, and when each first began."""
    query = (
        "SELECT seed, min(started) FROM games JOIN seats ON game = id"
        f" WHERE player = ? AND mode = 'daily' AND {COUNTED} GROUP BY seed"
    )
    days = {}
    for seed, started in db.execute(query, (name_key(name),)):
        with suppress(ValueError):  # An imported game may have any seed.
            days[date.fromisoformat(seed.removeprefix("daily "))] = started
    return days


def has_finished_one(db: sqlite3.Connection, name: str) -> bool:
    query = f"SELECT 1 FROM games JOIN seats ON game = id WHERE player = ? AND {COUNTED} LIMIT 1"
    return bool(db.execute(query, (name_key(name),)).fetchone())


def is_only_imported(store: Store, name: str) -> bool:
    with store.reading() as db:
        query = "SELECT min(imported) FROM seats JOIN games ON game = id WHERE player = ?"
        return bool(db.execute(query, (name_key(name),)).fetchone()[0])


def last_alone(store: Store) -> str | None:
    """Return who last played here with no other person at the table."""
    with store.reading() as db:
        row = db.execute(
            f"SELECT name FROM seats JOIN games ON game = id WHERE bot IS NULL AND NOT {STUDY}"
            " AND NOT imported GROUP BY game HAVING count(*) = 1 ORDER BY game DESC LIMIT 1"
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


def rules_played(db: sqlite3.Connection, name: str) -> list[Rules]:
    """Return the rule sets of someone's finished games, the most played first."""
    keys = db.execute(
        f"SELECT rules FROM games JOIN seats ON game = id WHERE player = ? AND bot IS NULL AND {COUNTED}"
        " GROUP BY rules ORDER BY count(*) DESC, max(started) DESC",
        (name_key(name),),
    )
    return [rules for [key] in keys.fetchall() if (rules := games.rules_with_id(db, key))]
