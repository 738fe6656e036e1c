"""Deleting games, and renaming, merging or deleting players across them."""

import json
import sqlite3
from collections.abc import Collection
from contextlib import suppress

from advisor import IllegalError
from advisor.errors import quoted
from advisor.game.seats import DELETED, check_new_name, name_key, person, seated
from advisor.progress import Progress, quiet

from . import games, grading, rows
from .conditions import PERSON
from .database import Store, UnreadableError, parsing


def delete(store: Store, ids: Collection[int], progress: Progress = quiet) -> None:
    """Delete all of these games or none, with the drills that came from them alone."""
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
            rows.delete_game(db, game_id)


def games_of(store: Store, name: str) -> tuple[list[int], list[int]]:
    """Return the games in which someone was the only person, and those that they shared."""
    with store.reading() as db:
        if not _is_known(db, name_key(name)):
            raise IllegalError(f"nobody called {quoted(name)} has played")
        found = db.execute(
            f"SELECT game, sum({PERSON}) > 1 FROM seats"
            " WHERE game IN (SELECT game FROM seats WHERE player = ? AND bot IS NULL) GROUP BY game",
            (name_key(name),),
        ).fetchall()
    return [game for game, shared in found if not shared], [game for game, shared in found if shared]


def delete_player(store: Store, name: str) -> None:
    """Delete a player and their own games. A shared game stays for the others, without the name."""
    player, (alone, shared) = name_key(name), games_of(store, name)
    with store.writing() as db:
        db.execute("PRAGMA secure_delete = ON")
        for game_id in alone:
            rows.delete_game(db, game_id)
        for game_id in shared:
            _take_name_out(db, game_id, player)
        db.execute("DELETE FROM mistakes WHERE drill IN (SELECT id FROM drills WHERE player = ?)", (player,))
        for table in ("drills", "seen", "learning"):
            db.execute(f"DELETE FROM {table} WHERE player = ?", (player,))
        db.execute("DELETE FROM imports")  # Undoing one could bring the name back.
        _rename_in_last_setup(db, {"old": player, "name": ""})


def _take_name_out(db: sqlite3.Connection, game_id: int, player: str) -> None:
    query = "SELECT seat FROM seats WHERE game = ? AND player = ?"
    [seat] = db.execute(query, (game_id, player)).fetchone()
    name = f"{DELETED} {seat + 1})"
    db.execute("UPDATE seats SET name = ?1, player = ?1 WHERE game = ?2 AND seat = ?3", (name, game_id, seat))
    db.execute("UPDATE games SET revision = revision + 1 WHERE id = ?", (game_id,))
    with suppress(UnreadableError), parsing("a game"):
        texts = db.execute("SELECT record, state FROM records WHERE game = ?", (game_id,)).fetchone()
        record, state = map(json.loads, texts)
        state["tally"].pop(record["players"][seat]["name"], None)
        record["players"][seat]["name"] = name
        db.execute(
            "REPLACE INTO records VALUES (?, ?, ?)", (game_id, games.as_json(record), games.as_json(state))
        )


def _is_known(db: sqlite3.Connection, player: str) -> bool:
    query = "SELECT 1 FROM seats WHERE player = ? AND bot IS NULL UNION SELECT 1 FROM drills WHERE player = ?"
    return bool(db.execute(query, (player, player)).fetchone())


def would_merge(store: Store, old: str, new: str) -> bool:
    """Whether the new name is another player's. A renaming that cannot be done is refused."""
    old_key, new_key = name_key(old), name_key(seated([person(new)])[0].name)
    check_new_name(person(new).name)
    with store.reading() as db:
        known = _is_known(db, old_key)
        merges = old_key != new_key and _is_known(db, new_key)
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
    """Rename a player everywhere, merging with one who has the new name, and return the number of games."""
    would_merge(store, old, new)
    name = person(new).name
    keys = {"old": name_key(old), "new": name_key(name), "name": name}
    with store.writing() as db:
        query = "UPDATE seats SET name = :name, player = :new WHERE player = :old AND bot IS NULL"
        count = db.execute(query, keys).rowcount
        db.execute("UPDATE OR REPLACE seen SET player = :new WHERE player = :old", keys)
        db.execute("UPDATE OR IGNORE learning SET player = :new WHERE player = :old", keys)
        _rename_in_drills(db, keys)
        _rename_in_last_setup(db, keys)
    return count


def _rename_in_drills(db: sqlite3.Connection, keys: dict[str, str]) -> None:
    """Move a player's drills. One that both players have keeps the schedule of the name that stays."""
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
        with suppress(UnreadableError), parsing("the last set-up"):
            seats = [
                [keys["name"] if name_key(name) == keys["old"] else name, kind]
                for name, kind in json.loads(value)
            ]
            db.execute("UPDATE settings SET value = ? WHERE name = 'players'", (json.dumps(seats),))
