"""The different ways that a turn can be scored, and the best of them for each hand."""

from typing import NamedTuple

import numpy as np

from ..odds.turn import FIRST_HAND, Array, gather, scratch
from ..rules.boxes import points_by_hand
from ..rules.dice import HANDS, HOLDS
from ..rules.rule_sets import Rules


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
        self.all = sorted(plain) + sorted(wild, key=lambda option: (option.box, option.joker))
        self.first_joker = len(plain)
        self.box = np.array([option.box for option in self.all])
        self.points = np.array([option.points for option in self.all])
        row_of = {option: row for row, option in enumerate(self.all)}
        self.by_hand = np.array([[row_of[option] for option in column] for column in columns]).T
        """By hand and box: the option's row."""

        self._rows = len(self.all)
        self._rounds: list[tuple[Array, slice]] = []
        by_box = list(self.by_hand.T)
        upper, lower = by_box[:6], sorted(by_box[6:], key=lambda column: len(set(column.tolist())))
        while len(upper) > 1 or len(lower) > 1:
            pairs: dict[tuple[int, int], int] = {}
            upper, lower = self._knock_out(upper, pairs), self._knock_out(lower, pairs)
            self._rounds.append((np.array(list(pairs)).T.copy(), slice(self._rows, self._rows + len(pairs))))
            self._rows += len(pairs)
        self._final = np.stack([*upper, *lower])

    def _knock_out(self, entrants: list[Array], pairs: dict[tuple[int, int], int]) -> list[Array]:
        """Plan a round in which each two entrants, a row for each hand, leave one.

        Hands that compare the same two rows share the comparison, which `pairs` gives a new row.
        """
        winners = []
        for first, second in zip(entrants[::2], entrants[1::2], strict=False):
            hands = zip(first.tolist(), second.tolist(), strict=True)
            winners.append(np.array([pairs.setdefault(pair, self._rows + len(pairs)) for pair in hands]))
        return winners + entrants[2 * len(winners) :]

    def best(self, worths: Array) -> Array:
        """From a row for each option, scratch values whose hand rows hold each hand's best option."""
        pool = scratch("pool", (self._rows, worths.shape[1]), worths.dtype)
        pool[: len(worths)] = worths
        for pairs, rows in self._rounds:
            first, second = gather(pool, pairs)
            np.maximum(first, second, out=pool[rows])
        first, second = gather(pool, self._final)
        values = pool[: len(HOLDS)]  # The pool is spent, and it is in the processor's cache.
        np.maximum(first, second, out=values[FIRST_HAND:])
        return values
