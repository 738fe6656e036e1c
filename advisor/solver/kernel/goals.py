"""Best play for a goal, with neighbouring scores of one state in the lanes."""

from collections.abc import Callable

import numpy as np

from ...odds.turn import Array
from ...progress import Progress
from ..goal_rows import Rows
from ..states import States
from ..work import TILE, Chunks
from .compiling import Loop, prepare
from .tables import KernelSteps, steps_of
from .tiles import load, store
from .turn import play_turn

CHUNKS = Chunks.on_every_core(2048)


def tile_values(
    space: States, rows: Rows, cells: Array, progress: Progress
) -> Callable[[Array, Array], Array]:
    """Return a function from tiles' states and first gains to their expected payoffs, by tile and lane."""
    steps = steps_of(space.options)

    def solve(states: Array, gains: Array) -> Array:
        distinct, which = np.unique(states, return_inverse=True)
        after, earned = (each.T.copy() for each in space.transitions(distinct))
        values = np.empty((len(states), TILE), cells.dtype)
        bench = steps.bench(cells.dtype)
        _tile_values(steps, rows, cells, after, earned, which, gains, bench, values)
        return values

    prepare(lambda: solve(*np.zeros((2, 1), np.int32)), progress)
    return solve


@Loop
def _tile_values(
    steps: KernelSteps,
    rows: Rows,
    cells: Array,
    after: Array,
    earned: Array,
    which: Array,
    gains: Array,
    bench: Array,
    out: Array,
) -> None:
    for tile in range(len(gains)):
        own = np.uint64(which[tile])
        for option in range(after.shape[1]):
            state = np.uint64(after[own, option])
            place = gains[tile] + earned[own, option] - rows.first[state]
            place = -TILE if place < -TILE else place
            place = rows.length[state] if place > rows.length[state] else place
            store(bench, option, load(cells, rows.offset[state] + place))
        play_turn(steps, bench)
        store(out, tile, load(bench, steps.first_hold))
