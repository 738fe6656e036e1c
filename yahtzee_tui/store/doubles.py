"""Finding games that are stored twice, and keeping one. The migration and every merge end with this."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple

from advisor.game.challenge import is_same_card
from advisor.game.copies import joined_edits
from advisor.game.game import Game
from advisor.game.ids import family_of, id_in_family, is_derived
from advisor.game.record import load_game

from .conditions import PRIVATE_DICE

_DAMAGE = ValueError, TypeError, LookupError
"""What a damaged record raises. It is left alone here, and named when it is opened."""


class _Copy(NamedTuple):
    id: int
    uuid: str
    seed: str
    events: list[Any]


def drop_doubles(db: sqlite3.Connection) -> None:
    """Mend what releases before schema 4 made of one game's copies, to which they gave ids of their own.

    A copy that has no move of its own goes. Copies that were played on differently become one family.
    """
    by_start = "CAST(started AS INTEGER), CASE WHEN {0} THEN '' ELSE seed || players END"
    for grouping in (by_start, "CASE WHEN {0} AND seed != '' THEN seed ELSE id END"):
        groups = db.execute(
            "SELECT group_concat(id) FROM games JOIN ("
            "   SELECT game, count(*) AS size, group_concat(player) AS players FROM seats GROUP BY game"
            ") ON game = id WHERE mode NOT IN ('paper', 'study') AND NOT is_card"
            f" GROUP BY rules, mode, size, {grouping.format(PRIVATE_DICE)} HAVING count(*) > 1"
        )
        for [ids] in groups.fetchall():
            with suppress(*_DAMAGE):
                _mend_group(db, ids)


def _mend_group(db: sqlite3.Connection, ids: str) -> None:
    rows = db.execute(
        f"SELECT id, uuid, seed, record FROM games JOIN records ON game = id WHERE id IN ({ids})"
    )
    copies = [_Copy(number, uuid, seed, json.loads(record)["events"]) for number, uuid, seed, record in rows]
    by_seed = defaultdict(list)
    for copy in copies:
        # A guest's copy has no seed, and belongs to whichever game goes on from it.
        whole = (other.seed for other in copies if other.seed and _goes_on_from(other, copy))
        by_seed[copy.seed or next(whole, copy.uuid)].append(copy)
    for same_game in by_seed.values():
        if len({family_of(copy.uuid) for copy in same_game if not is_derived(copy.uuid)}) <= 1:
            _keep_the_furthest(db, same_game)


def _goes_on_from(longer: _Copy, shorter: _Copy) -> bool:
    return longer.events[: len(shorter.events)] == shorter.events


def _keep_the_furthest(db: sqlite3.Connection, copies: list[_Copy]) -> None:
    original = min(copies, key=lambda copy: (is_derived(copy.uuid), copy.id))
    kept: dict[int, _Copy] = {}
    heir = original.id
    for copy in sorted(copies, key=lambda copy: (-len(copy.events), not copy.seed, copy is not original)):
        if further := next((other for other in kept.values() if _goes_on_from(other, copy)), None):
            _absorb(db, copy.id, further.id, 0)
            heir = further.id if copy is original else heir
        else:
            kept[copy.id] = copy
    for copy in kept.values():
        if copy.id == heir or family_of(copy.uuid) != family_of(original.uuid):
            uuid = original.uuid if copy.id == heir else id_in_family(original.uuid, copy.uuid)
            db.execute("UPDATE games SET uuid = ? WHERE id = ?", (uuid, copy.id))


def drop_spare_cards(db: sqlite3.Connection, before_change: Callable[[int], object] = lambda _: None) -> None:
    """Drop each card from a challenge's code whose own game is here, or which is here twice."""
    pairs = db.execute(
        "SELECT card.id, card.uuid, other.id, other.uuid, other.is_card, mine.score = theirs.score,"
        " theirs.seat FROM games AS card JOIN seats AS mine ON mine.game = card.id"
        " JOIN games AS other ON other.seed = card.seed AND other.rules = card.rules AND other.id != card.id"
        " JOIN seats AS theirs ON theirs.game = other.id WHERE card.is_card AND other.finished"
        " ORDER BY other.is_card"
    )
    dropped: set[int] = set()
    for card, card_uuid, other, other_uuid, is_card, same_score, seat in pairs.fetchall():
        may_be_one = same_score or family_of(card_uuid) == family_of(other_uuid)
        gives_way = not is_card or (is_derived(card_uuid), card_uuid) > (is_derived(other_uuid), other_uuid)
        if not (may_be_one and gives_way) or {card, other} & dropped:
            continue
        with suppress(*_DAMAGE):
            if is_same_card(_read(db, card), _read(db, other), seat):
                before_change(card)
                before_change(other)
                _absorb(db, card, other, seat)
                dropped.add(card)


def _read(db: sqlite3.Connection, game_id: int) -> Game:
    query = "SELECT record, uuid, started FROM games JOIN records ON game = id WHERE id = ?"
    text, uuid, started = db.execute(query, (game_id,)).fetchone()
    return load_game(json.loads(text)).with_setup(uuid=uuid, started=datetime.fromtimestamp(started, UTC))


def _absorb(db: sqlite3.Connection, spare: int, kept: int, first_seat: int) -> None:
    """Delete a double. The game that stays takes its challenges, its drills and its later edits."""
    values = {"spare": spare, "kept": kept, "first": first_seat}
    _take_edits(db, values)
    for statement in (
        "UPDATE seats SET challenge = ifnull(challenge, (SELECT challenge FROM seats AS spare"
        "   WHERE spare.game = :spare AND spare.seat = seats.seat - :first)) WHERE game = :kept",
        "UPDATE games SET imported = 0 WHERE id = :kept"
        " AND NOT (SELECT imported FROM games WHERE id = :spare)",
        "UPDATE OR IGNORE mistakes SET game = :kept WHERE game = :spare",
        "UPDATE OR IGNORE seen SET game = :kept WHERE game = :spare",
        *(f"DELETE FROM {table} WHERE game = :spare" for table in ("mistakes", "seen", "seats", "records")),
        "DELETE FROM games WHERE id = :spare",
    ):
        db.execute(statement, values)


def _take_edits(db: sqlite3.Connection, values: dict[str, int]) -> None:
    """Carry a card's name, date and place in the league over to its game, where they were changed later."""
    spare, kept = (
        json.loads(db.execute("SELECT edits FROM games WHERE id = ?", (values[which],)).fetchone()[0])
        for which in ("spare", "kept")
    )
    name = f"{values['first']}/name"
    spare = {name if key == "0/name" else key: times for key, times in spare.items()}
    statements = {
        "date": "UPDATE games SET started = (SELECT started FROM games WHERE id = :spare) WHERE id = :kept",
        "league": "UPDATE games SET in_league = (SELECT in_league FROM games WHERE id = :spare)"
        " WHERE id = :kept",
        name: "UPDATE seats SET (name, player) = (SELECT name, player FROM seats WHERE game = :spare)"
        " WHERE game = :kept AND seat = :first AND NOT EXISTS ("
        "   SELECT 1 FROM seats WHERE game IN (:kept, :spare) GROUP BY player HAVING count(*) > 1)",
    }
    for key, statement in statements.items():
        if max(spare.get(key, [0])) > max(kept.get(key, [0])):
            db.execute(statement, values)
    edits = json.dumps(joined_edits(spare, kept), separators=(",", ":"))
    db.execute("UPDATE games SET edits = ? WHERE id = ?", (edits, values["kept"]))
