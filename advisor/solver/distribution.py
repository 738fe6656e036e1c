"""How the final score is spread under best play for points, and how often the upper bonus comes."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..odds.turn import Array, turn_value
from ..rules.card import Card
from ..rules.rule_sets import Rules
from . import cache
from .points import Solved, blank_table, option_worths, points_table, sweep
from .policy import option_chances
from .states import States, states_of
from .work import Crew, Progress, quiet, stage

_DOUBLE_PRECISION_STATES = 20_000
_DISK_CACHE_STATES = 100_000
_REMEMBERED = 256
_LANES_PER_SUM = 8
_BONUS_RISE = 1e-6  # Too small to change the best move, and far above rounding.

_remembered: dict[tuple[Rules, int], Array] = {}


@dataclass(frozen=True)
class Distribution:
    """The chance of each final score that can occur, and of having the upper bonus at the end."""

    chances: dict[int, float]
    upper_bonus: float

    @cached_property
    def mean(self) -> float:
        return sum(score * chance for score, chance in self.chances.items())

    @property
    def sd(self) -> float:
        return float(sum((score - self.mean) ** 2 * chance for score, chance in self.chances.items()) ** 0.5)

    @property
    def median(self) -> int:
        return self.quantile(0.5)

    def quantile(self, share: float) -> int:
        """The lowest score that at least this share of games does not exceed."""
        at = np.searchsorted(np.cumsum(list(self.chances.values())), share - 1e-12)
        return list(self.chances)[min(int(at), len(self.chances) - 1)]

    def at_least(self, score: int) -> float:
        if score <= min(self.chances):
            return 1.0
        return min(sum(chance for final, chance in self.chances.items() if final >= score), 1 - 1e-15)


def distribution(card: Card, progress: Progress = quiet) -> Distribution:
    """The final score from this card under best play for points: computed, not sampled."""
    bonus, to_come = _bonus_and_points(card, progress)
    chances = {card.score + points: chance for points, chance in enumerate(to_come.tolist()) if chance}
    return Distribution(chances, 1.0 if card.upper_bonus else bonus)


def points_to_come(card: Card, progress: Progress = quiet) -> Array:
    """The chance of each number of further points, from 0 up."""
    return _bonus_and_points(card, progress)[1]


def _bonus_and_points(card: Card, progress: Progress) -> tuple[float, Array]:
    space = states_of(card.rules)
    root = space.of(card)
    result = _remembered.get((card.rules, root))
    if result is None:
        path = cache.table_path("spread", card.rules, root)
        result = cache.load(path, np.float64)
        if result is None:
            layers = space.layers(root)
            result = _solve(space, layers, progress)
            if sum(map(len, layers)) > _DISK_CACHE_STATES:
                cache.save(path, result)
        if len(_remembered) >= _REMEMBERED:
            _remembered.clear()
        _remembered[card.rules, root] = result
    return float(result[0]), result[1:]


def _solve(space: States, layers: list[Array], progress: Progress) -> Array:
    """The bonus chance followed by the root's distribution. Only two layers are in memory at a time."""
    table = points_table(space.rules, stage(progress, 0, 0.1))
    count = sum(map(len, layers))
    dtype = np.float64 if count <= _DOUBLE_PRECISION_STATES else np.float32
    crew = Crew(count - len(layers[0]), stage(progress, 0.1, 1))
    bonus = np.zeros(space.closed + 1)
    row_start = np.zeros(space.closed + 1, np.intp)
    most = np.zeros(space.closed + 1, np.intp)
    rules = space.rules
    margin = int(space.options.points.max()) + rules.yahtzee_bonus + rules.upper_bonus
    rows = np.zeros((3, margin + 1), dtype)
    rows[0, margin] = 1

    for below, layer in pairwise(layers):
        # A margin of zeros between rows lets every shifted copy of one be read as a single window.
        width = int(most[below].max()) + 1 + margin
        windows = sliding_window_view(rows.ravel(), width)
        rows = np.zeros((len(layer) + 2, margin + width), dtype)

        def fill(chunk: slice, layer: Array = layer, windows: Array = windows, rows: Array = rows) -> None:
            states = layer[chunk]
            chances = option_chances(space.options, option_worths(space, table, states))
            after, gains = space.transitions(states)
            bonus[states] = _bonus_chance(space, states, chances, bonus)
            most[states] = np.where(chances > 0, gains + most[after], 0).max(axis=0)
            starts = row_start[after] + margin - gains
            _mix(rows[: len(layer)][chunk, margin:], windows, chances.T, starts.T, most[states])

        crew.run(fill, len(layer))
        row_start[layer] = np.arange(len(layer)) * rows.shape[1]

    [root] = layers[-1] if len(layers) > 1 else layers[0][:1]
    chances = rows[0, margin:][: most[root] + 1].astype(float)
    return np.concatenate([[bonus[root]], chances / chances.sum()])


def _mix(out: Array, windows: Array, chances: Array, starts: Array, most: Array) -> None:
    """A lane's distribution is its next states', each shifted by the points gained, times their chances."""
    used = np.argsort(chances == 0, axis=1, kind="stable")
    counts = np.count_nonzero(chances, axis=1)
    used = used[:, : counts.max()]
    weights = np.take_along_axis(chances, used, 1).astype(out.dtype)
    starts = np.take_along_axis(starts, used, 1)
    for first in range(0, len(out), _LANES_PER_SUM):
        lanes = slice(first, first + _LANES_PER_SUM)
        terms, width = counts[lanes].max(), most[lanes].max() + 1
        shifted = windows[starts[lanes, :terms], :width]
        np.einsum("lt,ltw->lw", weights[lanes, :terms], shifted, out=out[lanes, :width])


def _bonus_chance(space: States, states: Array, chances: Array, bonus: Array) -> Array:
    afterwards = bonus[space.exits(states)][space.exit_of] + space.earns_bonus(states)
    total: Array = np.einsum("ol,ol->l", chances, afterwards)
    return total


def _solve_bonus(rules: Rules, progress: Progress) -> Array:
    """A slightly larger bonus raises a state's value by the rise times the chance of earning it.

    That takes one more solve for points, which is far quicker than following every state's moves.
    """
    space, table = states_of(rules), points_table(rules, stage(progress, 0, 0.5))
    raised = blank_table(space)

    def value(states: Array) -> Array:
        worths = option_worths(space, raised, states)
        np.add(worths, _BONUS_RISE, out=worths, where=space.earns_bonus(states))
        return turn_value(space.options.best(worths))

    sweep(space.layers(), raised, value, stage(progress, 0.5, 1))
    chances: Array = (raised - table) / _BONUS_RISE
    return chances


bonus_table = Solved("bonus", _solve_bonus)
"""For every state, the chance that the upper bonus is still to be earned, good to 1e-5."""
