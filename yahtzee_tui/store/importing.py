"""Games from elsewhere: a friend's export, or paper cards."""

import json
import sqlite3
import time
from collections.abc import Sequence
from datetime import date, datetime
from hashlib import sha256
from typing import Any

from advisor import IllegalError
from advisor.game.game import Game
from advisor.game.record import dump_game, read_game
from advisor.game.seats import name_key
from advisor.paper.cards import Paper, read_paper
from advisor.rules.rule_sets import Rules
from advisor.rules.stored import load_rules, rules_id
from advisor.solver.work import Progress, quiet

from . import games, seen
from .database import Store


def read(data: bytes, rules: Rules, day_first: bool | None = None, progress: Progress = quiet) -> Paper:
    """An exported game, which holds its own rules, or else paper cards."""
    # JSON may come in UTF-16, and either may begin with a byte-order mark.
    if data.lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n").startswith(b"{"):
        game = read_game(data)
        if game.setup.mode == "study":
            raise IllegalError("a study stays out of the history; `yahtzee review` reads its file")
        return Paper([(game, None)])
    return read_paper(data, rules, day_first, progress)


def add(store: Store, found: Sequence[tuple[Game, date | None]], progress: Progress = quiet) -> list[int]:
    """Each game comes with its date, if that is known. All are stored or none; gives the new ones' ids."""
    now, added = time.time(), []
    with store.writing() as db:
        for done, (game, day) in enumerate(found):
            progress(done / len(found))
            # A paper game's seed is a digest of its cards already.
            paper = game.setup.mode == "paper"
            origin = game.setup.seed if paper else _digest(dump_game(game))
            if db.execute("SELECT 1 FROM games WHERE origin = ?", (origin,)).fetchone():
                continue
            if not paper and _was_played_here(db, game, origin):
                continue
            started = datetime(day.year, day.month, day.day, 12).timestamp() if day else now
            game_id = games.add_row(db, game, started, origin)
            games.write_contents(db, game_id, games.Saved(game), seen.practice_seats(db, game, game_id))
            seen.record(db, game, game_id, imported=True)
            added.append(game_id)
    return added


def _digest(record: dict[str, Any]) -> str:
    """Of what makes a game that game, whichever format version it came in."""
    names = [name_key(player["name"]) for player in record["players"]]
    rules = rules_id(load_rules(record["rules"], record.get("rule_set")))
    return sha256(json.dumps([rules, record["seed"], names, record["events"]]).encode()).hexdigest()


def _was_played_here(db: sqlite3.Connection, game: Game, origin: str) -> bool:
    query = "SELECT record FROM games JOIN records ON game = id WHERE seed = ?"
    return any(_digest(json.loads(record)) == origin for [record] in db.execute(query, (game.setup.seed,)))
