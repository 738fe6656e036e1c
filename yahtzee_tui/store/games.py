"""Saving, finding and listing games."""

import json
import sqlite3
import time
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from advisor.collector import uncollected
from advisor.game.game import NO_NOTE, Event, Game, Goal, Note
from advisor.game.record import (
    dump_event,
    dump_game,
    dump_note,
    dump_seat,
    load_event,
    load_game,
    load_goal,
    load_note,
    load_seat,
)
from advisor.game.seats import Seat, name_key
from advisor.rules.rule_sets import Rules
from advisor.rules.stored import name_in, rules_id

from . import seen
from .database import Store, StoreError
from .schema import COUNTED, TYPED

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
    practice: frozenset[int] = frozenset()
    """The seats of people who may have seen these dice in another game."""
    id: int | None = None
    revision: int = 0
    undone: list[tuple[int, Event | Seat]] = field(default_factory=list)
    """What can be put back, in order, each with the seat whose turn it was. A `Seat` is a latecomer."""
    traces: dict[str, Note] = field(default_factory=dict)
    """The hints and first tries of other decisions, to which an undo or a redo may lead."""
    first_boxes: dict[str, str] = field(default_factory=dict)
    """By decision: the first box that was taken back."""

    @property
    def repeated(self) -> bool:
        """The game is practice for someone."""
        return bool(self.practice)


class Listing(NamedTuple):
    id: int
    started: float
    rules_id: str
    mode: str
    finished: bool
    """There is no more to play, also if it was ended early."""
    players: list[tuple[str, int, str | None]]
    """Name, score and kind of bot."""
    ended_early: bool = False
    left: tuple[int, ...] = ()
    """The seats of players who left."""
    practice: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()

    @property
    def rules(self) -> str:
        """Their name, which different rules may share."""
        return name_in(self.rules_id)


def save(store: Store, saved: Saved, patience: float = 5) -> None:
    """If another copy has saved this game meanwhile, this one goes on under a new id: neither is lost."""
    game, now, game_id = saved.game, time.time(), saved.id
    with store.writing(patience) as db:
        query = "SELECT finished FROM games WHERE id = ? AND revision = ?"
        ours = db.execute(query, (game_id, saved.revision)).fetchone()
        if game_id is None or not ours:
            game_id = add_row(db, game, now)
        practice = saved.practice & frozenset(range(len(game.sheets)))
        if not (ours and ours[0]):  # Dice that are seen after a game has ended cannot have helped in it.
            practice |= seen.practice_seats(db, game, game_id)
        seen.record(db, game, game_id)
        db.execute(
            "UPDATE games SET updated = ?, finished = ?, ended_early = ?, graded = 0, revision = ?"
            " WHERE id = ?",
            (now, game.over, game.ended_early, saved.revision + 1, game_id),
        )
        write_contents(db, game_id, saved, practice)
    saved.id, saved.practice, saved.revision = game_id, practice, saved.revision + 1


def add_row(db: sqlite3.Connection, game: Game, started: float, origin: str | None = None) -> int:
    setup = game.setup
    nothing_to_grade = setup.mode == "paper"
    cursor = db.execute(
        "INSERT INTO games (rules, mode, seed, started, finished, ended_early, graded, origin)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            rules_id(game.rules),
            setup.mode,
            setup.seed,
            started,
            game.over,
            game.ended_early,
            nothing_to_grade,
            origin,
        ),
    )
    return int(cursor.lastrowid or 0)


def write_contents(db: sqlite3.Connection, game_id: int, saved: Saved, practice: frozenset[int]) -> None:
    game = saved.game
    state = {
        "held": sorted(saved.held),
        "note": dump_note(saved.note),
        "goals": [saved.goals.get(at) for at in range(len(game.sheets))],
        "tally": saved.tally,
        "undone": [
            (at, dump_seat(entry) if isinstance(entry, Seat) else dump_event(entry))
            for at, entry in saved.undone
        ],
        "traces": {decision: dump_note(note) for decision, note in saved.traces.items()},
        "first_boxes": saved.first_boxes,
    }
    db.execute("REPLACE INTO records VALUES (?, ?, ?)", (game_id, as_json(dump_game(game)), as_json(state)))
    db.execute("DELETE FROM seats WHERE game = ?", (game_id,))
    winners = game.winners
    for at, (seat, sheet) in enumerate(zip(game.setup.seats, game.sheets, strict=True)):
        boxes = boxes_of(game, at)
        who = game_id, at, seat.name, name_key(seat.name), seat.bot
        db.execute(
            "INSERT INTO seats (game, seat, name, player, bot, assisted, practice, gone, won, score, boxes)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*who, seat.assisted, at in practice, at in game.left, at in winners, sheet.card.score, boxes),
        )


def take_up(store: Store, game_id: int, patience: float) -> None:
    """Make this the latest game. Its revision stays, so a copy that has it open is not disturbed."""
    with store.writing(patience) as db:
        db.execute("UPDATE games SET updated = ? WHERE id = ?", (time.time(), game_id))


as_json = json.JSONEncoder(separators=(",", ":")).encode


def boxes_of(game: Game, at: int) -> str | None:
    sheet = game.sheets[at]
    if sheet.card.open or not game.setup.typed:
        return None
    return as_json([*(sheet.points[box.name] for box in game.rules.boxes), sheet.yahtzee_bonus])


def check_exists(db: sqlite3.Connection, game_id: int) -> None:
    if not (
        0 < game_id <= _LARGEST_ID and db.execute("SELECT 1 FROM games WHERE id = ?", (game_id,)).fetchone()
    ):
        raise StoreError(f"there is no game {game_id}; `yahtzee history` lists them")


def load(store: Store, game_id: int) -> Saved:
    with store.reading() as db:
        check_exists(db, game_id)
        query = "SELECT record, state, revision FROM games JOIN records ON game = id WHERE id = ?"
        record, text, revision = db.execute(query, (game_id,)).fetchone()
        game, state = load_game(json.loads(record)), dict(json.loads(text))
        practice = db.execute("SELECT seat FROM seats WHERE game = ? AND practice", (game_id,))
        return Saved(
            game,
            held=frozenset(state["held"]) & frozenset(range(len(game.dice))),
            note=load_note(state["note"], game.rules).fitting(game.position),
            goals=dict(enumerate(map(load_goal, state["goals"]))),
            tally=dict(state["tally"]),
            practice=frozenset(at for [at] in practice),
            id=game_id,
            revision=revision,
            undone=[
                (at, load_seat(entry) if "name" in entry else load_event(entry, game.rules))
                for at, entry in state.get("undone", ())
            ],
            traces={key: load_note(note, game.rules) for key, note in dict(state.get("traces", ())).items()},
            first_boxes=dict(state.get("first_boxes", ())),
        )


def _latest(store: Store, condition: str, *values: object) -> Saved | None:
    """A study comes after any real game, so that it does not hide the game it was taken from."""
    with store.reading() as db:
        row = db.execute(
            f"SELECT id FROM games WHERE {condition} ORDER BY mode = 'study', updated DESC, id DESC LIMIT 1",
            values,
        ).fetchone()
    return load(store, row[0]) if row else None


def latest(store: Store) -> Saved | None:
    return _latest(store, "mode != 'study'")


def latest_unfinished(store: Store) -> Saved | None:
    return _latest(store, "NOT finished")


def unfinished_with_seed(store: Store, seed: str) -> Saved | None:
    return _latest(store, "NOT finished AND seed = ?", seed)


def latest_finished(store: Store) -> Saved | None:
    return _latest(store, "finished AND mode != 'study'")


def unfinished_daily(store: Store, game: Game) -> Saved | None:
    """The same players' game on these dice, if it is still a first attempt for one of them."""
    with store.reading() as db:
        rows = db.execute(
            "SELECT id, player, bot, practice FROM games JOIN seats ON game = id"
            " WHERE mode = 'daily' AND seed = ? AND rules = ? AND NOT finished AND origin IS NULL"
            " ORDER BY id",
            (game.setup.seed, rules_id(game.rules)),
        ).fetchall()
    wanted = {(name_key(seat.name), seat.bot) for seat in game.seats}
    for game_id, group in groupby(rows, itemgetter(0)):
        seats = {(player, bot): practice for _, player, bot, practice in group}
        if seats.keys() == wanted and not all(seats.values()):
            return load(store, game_id)
    return None


@uncollected()
def history(store: Store, player: str | None = None) -> list[Listing]:
    """Newest first, of everyone or of one player. Games from a position that was set up are left out."""
    with store.reading() as db:
        seats = db.execute("SELECT game, name, score, bot FROM seats ORDER BY game, seat").fetchall()
        players = {game: [row[1:] for row in rows] for game, rows in groupby(seats, itemgetter(0))}
        left, practice, winners = (_seats_that(db, flag) for flag in ("gone", "practice", "won"))
        rows = db.execute(
            "SELECT id, started, rules, mode, finished, ended_early FROM games WHERE mode != 'study'"
            " AND (:player IS NULL OR id IN (SELECT game FROM seats WHERE player = :player))"
            " ORDER BY started DESC, id DESC",
            {"player": None if player is None else name_key(player)},
        ).fetchall()
        return [
            Listing(
                game,
                float(started),
                rules,
                mode,
                bool(finished),
                players[game],
                bool(ended_early),
                left.get(game, ()),
                practice.get(game, ()),
                winners.get(game, ()),
            )
            for game, started, rules, mode, finished, ended_early in rows
        ]


def _seats_that(db: sqlite3.Connection, flag: str) -> dict[int, tuple[int, ...]]:
    found: dict[int, tuple[int, ...]] = {}
    for game, at in db.execute(f"SELECT game, seat FROM seats WHERE {flag} ORDER BY game, seat"):
        found[game] = (*found.get(game, ()), at)
    return found


def people(store: Store) -> list[str]:
    """Everyone who has played, the most recent first; those who are only in imported games come last."""
    with store.reading() as db:
        rows = db.execute(
            "SELECT name, max((origin IS NULL) * game * 10 - seat) FROM seats JOIN games ON game = id"
            " WHERE bot IS NULL GROUP BY player ORDER BY 2 DESC"
        )
        return [name for name, _ in rows]


def last_alone(store: Store) -> str | None:
    """Who last played here with no other person at the table."""
    with store.reading() as db:
        row = db.execute(
            "SELECT name FROM seats JOIN games ON game = id WHERE bot IS NULL AND mode != 'study'"
            " AND origin IS NULL GROUP BY game HAVING count(*) = 1 ORDER BY game DESC LIMIT 1"
        ).fetchone()
    return row[0] if row else None


def personal_best(store: Store, name: str, rules: Rules, typed: bool = False) -> int | None:
    """With the program's dice, or with typed ones."""
    with store.reading() as db:
        best: int | None = db.execute(
            "SELECT max(score) FROM games JOIN seats ON game = id"
            f" WHERE {COUNTED} AND ({TYPED}) = ? AND rules = ? AND player = ? AND bot IS NULL",
            (typed, rules_id(rules), name_key(name)),
        ).fetchone()[0]
    return best
