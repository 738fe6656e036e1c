"""Saving, finding and listing games."""

import json
import sqlite3
import time
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from advisor.game.game import NO_NOTE, Game, Goal, Note
from advisor.game.record import dump_game, dump_note, load_game, load_goal, load_note
from advisor.game.seats import name_key
from advisor.rules.dice import DICE

from .database import Store, StoreError

_LARGEST_ID = 2**63 - 1


@dataclass
class Saved:
    """A game with all else that is on the table, and where it stands in the store."""

    game: Game
    held: frozenset[int] = frozenset()
    note: Note = NO_NOTE
    """Of the move that is being decided."""
    goals: dict[int, Goal] = field(default_factory=dict)
    tally: dict[str, int] = field(default_factory=dict)
    """Wins by name in the games that this one is a rematch of."""
    repeated: bool = False
    id: int | None = None
    revision: int = 0


class Listing(NamedTuple):
    id: int
    started: float
    rules: str
    mode: str
    finished: bool
    players: list[tuple[str, int, str | None]]
    """Name, score and kind of bot."""


def save(store: Store, saved: Saved, patience: float = 5) -> None:
    """If another copy has saved this game meanwhile, this one goes on under a new id: neither is lost."""
    game, now = saved.game, time.time()
    state = {
        "held": sorted(saved.held),
        "note": dump_note(saved.note),
        "goals": [saved.goals.get(at) for at in range(len(game.seats))],
        "tally": saved.tally,
    }
    game_id, repeated = saved.id, saved.repeated
    with store.writing(patience) as db:
        ours = db.execute(
            "UPDATE games SET updated = ?, finished = ?, graded = 0, revision = revision + 1"
            " WHERE id = ? AND revision = ?",
            (now, game.over, game_id, saved.revision),
        ).rowcount
        if not ours:
            repeated = (
                repeated or game_id is not None or (game.setup.mode == "daily" and _tried_before(db, game))
            )
            row = (
                game.rules.name,
                game.setup.mode,
                game.setup.seed,
                now,
                now,
                saved.revision + 1,
                game.over,
                repeated,
            )
            game_id = db.execute("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, 0)", row).lastrowid
        db.execute("REPLACE INTO records VALUES (?, ?, ?)", (game_id, _json(dump_game(game)), _json(state)))
        db.executemany(
            "REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, NULL, NULL, NULL)",
            [
                (game_id, at, seat.name, name_key(seat.name), seat.bot, seat.assisted, card.score)
                for at, (seat, card) in enumerate(zip(game.seats, game.cards, strict=True))
            ],
        )
    saved.id, saved.repeated, saved.revision = game_id, repeated, saved.revision + 1


def take_up(store: Store, game_id: int, patience: float) -> None:
    """Make this the latest game. Its revision stays, so a copy that has it open is not disturbed."""
    with store.writing(patience) as db:
        db.execute("UPDATE games SET updated = ? WHERE id = ?", (time.time(), game_id))


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _tried_before(db: sqlite3.Connection, game: Game) -> bool:
    query = (
        "SELECT player FROM games JOIN seats ON game = id WHERE mode = 'daily' AND seed = ? AND bot IS NULL"
    )
    earlier = {player for [player] in db.execute(query, (game.setup.seed,))}
    return any(name_key(seat.name) in earlier for seat in game.seats if not seat.bot)


def load(store: Store, game_id: int) -> Saved:
    with store.reading() as db:
        query = "SELECT record, state, revision, repeated FROM games JOIN records ON game = id WHERE id = ?"
        row = db.execute(query, (game_id,)).fetchone() if 0 < game_id <= _LARGEST_ID else None
        if row is None:
            raise StoreError(f"there is no game {game_id}; `yahtzee history` lists them")
        game, state = load_game(json.loads(row[0])), json.loads(row[1])
        held = frozenset(state["held"]) & frozenset(range(DICE if game.dice else 0))
        goals = dict(enumerate(map(load_goal, state["goals"])))
        note = load_note(state["note"], game.position)
        return Saved(game, held, note, goals, dict(state["tally"]), bool(row[3]), game_id, row[2])


def _latest(store: Store, condition: str, *values: object) -> Saved | None:
    """A study comes after any real game, so that it does not hide the game it was taken from."""
    with store.reading() as db:
        row = db.execute(
            f"SELECT id FROM games WHERE {condition} ORDER BY mode = 'study', updated DESC LIMIT 1", values
        ).fetchone()
    return load(store, row[0]) if row else None


def latest(store: Store) -> Saved | None:
    return _latest(store, "mode != 'study'")


def latest_unfinished(store: Store) -> Saved | None:
    return _latest(store, "NOT finished")


def latest_finished(store: Store) -> Saved | None:
    return _latest(store, "finished AND mode != 'study'")


def unfinished_daily(store: Store, seed: str, name: str) -> Saved | None:
    theirs = "EXISTS (SELECT 1 FROM seats WHERE game = id AND player = ?)"
    return _latest(
        store,
        f"mode = 'daily' AND seed = ? AND NOT finished AND NOT repeated AND {theirs}",
        seed,
        name_key(name),
    )


def history(store: Store) -> list[Listing]:
    """Newest first. Games from a position that was set up are not part of the records."""
    with store.reading() as db:
        rows = db.execute(
            "SELECT id, started, rules, mode, finished, name, score, bot FROM games JOIN seats ON game = id"
            " WHERE mode != 'study' ORDER BY id DESC, seat"
        )
        return [
            Listing(game_id, float(started), rules, mode, bool(finished), [row[5:] for row in seats])
            for (game_id, started, rules, mode, finished), seats in groupby(rows, itemgetter(slice(5)))
        ]


def people(store: Store) -> list[str]:
    """Everyone who has played, the most recent first."""
    with store.reading() as db:
        query = (
            "SELECT name, max(game * 10 - seat) FROM seats WHERE bot IS NULL GROUP BY player ORDER BY 2 DESC"
        )
        return [name for name, _ in db.execute(query)]


def last_alone(store: Store) -> str | None:
    """Who last played with no other person at the table."""
    with store.reading() as db:
        row = db.execute(
            "SELECT name FROM seats JOIN games ON game = id WHERE bot IS NULL AND mode != 'study'"
            " GROUP BY game HAVING count(*) = 1 ORDER BY game DESC LIMIT 1"
        ).fetchone()
    return row[0] if row else None


def personal_best(store: Store, name: str, rules: str) -> int | None:
    with store.reading() as db:
        best: int | None = db.execute(
            "SELECT max(score) FROM games JOIN seats ON game = id"
            " WHERE finished AND mode != 'study' AND rules = ? AND player = ? AND bot IS NULL",
            (rules, name_key(name)),
        ).fetchone()[0]
    return best
