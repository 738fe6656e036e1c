"""Renaming, merging and deleting players. Each is kept as a fact with a time, which a merge can follow."""

import json
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple

from advisor import AdvisorError, IllegalError
from advisor.errors import quoted
from advisor.game.challenge import read_challenge
from advisor.game.copies import edit_time, joined_edits
from advisor.game.seats import DELETED, check_new_name, name_key, person, seated

from . import deletions, games, rows
from .conditions import PERSON
from .database import Store, UnreadableError, parsing


class Renaming(NamedTuple):
    """A row of the table `renames`."""

    made: int
    old: str
    """A digest of the old name's key."""
    new: str
    """The new name, or an empty one if the player was deleted."""
    cancelled: bool = False


def digest_of(name: str) -> str:
    return sha256(name_key(name).encode()).hexdigest()[:32]


def renamings(db: sqlite3.Connection) -> list[Renaming]:
    return list(map(Renaming._make, db.execute("SELECT * FROM renames ORDER BY made")))


def renamings_that_led_to(db: sqlite3.Connection, digests: Iterable[str]) -> list[Renaming]:
    """Return how the players whose names have these digests came by them."""
    wanted, found = set(digests), []
    for fact in reversed(renamings(db)):
        if fact.new and digest_of(fact.new) in wanted:
            wanted.add(fact.old)
            found.append(fact)
        elif not fact.cancelled:
            wanted.discard(fact.old)  # Before this, the name was someone else's.
    return found


def remember(db: sqlite3.Connection, facts: Iterable[Renaming]) -> None:
    db.executemany(
        "INSERT INTO renames VALUES (?, ?, ?, ?) ON CONFLICT (made, old) DO UPDATE"
        " SET new = min(new, excluded.new), cancelled = max(cancelled, excluded.cancelled)",
        facts,
    )


def names_by_digest(db: sqlite3.Connection) -> dict[str, str]:
    """Return everyone who has a game, a drill or a lesson."""
    found = db.execute(
        "SELECT DISTINCT player FROM drills UNION ALL SELECT DISTINCT player FROM learning"
        f" UNION ALL SELECT name FROM seats WHERE {PERSON} GROUP BY player"
    )
    return {digest_of(name): name for [name] in found}


def seats_of(db: sqlite3.Connection, name: str) -> list[tuple[int, int]]:
    """Return the game and the seat of each of a person's cards."""
    query = "SELECT game, seat FROM seats WHERE player = ? AND bot IS NULL"
    return db.execute(query, (name_key(name),)).fetchall()


def note_name_edits(db: sqlite3.Connection, seats: Iterable[tuple[int, int]], *times: int) -> None:
    """Note in these games when the names of these seats were changed."""
    for game_id, seat in seats:
        with suppress(UnreadableError), parsing("a game's edits"):
            [text] = db.execute("SELECT edits FROM games WHERE id = ?", (game_id,)).fetchone()
            edits = joined_edits(json.loads(text), {f"{seat}/name": times})
            db.execute("UPDATE games SET edits = ? WHERE id = ?", (games.as_json(edits), game_id))


def _check_known(db: sqlite3.Connection, name: str) -> None:
    if not _is_known(db, name):
        raise IllegalError(f"nobody called {quoted(name)} has played")


def _is_known(db: sqlite3.Connection, name: str) -> bool:
    query = (
        "SELECT 1 FROM seats WHERE player = ?1 AND bot IS NULL UNION SELECT 1 FROM drills WHERE player = ?1"
        " UNION SELECT 1 FROM learning WHERE player = ?1 UNION SELECT 1 FROM seen WHERE player = ?1"
    )
    return bool(db.execute(query, (name_key(name),)).fetchone())


# Deleting


def games_of(store: Store, name: str) -> tuple[list[int], list[int]]:
    """Return the games in which someone was the only person, and those that they shared."""
    with store.reading() as db:
        _check_known(db, name)
        return _own_and_shared_games(db, name)


def _own_and_shared_games(db: sqlite3.Connection, name: str) -> tuple[list[int], list[int]]:
    found = db.execute(
        f"SELECT game, sum({PERSON}) > 1 FROM seats"
        " WHERE game IN (SELECT game FROM seats WHERE player = ? AND bot IS NULL) GROUP BY game",
        (name_key(name),),
    ).fetchall()
    return [game for game, shared in found if not shared], [game for game, shared in found if shared]


def delete_player(store: Store, name: str) -> None:
    """Delete a player and their own games. A shared game stays for the others, without the name."""
    with store.writing() as db:
        _check_known(db, name)
        db.execute("PRAGMA secure_delete = ON")
        when = edit_time()
        delete_in(db, name, when)
        remember(db, [Renaming(when, digest_of(name), "")])
        db.execute("DELETE FROM imports")  # Undoing one could bring the name back.


def delete_in(db: sqlite3.Connection, name: str, when: int) -> None:
    player = name_key(name)
    for game_id in _own_and_shared_games(db, name)[0]:
        deletions.note(db, game_id, when)
        rows.delete_game(db, game_id)
    seats = seats_of(db, name)
    note_name_edits(db, seats, when)
    for game_id, seat in seats:
        _take_name_out(db, game_id, seat)
    db.execute("DELETE FROM mistakes WHERE drill IN (SELECT id FROM drills WHERE player = ?)", (player,))
    for table in ("drills", "seen", "learning"):
        db.execute(f"DELETE FROM {table} WHERE player = ?", (player,))
    remember(db, [fact._replace(new="") for fact in renamings_that_led_to(db, [digest_of(name)])])
    _drop_challenges_from(db, player)
    _rename_in_last_setup(db, {"old": player, "name": ""})


def _take_name_out(db: sqlite3.Connection, game_id: int, seat: int) -> None:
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


def _drop_challenges_from(db: sqlite3.Connection, player: str) -> None:
    """Take a player's codes out of the games that were begun as answers to them."""
    answers = db.execute("""SELECT game, state FROM records WHERE instr(state, '"challenge":"YZ')""")
    for game_id, text in answers.fetchall():
        with suppress(UnreadableError, AdvisorError), parsing("a game"):
            state = json.loads(text)
            if name_key(read_challenge(state.pop("challenge")).seat.name) == player:
                db.execute("UPDATE records SET state = ? WHERE game = ?", (games.as_json(state), game_id))


# Renaming


def would_merge(store: Store, old: str, new: str) -> bool:
    """Whether the new name is another player's. A renaming that cannot be done is refused."""
    old_key, new_key = name_key(old), name_key(seated([person(new)])[0].name)
    check_new_name(person(new).name)
    with store.reading() as db:
        _check_known(db, old)
        merges = old_key != new_key and _is_known(db, new)
        shared = db.execute(
            "SELECT game FROM seats AS mine JOIN seats AS theirs USING (game)"
            " WHERE mine.player = ? AND mine.bot IS NULL AND theirs.player = ? AND mine.seat != theirs.seat",
            (old_key, new_key),
        ).fetchone()
    if shared:
        raise IllegalError(
            f"{quoted(old)} and {quoted(new)} both played in game {shared[0]}, so they are two players"
        )
    return merges


def rename(store: Store, old: str, new: str) -> int:
    """Rename a player everywhere, merging with one who has the new name, and return the number of games."""
    would_merge(store, old, new)
    fact = Renaming(edit_time(), digest_of(old), person(new).name)
    with store.writing() as db:
        remember(db, [fact])
        return rename_in(db, old, fact.new, fact.made)


def rename_in(db: sqlite3.Connection, old: str, new: str, *times: int) -> int:
    """Rename a player in every game that has nobody of the new name. `times` are noted as edits."""
    keys = {"old": name_key(old), "new": name_key(new), "name": new}
    seats = db.execute(
        "SELECT game, seat FROM seats WHERE player = :old AND bot IS NULL"
        " AND (:old = :new OR game NOT IN (SELECT game FROM seats WHERE player = :new))",
        keys,
    ).fetchall()
    query = "UPDATE seats SET name = ?, player = ? WHERE game = ? AND seat = ?"
    db.executemany(query, [(new, keys["new"], *seat) for seat in seats])
    note_name_edits(db, seats if times else (), *times)
    db.execute("UPDATE OR REPLACE seen SET player = :new WHERE player = :old", keys)
    db.execute("UPDATE OR IGNORE learning SET player = :new WHERE player = :old", keys)
    db.execute("DELETE FROM learning WHERE player = :old AND :old != :new", keys)
    _rename_in_drills(db, keys)
    _rename_in_last_setup(db, keys)
    return len(seats)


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
                [keys["name"] if name_key(name) == keys["old"] else name, *rest]
                for name, *rest in json.loads(value)
            ]
            db.execute("UPDATE settings SET value = ? WHERE name = 'players'", (json.dumps(seats),))
