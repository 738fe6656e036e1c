"""The list of games, without their moves."""

import sqlite3
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from advisor.collector import uncollected
from advisor.game.seats import name_key
from advisor.progress import Progress
from advisor.rules.sheet import Sheet
from advisor.rules.stored import name_in

from . import games
from .conditions import STUDY
from .database import Store, UnreadableError


class Listing(NamedTuple):
    """One game in the history."""

    id: int
    started: float
    rules_id: str
    mode: str
    finished: bool
    """Whether there is no more to play, also if it was ended early."""
    players: list[tuple[str, int, str | None]]
    """Each seat's name, score and kind of bot."""
    ended_early: bool = False
    left: tuple[int, ...] = ()
    """The seats of players who left."""
    practice: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    places: tuple[int, ...] = ()
    """Each seat's place in the standings, from 1."""
    handicaps: tuple[int, ...] = ()
    in_league: bool = True

    @property
    def rules(self) -> str:
        """Their name, which different rules may share."""
        return name_in(self.rules_id)


@uncollected()
def list_games(store: Store, player: str | None = None) -> list[Listing]:
    """List the games of everyone or of one player, newest first. Studies are left out."""
    with store.reading() as db:
        players, places, handicaps = defaultdict(list), defaultdict(list), defaultdict(list)
        for row in db.execute(
            "SELECT game, place, handicap, name, score, bot FROM seats ORDER BY game, seat"
        ):
            places[row[0]].append(row[1])
            handicaps[row[0]].append(row[2])
            players[row[0]].append(row[3:])
        left, practice, winners = (_seats_that(db, flag) for flag in ("gone", "practice", "won"))
        rows = db.execute(
            f"SELECT id, started, rules, mode, finished, ended_early, in_league FROM games WHERE NOT {STUDY}"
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
                tuple(places[game]),
                tuple(handicaps[game]),
                bool(in_league),
            )
            for game, started, rules, mode, finished, ended_early, in_league in rows
        ]


def sheets_of(store: Store, listings: list[Listing], progress: Progress) -> dict[int, tuple[Sheet, ...]]:
    """Return the cards of each game that can be read, by its id."""
    sheets = {}
    with store.reading() as db:
        for done, listing in enumerate(listings):
            progress(done / len(listings))
            with suppress(UnreadableError):
                sheets[listing.id] = games.read(db, listing.id).game.sheets
    return sheets


def _seats_that(db: sqlite3.Connection, flag: str) -> dict[int, tuple[int, ...]]:
    found: dict[int, tuple[int, ...]] = {}
    for game, at in db.execute(f"SELECT game, seat FROM seats WHERE {flag} ORDER BY game, seat"):
        found[game] = (*found.get(game, ()), at)
    return found
