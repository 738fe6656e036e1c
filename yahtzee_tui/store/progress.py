"""A player's record under each rule set."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from math import erfc, exp, pi, sqrt
from statistics import fmean

from advisor.game.seats import name_key
from advisor.rules.dice import FACES

from .database import Store


@dataclass
class Form:
    """Some finished games, oldest first."""

    scores: list[int] = field(default_factory=list)
    lost: list[float] = field(default_factory=list)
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
    rules: str
    unassisted: Form = field(default_factory=Form)
    assisted: Form = field(default_factory=Form)
    """Games with advice, a hint, a chosen seed or dice that were seen before."""
    faces: list[int] = field(default_factory=lambda: [0] * len(FACES))

    @property
    def as_uneven(self) -> float | None:
        """How often fair dice fall at least this unevenly: the chi-squared test, 5 degrees of freedom."""
        fair = sum(self.faces) / len(FACES)
        if fair < 5:
            return None
        x = sum((count - fair) ** 2 for count in self.faces) / fair
        return min(1.0, erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * (1 + x / 3))


def records(store: Store, name: str | None = None) -> list[Record]:
    """For one person or for all, the most recently played first."""
    found: dict[tuple[str, str], Record] = {}
    forms: dict[int, list[tuple[int, int, Form]]] = defaultdict(list)
    dice_seen = set()
    with store.reading() as db:
        rows = db.execute(
            "SELECT id, seat, player, name, rules, seed, assisted OR repeated OR mode = 'seeded',"
            " score, lost, themes, faces FROM games JOIN seats ON game = id"
            " WHERE finished AND mode != 'study' AND bot IS NULL AND player = ifnull(?, player)"
            " ORDER BY id, seat DESC",
            (None if name is None else name_key(name),),
        ).fetchall()
        # One parse of everything is several times as fast as one for each row.
        parsed = json.loads("[" + ",".join(f"[{row[9] or 'null'},{row[10] or 'null'}]" for row in rows) + "]")
        for row, (themes, faces) in zip(rows, parsed, strict=True):
            game, seat, player, spelled, rules, seed, assisted, score, lost = row[:9]
            record = found.pop((player, rules), None) or Record(spelled, rules)
            found[player, rules], record.name = record, spelled
            form = record.assisted if assisted else record.unassisted
            form.scores.append(int(score))
            forms[game].append((seat, score, form))
            if lost is None:
                continue
            form.lost.append(float(lost))
            for theme, points in themes.items():
                form.themes[theme] += points
            if (player, seed, seat) not in dice_seen:
                dice_seen.add((player, seed, seat))
                record.faces = [old + new for old, new in zip(record.faces, faces, strict=True)]
        spellings: dict[str, str] = {}
        for game, seat, player, spelled, score in db.execute(
            "SELECT game, seat, player, name, score FROM seats"
        ):
            for my_seat, mine, form in forms.get(game, ()):
                if seat != my_seat:
                    outcome = "won" if mine > score else "tied" if mine == score else "lost"
                    form.rivals[spellings.setdefault(player, spelled)][outcome] += 1
    return list(found.values())[::-1]
