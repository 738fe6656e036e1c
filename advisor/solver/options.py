"""The options with which a turn can be scored, and the best of them for each hand."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..odds.turn import Array, gather, scratch, turn_of
from ..rules.boxes import points_by_hand, possible_points
from ..rules.position import Position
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
    first_roll: bool = False
    """Whether it is a joker that earns the box's `first_roll`. Any other option has that in its points."""


def has_jokers(rules: Rules) -> bool:
    """Whether a further hand of all dice alike is anything special."""
    return rules.all_alike is not None and (rules.joker != "none" or rules.yahtzee_bonus > 0)


def most_points(rules: Rules) -> list[int]:
    """Return the most points that each box can take."""
    return [max(possible_points(box, rules.dice)) for box in rules.boxes]


class Options:
    """A rule set's options. Hands share them (many score 6 in Threes), so the solver values these.

    Each hand's best option is found by a knock-out, in which hands that compare the same rows share a match.

    A turn ends on a *last hand*. There is one for each hand and, if the rules pay more for a first roll, then
    another for each hand as a first roll.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules, self.turn = rules, turn_of(rules.dice)
        columns = [_column(rules, at, first_roll=False) for at in range(len(rules.boxes))]
        if rules.pays_for_first_rolls:
            columns = [column + _column(rules, at, first_roll=True) for at, column in enumerate(columns)]
        distinct = {option for column in columns for option in column}
        plain = {Option(option.box, option.points) for option in distinct}
        jokers = sorted(distinct - plain, key=lambda option: (option.first_roll, option.box, option.joker))
        self.all = sorted(plain) + jokers
        self.first_joker = len(plain)
        self.box = np.array([option.box for option in self.all])
        self.points = np.array([option.points for option in self.all])
        row_of = {option: row for row, option in enumerate(self.all)}
        self.by_hand = np.array([[row_of[option] for option in column] for column in columns]).T
        """The row of the option that a last hand has in a box, by last hand and box."""

    def last_hand(self, position: Position) -> int:
        """Return the last hand that a turn ends on if a position's dice are scored."""
        cup = self.turn.cup
        is_paid_more = self.rules.pays_for_first_rolls and position.is_first_roll
        return cup.hand_index[position.dice] + (len(cup.hands) if is_paid_more else 0)

    @cached_property
    def rounds(self) -> list[Array]:
        """The rows that meet, by round, entrant and match. Each winner gets the next row after the options'.

        The last round has a match for each last hand.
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
        """Return the worth of each last hand's best option by lane, given those by option and lane."""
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
        first_hand = self.turn.cup.first_hand
        height = first_hand + len(self.by_hand)
        # The pool is spent by the time that these are written, and it is in the processor's cache.
        values = scratch("pool", (max(self.rows, height), worths.shape[1]), worths.dtype)[:height]
        self.by_hands(worths, out=values[first_hand:])
        return self.turn.value(values, self.rules.rolls)

    def hold_values(self, worths: Array) -> list[Array]:
        """Return each hold's worth by lane, for 1, 2... rolls left, up to a whole turn's."""
        return self.turn.hold_values(self.by_hands(worths), self.rules.rolls)


def _column(rules: Rules, at: int, first_roll: bool) -> list[Option]:
    """Return each hand's option in one box."""
    box, column = rules.boxes[at], []
    is_paid_more = first_roll and box.first_roll > 0
    for hand, points in zip(rules.cup.hands, points_by_hand(box, rules.dice), strict=True):
        joker = hand[0] if len(set(hand)) == 1 and has_jokers(rules) else 0
        paid = box.on_first_roll(points) if is_paid_more else points
        column.append(Option(at, paid, joker, is_paid_more and joker > 0))
    return column


def _fewest_matches(entrants: list[Entrant], most: int) -> list[Entrant]:
    """Return the entrants that are cheapest to settle between, because their rows form the fewest matches."""

    def matches(meeting: Sequence[Entrant]) -> int:
        return len(set(zip(*meeting, strict=True)))

    meetings = [[min(entrants, key=lambda entrant: len(set(entrant)))]]
    while len(meetings[-1]) < most:
        larger = ([*meetings[-1], other] for other in entrants if other not in meetings[-1])
        meetings.append(min(larger, key=matches))
    return min(meetings[1:], key=lambda meeting: matches(meeting) / (len(meeting) - 1))
