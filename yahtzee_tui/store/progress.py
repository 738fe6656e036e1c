"""A player's record under each rule set."""

import json
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import groupby, permutations
from math import erfc, exp, pi, sqrt
from operator import itemgetter
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any

from advisor.collector import uncollected
from advisor.game.seats import DELETED, name_key
from advisor.learn.boxes import BoxAverages, box_averages
from advisor.progress import Progress, quiet
from advisor.rules.card import Card
from advisor.rules.dice import FACES
from advisor.rules.rule_sets import Rules
from advisor.solver.limits import can_solve_spread

from . import games, grading
from .conditions import COUNTED, TYPED
from .database import Store, StoreError, UnreadableError, parsing
from .mistakes import RECENT, OwnGame, skill_losses


@dataclass
class GameGroup:
    """Some finished games, oldest first."""

    scores: list[int] = field(default_factory=list)
    lost: list[float] = field(default_factory=list)
    themes: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    rivals: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    """The games won, tied and lost against each rival, by name."""

    @property
    def average(self) -> float:
        return fmean(self.scores)

    def costliest_themes(self) -> list[tuple[str, float]]:
        """Return each theme of skills with the points that it loses in a game, the costliest first."""
        return sorted(
            ((theme, lost / len(self.lost)) for theme, lost in self.themes.items()), key=lambda pair: -pair[1]
        )


@dataclass
class Record:
    """One player's games under one rule set."""

    name: str
    rules: Rules
    unassisted: GameGroup = field(default_factory=GameGroup)
    assisted: GameGroup = field(default_factory=GameGroup)
    """Games with advice, a hint, a chosen seed or dice that were seen before."""
    faces: list[int] = field(default_factory=lambda: [0] * len(FACES))
    """How often each face fell, among the dice that the program rolled."""
    typed: GameGroup = field(default_factory=GameGroup)
    """Games with real dice, on the scorepad or from paper."""
    cards: list[list[int]] = field(default_factory=list)
    """For each game with real dice, each box's points in the rules' order and then the Yahtzee bonus."""

    own_games: list[OwnGame] = field(default_factory=list)
    """The games that tell their strength, oldest first. Only the `RECENT` last have their losses by skill."""

    @property
    def games(self) -> int:
        return sum(len(form.scores) for form in (self.unassisted, self.assisted, self.typed))

    def box_averages(self, progress: Progress = quiet) -> BoxAverages | None:
        """Average the boxes of the games with real dice. The first call solves best play's averages."""
        if not self.cards or not can_solve_spread(Card.of(self.rules)):
            return None
        return box_averages(self.rules, self.cards, progress)

    @property
    def chance_of_such_uneven_dice(self) -> float | None:
        """How often fair dice fall at least this unevenly, by the chi-squared test."""
        fair = sum(self.faces) / len(FACES)
        if fair < 5:
            return None
        x = sum((count - fair) ** 2 for count in self.faces) / fair
        return min(1.0, erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * (1 + x / 3))


def _parsed(texts: list[str]) -> Any:
    """Parse the JSON texts that can be read. One parse of them all is several times as fast."""
    with suppress(UnreadableError), parsing("a game's figures"):
        return json.loads(f"[{','.join(texts)}]")
    return [value for text in texts for value in _parsed([text])] if texts[1:] else []


class _Unparsed:
    """A form's games, whose JSON waits to be parsed all at once."""

    def __init__(self, record: Record, form: GameGroup) -> None:
        self.record, self.form = record, form
        self.themes: list[str] = []
        self.faces: list[str] = []
        self.cards: list[str] = []

    def add_up(self) -> None:
        record, form = self.record, self.form
        for themes in _parsed(self.themes):
            for theme, points in themes.items():
                form.themes[theme] += points
        record.faces = list(map(sum, zip(record.faces, *_parsed(self.faces), strict=True)))
        record.cards += _parsed(self.cards)


_SEATS = f"""
    SELECT id, seat, player, name, bot, rules, seed,
        CASE WHEN {TYPED} THEN 'typed'
            WHEN assisted OR practice OR mode = 'seeded' THEN 'assisted' ELSE 'unassisted' END,
        place, score, lost, themes, habits, faces, boxes, own_lost, started, assisted
    FROM games JOIN seats ON game = id
    WHERE {COUNTED} AND (:player IS NULL OR id IN (SELECT game FROM seats WHERE player = :player))
    ORDER BY started, id, seat DESC"""


def graded_records(store: Store, name: str | None, progress: Progress) -> tuple[list[Record], list[str]]:
    """Grade every game, and return the records with a message for each game that is too damaged."""
    try:
        damaged = grading.catch_up(store, progress)
    except StoreError:  # It cannot be written to, so a copy is graded.
        with TemporaryDirectory() as folder:
            copy = Store(Path(folder, store.path.name))
            with store.reading() as db, closing(sqlite3.connect(copy.path)) as target:
                db.backup(target)
            damaged = grading.catch_up(copy, progress)
            return records(copy, name), damaged
    return records(store, name), damaged


@uncollected()
def records(store: Store, name: str | None = None) -> list[Record]:
    """Return the records of one person or of all, the most recently played first."""
    found: dict[tuple[str, str], Record] = {}
    piles: dict[tuple[str, str, str], _Unparsed] = {}
    wanted = None if name is None else name_key(name)
    dice_seen = set()
    spellings: dict[str, str] = {}
    unread_losses: dict[tuple[str, str], list[str]] = defaultdict(list)
    with store.reading() as db:
        rules_by_id = cache(partial(games.rules_with_id, db))
        rows = db.execute(_SEATS, {"player": wanted}).fetchall()
        for _, seats in groupby(rows, itemgetter(0)):
            table: list[tuple[str, int, GameGroup | None]] = []
            for row in seats:
                _, seat, player, spelled, bot, rules, seed, kind, place, score = row[:10]
                lost, themes, by_skill, faces, card, own_lost, started, assisted = row[10:]
                rival = spellings.setdefault(player, spelled)
                if (
                    bot
                    or player.startswith(DELETED)
                    or wanted not in (None, player)
                    or not (under := rules_by_id(rules))
                ):
                    table.append((rival, place, None))
                    continue
                record = found.pop((player, rules), None) or Record(spelled, under)
                found[player, rules], record.name = record, spelled
                if not (pile := piles.get((player, rules, kind))):
                    pile = piles[player, rules, kind] = _Unparsed(record, getattr(record, kind))
                pile.form.scores.append(int(score))
                table.append((rival, place, pile.form))
                if card:
                    pile.cards.append(card)
                if lost is None:
                    continue
                pile.form.lost.append(float(lost))
                pile.themes.append(themes)
                if own_lost is not None:
                    record.own_games.append(OwnGame(started, float(own_lost), bool(assisted), {}))
                    unread_losses[player, rules].append(by_skill)
                if kind != "typed" and (player, seed, seat) not in dice_seen:
                    dice_seen.add((player, seed, seat))
                    pile.faces.append(faces)
            _count_rivals(table)
        for pile in piles.values():
            pile.add_up()
    for key, texts in unread_losses.items():
        for game, text in zip(found[key].own_games[-RECENT:], texts[-RECENT:], strict=True):
            game.by_skill.update(skill_losses(text))
    return list(found.values())[::-1]


def _count_rivals(table: list[tuple[str, int, GameGroup | None]]) -> None:
    """Count one game's results between its seats, each given as its name, place and any form."""
    for (_, mine, form), (rival, theirs, _) in permutations(table, 2):
        if form:
            form.rivals[rival]["won" if mine < theirs else "tied" if mine == theirs else "lost"] += 1
