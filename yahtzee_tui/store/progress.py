"""A player's record under each rule set."""

import json
import sqlite3
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import permutations
from math import erfc, exp, pi, sqrt
from statistics import fmean

from advisor.game.seats import name_key
from advisor.learn.boxes import BoxAverages, box_averages
from advisor.rules.card import Card
from advisor.rules.dice import FACES
from advisor.rules.rule_sets import RULES, Rules
from advisor.rules.stored import load_rules
from advisor.solver.limits import can_spread
from advisor.solver.work import Progress, quiet

from .database import Store
from .schema import COUNTED, TYPED


@dataclass
class Form:
    """Some finished games, oldest first."""

    scores: list[int] = field(default_factory=list)
    lost: list[float] = field(default_factory=list)
    habits: list[dict[str, float]] = field(default_factory=list)
    """For each game in `lost`: the points lost to each habit."""
    themes: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    rivals: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    """By name: the games won, tied and lost against them."""

    @property
    def average(self) -> float:
        return fmean(self.scores)

    def costliest_themes(self) -> list[tuple[str, float]]:
        """With the points lost per game."""
        return sorted(
            ((theme, lost / len(self.lost)) for theme, lost in self.themes.items()), key=lambda t: -t[1]
        )


@dataclass
class Record:
    name: str
    rules: Rules
    unassisted: Form = field(default_factory=Form)
    assisted: Form = field(default_factory=Form)
    """Games with advice, a hint, a chosen seed or dice that were seen before."""
    faces: list[int] = field(default_factory=lambda: [0] * len(FACES))
    """Of the dice that the program rolled."""
    typed: Form = field(default_factory=Form)
    """Games with real dice, on the scorepad or from paper."""
    cards: list[list[int]] = field(default_factory=list)
    """Of the typed games: each box's points in the rules' order, and then the Yahtzee bonus."""

    def box_averages(self, progress: Progress = quiet) -> BoxAverages | None:
        """Of the typed games, if there are any. The first call under a rule set solves best play's."""
        if not self.cards or not can_spread(Card.of(self.rules)):
            return None
        return box_averages(self.rules, self.cards, progress)

    @property
    def as_uneven(self) -> float | None:
        """How often fair dice fall at least this unevenly: the chi-squared test, 5 degrees of freedom."""
        fair = sum(self.faces) / len(FACES)
        if fair < 5:
            return None
        x = sum((count - fair) ** 2 for count in self.faces) / fair
        return min(1.0, erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * (1 + x / 3))


def _rules_under(db: sqlite3.Connection, key: str) -> Rules:
    """The rules with this id, in the words of their latest game."""
    if key in RULES:
        return RULES[key]
    query = "SELECT record FROM games JOIN records ON game = id WHERE rules = ? ORDER BY id DESC LIMIT 1"
    record = json.loads(db.execute(query, (key,)).fetchone()[0])
    return load_rules(record["rules"], record["rule_set"])


def records(store: Store, name: str | None = None) -> list[Record]:
    """For one person or for all, the most recently played first."""
    found: dict[tuple[str, str], Record] = {}
    tables: dict[int, list[tuple[str, int, Form | None]]] = defaultdict(list)
    wanted, dice_seen = None if name is None else name_key(name), set()
    spellings: dict[str, str] = {}
    with store.reading() as db:
        rows = db.execute(
            f"SELECT id, seat, player, name, bot, rules, seed, {TYPED},"
            " assisted OR practice OR mode = 'seeded', score, lost,"
            " '[' || ifnull(themes, 0) || ',' || ifnull(faces, 0) || ',' || ifnull(boxes, 0) || ','"
            " || ifnull(habits, 0) || ']'"
            f" FROM games JOIN seats ON game = id WHERE {COUNTED}"
            " AND (:player IS NULL OR id IN (SELECT game FROM seats WHERE player = :player))"
            " ORDER BY started, id, seat DESC",
            {"player": wanted},
        ).fetchall()
        rules_by_id = cache(partial(_rules_under, db))
        # One parse of everything is several times as fast as one for each row.
        parsed = json.loads(f"[{','.join(row[-1] for row in rows)}]")
        for row, (themes, faces, boxes, habits) in zip(rows, parsed, strict=True):
            game, seat, player, spelled, bot, rules, seed, typed, assisted, score, lost, _ = row
            if bot or wanted not in (None, player):
                tables[game].append((spellings.setdefault(player, spelled), score, None))
                continue
            record = found.pop((player, rules), None) or Record(spelled, rules_by_id(rules))
            found[player, rules], record.name = record, spelled
            form = record.typed if typed else record.assisted if assisted else record.unassisted
            form.scores.append(int(score))
            tables[game].append((spellings.setdefault(player, spelled), score, form))
            if boxes:
                record.cards.append(boxes)
            if lost is None:
                continue
            form.lost.append(float(lost))
            form.habits.append(habits or {})
            for theme, points in themes.items():
                form.themes[theme] += points
            if not typed and (player, seed, seat) not in dice_seen:
                dice_seen.add((player, seed, seat))
                record.faces = [old + new for old, new in zip(record.faces, faces, strict=True)]
        for table in tables.values():
            for (_, mine, my_form), (rival, theirs, _) in permutations(table, 2):
                if my_form:
                    my_form.rivals[rival][
                        "won" if mine > theirs else "tied" if mine == theirs else "lost"
                    ] += 1
    return list(found.values())[::-1]
