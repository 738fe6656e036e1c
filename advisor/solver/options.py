"""The different ways that a turn can be scored, and the best of them for each hand."""

from functools import reduce
from typing import NamedTuple

import numpy as np

from ..dice import HANDS, HOLDS
from ..rules import Rules, points_by_hand
from ..turn import FIRST_HAND, Array, gather, scratch


class Option(NamedTuple):
    box: int
    points: int
    joker: int = 0
    """The face of a five-alike hand that may be a joker: its legality and points depend on the card."""


class Options:
    """Hands share options (many score 6 in Threes), so the solver values options rather than hands."""

    def __init__(self, rules: Rules) -> None:
        jokers = [hand[0] if rules.joker != "none" and len(set(hand)) == 1 else 0 for hand in HANDS]
        columns = [
            [Option(at, points, joker) for points, joker in zip(points_by_hand(box), jokers, strict=True)]
            for at, box in enumerate(rules.boxes)
        ]
        plain = {option._replace(joker=0) for column in columns for option in column}
        wild = {option for column in columns for option in column if option.joker}
        self.all = sorted(plain) + sorted(wild, key=lambda option: (option.joker, option.box))
        self.first_joker = len(plain)
        self.box = np.array([option.box for option in self.all])
        self.points = np.array([option.points for option in self.all])
        row_of = {option: row for row, option in enumerate(self.all)}
        self.by_hand = np.array([[row_of[option] for option in column] for column in columns]).T
        """By hand and box: the option's row."""

        self._rows = len(self.all)
        self._merges: list[tuple[Array, slice]] = []
        by_box = list(self.by_hand.T)
        lower = sorted(by_box[6:], key=lambda column: len(set(column.tolist())))
        upper = self._merge(reduce(self._merge, by_box[:3]), reduce(self._merge, by_box[3:6]))
        self._last = np.stack([upper, reduce(self._merge, lower)])

    def _merge(self, first: Array, second: Array) -> Array:
        """Plan the better of two rows for each hand. Hands with the same pair share one comparison."""
        pairs: dict[tuple[int, int], int] = {}
        hands = zip(first.tolist(), second.tolist(), strict=True)
        merged = np.array([pairs.setdefault(pair, self._rows + len(pairs)) for pair in hands])
        self._merges.append((np.array(list(pairs)).T.copy(), slice(self._rows, self._rows + len(pairs))))
        self._rows += len(pairs)
        return merged

    def best(self, worths: Array) -> Array:
        """From a row for each option, scratch values whose hand rows hold each hand's best option."""
        pool = scratch("pool", (self._rows, worths.shape[1]), worths.dtype)
        pool[: len(worths)] = worths
        for pairs, rows in self._merges:
            first, second = gather(pool, pairs)
            np.maximum(first, second, out=pool[rows])
        values = scratch("values", (len(HOLDS), worths.shape[1]), worths.dtype)
        first, second = gather(pool, self._last)
        np.maximum(first, second, out=values[FIRST_HAND:])
        return values
