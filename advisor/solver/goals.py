"""Best play for a payoff that rises with the final score: a target, or the chance of winning."""

from collections.abc import Callable, Iterable
from math import ceil
from typing import Any

import numpy as np
from msgspec import Struct

from ..odds.turn import Array
from ..progress import Progress, quiet, stage
from ..rules.card import Card
from . import cache, kernel
from .goal_rows import Gains, Rows, bounds
from .limits import check_goal, most_to_come, too_early
from .states import states_after, states_of
from .work import LANES, TILE, Chunks, in_chunks

_BATCHES_A_CHUNK = 4
_DOUBLE_PRECISION_LANES = 50_000
_DISK_CACHE_LANES = 5_000_000
_DISK_CACHE_STATES = 50_000
_MAX_LANES = 400_000_000
"""A solve stops if it finds more lanes than this. `limits` can only bound their number beforehand."""
_ILLEGAL = -1.0


class Payoff(Struct, frozen=True):
    """What each number of points gained is worth: `low` below `start`, then `ramp`, then `high`."""

    start: int
    ramp: tuple[float, ...] = ()
    low: float = 0.0
    high: float = 1.0

    @property
    def end(self) -> int:
        return self.start + len(self.ramp)


class GoalTable:
    """The best expected payoff from the root card and from every card that can follow it."""

    def __init__(self, root: Card, payoff: Payoff, progress: Progress = quiet) -> None:
        check_goal(root)
        self.root, self._payoff = root, payoff
        self._space = space = states_after(root)
        self._layers, self._gains = space.layers(), Gains(space)
        self._floor, ceiling = _bounds(root, self._layers, progress)
        least, most = np.zeros((2, space.illegal), np.intp)
        for turns, layer in enumerate(reversed(self._layers)):
            least[layer], most[layer] = self._gains.span(layer, turns)
        hopeful, certain = payoff.start - ceiling, payoff.end - self._floor
        self._rows = Rows.spanning(np.maximum(least, hopeful), np.minimum(most + 1, certain))
        self.lanes = int(self._rows.length.sum())
        if self.lanes > _MAX_LANES:
            raise too_early("the best play for this goal")
        self.dtype: np.dtype[Any] = np.dtype(
            np.float64 if self.lanes <= _DOUBLE_PRECISION_LANES else np.float32
        )
        self.cells: Array = np.empty(0, self.dtype)

    def solve(self, progress: Progress = quiet, job: kernel.Job = "target") -> "GoalTable":
        self._fill_known()
        layers = [self._tiles(at, progress) for at in range(1, len(self._layers))]
        values: Callable[[Array, Array], Array] = self._values
        chunks = Chunks(self._tiles_a_batch * _BATCHES_A_CHUNK)
        if kernel.solver_for(job, sum(map(len, layers)), self.root.rules) == "kernel":
            with kernel.loading(progress) as waiting:
                from .kernel.goals import CHUNKS, tile_values

                values = tile_values(self._space, self._rows, self.cells, waiting)
                chunks = CHUNKS

        def fill(tiles: Array) -> None:
            states, gains = tiles.T.copy()
            self._store(states, gains, values(states, gains))

        in_chunks(fill, layers, progress, chunks)
        return self

    def _fill_known(self) -> None:
        """Fill in the ends of every row, and the rows of the full cards."""
        payoff, (first, length, offset) = self._payoff, self._rows
        self.cells = np.zeros(self._rows.cells, self.dtype)
        tiles = self.cells.reshape(-1, TILE)
        tiles[offset // TILE - 1] = payoff.low
        tiles[(offset + length) // TILE] = payoff.high
        tiles[:2] = _ILLEGAL
        ramp = np.array([*payoff.ramp, payoff.high])
        for state in self._layers[0]:
            gains = first[state] + np.arange(length[state])
            self.cells[offset[state] :][: len(gains)] = ramp.take(gains - payoff.start, mode="clip")

    def _tiles(self, open_boxes: int, progress: Progress) -> Array:
        """Return the tiles of a layer in which some gain can occur, each as its state and first gain."""
        progress(0)
        states, gains = self._rows.tiles(self._layers[open_boxes])
        occur = self._gains.occur(states, gains, len(self.root.open) - open_boxes)
        return np.stack([states[occur], gains[occur]], axis=1, dtype=np.int32)

    @property
    def _tiles_a_batch(self) -> int:
        """The tiles to solve at a time. NumPy does best with as many bytes as in a solve for points."""
        return LANES * np.dtype(float).itemsize // self.dtype.itemsize // TILE

    def _values(self, states: Array, gains: Array) -> Array:
        """Return the expected payoffs of these tiles, by tile and lane. This is the NumPy solver."""
        distinct, which = np.unique(states, return_inverse=True)
        after, earned = self._space.transitions(distinct)
        starts = self._rows.cell(after.take(which, 1), earned.take(which, 1) + gains)

        size = self.dtype.itemsize
        blocks = np.ndarray((len(self.cells) - TILE + 1,), f"V{TILE * size}", self.cells, strides=(size,))
        batches = np.array_split(starts, ceil(len(states) / self._tiles_a_batch), axis=1)
        values = [self._space.options.turn_value(blocks[batch.copy()].view(self.dtype)) for batch in batches]
        return np.concatenate(values).reshape(-1, TILE)

    def _store(self, states: Array, gains: Array, values: Array) -> None:
        # Rounding must not turn a near certainty into a certainty.
        np.minimum(values, 1 - np.finfo(self.dtype).eps, out=values)
        in_doubt = self._payoff.end - self._floor[states] - gains
        np.copyto(values, self._payoff.high, where=np.arange(TILE) >= in_doubt[:, None])
        self.cells.reshape(-1, TILE)[self._rows.cell(states, gains) // TILE] = values

    def option_worths(self, card: Card) -> Array:
        """Return the payoff to expect after each option, as one lane, for the root or a later card."""
        after, earned = self._space.transitions(np.array([self._space.of(card)]))
        return self.cells[self._rows.cell(after, earned + (card.score - self.root.score))].astype(float)

    @property
    def noise(self) -> float:
        """The relative difference below which two payoffs differ only by rounding."""
        return 1e-12 if self.dtype == np.float64 else 3e-7


def target_table(
    card: Card, target: int, progress: Progress = quiet, earlier: Iterable[Card] = ()
) -> GoalTable:
    """Return a table that covers this card. One cached for an `earlier` card of the same game serves too."""
    for root in (card, *earlier):
        cells = cache.load(_key(root, target), np.float32)
        if cells is not None:
            table = GoalTable(root, _need(root, target), progress)
            table.cells = cells
            return table
    table = GoalTable(card, _need(card, target), stage(progress, 0, 0.03)).solve(stage(progress, 0.03, 1))
    if table.lanes > _DISK_CACHE_LANES:
        table.cells = cache.store(_key(card, target), table.cells)
    return table


def _bounds(root: Card, layers: list[Array], progress: Progress) -> Array:
    """Return the root's `bounds`. They serve every goal and are slow to make, so large ones are cached."""
    space = states_after(root)
    if space.count < _DISK_CACHE_STATES:
        return bounds(space, layers, progress)
    key = cache.Key("bounds", root.rules, (states_of(root.rules).of(root),))
    cells = cache.table(key, np.int32, lambda: bounds(space, layers, progress).ravel(), progress)
    return cells.reshape(2, -1)


def _need(card: Card, target: int) -> Payoff:
    return Payoff(min(max(target - card.score, 0), most_to_come(card) + 1))


def _key(card: Card, target: int) -> cache.Key:
    return cache.Key("target", card.rules, (states_of(card.rules).of(card), _need(card, target).start))
