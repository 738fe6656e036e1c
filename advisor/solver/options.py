"""The options with which a turn can be scored, and the best of them for each hand."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..odds.turn import Array, gather, scratch, turn_of
from ..rules.boxes import points_by_hand
from ..rules.rule_sets import Rules

ILLEGAL = -1e9
"""The worth of an option that may not be taken: below any real worth, yet safe in arithmetic."""

ENTRANTS = 4
"""The most entrants that meet in one match of the knock-out."""

Entrant = list[int]
"""A row for each hand: its option in one box, or the best of those in several."""


class Option(NamedTuple):
    box: int
    points: int
    joker: int = 0
    """The face of a hand of all dice alike, where the card bears on its legality, points or bonus."""


def has_jokers(rules: Rules) -> bool:
    """Whether a further hand of all dice alike is anything special."""
    return rules.all_alike is not None and (rules.joker != "none" or rules.yahtzee_bonus > 0)


def most_points(rules: Rules) -> list[int]:
    """Return the most points that each box can take."""
    return [max(points_by_hand(box, rules.dice)) for box in rules.boxes]


class Options:
    """A rule set's options. Hands share them (many score 6 in Threes), so the solver values these.

    Each hand's best option is found by a knock-out, in which hands that compare the same rows share a match.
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
        """The row of the option that a hand has in a box, by hand and box."""

    @cached_property
    def rounds(self) -> list[Array]:
        """The rows that meet, by round, entrant and match. Each winner gets the next row after the options'.

        The last round has a match for each hand.
        """
        entrants: list[Entrant] = self.by_hand.T.tolist()
        rounds, rows = [], len(self.all)
        while len(entrants) > ENTRANTS:
            meeting = _fewest_matches(entrants, min(ENTRANTS, len(entrants) - ENTRANTS + 1))
            matches: dict[tuple[int, ...], int] = {}
            winners = [matches.setdefault(match, rows + len(matches)) for match in zip(*meeting, strict=True)]
            entrants = [entrant for entrant in entrants if entrant not in meeting] + [winners]
            rounds.append(np.array(list(matches)).T.copy())
            rows += len(matches)
        return [*rounds, np.array(entrants)]

    @cached_property
    def rows(self) -> int:
        """The number of rows that the options and the winners before the last round take."""
        return len(self.all) + sum(matches.shape[1] for matches in self.rounds[:-1])

    def by_hands(self, worths: Array, out: Array | None = None) -> Array:
        """Return the worth of each hand's best option, by hand and lane, given those by option and lane."""
        pool = scratch("pool", (self.rows, worths.shape[1]), worths.dtype)
        row = len(worths)
        pool[:row] = worths
        for matches in self.rounds[:-1]:
            np.maximum.reduce(gather(pool, matches), out=pool[row : row + matches.shape[1]])
            row += matches.shape[1]
        best: Array = np.maximum.reduce(gather(pool, self.rounds[-1]), out=out)
        return best

    def turn_value(self, worths: Array) -> Array:
        """Return the worth of a whole turn that is played for these worths, by lane."""
        cup = self.turn.cup
        # The pool is spent by the time that these are written, and it is in the processor's cache.
        values = scratch("pool", (max(self.rows, len(cup.holds)), worths.shape[1]), worths.dtype)
        self.by_hands(worths, out=values[cup.first_hand : len(cup.holds)])
        return self.turn.value(values[: len(cup.holds)], self.rules.rolls)


def _fewest_matches(entrants: list[Entrant], most: int) -> list[Entrant]:
    """Return the entrants that are cheapest to settle between, because their rows form the fewest matches."""

    def matches(meeting: Sequence[Entrant]) -> int:
        return len(set(zip(*meeting, strict=True)))

    meetings = [[min(entrants, key=lambda entrant: len(set(entrant)))]]
    while len(meetings[-1]) < most:
        larger = ([*meetings[-1], other] for other in entrants if other not in meetings[-1])
        meetings.append(min(larger, key=matches))
    return min(meetings[1:], key=lambda meeting: matches(meeting) / (len(meeting) - 1))
