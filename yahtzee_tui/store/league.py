"""Who is ahead: the finished games between two or more people, however they were recorded."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from itertools import groupby, permutations
from operator import itemgetter
from statistics import fmean
from typing import Any, NamedTuple

from advisor.collector import uncollected
from advisor.game.game import Game
from advisor.game.seats import DELETED, name_key
from advisor.progress import Progress, quiet

from . import games
from .conditions import COUNTED, PERSON
from .database import Store, StoreError, UnreadableError


class Placing(NamedTuple):
    """One person's part in one game."""

    player: str
    name: str
    place: int
    score: int
    handicap: int
    yahtzees: int | None
    won: float
    """Their share of the win. A bot at the table may have taken it."""


class LeagueGame(NamedTuple):
    id: int
    started: float
    rules: str
    places: list[Placing]

    @property
    def day(self) -> date:
        return date.fromtimestamp(self.started)


@dataclass
class Member:
    """One person's line in the league."""

    name: str
    wins: float = 0
    scores: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    """Their scores by rules, oldest first, without head starts."""
    won: list[bool] = field(default_factory=list)
    """Whether they won each game, oldest first."""
    beat: Counter[str] = field(default_factory=Counter)
    """The number of games in which they finished ahead of each other player."""

    @property
    def games(self) -> int:
        return len(self.won)

    @property
    def every_score(self) -> list[int]:
        return [score for scores in self.scores.values() for score in scores]

    @property
    def longest_run(self) -> int:
        return max((len(list(run)) for won, run in groupby(self.won) if won), default=0)


class League(NamedTuple):
    results: list[LeagueGame]
    """The games that count, oldest first."""
    members: dict[str, Member]
    """Each member by name key, the best first: by wins, then by fewer games, then by average."""

    @property
    def rules(self) -> Counter[str]:
        return Counter(result.rules for result in self.results)


def league_of(results: list[LeagueGame]) -> League:
    members: dict[str, Member] = {}
    for result in results:
        for place in result.places:
            member = members.get(place.player) or members.setdefault(place.player, Member(place.name))
            member.name = place.name
            member.wins += place.won
            member.won.append(place.won > 0)
            member.scores[result.rules].append(place.score)
        for ahead, behind in permutations(result.places, 2):
            if ahead.place < behind.place:
                members[ahead.player].beat[behind.player] += 1
    for member in members.values():
        member.wins = round(member.wins, 9)  # Three thirds of a win are one.

    def rank(player: str) -> tuple[float, int, float]:
        member = members[player]
        return -member.wins, member.games if member.wins else 0, -fmean(member.every_score)

    return League(results, {player: members[player] for player in sorted(members, key=rank)})


def season(year: int) -> tuple[date, date]:
    return date(year, 1, 1), date(year, 12, 31)


def _moment(day: date) -> float:
    return datetime.combine(max(day, date(1970, 1, 3)), time()).timestamp()


@uncollected()
def results(store: Store, since: date | None = None, until: date | None = None) -> list[LeagueGame]:
    """Return the games between two local dates, both of which are included."""
    span = _moment(since) if since else 0, _moment(min(until or date.max, date(2999, 1, 1)) + timedelta(1))
    with store.reading() as db:
        rows = db.execute(
            f"SELECT id, started, rules, {PERSON} AND {COUNTED}, won,"
            " player, name, place, score, handicap, yahtzees"
            " FROM games JOIN seats ON game = id WHERE finished AND started >= ? AND started < ?",
            span,
        ).fetchall()
        found = _challenges(db, span)
    rows.sort(key=itemgetter(1, 0))
    for (game_id, started, rules), group in groupby(rows, itemgetter(0, 1, 2)):
        seats = list(group)
        winners = sum(seat[4] for seat in seats) or 1
        places = [Placing._make((*seat[5:], seat[4] / winners)) for seat in seats if seat[3]]
        if len(places) > 1:
            found.append(LeagueGame(game_id, started, rules, places))
    return sorted(found, key=itemgetter(1, 0))


def _challenges(db: sqlite3.Connection, span: tuple[float, float]) -> list[LeagueGame]:
    """Return the challenges, each of which is two cards on the same dice, dated by the later one."""
    rows = db.execute(
        "SELECT reply.id, max(reply.started, other.started) AS met, reply.rules,"
        " one.player, one.name, one.score, one.yahtzees, two.player, two.name, two.score, two.yahtzees"
        " FROM games AS reply JOIN games AS other ON other.uuid = reply.versus"
        " JOIN seats AS one ON one.game = reply.id AND one.seat = 0"
        " JOIN seats AS two ON two.game = other.id AND two.seat = reply.versus_seat"
        " WHERE reply.finished AND other.finished AND one.player != two.player AND met >= ? AND met < ?"
        f" AND one.player NOT LIKE '{DELETED}%' AND two.player NOT LIKE '{DELETED}%'",
        span,
    )

    def place(card: Sequence[Any], rivals: int) -> Placing:
        player, name, score, yahtzees = card
        won = 0.5 if score == rivals else float(score > rivals)
        return Placing(player, name, 2 if score < rivals else 1, score, 0, yahtzees or 0, won)

    return [LeagueGame._make((*row[:3], [place(row[3:7], row[9]), place(row[7:], row[5])])) for row in rows]


def has_games(store: Store) -> bool:
    with store.reading() as db:
        seats = f"games JOIN seats ON game = id WHERE {COUNTED} AND {PERSON}"
        query = f"SELECT 1 FROM {seats} GROUP BY id HAVING count(*) > 1 OR versus IS NOT NULL LIMIT 1"
        return bool(db.execute(query).fetchone())


def among(found: Iterable[LeagueGame], names: Collection[str]) -> list[LeagueGame]:
    """Return the games in which two or more of these people met, without the others.

    Of one, all their games.
    """
    players = set(map(name_key, names))
    kept = (
        each._replace(places=[place for place in each.places if place.player in players]) for each in found
    )
    return [result for result in kept if len(result.places) >= min(len(players), 2)]


def with_yahtzees(store: Store, found: list[LeagueGame], progress: Progress = quiet) -> list[LeagueGame]:
    """Fill in the Yahtzees of games from before schema 3, which are replayed once to count them."""
    unknown = [result for result in found if any(place.yahtzees is None for place in result.places)]
    counts: dict[tuple[int, str], int] = {}
    with store.reading() as db:
        for done, result in enumerate(unknown):
            progress(done / len(unknown))
            counts |= _yahtzees(db, result.id)
    if not counts:
        return found
    with suppress(StoreError), store.writing() as db:
        query = "UPDATE seats SET yahtzees = ? WHERE game = ? AND player = ? AND yahtzees IS NULL"
        db.executemany(query, [(count, *seat) for seat, count in counts.items()])
    return [
        each._replace(
            places=[
                place._replace(yahtzees=counts.get((each.id, place.player), place.yahtzees))
                for place in each.places
            ]
        )
        for each in found
    ]


def _yahtzees(db: sqlite3.Connection, game_id: int) -> dict[tuple[int, str], int]:
    with suppress(UnreadableError):
        game = games.read(db, game_id).game
        return {
            (game_id, name_key(seat.name)): sheet.yahtzees
            for seat, sheet in zip(game.seats, game.sheets, strict=True)
        }
    return {}


def seasons_around(store: Store, game_id: int, game: Game) -> tuple[League, League] | None:
    """Return the table of a game's season without that game, and with it. None if it does not count there."""
    if not (game.finished and game.setup.started) or sum(not seat.bot for seat in game.seats) < 2:
        return None
    found = results(store, *season(game.setup.started.astimezone().year))
    others = [result for result in found if result.id != game_id]
    return (league_of(others), league_of(found)) if len(others) < len(found) else None
