"""Best play for points, with a state in each lane."""

from collections.abc import Callable

import numpy as np

from ...odds.turn import Array, scratch
from ...progress import Progress
from ..states import States
from ..work import TILE, Chunks
from .compiling import Loop, prepare
from .tables import KernelSteps, Links, links_of, steps_of
from .tiles import filled, load, plus, store
from .turn import play_turn

CHUNKS = Chunks.on_every_core(4096)


def turn_values(space: States, table: Array, progress: Progress) -> Callable[[Array], Array]:
    """Return a function from states to their worths, which reads the layer below them in the table."""
    steps, links = steps_of(space.options), links_of(space)

    def value(states: Array) -> Array:
        tiles = np.resize(states, (-(-len(states) // TILE), TILE)).astype(np.uint32)
        by_exit = scratch("by_exit", (len(space.exits), TILE), float)
        values = np.empty(tiles.shape)
        _turn_values(steps, links, table, *space.parts(tiles), by_exit, steps.bench(float), values)
        return values.ravel()[: len(states)]

    prepare(lambda: value(np.zeros(1)), progress)
    return value


@Loop
def _turn_values(
    steps: KernelSteps,
    links: Links,
    table: Array,
    lowers: Array,
    uppers: Array,
    by_exit: Array,
    bench: Array,
    out: Array,
) -> None:
    illegal, first_joker = np.uint64(len(table) - 1), len(links.exit)
    for tile in range(len(out)):
        for lane in range(TILE):
            lower, upper = lowers[tile, lane], uppers[tile, lane]
            for exit in range(len(by_exit)):
                after = links.lower_next[lower, exit] + links.upper_next[upper, exit]
                by_exit[exit, lane] = (
                    table[after if after < illegal else illegal] + links.upper_bonus[upper, exit]
                )
            situation = links.upper_situation[upper] + links.lower_situation[lower]
            for joker in range(links.joker_exit.shape[1]):
                later = by_exit[links.joker_exit[situation, joker], lane]
                bench[first_joker + joker, lane] = later + links.joker_points[situation, joker]
        for option in range(first_joker):
            store(bench, option, plus(load(by_exit, links.exit[option]), filled(bench, links.points[option])))
        play_turn(steps, bench)
        store(out, tile, load(bench, steps.first_hold))
