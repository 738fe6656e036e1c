"""How the final score is spread: under best play for points, or under any other way of playing."""

import threading
from collections import deque
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..odds.turn import Array
from ..rules.card import Card
from ..rules.rule_sets import Rules
from . import cache
from .limits import check_spread
from .policy import Player
from .spreads import Spreads
from .states import states_of
from .work import Progress, holding, quiet

_DISK_CACHE_STATES = 20_000

_openings: dict[tuple[Rules, str], Spreads] = {}
"""By rules and player's key: the solves from an empty card, which serve the first turns of every game."""
_opening_locks: dict[tuple[Rules, str], threading.Lock] = {}
_latest: deque[tuple[Rules, str, Spreads]] = deque(maxlen=12)
"""Solves from other cards. Each serves its card's next turn at least, and most often all of them."""


@dataclass(frozen=True)
class Distribution:
    """The chance of each final score that can occur, and of having the upper bonus at the end."""

    chances: dict[int, float]
    upper_bonus: float

    @cached_property
    def mean(self) -> float:
        return sum(score * chance for score, chance in self.chances.items())

    @property
    def sd(self) -> float:
        return float(sum((score - self.mean) ** 2 * chance for score, chance in self.chances.items()) ** 0.5)

    @property
    def median(self) -> int:
        return self.quantile(0.5)

    def quantile(self, share: float) -> int:
        """The lowest score that at least this share of games does not exceed."""
        at = np.searchsorted(np.cumsum(list(self.chances.values())), share - 1e-12)
        return list(self.chances)[min(int(at), len(self.chances) - 1)]

    def at_least(self, score: int) -> float:
        if score <= min(self.chances):
            return 1.0
        return min(sum(chance for final, chance in self.chances.items() if final >= score), 1 - 1e-15)


def distribution(card: Card, progress: Progress = quiet) -> Distribution:
    """The final score from this card under best play for points: computed, not sampled."""
    spreads = spreads_from(card, 0, progress)
    state = spreads.space.of(card)
    to_come = spreads.to_come(state).tolist()
    chances = {card.score + points: chance for points, chance in enumerate(to_come) if chance}
    return Distribution(chances, 1.0 if card.upper_bonus else spreads.bonus_chance(state))


def points_to_come(
    card: Card, progress: Progress = quiet, player: Player | None = None, key: str = ""
) -> Array:
    """The chance of each number of further points, from 0 up; without a `player`, under best play.

    A player's results are remembered, on disk too, under its `key`, which must change if its play does.
    """
    if (player is None) != (not key):
        raise TypeError("a player and its key go together")
    spreads = spreads_from(card, 0, progress, player, key)
    return spreads.to_come(spreads.space.of(card))


def _known(card: Card, turns_on: int, key: str) -> Spreads | None:
    opening = _opening(card.rules, key)
    latest = (spreads for *question, spreads in list(_latest) if question == [card.rules, key])
    return next((each for each in (opening, *latest) if each and each.covers(card, turns_on)), None)


def _opening(rules: Rules, key: str) -> Spreads | None:
    if (rules, key) not in _openings:
        cells = cache.load(cache.table_path("spreads", rules, key), np.float32)
        if cells is not None:
            _openings[rules, key] = Spreads(Card.of(rules), cells)
    return _openings.get((rules, key))


def spreads_from(
    card: Card, turns_on: int, progress: Progress, player: Player | None = None, key: str = ""
) -> Spreads:
    """A solve that covers this card, and those that follow it within so many turns: at most one."""
    rules = card.rules
    if known := _known(card, turns_on, key):
        return known
    check_spread(card)
    if card.filled_boxes or states_of(rules).count <= _DISK_CACHE_STATES:
        spreads = Spreads.solve(card, player, progress)
        _latest.appendleft((rules, key, spreads))
        return spreads
    with holding(_opening_locks.setdefault((rules, key), threading.Lock()), progress):
        if opening := _opening(rules, key):
            return opening
        spreads = Spreads.solve(card, player, progress, for_disk=True)
        spreads.cells = cache.stored(cache.table_path("spreads", rules, key), spreads.cells)
        return _openings.setdefault((rules, key), spreads)
