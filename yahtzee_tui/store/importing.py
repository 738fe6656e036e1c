"""Games from elsewhere: a friend's export, or paper cards."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime
from hashlib import sha256

from advisor import IllegalError
from advisor.game.game import Game
from advisor.game.record import dump_event, read_game
from advisor.game.seats import name_key
from advisor.paper.cards import Paper, read_paper
from advisor.rules.rule_sets import Rules
from advisor.rules.stored import rules_id
from advisor.solver.work import Progress, quiet

from . import games, seen
from .database import Store, UnreadableError
from .migrations import uuid_of
from .saved import Row, Saved


def read(data: bytes, rules: Rules, day_first: bool | None = None, progress: Progress = quiet) -> Paper:
    """An exported game, which holds its own rules, or else paper cards."""
    # JSON may come in UTF-16, and either may begin with a byte-order mark.
    if data.lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n").startswith(b"{"):
        game = read_game(data)
        if game.setup.kind.study:
            raise IllegalError("a study stays out of the history; `yahtzee review` reads its file")
        return Paper([(game, None)])
    return read_paper(data, rules, day_first, progress)


def add(store: Store, found: Sequence[tuple[Game, date | None]], progress: Progress = quiet) -> list[int]:
    """Store all of these games or none, each with its day if that is known apart from the game.

    Gives the ids of those that were new, or that have been played further than the store knew.
    """
    added = []
    with store.writing() as db:
        for done, (game, day) in enumerate(found):
            progress(done / len(found))
            noon = datetime(day.year, day.month, day.day, 12).astimezone(UTC) if day else None
            if game_id := _add(db, game, noon):
                added.append(game_id)
    return added


def _add(db: sqlite3.Connection, game: Game, started: datetime | None) -> int | None:
    paper = game.setup.kind.paper
    origin = game.setup.seed if paper else _digest(game)  # A paper game's seed is a digest of its cards.
    if db.execute("SELECT 1 FROM games WHERE origin = ?", (origin,)).fetchone():
        return None
    uuid = game.setup.uuid
    for known in () if paper and not uuid else _same_dice(db, game):
        same_game, ours = known.game.setup.uuid == uuid, known.game.events
        if _digest(known.game) == origin or (same_game and ours[: len(game.events)] == game.events):
            return None
        if same_game and known.row and ours == game.events[: len(ours)]:
            return _extend(db, known, known.row, game)
    if not uuid or db.execute("SELECT 1 FROM games WHERE uuid = ?", (uuid,)).fetchone():
        uuid = uuid_of(origin)
    game = games.identified(game, uuid, started)
    game_id = games.add_row(db, game, origin)
    games.write_contents(db, game_id, Saved(game, practice=seen.practice_seats(db, game, game_id)))
    seen.record(db, game, game_id, imported=True)
    return game_id


def _extend(db: sqlite3.Connection, known: Saved, row: Row, game: Game) -> int:
    """The stored game takes the later moves, as from the file of a game that could not be saved."""
    practice = known.practice | seen.practice_seats(db, game, row.id)
    games.write_contents(db, row.id, Saved(game, goals=known.goals, tally=known.tally, practice=practice))
    seen.record(db, game, row.id)
    db.execute("UPDATE games SET revision = revision + 1 WHERE id = ?", (row.id,))
    return row.id


def _digest(game: Game) -> str:
    """Of what was played, and by whom. Games from before format 3 have no other identity."""
    names, events = [name_key(seat.name) for seat in game.setup.seats], list(map(dump_event, game.events))
    return sha256(json.dumps([rules_id(game.rules), game.setup.seed, names, events]).encode()).hexdigest()


def _same_dice(db: sqlite3.Connection, game: Game) -> Iterator[Saved]:
    query = "SELECT id FROM games WHERE seed = ? AND rules = ?"
    for [game_id] in db.execute(query, (game.setup.seed, rules_id(game.rules))).fetchall():
        with suppress(UnreadableError):
            yield games.read(db, game_id)
