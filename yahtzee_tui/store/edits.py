"""Deleting games, and renaming or merging players across them."""

import json
import sqlite3
from collections.abc import Collection
from contextlib import suppress

from advisor import IllegalError
from advisor.errors import quoted
from advisor.game.seats import name_key, person, seated
from advisor.solver.work import Progress, quiet

from . import deck, games, grading
from .database import Store, UnreadableError, entry


def delete(store: Store, ids: Collection[int], progress: Progress = quiet) -> None:
    """All of these games or none, with the drills that came from them alone."""
    with store.reading() as db:
        for game_id in ids:
            games.check_exists(db, game_id)
        # Format 1 did not say which game a drill came from, and only grading finds that out.
        first_format = db.execute(
            """SELECT game FROM records WHERE record LIKE '%"version":1,%'"""
        ).fetchall()
    grading.catch_up(store, progress, only={game_id for [game_id] in first_format} & set(ids))
    with store.writing() as db:
        for game_id in ids:
            deck.set_mistakes(db, game_id, ())
            db.execute("DELETE FROM seats WHERE game = ?", (game_id,))
            db.execute("DELETE FROM records WHERE game = ?", (game_id,))
            db.execute("DELETE FROM games WHERE id = ?", (game_id,))


def _is_known(db: sqlite3.Connection, player: str) -> bool:
    query = "SELECT 1 FROM seats WHERE player = ? AND bot IS NULL UNION SELECT 1 FROM drills WHERE player = ?"
    return bool(db.execute(query, (player, player)).fetchone())


def would_merge(store: Store, old: str, new: str) -> bool:
    """Whether the new name is another player's. A renaming that cannot be done is refused."""
    old_key, new_key = name_key(old), name_key(seated([person(new)])[0].name)
    with store.reading() as db:
        known, merges = _is_known(db, old_key), old_key != new_key and _is_known(db, new_key)
        shared = db.execute(
            "SELECT game FROM seats AS mine JOIN seats AS theirs USING (game)"
            " WHERE mine.player = ? AND mine.bot IS NULL AND theirs.player = ? AND mine.seat != theirs.seat",
            (old_key, new_key),
        ).fetchone()
    if not known:
        raise IllegalError(f"nobody called {quoted(old)} has played")
    if shared:
        raise IllegalError(
            f"{quoted(old)} and {quoted(new)} both played in game {shared[0]}, so they are two players"
        )
    return merges


def rename(store: Store, old: str, new: str) -> int:
    """In every game and drill, merging with a player who has the new name. Gives the number of games."""
    would_merge(store, old, new)
    name = person(new).name
    keys = {"old": name_key(old), "new": name_key(name), "name": name}
    with store.writing() as db:
        query = "UPDATE seats SET name = :name, player = :new WHERE player = :old AND bot IS NULL"
        count = db.execute(query, keys).rowcount
        db.execute("UPDATE OR REPLACE seen SET player = :new WHERE player = :old", keys)
        _rename_in_drills(db, keys)
        _rename_in_last_setup(db, keys)
    return count


def _rename_in_drills(db: sqlite3.Connection, keys: dict[str, str]) -> None:
    """A drill that both players have keeps the schedule of the name that stays."""
    twins = db.execute(
        "SELECT kept.id, lost.id FROM drills AS kept JOIN drills AS lost USING (puzzle)"
        " WHERE kept.player = :new AND lost.player = :old AND kept.id != lost.id",
        keys,
    ).fetchall()
    db.executemany("UPDATE OR REPLACE mistakes SET drill = ? WHERE drill = ?", twins)
    db.executemany("DELETE FROM drills WHERE id = ?", [twin[1:] for twin in twins])
    db.execute("UPDATE drills SET player = :new WHERE player = :old", keys)


def _rename_in_last_setup(db: sqlite3.Connection, keys: dict[str, str]) -> None:
    for [value] in db.execute("SELECT value FROM settings WHERE name = 'players'").fetchall():
        with suppress(UnreadableError), entry("the last set-up"):
            seats = [
                [keys["name"] if name_key(name) == keys["old"] else name, kind]
                for name, kind in json.loads(value)
            ]
            db.execute("UPDATE settings SET value = ? WHERE name = 'players'", (json.dumps(seats),))
