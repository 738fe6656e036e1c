"""What the kernel knows of a rule set: tables of row numbers, so the same code serves any dice and boxes.

The tables are unsigned, which spares compiled code the test for an index that counts from the end.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from ...odds.turn import Array, scratch
from ...rules.dice import FACES
from ..options import ENTRANTS, Options, has_jokers
from ..states import States

TILE_BYTES = 64


class Steps(NamedTuple):
    """A turn, as steps on a *bench*: an array with a tile in each row.

    The options come first, then the winners of the knock-out. The holds come last, and take over the rows of
    the knock-out when that is done, so that the bench fits the processor's nearest cache.
    """

    matches: Array
    """A row, and the `ENTRANTS` rows of which it takes the largest. The last ones fill in the hands."""
    means: Array
    """A hold's row, and the six with one more die. The largest holds come first."""
    choices: Array
    """Like `matches`: a hold meets those with one die fewer. The smallest holds come first."""
    first_hold: int
    first_hand: int
    rows: int
    rolls: int

    def bench(self, dtype: DTypeLike, name: str = "bench") -> Array:
        return scratch(name, (self.rows, lanes_of(dtype)), dtype)


class Links(NamedTuple):
    """Where each option leads, and what it earns."""

    upper_next: Array
    """By part and exit, as are the next two."""
    lower_next: Array
    """The first state of the lower part that is left."""
    upper_bonus: Array
    exit: Array
    """By option, up to the first joker, as is the next."""
    points: Array
    upper_situation: Array
    """By part, as is the next. The two add up to a row of the jokers' tables."""
    lower_situation: Array
    joker_exit: Array
    joker_points: Array
    """With any Yahtzee bonus, or `ILLEGAL`."""


def lanes_of(dtype: DTypeLike) -> int:
    return TILE_BYTES // np.dtype(dtype).itemsize


@lru_cache(maxsize=8)
def steps_of(options: Options) -> Steps:
    turn, cup = options.turn, options.turn.cup
    first_hold = max(options.rows - cup.first_hand, 0)
    first_hand, rows = first_hold + cup.first_hand, first_hold + len(cup.holds)
    entrants = np.hstack([np.resize(each, (ENTRANTS, each.shape[1])) for each in options.rounds])
    winners = [*range(len(options.all), options.rows), *range(first_hand, rows)]
    means = np.vstack([np.arange(cup.first_hand), turn.one_more[:, : cup.first_hand]]).T[::-1]
    rivals = ENTRANTS - 1
    choices = [
        [hold, hold, *(fewer[at : at + rivals] * rivals)[:rivals]]
        for hold, fewer in enumerate(turn.one_fewer)
        for at in range(0, len(fewer), rivals)
    ]
    return Steps(
        np.ascontiguousarray(np.vstack([winners, entrants]).T, np.uint16),
        np.ascontiguousarray(means + first_hold, np.uint16),
        np.array(choices, np.uint16) + first_hold,
        first_hold,
        first_hand,
        rows,
        options.rules.rolls,
    )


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
