"""The distribution of the points to come, from a card and from the states that can follow it.

The states' rows (see `spread_rows`) lie end to end, from the root's layer down, and each layer's by `_rank`.

They are solved from the far end back. All of them would not fit in memory, but a row is read only by the
layer above, and there only by states of a higher rank. So the cells are a ring, in which new rows take the
place of spent ones, and the layers nearest the root are what is left at the end.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np

from ..odds.turn import Array
from ..progress import Progress, stage
from ..rules.card import Card
from . import kernel
from .best_play import endings
from .kernel import Job, Solver
from .policy import PolicyMaker
from .sampling import points_player
from .spread_rows import BONUS, FIRST_CHANCE, RowBuffer, TurnEnds, mix, row_lengths
from .states import states_after
from .work import NUMPY_CHUNKS, in_chunks

_DOUBLE_PRECISION_STATES = 20_000
_KEPT_ON_DISK, _KEPT_IN_MEMORY = 30_000_000, 1_500_000
"""The cells that a solve keeps. The root's layer and the next are kept whatever they take."""
_CHUNKS_A_BATCH = 4
"""A batch is solved before any spent row is given up."""


class Spreads:
    """The rows that are kept from one solve."""

    def __init__(self, root: Card, cells: Array) -> None:
        self.space, self.cells = states_after(root), cells
        self._layers = [layer[np.argsort(self._rank(layer))] for layer in self.space.layers()]
        self._lengths = row_lengths(self.space)
        in_order = np.concatenate(self._layers[::-1])
        self._ends = np.zeros(self.space.illegal, np.int32)  # `limits` keeps the cells few enough.
        self._ends[in_order] = np.cumsum(self._lengths[in_order])

    def _rank(self, states: Array) -> Array:
        """Return a state's rank, which every turn lowers.

        With the upper part foremost, rows are spent soonest.
        """
        lower, upper = self.space.parts(states)
        rank: Array = upper * len(self.space.lower) + lower
        return rank

    def covers(self, card: Card, turns_on: int) -> bool:
        """Whether the rows of this card's state, and of those that follow it so soon, are kept."""
        layer = max(len(card.open) - turns_on, 0)
        return self.space.find(card) is not None and self._end_of(layer) <= len(self.cells)

    def to_come(self, state: int) -> Array:
        chances = self._row(state)[FIRST_CHANCE:].astype(float)
        chances /= chances.sum()
        return chances[: np.flatnonzero(chances)[-1] + 1]

    def bonus_chance(self, state: int) -> float:
        return min(float(self._row(state)[BONUS]), 1.0)

    def _row(self, state: int) -> Array:
        return self.cells[self._ends[state] - self._lengths[state] : self._ends[state]]

    def _end_of(self, layer: int) -> int:
        return int(self._ends[self._layers[layer][-1]])

    @classmethod
    def solve(
        cls,
        root: Card,
        player: PolicyMaker | None,
        progress: Progress,
        for_disk: bool = False,
        job: Job = "spread",
    ) -> "Spreads":
        """Solve the spreads from a card, under a player's moves or else under best play for points."""
        spreads = cls(root, np.empty(0))
        player = player or points_player(root.rules, stage(progress, 0, 0.1))
        single = for_disk or spreads.space.count > _DOUBLE_PRECISION_STATES
        kept = spreads._whole_layers_in(_KEPT_ON_DISK if for_disk else _KEPT_IN_MEMORY)
        cells = spreads._solve(
            player, np.dtype(np.float32 if single else float), kept, job, stage(progress, 0.1, 1)
        )
        spreads.cells = cells if for_disk else cells.copy()
        return spreads

    def _whole_layers_in(self, room: int) -> int:
        ends = [self._end_of(layer) for layer in range(len(self._layers))]
        return max(*ends[-2:], 0, *(end for end in ends if end <= room))

    def _solve(
        self, player: PolicyMaker, dtype: np.dtype[Any], kept: int, job: Job, progress: Progress
    ) -> Array:
        space, chunks = self.space, NUMPY_CHUNKS
        fill_rows: Callable[[RowBuffer, Array, TurnEnds], None] = mix
        solver: Solver = "numpy"
        if kernel.solver_for(job, space.count, space.rules) == "kernel":
            with kernel.loading(progress) as waiting:
                from .kernel import spreads

                spreads.get_ready(space.options, dtype, waiting)
                solver, fill_rows, chunks = "kernel", spreads.mix, spreads.CHUNKS
        batches, span = self._batches(chunks.width * max(chunks.threads, _CHUNKS_A_BATCH))
        size = max(span, kept)
        # A row that starts near the ring's end runs on past it, and a window on a row reaches to both sides.
        margin = 2 * int(self._lengths.max())
        starts = (margin + (self._ends - self._lengths) % size).astype(np.int32)
        ring = RowBuffer(np.zeros(margin + size + margin, dtype), starts, self._lengths)
        ring.cells[starts[self._layers[0]] + FIRST_CHANCE] = 1

        def fill(states: Array) -> None:
            chances = endings(space.options, player(space.in_whole(states), solver), solver)
            fill_rows(ring, states, TurnEnds(chances, *space.transitions(states), space.earns_bonus(states)))

        in_chunks(fill, batches, progress, chunks)
        return ring.cells[margin:][:kept]

    def _batches(self, size: int) -> tuple[list[Array], int]:
        """Return the states in the order of solving, and the most cells that are ever needed at once."""
        batches, span = [], self._end_of(0) - self._start_of(self._layers[0][0])
        for below, layer in pairwise(self._layers):
            ranks_below = self._rank(below)
            for end in range(len(layer), 0, -size):
                batch = layer[max(end - size, 0) : end]
                last_read = below[np.searchsorted(ranks_below, self._rank(batch[-1])) - 1]
                span = max(span, int(self._ends[last_read]) - self._start_of(batch[0]))
                batches.append(batch)
        return batches, span

    def _start_of(self, state: int) -> int:
        return int(self._ends[state] - self._lengths[state])
