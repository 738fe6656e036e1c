"""The different ways that a turn can be scored, and the best of them for each hand."""

from typing import NamedTuple

import numpy as np

from ..odds.turn import Array, gather, scratch, turn_of
from ..rules.boxes import points_by_hand
from ..rules.rule_sets import Rules

ILLEGAL = -1e9
"""The worth of an option that may not be taken: below any real worth, yet safe in arithmetic."""


class Option(NamedTuple):
    box: int
    points: int
    joker: int = 0
    """The face of a hand of all dice alike, where the card bears on its legality, points or bonus."""


def has_jokers(rules: Rules) -> bool:
    """Whether a further hand of all dice alike is anything special."""
    return rules.all_alike is not None and (rules.joker != "none" or rules.yahtzee_bonus > 0)


def most_points(rules: Rules) -> list[int]:
    """By box."""
    return [max(points_by_hand(box, rules.dice)) for box in rules.boxes]


class Options:
    """Hands share options (many score 6 in Threes), so the solver values options rather than hands.

    Each hand's best option is found by a knock-out, in which hands that compare the same two share the match.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules, self.turn = rules, turn_of(rules.dice)
        jokers = [hand[0] if len(set(hand)) == 1 and has_jokers(rules) else 0 for hand in rules.cup.hands]
        columns = [
            [Option(at, *pair) for pair in zip(points_by_hand(box, rules.dice), jokers, strict=True)]
            for at, box in enumerate(rules.boxes)
        ]
        distinct = {option for column in columns for option in column}
        plain = {option._replace(joker=0) for option in distinct}
        self.all = sorted(plain) + sorted(distinct - plain, key=lambda option: (option.box, option.joker))
        self.first_joker = len(plain)
        self.box = np.array([option.box for option in self.all])
        self.points = np.array([option.points for option in self.all])
        row_of = {option: row for row, option in enumerate(self.all)}
        self.by_hand = np.array([[row_of[option] for option in column] for column in columns]).T
        """By hand and box: the option's row."""

        self.rows = len(self.all)
        """The options, and then a row for the winner of each match."""
        self.rounds: list[tuple[Array, slice]] = []
        """The two rows that meet in each match, and the rows of the winners."""
        by_box, split = list(self.by_hand.T), len(rules.upper)
        lower = sorted(by_box[split:], key=lambda column: len(set(column.tolist())))
        halves = [half for half in (by_box[:split], lower) if half]
        while any(len(half) > 1 for half in halves):
            pairs: dict[tuple[int, int], int] = {}
            halves = [self._knock_out(half, pairs) for half in halves]
            self.rounds.append((np.array(list(pairs)).T.copy(), slice(self.rows, self.rows + len(pairs))))
            self.rows += len(pairs)
        self.finals = np.stack([halves[0][0], halves[-1][0]])
        """The two rows that meet last, by hand."""

    def _knock_out(self, entrants: list[Array], pairs: dict[tuple[int, int], int]) -> list[Array]:
        """Plan a round in which each two entrants, a row for each hand, leave one."""
        winners = []
        for first, second in zip(entrants[::2], entrants[1::2], strict=False):
            hands = zip(first.tolist(), second.tolist(), strict=True)
            winners.append(np.array([pairs.setdefault(pair, self.rows + len(pairs)) for pair in hands]))
        return winners + entrants[2 * len(winners) :]

    def best(self, worths: Array) -> Array:
        """From a row for each option, scratch values whose hand rows hold each hand's best option."""
        cup = self.turn.cup
        pool = scratch("pool", (max(self.rows, len(cup.holds)), worths.shape[1]), worths.dtype)
        pool[: len(worths)] = worths
        for pairs, rows in self.rounds:
            first, second = gather(pool, pairs)
            np.maximum(first, second, out=pool[rows])
        first, second = gather(pool, self.finals)
        values = pool[: len(cup.holds)]  # The pool is spent, and it is in the processor's cache.
        np.maximum(first, second, out=values[cup.first_hand :])
        return values

    def by_hands(self, worths: Array) -> Array:
        """By hand and lane, in scratch memory: the worth of its best option."""
        return self.best(worths)[self.turn.cup.first_hand :]

    def turn_value(self, worths: Array) -> Array:
        """By lane: the worth of a whole turn that is played for these worths."""
        return self.turn.value(self.best(worths), self.rules.rolls)
