"""Who is ahead: the finished games between two or more people, however they were recorded."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from itertools import groupby, permutations
from operator import itemgetter
from statistics import fmean
from typing import Any, Literal, NamedTuple

from advisor.collector import uncollected
from advisor.game.game import Game
from advisor.game.seats import name_key
from advisor.progress import Progress, quiet
from advisor.rules.rule_sets import Rules

from . import games
from .conditions import COUNTED, PERSON
from .database import Store, StoreError, UnreadableError

Ranking = Literal["wins", "share"]
_COUNTS = f"in_league AND {PERSON} AND {COUNTED}"


class Placing(NamedTuple):
    """One person's part in one game."""

    player: str
    name: str
    place: int
    score: int
    handicap: int
    yahtzees: int | None
    game: int
    """The game that the card was played in. A challenge may take a card from a game that counts too."""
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
    """Their scores by rules, oldest first, without head starts. Each card is there once."""
    won: list[bool] = field(default_factory=list)
    """Whether they won each game, oldest first."""
    beat: Counter[str] = field(default_factory=Counter)
    """The number of games in which they finished ahead of each other player."""

    @property
    def games(self) -> int:
        return len(self.won)

    @property
    def share(self) -> float:
        """The share of their games that they won."""
        return round(self.wins / self.games, 9)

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
    """Each member by name key, the best first."""
    ranking: Ranking = "wins"

    @property
    def rules(self) -> Counter[str]:
        return Counter(result.rules for result in self.results)


def league_of(results: list[LeagueGame], ranking: Ranking = "wins") -> League:
    """Add up a league. Equal wins go by fewer games, equal shares by more games, and then both by average."""
    members: dict[str, Member] = {}
    cards = set()
    for result in results:
        for place in result.places:
            member = members.get(place.player) or members.setdefault(place.player, Member(place.name))
            member.name = place.name
            member.wins += place.won
            member.won.append(place.won > 0)
            if (place.game, place.player) not in cards:
                cards.add((place.game, place.player))
                member.scores[result.rules].append(place.score)
        for ahead, behind in permutations(result.places, 2):
            if ahead.place < behind.place:
                members[ahead.player].beat[behind.player] += 1
    for member in members.values():
        member.wins = round(member.wins, 9)  # Three thirds of a win are one.

    def rank(player: str) -> tuple[float, int, float, str]:
        member = members[player]
        games = member.games if member.wins else 0
        first = (-member.wins, games) if ranking == "wins" else (-member.share, -games)
        return *first, -fmean(member.every_score), player

    return League(results, {player: members[player] for player in sorted(members, key=rank)}, ranking)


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
            f"SELECT started, uuid, rules, {_COUNTS}, won, player, name, place, score, handicap, yahtzees, id"
            " FROM games JOIN seats ON game = id WHERE finished AND started >= ? AND started < ?",
            span,
        ).fetchall()
        found = [each for each in challenges(db).values() if span[0] <= each.started < span[1]]
    rows.sort(key=itemgetter(0, 1))  # The ids put games of one moment in the same order in every home.
    for (started, _, rules), group in groupby(rows, itemgetter(0, 1, 2)):
        seats = list(group)
        winners = sum(seat[4] for seat in seats) or 1
        places = [Placing._make((*seat[5:], seat[4] / winners)) for seat in seats if seat[3]]
        if len(places) > 1:
            found.append(LeagueGame(places[0].game, started, rules, places))
    return sorted(found, key=lambda result: result.started)


def challenges(db: sqlite3.Connection) -> dict[str, LeagueGame]:
    """Return each challenge as one game, by its id.

    It has a seat for each person's first card on its dice, and dates from when the second of them was begun.
    """
    rows = db.execute(
        "SELECT challenge, started, rules, player, name, score, ifnull(yahtzees, 0), id"
        f" FROM games JOIN seats ON game = id WHERE challenge IS NOT NULL AND NOT practice AND {_COUNTS}"
        " ORDER BY challenge, started, score"
    )
    found = {}
    for challenge, group in groupby(rows, itemgetter(0)):
        first_cards: dict[str, Any] = {}
        for row in group:
            first_cards.setdefault(row[3], row[1:])
        cards = list(first_cards.values())
        scores = sorted((card[4] for card in cards), reverse=True)
        places = []
        for _, _, player, name, score, yahtzees, game in cards:
            won = 1 / scores.count(score) if score == scores[0] else 0
            places.append(Placing(player, name, scores.index(score) + 1, score, 0, yahtzees, game, won))
        if len(places) > 1:
            found[challenge] = LeagueGame(places[1].game, cards[1][0], cards[1][1], places)
    return found


def has_games(store: Store) -> bool:
    with store.reading() as db:
        query = f"SELECT 1 FROM games JOIN seats ON game = id WHERE {_COUNTS} GROUP BY id HAVING count(*) > 1"
        return bool(db.execute(query).fetchone() or challenges(db))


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


def rule_sets(store: Store, found: Iterable[LeagueGame]) -> dict[str, Rules | None]:
    """Return the rules of these games by id, in order of first use. They are None if no game can be read."""
    with store.reading() as db:
        return {key: games.rules_with_id(db, key) for key in dict.fromkeys(each.rules for each in found)}


def latest_rules(store: Store) -> Rules | None:
    """Return the rules of the league's latest game, which are the likeliest for a past result too."""
    with suppress(StoreError), store.reading() as db:
        row = db.execute(
            f"SELECT rules FROM games JOIN seats ON game = id WHERE {_COUNTS}"
            " GROUP BY id HAVING count(*) > 1 ORDER BY started DESC LIMIT 1"
        ).fetchone()
        return games.rules_with_id(db, row[0]) if row else None
    return None
