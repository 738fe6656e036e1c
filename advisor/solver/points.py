"""Best play for points: the expected score still to come from every card state."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import DTypeLike

from ..odds.turn import Array
from ..progress import Progress, quiet, stage
from ..rules.rule_sets import Rules
from . import cache, kernel
from .limits import check_solve, effort
from .options import ILLEGAL
from .states import States, states_of
from .work import NUMPY_CHUNKS, Chunks, in_chunks

_LONG_TURNS = 3_000_000  # In the units of `effort`.
_BONUS_RISE = 1e-6  # Too small to change the best move, and far above rounding.


def sweep(
    layers: list[Array],
    table: Array,
    value: Callable[[Array], Array],
    progress: Progress,
    chunks: Chunks = NUMPY_CHUNKS,
) -> None:
    """Fill a table layer by layer, from the last turn back. `value` may read the layers below its states."""
    in_chunks(lambda states: table.put(states, value(states)), layers[1:], progress, chunks)


def blank_table(space: States) -> Array:
    table = np.zeros(space.illegal + 1)
    table[space.illegal] = ILLEGAL
    return table


def option_worths(space: States, table: Array, states: Array) -> Array:
    """Return each option's points plus the table's worth of the card that is left, by option and lane."""
    return space.worths(states, table.take(space.after_exits(states)))


class RulesTable:
    """A table in the cache, of which each rule set has one. Call it with the rules to get that."""

    def __init__(
        self,
        kind: str,
        solve: Callable[[Rules, Progress], Array],
        dtype: DTypeLike = float,
        after: "RulesTable | None" = None,
    ) -> None:
        """Define a kind of table. `after` is one that is solved first, and may bring this one with it."""
        self.kind, self._solve, self._dtype, self._after = kind, solve, dtype, after

    def ready(self, rules: Rules) -> bool:
        """Whether the table can be had without solving."""
        return cache.find(cache.Key(self.kind, rules), self._dtype, np.asarray) is not None

    def __call__(self, rules: Rules, progress: Progress = quiet) -> Array:
        key = cache.Key(self.kind, rules)
        if (table := cache.find(key, self._dtype, np.asarray)) is not None:
            return table
        check_solve(rules)
        if self._after and not self._after.ready(rules):
            self._after(rules, stage(progress, 0, 0.5))
            progress = stage(progress, 0.5, 1)
        return cache.table(key, self._dtype, lambda: self._solve(rules, progress), progress)


def solve_points(rules: Rules, progress: Progress = quiet) -> Array:
    return _best_means(states_of(rules), progress)


def _solve_for_advice(rules: Rules, progress: Progress) -> Array:
    """Return the table for points. A long solve makes the bonus table too, so that nobody waits twice."""
    space = states_of(rules)
    if space.count * effort(rules) < _LONG_TURNS or not space.brings_bonus.any():
        return solve_points(rules, progress)
    table = solve_points(rules, stage(progress, 0, 0.5))
    chances = _bonus_chances(space, table, stage(progress, 0.5, 1))
    cache.table(cache.Key(bonus_table.kind, rules), chances.dtype, lambda: chances, quiet)
    return table


def _solve_bonus(rules: Rules, progress: Progress) -> Array:
    return _bonus_chances(states_of(rules), points_table(rules), progress)


def _bonus_chances(space: States, table: Array, progress: Progress) -> Array:
    """Return each state's chance of the bonus: the rate at which its worth rises with the size of the bonus.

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

    def in_numpy(states: Array) -> Array:
        return space.options.turn_value(option_worths(space, table, states))

    value: Callable[[Array], Array] = in_numpy
    chunks = NUMPY_CHUNKS
    if kernel.solver_for("points", space.count, space.rules) == "kernel":
        with kernel.loading(progress) as waiting:
            from .kernel.points import CHUNKS, turn_values

            value, chunks = turn_values(space, table, waiting), CHUNKS
    sweep(space.layers(), table, value, progress, chunks)
    return table


points_table = RulesTable("points", _solve_for_advice)
"""The table of the expected points still to come from every state."""
bonus_table = RulesTable("bonus", _solve_bonus, np.float32, after=points_table)
"""The table of every state's chance of still earning the upper bonus, good to 1e-5."""
