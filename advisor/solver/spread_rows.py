"""The layout of a state's distribution.

Each state has a row of cells: the chance that the upper bonus is still to be earned, and then the chances of
0, 1, 2... further points, in whole tiles. A row is the sum of its next states' rows, each shifted by the
points gained and weighted by the chance that the turn ends with that option.
"""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..odds.turn import Array
from .options import most_points
from .sections import Section, includes
from .states import States
from .work import TILE

BONUS, FIRST_CHANCE = 0, 1
"""The places in a row of the bonus's chance, and of the chance of no further points."""

_LANES_PER_SUM = 8


class RowBuffer(NamedTuple):
    """The rows of a solve, in cells that are used again once spent. `starts` and `lengths` are by state."""

    cells: Array
    starts: Array
    lengths: Array


class TurnEnds(NamedTuple):
    """How a turn can end. Each array is by option and lane."""

    chance: Array
    after: Array
    gain: Array
    earns_bonus: Array


def row_lengths(space: States) -> Array:
    """Return the length of each state's row, in cells. A row has room for the most points that can come."""
    rules, upper, lower = space.rules, space.upper, space.lower

    def most_in(section: Section) -> Array:
        most: Array = includes(section.open[:, None], np.arange(len(rules.boxes))) @ most_points(rules)
        return most

    most = np.add.outer(
        most_in(lower), most_in(upper) + np.where(upper.tally < upper.goal, rules.upper_bonus, 0)
    )
    if rules.all_alike and rules.yahtzee_bonus:
        unfilled = includes(lower.open, rules.boxes.index(rules.all_alike))[:, None]
        turns = np.add.outer(np.bitwise_count(lower.open), np.bitwise_count(upper.open), dtype=int)
        most += rules.yahtzee_bonus * np.where(unfilled, turns - 1, turns * lower.tally[:, None])
    lengths: Array = (FIRST_CHANCE + (most.ravel() // TILE + 1) * TILE).astype(np.int32)
    return lengths


def mix(ring: RowBuffer, states: Array, ends: TurnEnds) -> None:
    """Fill these states' rows from the rows of the states that their turns end in."""
    (cells, starts, lengths), chances = ring, ends.chance
    used = np.argsort(chances.T == 0, axis=1, kind="stable")
    counts = np.count_nonzero(chances, axis=0)
    weights, after, gains, earns = (
        np.take_along_axis(by_option.T, used[:, : counts.max()], 1) for by_option in ends
    )
    after = np.where(weights, after, after[:, :1])
    gains = np.where(weights, gains, 0)
    bonuses = (weights * (cells[starts[after] + BONUS] + earns)).sum(axis=1)
    weights = weights.astype(cells.dtype)
    widths = lengths[states] - FIRST_CHANCE
    next_widths = (lengths[after] - FIRST_CHANCE).astype(np.uint32)
    windows = sliding_window_view(cells, int(widths.max()))
    points = np.arange(windows.shape[1], dtype=np.int32)
    for first in range(0, len(states), _LANES_PER_SUM):
        lanes = slice(first, first + _LANES_PER_SUM)
        terms, width = (lanes, slice(counts[lanes].max())), widths[lanes].max()
        shifted = windows[starts[after[terms]] + FIRST_CHANCE - gains[terms], :width]
        # Unsigned, a place before a row is as far outside it as one after.
        places = (points[:width] - gains[terms][:, :, None].astype(np.int32)).view(np.uint32)
        shifted *= places < next_widths[terms][:, :, None]
        mixed = np.einsum("lt,ltw->lw", weights[terms], shifted)
        for start, own, row in zip(starts[states[lanes]] + FIRST_CHANCE, widths[lanes], mixed, strict=True):
            cells[start : start + own] = row[:own]
    cells[starts[states] + BONUS] = bonuses
