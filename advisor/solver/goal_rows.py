"""The layout of a goal's table.

A lane is a card state and the points gained since the root card. Each state has a row of lanes, cut to the
gains that can occur there and that leave the payoff undecided. A row is made of whole *tiles* of neighbouring
gains, and has a tile of the lowest payoff before it and one of the highest after it:

    | low | first, first + 1, ... | ... | ... first + length - 1 | high |
          ^ offset

The lanes that a tile leads to are neighbours too, so they are read as one block, and a block that falls
outside a row needs no test: it is moved to the nearer end.
"""

from typing import NamedTuple

import numpy as np

from ..odds.turn import Array
from ..progress import Progress
from .options import most_points
from .points import blank_table, option_worths, sweep
from .sections import NOWHERE, includes
from .states import States
from .work import TILE


class Rows(NamedTuple):
    """Each state's first gain, length and offset, in cells. The row of `illegal` is empty and comes first."""

    first: Array
    length: Array
    offset: Array

    @classmethod
    def spanning(cls, first: Array, end: Array) -> "Rows":
        """Return the rows that reach from `first` to `end`: the gains of every state but `illegal`."""
        length = -(-np.maximum(end - first, 0) // TILE) * TILE
        offset = 2 * TILE + np.cumsum(length + 2 * TILE) - length - TILE
        return cls(np.append(first, 0), np.append(length, 0), np.append(offset, TILE))

    @property
    def cells(self) -> int:
        return int((self.offset + self.length).max()) + TILE

    def cell(self, states: Array, gains: Array) -> Array:
        """Return where the block that starts with each lane is read from."""
        cell: Array = self.offset[states] + np.clip(gains - self.first[states], -TILE, self.length[states])
        return cell

    def tiles(self, states: Array) -> tuple[Array, Array]:
        """Return the state and the first gain of each of their tiles."""
        counts = self.length[states] // TILE
        owners = np.repeat(states, counts)
        nth = np.arange(len(owners)) - np.repeat(np.cumsum(counts) - counts, counts)
        return owners, self.first[owners] + nth * TILE


def bounds(space: States, layers: list[Array], progress: Progress) -> Array:
    """Return two rows by state: the points that are sure whatever the dice, and the most that can come."""
    floor, ceiling = blank_table(space), blank_table(space)

    def value(states: Array) -> Array:
        ceiling[states] = option_worths(space, ceiling, states).max(axis=0)
        worths = option_worths(space, floor, states).astype(np.float32)
        # Any hand can come again and again, so what is sure is what the worst one earns as a first roll.
        worst: Array = space.options.by_hands(worths)[-len(space.rules.cup.hands) :].min(axis=0)
        return worst

    sweep(layers, floor, value, progress)
    return np.array([floor[:-1], ceiling[:-1]], np.int32)


class Gains:
    """What can have been gained on the way from the root to the states that so many turns lead to."""

    def __init__(self, space: States) -> None:
        self._space = space
        self._least_upper, self._most_upper = _upper_gains(space)
        self._written = _lower_points(space)

    def _lower(self, turns: int) -> Array:
        """Whether the lower boxes and Yahtzee bonuses can have brought a gain, by lower part and gain."""
        bonus = self._space.rules.yahtzee_bonus
        scored = self._space.lower.tally == 1
        # Unless the box for all dice alike had scored at the root, one turn went on that.
        extras = turns if scored[-1] else max(turns - 1, 0)
        occurs = np.pad(self._written, ((0, 0), (0, bonus * extras)))
        for _ in range(extras if bonus else 0):
            occurs[scored, bonus:] |= occurs[scored, :-bonus]
        return occurs

    def span(self, states: Array, turns: int) -> tuple[Array, Array]:
        """Return the least and the most that can have been gained at each of these states."""
        occurs, (lower, upper) = self._lower(turns), self._space.parts(states)
        least = occurs.argmax(axis=1)
        most = occurs.shape[1] - 1 - occurs[:, ::-1].argmax(axis=1)
        return least[lower] + self._least_upper[upper], most[lower] + self._most_upper[upper]

    def occur(self, states: Array, gains: Array, turns: int) -> Array:
        """Whether any gain can occur in each of the tiles that start at these lanes."""
        below = np.pad(np.cumsum(self._lower(turns), axis=1, dtype=np.int32), ((0, 0), (1, 0)))
        last, (lower, upper) = below.shape[1] - 1, self._space.parts(states)
        before = below[lower, np.clip(gains - self._most_upper[upper], 0, last)]
        occur: Array = below[lower, np.clip(gains + TILE - self._least_upper[upper], 0, last)] > before
        return occur


def _upper_gains(space: States) -> tuple[Array, Array]:
    """Return the least and the most that the upper section can have gained, with its bonus, by upper part."""
    upper = space.upper
    least, most = np.full(len(upper), NOWHERE), np.zeros(len(upper), np.intp)
    least[-1] = 0
    own = np.array([exit.box in upper.boxes for exit in space.exits])[:, None]
    gains = (
        np.array([exit.adds for exit in space.exits])[:, None] + space.rules.upper_bonus * space.brings_bonus
    )
    for count in range(len(upper.boxes), 0, -1):
        parts = upper.with_open(count)
        exit, at = np.nonzero(own & (upper.next[:, parts] != NOWHERE))
        part = parts[at]
        np.minimum.at(least, upper.next[exit, part], least[part] + gains[exit, part])
        np.maximum.at(most, upper.next[exit, part], most[part] + gains[exit, part])
    return least, most


def _lower_points(space: States) -> Array:
    """Whether the lower boxes filled since the root can add up to a number, by lower part and number."""
    lower, options = space.lower, space.options
    most = sum(points for box, points in enumerate(most_points(space.rules)) if includes(lower.open[-1], box))
    occurs = np.zeros((len(lower), most + 1), bool)
    occurs[-1, 0] = True
    # A joker writes only points that some hand could, so the plain options say it all.
    own = [row for row in range(options.first_joker) if options.box[row] in lower.boxes]
    for count in range(len(lower.boxes), 0, -1):
        layer = lower.with_open(count)
        for row in own:
            after, points = lower.next[space.exit_of[row], layer], options.points[row]
            if (legal := after != NOWHERE).any():
                occurs[after[legal], points:] |= occurs[layer[legal], : most + 1 - points]
    return occurs
