"""A state's distribution from its next states', with neighbouring scores in the lanes."""

from typing import Any

import numpy as np

from ...odds.turn import Array, scratch
from ...progress import Progress
from ..options import Options
from ..spread_rows import BONUS, FIRST_CHANCE, RowBuffer, TurnEnds
from ..work import TILE, Chunks
from . import policy
from .compiling import Loop, prepare
from .tiles import filled, load, plus, store, times

CHUNKS = Chunks.on_every_core(256)  # Wider, its arrays would be fresh memory every time.


def get_ready(options: Options, dtype: np.dtype[Any], progress: Progress) -> None:
    policy.get_ready(options, progress)
    none = np.empty(0, np.int32)
    ring = RowBuffer(np.empty(0, dtype), none, none)
    ends = TurnEnds(*[none[None]] * len(TurnEnds._fields))
    prepare(lambda: mix(ring, none, ends), progress)


def mix(ring: RowBuffer, states: Array, ends: TurnEnds) -> None:
    ends = TurnEnds(*map(np.ascontiguousarray, ends, (float, np.intp, np.intp, bool)))
    total = scratch("total", (ring.lengths[states].max(initial=0) + TILE,), ring.cells.dtype)
    _mix(ring, states.astype(np.uint32), ends, total)


@Loop
def _mix(ring: RowBuffer, states: Array, ends: TurnEnds, total: Array) -> None:
    cells = ring.cells
    for lane in range(len(states)):
        start, length = ring.starts[states[lane]], ring.lengths[states[lane]]
        for place in range(0, length - FIRST_CHANCE, TILE):
            store(total, place, filled(total, 0))
        bonus = 0.0
        for option in range(len(ends.chance)):
            chance = ends.chance[option, lane]
            if chance:
                after, gain = ends.after[option, lane], ends.gain[option, lane]
                theirs, weight = ring.starts[after], filled(total, chance)
                bonus += chance * (cells[theirs + BONUS] + ends.earns_bonus[option, lane])
                for place in range(0, min(ring.lengths[after], length - gain) - FIRST_CHANCE, TILE):
                    term = times(load(cells, theirs + FIRST_CHANCE + place), weight)
                    store(total, gain + place, plus(load(total, gain + place), term))
        cells[start + BONUS] = bonus
        for place in range(0, length - FIRST_CHANCE, TILE):
            store(cells, start + FIRST_CHANCE + place, load(total, place))
