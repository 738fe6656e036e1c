"""How well people play when the moves are their own."""

import json
import sqlite3
from collections import defaultdict
from contextlib import suppress
from statistics import fmean

from advisor.advice.moves import expected_score
from advisor.bots.winning import Mistakes
from advisor.game.game import Game
from advisor.game.seats import name_key
from advisor.progress import Progress
from advisor.rules.card import Card
from advisor.rules.rule_sets import Rules
from advisor.rules.stored import rules_id
from advisor.solver.points import points_table

from .conditions import COUNTED
from .database import Store, StoreError, UnreadableError, parsing

RECENT = 40
"""The number of games that tell someone's strength. Older ones are of a player who has moved on."""
FEWEST = 3
"""The fewest games that tell a strength. One game's points lost vary by twice the root of their mean."""


def mistakes_in(store: Store, game: Game) -> Mistakes:
    """Return the usual points lost by each person without full advice, which a scorepad seldom shows."""
    if len(game.seats) == 1:
        return {}
    unadvised = game.setup.kind.scorepad
    people = {
        at: seat
        for at, seat in enumerate(game.seats)
        if not seat.bot and (unadvised or seat.advice != "full")
    }
    with suppress(StoreError), store.reading() as db:
        return {at: _mean_lost(db, seat.name, rules_id(game.rules)) for at, seat in people.items()}
    return dict.fromkeys(people)


def usual_score(store: Store, name: str, rules: Rules, progress: Progress) -> float | None:
    """Return what someone scores with ordinary luck: their strength, or else their recent average."""
    with suppress(StoreError), store.reading() as db:
        if (lost := _mean_lost(db, name, rules_id(rules))) is not None:
            points_table(rules, progress)
            return expected_score(Card.of(rules)) - lost
        scores = db.execute(
            f"SELECT score FROM games JOIN seats ON game = id WHERE player = ? AND rules = ? AND {COUNTED}"
            f" AND bot IS NULL ORDER BY started DESC LIMIT {RECENT}",
            (name_key(name), rules_id(rules)),
        ).fetchall()
        return fmean(score for [score] in scores) if scores else None
    return None


def own_losses(db: sqlite3.Connection, name: str, rules: str) -> list[float]:
    """Return the points lost in someone's recent games, of those that tell their strength."""
    rows = db.execute(
        "SELECT own_lost FROM games JOIN seats ON game = id WHERE player = ? AND rules = ?"
        f" AND own_lost IS NOT NULL AND {COUNTED} ORDER BY started DESC LIMIT {RECENT}",
        (name_key(name), rules),
    ).fetchall()
    return [float(lost) for [lost] in rows]


def _mean_lost(db: sqlite3.Connection, name: str, rules: str) -> float | None:
    return fmean(lost) if len(lost := own_losses(db, name, rules)) >= FEWEST else None


def cost_by_habit(db: sqlite3.Connection, name: str) -> dict[str, float]:
    """Return the points that each habit has cost someone in their recent games."""
    query = (
        f"SELECT habits FROM seats WHERE player = ? AND habits IS NOT NULL ORDER BY game DESC LIMIT {RECENT}"
    )
    costs: dict[str, float] = defaultdict(float)
    for [text] in db.execute(query, (name_key(name),)):
        with suppress(UnreadableError), parsing("a game's habits"):
            for habit, lost in dict(json.loads(text)).items():
                costs[habit] += lost
    return costs
