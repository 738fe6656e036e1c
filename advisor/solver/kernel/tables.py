"""What the kernel knows of a rule set: tables of row numbers, so the same code serves any dice and boxes.

The tables are unsigned, which spares compiled code the test for an index that counts from the end.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from ...odds.turn import Array, TurnSteps, scratch
from ...rules.dice import FACES
from ..options import Options, has_jokers
from ..states import States
from ..work import TILE

ROW, END, FIRST_ENTRANT = range(3)
"""The columns of a match: the row to fill, the column at which its entrants end, and their rows."""


class KernelSteps(NamedTuple):
    """A turn, as steps on a *bench*: an array with a tile in each row.

    The options come first, then the winners of the knock-out. The holds come last, and take over the rows of
    the knock-out when that is done, so that the bench takes less of the processor's cache.
    """

    matches: Array
    """The matches of the knock-out, a row for each. The last ones fill in the last hands."""
    means: Array
    """For each hold, its row and the six with one more die. The largest holds come first."""
    choices: Array
    """Matches in which a hold meets those with one die fewer. The smallest holds come first."""
    hand_ways: Array
    ways: int
    first_hold: int
    first_hand: int
    first_rolls: int
    """The first row of the hands' worths as a first roll, which follow the hands; or 0 if there are none."""
    rolls: int

    def bench(self, dtype: DTypeLike, name: str = "bench") -> Array:
        return scratch(name, ((self.first_rolls or self.first_hand) + len(self.hand_ways), TILE), dtype)


class Links(NamedTuple):
    """Where each option leads, and what it earns."""

    upper_next: Array
    """The upper part that is left, by upper part and exit."""
    lower_next: Array
    """The first state of the lower part that is left, by lower part and exit."""
    upper_bonus: Array
    """The points of upper bonus that are earned, by upper part and exit."""
    exit: Array
    """The exit of each option that is not a joker."""
    points: Array
    """The points of each option that is not a joker."""
    upper_situation: Array
    """The upper part's term of the situation. With the lower part's, it gives a row of the jokers' tables."""
    lower_situation: Array
    joker_exit: Array
    joker_points: Array
    """A joker's points with any Yahtzee bonus, or `ILLEGAL`, by situation and joker option."""


@cache
def means_of(turn: TurnSteps) -> Array:
    """Return the `means` of `KernelSteps`, for a bench of holds alone."""
    rolled = np.arange(turn.cup.first_hand)[::-1]
    return np.ascontiguousarray(np.vstack([rolled, turn.one_more[:, rolled]]).T, np.uint16)


@lru_cache(maxsize=8)
def steps_of(options: Options) -> KernelSteps:
    turn, cup = options.turn, options.turn.cup
    first_hold = max(options.rows - cup.first_hand, 0)
    holds = first_hold + np.arange(len(cup.holds))
    last_hands = first_hold + cup.first_hand + np.arange(len(options.by_hand))
    winners = [*range(len(options.all), options.rows), *last_hands]
    return KernelSteps(
        _matches(winners, [match for matches in options.rounds for match in matches.T]),
        means_of(turn) + first_hold,
        _matches(holds[1:], [holds[[hold, *fewer]] for hold, fewer in enumerate(turn.one_fewer) if fewer]),
        turn.hand_ways.astype(np.float32),
        turn.ways,
        first_hold,
        first_hold + cup.first_hand,
        first_hold + len(cup.holds) if options.rules.pays_for_first_rolls else 0,
        options.rules.rolls,
    )


def _matches(rows: Iterable[int], entrants: list[Array]) -> Array:
    table = np.zeros((len(entrants), FIRST_ENTRANT + max(map(len, entrants))), np.uint16)
    for match, row, own in zip(table, rows, entrants, strict=True):
        end = FIRST_ENTRANT + len(own)
        match[:end] = row, end, *own
    return table


def links_of(space: States) -> Links:
    plain = slice(space.options.first_joker)
    of_upper, of_lower = space.situations
    uppers, upper_situation = np.unique(of_upper, axis=1, return_inverse=True)
    lowers, lower_situation = np.unique(of_lower, return_inverse=True)
    by_face = np.add.outer(uppers, lowers).reshape(len(FACES), -1)
    exits = points = np.empty((0, by_face.shape[1]))
    if has_jokers(space.rules):
        exits, written, bonus = (each[:, by_face].reshape(-1, by_face.shape[1]) for each in space.jokers())
        points = written + bonus
    return Links(
        np.ascontiguousarray(space.upper.next.T, np.uint32),
        np.ascontiguousarray(space.lower_steps.T, np.uint32),
        np.ascontiguousarray(space.brings_bonus.T * space.upper_bonus),
        space.exit_of[plain].astype(np.uint32),
        space.options.points[plain].astype(float),
        (upper_situation.ravel() * len(lowers)).astype(np.uint32),
        lower_situation.astype(np.uint32),
        np.ascontiguousarray(exits.T, np.uint32),
        np.ascontiguousarray(points.T),
    )
