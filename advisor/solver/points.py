"""Best play for points: the expected score still to come from every card state."""

import threading
from collections.abc import Callable

import numpy as np

from ..odds.turn import Array, turn_value
from ..rules.rule_sets import Rules
from . import cache
from .states import ILLEGAL, States, states_of
from .work import Crew, Progress, holding, quiet


def sweep(layers: list[Array], table: Array, value: Callable[[Array], Array], progress: Progress) -> None:
    """Fill a table layer by layer, from the last turn back. `value` may read the layers below its states."""
    crew = Crew(sum(map(len, layers[1:])), progress)
    for layer in layers[1:]:

        def fill(chunk: slice, layer: Array = layer) -> None:
            table[layer[chunk]] = value(layer[chunk])

        crew.run(fill, len(layer))


def blank_table(space: States) -> Array:
    table = np.zeros(space.closed + 1)
    table[space.closed] = ILLEGAL
    return table


def option_worths(space: States, table: Array, states: Array) -> Array:
    """By option and lane, in scratch memory: its points plus the table's worth of the card that is left."""
    return space.worths(states, table.take(space.exits(states)))


class Solved:
    """One table for each rule set, taken from memory, else from disk, else solved."""

    def __init__(self, kind: str, solve: Callable[[Rules, Progress], Array]) -> None:
        self._kind, self._solve = kind, solve
        self._tables: dict[Rules, Array] = {}
        self._lock = threading.Lock()

    def ready(self, rules: Rules) -> bool:
        """Whether the table can be had without solving."""
        if rules not in self._tables:
            table = cache.load(cache.table_path(self._kind, rules), np.float64)
            if table is not None:
                self._tables[rules] = table
        return rules in self._tables

    def __call__(self, rules: Rules, progress: Progress = quiet) -> Array:
        if rules not in self._tables:
            with holding(self._lock, progress):
                if not self.ready(rules):
                    table = self._solve(rules, progress)
                    cache.save(cache.table_path(self._kind, rules), table)
                    self._tables[rules] = table
        return self._tables[rules]


def solve_points(rules: Rules, progress: Progress = quiet) -> Array:
    space = states_of(rules)
    table = blank_table(space)

    def value(states: Array) -> Array:
        return turn_value(space.options.best(option_worths(space, table, states)))

    sweep(space.layers(), table, value, progress)
    return table


points_table = Solved("points", solve_points)
