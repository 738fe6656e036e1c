"""Chances of winning for thousands of games at once, which between them visit nearly every state.

The exact spreads of all states would not fit in memory together. So here a state's row is its chance of
at least 0, 1, 2... further points, in two bytes each, and stops short of a third Yahtzee bonus.
"""

from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...odds.turn import Array
from ...progress import Progress, stage
from ...rules.rule_sets import Rules
from ..best_play import endings, policy_solver
from ..options import most_points
from ..states import states_of
from ..work import in_chunks
from .matchup import Strategy

_CERTAIN = np.iinfo(np.uint16).max
_BONUSES = 2
_LANES = 16
"""The rows that are mixed at a time: few enough to stay in the processor's cache."""


class ScoreTails:
    """Every state's chances of further points, under one strategy."""

    def __init__(self, rules: Rules, strategy: Strategy, progress: Progress) -> None:
        self._rules, self._strategy, self._space = rules, strategy, states_of(rules)
        layers = self._space.layers()
        most = sorted(most_points(rules), reverse=True)
        self._most_gain = most[0] + rules.upper_bonus + rules.yahtzee_bonus
        self._row_of = np.zeros(self._space.illegal + 1, np.intp)
        self._rows = [np.full((len(layers[0]), 1), _CERTAIN, np.uint16)]
        """Each layer's rows, by number of open boxes."""
        self._solver = policy_solver(self._space.options, self._space.count, progress)
        done = (np.cumsum([0, *map(len, layers[1:])]) / sum(map(len, layers[1:]))).tolist()
        for turns, (below, layer) in enumerate(pairwise(layers), 1):
            self._row_of[below] = np.arange(len(below))
            width = 1 + sum(most[:turns]) + rules.upper_bonus + _BONUSES * rules.yahtzee_bonus
            self._rows.append(self._solve_layer(layer, width, stage(progress, done[turns - 1], done[turns])))
        self._row_of[layers[-1]] = np.arange(len(layers[-1]))

    def _solve_layer(self, layer: Array, width: int, progress: Progress) -> Array:
        below, margin = self._rows[-1], self._most_gain
        padding = (0, 0), (margin, width - below.shape[1])
        shifted = sliding_window_view(np.pad(below, padding, constant_values=(_CERTAIN, 0)), width, axis=1)
        rows = np.empty((len(layer), width), np.uint16)

        def fill(chunk: Array) -> None:
            policy = self._strategy.policy(self._rules, layer[chunk], self._solver)
            chances = endings(self._space.options, policy, self._solver).T
            used = np.argsort(chances == 0, axis=1, kind="stable")
            counts = np.count_nonzero(chances, axis=1)
            weights = np.take_along_axis(chances, used, 1).astype(np.float32)
            after, gains = (
                np.take_along_axis(each.T, used, 1) for each in self._space.transitions(layer[chunk])
            )
            for first in range(0, len(chances), _LANES):
                lanes = slice(first, first + _LANES)
                terms = lanes, slice(counts[lanes].max())
                later = shifted[self._row_of[after[terms]], margin - gains[terms]].astype(np.float32)
                rows[chunk[lanes]] = np.rint(weights[terms][:, None] @ later)[:, 0]

        in_chunks(fill, [np.arange(len(layer))], progress)
        return rows

    def at_least(self, states: Array, turns: int, points: Array) -> Array:
        """Return each lane's chance of each of its `points` or more. The states have `turns` open boxes."""
        rows = self._rows[turns]
        cells = rows[self._row_of[states, None], points.clip(0, rows.shape[1] - 1)]
        return np.where(points < rows.shape[1], cells, 0) / np.float32(_CERTAIN)

    def chances(
        self, states: Array, turns: int, leads: Array, rival: "ScoreTails", theirs: Array, left: int
    ) -> Array:
        """Return the share of the win, by option and lane, against a rival with `left` open boxes."""
        rows = self._rows[turns - 1]
        width = rows.shape[1]
        # By my further points, from one below none.
        beaten_by = rival.at_least(theirs, left, leads[:, None] + np.arange(-1, self._most_gain + width + 1))
        share = 1 - (beaten_by[:, :-1] + beaten_by[:, 1:]) / 2
        rises = sliding_window_view(np.diff(share), width, axis=1)
        after, gains = self._space.transitions(states)
        chances = np.zeros(after.shape)
        for lane, legal in enumerate((after != self._space.illegal).T):
            gain = gains[legal, lane]
            later = rows[self._row_of[after[legal, lane]]].astype(np.float32)
            chances[legal, lane] = share[lane, gain] + np.vecdot(later, rises[lane, gain]) / _CERTAIN
        return chances
