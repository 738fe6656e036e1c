"""Best play for points: the expected score still to come from every card state."""

import threading
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import DTypeLike

from ..odds.turn import Array
from ..rules.rule_sets import Rules
from . import cache, kernel
from .limits import check_solve, effort
from .options import ILLEGAL
from .states import States, states_of
from .work import NUMPY_CHUNKS, Chunks, Crew, Progress, holding, quiet, stage

_SECONDS_A_STATE = 5e-6  # In NumPy.
_LONG_TURNS = 3_000_000  # In the units of `effort`.
_KEPT_BYTES = 700_000_000
_BONUS_RISE = 1e-6  # Too small to change the best move, and far above rounding.


def sweep(
    layers: list[Array],
    table: Array,
    value: Callable[[Array], Array],
    progress: Progress,
    chunks: Chunks = NUMPY_CHUNKS,
) -> None:
    """Fill a table layer by layer, from the last turn back. `value` may read the layers below its states."""
    crew = Crew(sum(map(len, layers[1:])), progress)
    for layer in layers[1:]:

        def fill(chunk: slice, layer: Array = layer) -> None:
            table[layer[chunk]] = value(layer[chunk])

        crew.run(fill, len(layer), chunks)


def blank_table(space: States) -> Array:
    table = np.zeros(space.illegal + 1)
    table[space.illegal] = ILLEGAL
    return table


def option_worths(space: States, table: Array, states: Array) -> Array:
    """By option and lane, in scratch memory: its points plus the table's worth of the card that is left."""
    return space.worths(states, table.take(space.exits(states)))


class Solved:
    """One table for each rule set, taken from memory, else from disk, else solved."""

    def __init__(
        self,
        kind: str,
        solve: Callable[[Rules, Progress], Array],
        dtype: DTypeLike = float,
        after: "Solved | None" = None,
    ) -> None:
        """`after` is a table that comes first, and may bring this one with it."""
        self._kind, self._solve, self._dtype, self._after = kind, solve, dtype, after
        self._tables: dict[Rules, Array] = {}
        self._locks: dict[Rules, threading.Lock] = {}

    def ready(self, rules: Rules) -> bool:
        """Whether the table can be had without solving."""
        return self._known(rules) is not None

    def __call__(self, rules: Rules, progress: Progress = quiet) -> Array:
        table = self._tables.get(rules)
        if table is None:
            check_solve(rules)
            if self._after and not self._after.ready(rules):
                self._after(rules, stage(progress, 0, 0.5))
                progress = stage(progress, 0.5, 1)
            # Each rule set has its own lock, so that a small solve never waits for a large one.
            with holding(self._locks.setdefault(rules, threading.Lock()), progress):
                table = self._known(rules)
                if table is None:
                    table = self.store(rules, self._solve(rules, progress))
        return table

    def store(self, rules: Rules, table: Array) -> Array:
        table = cache.stored(cache.table_path(self._kind, rules), table)
        self._keep(rules, table)
        return table

    def _known(self, rules: Rules) -> Array | None:
        table = self._tables.get(rules)
        if table is None:
            table = cache.load(cache.table_path(self._kind, rules), self._dtype)
            if table is not None:
                self._keep(rules, table)
        return table

    def _keep(self, rules: Rules, table: Array) -> None:
        if sum(kept.nbytes for kept in list(self._tables.values())) + table.nbytes > _KEPT_BYTES:
            self._tables.clear()
        self._tables[rules] = table


def solve_points(rules: Rules, progress: Progress = quiet) -> Array:
    return _best_means(states_of(rules), progress)


def _solve_for_advice(rules: Rules, progress: Progress) -> Array:
    """Where a solve is long, the reasons' table is made with it, so that nobody waits twice."""
    space = states_of(rules)
    if space.count * effort(rules) < _LONG_TURNS or not space.brings_bonus.any():
        return solve_points(rules, progress)
    table = solve_points(rules, stage(progress, 0, 0.5))
    bonus_table.store(rules, _bonus_chances(space, table, stage(progress, 0.5, 1)))
    return table


def _solve_bonus(rules: Rules, progress: Progress) -> Array:
    return _bonus_chances(states_of(rules), points_table(rules), progress)


def _bonus_chances(space: States, table: Array, progress: Progress) -> Array:
    """A slightly larger bonus raises a state's value by the rise times the chance of earning it.

    That takes one more solve for points, which is far quicker than following every state's moves.
    """
    if not space.brings_bonus.any():
        return np.zeros(len(table), np.float32)
    chances = _best_means(replace(space, upper_bonus=space.upper_bonus + _BONUS_RISE), progress)
    chances -= table
    chances /= _BONUS_RISE
    return chances.astype(np.float32)


def _best_means(space: States, progress: Progress) -> Array:
    table = blank_table(space)

    def value(states: Array) -> Array:
        return space.options.turn_value(option_worths(space, table, states))

    if kernel.serves("points", space.count * effort(space.rules) * _SECONDS_A_STATE):
        from .kernel.points import CHUNKS, turn_values

        sweep(space.layers(), table, turn_values(space, table, progress), progress, CHUNKS)
    else:
        sweep(space.layers(), table, value, progress)
    return table


points_table = Solved("points", _solve_for_advice)
bonus_table = Solved("bonus", _solve_bonus, np.float32, after=points_table)
"""For every state, the chance that the upper bonus is still to be earned, good to 1e-5."""
