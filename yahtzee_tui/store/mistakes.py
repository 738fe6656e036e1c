"""How well people play when the moves are their own."""

import sqlite3
from collections import defaultdict
from contextlib import suppress
from statistics import fmean
from typing import NamedTuple

import msgspec

from advisor.advice.moves import expected_score
from advisor.bots.winning import Mistakes
from advisor.game.game import Game
from advisor.game.seats import name_key
from advisor.progress import Progress
from advisor.rules.card import Card
from advisor.rules.rule_sets import Rules
from advisor.rules.stored import rules_id
from advisor.solver.limits import can_solve
from advisor.solver.points import points_table

from . import people
from .conditions import COUNTED
from .database import Store, StoreError

RECENT = 40
"""The number of games that tell someone's strength. Older ones are of a player who has moved on."""
FEWEST = 3
"""The fewest games that tell a strength. One game's points lost vary by thrice the root of their mean."""


def unmeasured_mistakes(game: Game) -> Mistakes:
    """Take each person without full advice, which a scorepad seldom shows, for an ordinary player."""
    if len(game.seats) == 1:
        return {}
    is_unadvised = game.setup.kind.scorepad
    return dict.fromkeys(
        at for at, seat in enumerate(game.seats) if not seat.bot and (is_unadvised or seat.advice != "full")
    )


def mistakes_in(store: Store, game: Game) -> Mistakes:
    """Return the points that each of those people usually loses, as far as the history tells."""
    if seats := unmeasured_mistakes(game):
        with suppress(StoreError), store.reading() as db:
            return {at: _mean_lost(db, game.seats[at].name, rules_id(game.rules)) for at in seats}
    return seats


def usual_score(store: Store, name: str, rules: Rules, progress: Progress) -> float | None:
    """Return what someone scores with ordinary luck.

    Under rules that they have never played, they are taken to come as close to best play as usual.
    """
    with suppress(StoreError), store.reading() as db:
        played = people.rules_played(db, name)
        if rules_id(rules) in map(rules_id, played):
            return _usual_score_under(db, name, rules, progress)
        for other in played:
            if can_solve(other) and can_solve(rules) and (best := _best_average(other, progress)):
                return _usual_score_under(db, name, other, progress) / best * _best_average(rules, progress)
    return None


def _best_average(rules: Rules, progress: Progress) -> float:
    points_table(rules, progress)
    return expected_score(Card.of(rules))


def _usual_score_under(db: sqlite3.Connection, name: str, rules: Rules, progress: Progress) -> float:
    """Return someone's strength under rules that they have played, or else their recent average."""
    if (lost := _mean_lost(db, name, rules_id(rules))) is not None:
        return _best_average(rules, progress) - lost
    scores = db.execute(
        f"SELECT score FROM games JOIN seats ON game = id WHERE player = ? AND rules = ? AND {COUNTED}"
        f" AND bot IS NULL ORDER BY started DESC LIMIT {RECENT}",
        (name_key(name), rules_id(rules)),
    )
    return fmean(score for [score] in scores)


class OwnGame(NamedTuple):
    """A game that tells a player's strength."""

    started: float
    lost: float
    is_assisted: bool
    by_skill: dict[str, float]


def own_games(db: sqlite3.Connection, name: str, rules: str) -> list[OwnGame]:
    """Return someone's recent games, of those that tell their strength, the oldest first."""
    rows = db.execute(
        "SELECT started, own_lost, assisted, habits FROM games JOIN seats ON game = id"
        f" WHERE player = ? AND rules = ? AND own_lost IS NOT NULL AND {COUNTED}"
        f" ORDER BY started DESC, id DESC LIMIT {RECENT}",
        (name_key(name), rules),
    ).fetchall()
    return [
        OwnGame(started, float(lost), bool(assisted), skill_losses(text))
        for started, lost, assisted, text in reversed(rows)
    ]


def skill_losses(text: str | None) -> dict[str, float]:
    """Read a seat's points lost by skill. Damaged figures count as none."""
    with suppress(msgspec.MsgspecError, TypeError):
        return msgspec.json.decode(text or "{}", type=dict[str, float])
    return {}


def _mean_lost(db: sqlite3.Connection, name: str, rules: str) -> float | None:
    played = own_games(db, name, rules)
    return fmean(game.lost for game in played) if len(played) >= FEWEST else None


def cost_by_skill(db: sqlite3.Connection, name: str) -> dict[str, float]:
    """Return the points that each skill has cost someone in their recent games, under any rules."""
    query = (
        f"SELECT habits FROM seats WHERE player = ? AND habits IS NOT NULL ORDER BY game DESC LIMIT {RECENT}"
    )
    costs: dict[str, float] = defaultdict(float)
    for [text] in db.execute(query, (name_key(name),)):
        for skill, lost in skill_losses(text).items():
            costs[skill] += lost
    return costs
