"""Best play for a payoff that rises with the final score: a target, or the chance of winning.

A lane is a card state and the points gained since the root card. Each state keeps one row of lanes,
cut to the gains that can occur there and that leave the payoff undecided. On both sides of the row
stand cells with the lowest and highest payoff, so a look-up needs no test. Lanes are solved in tiles
of neighbouring gains, whose next lanes are neighbours too and are fetched as one block.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ..odds.turn import FIRST_HAND, Array, turn_value
from ..rules.boxes import points_by_hand
from ..rules.card import Card, possible_totals
from . import cache
from .points import blank_table, option_worths, sweep
from .states import States, states_of
from .work import LANES, Crew, Progress, quiet, stage

_TILE = 16
_BATCHES = 4
_DOUBLE_PRECISION_LANES = 50_000
_DISK_CACHE_LANES = 5_000_000
_ILLEGAL = -1.0


@dataclass(frozen=True)
class Payoff:
    """By points gained: `low` below `start`, then `ramp`, then `high`."""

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
        self.root, self._payoff = root, payoff
        self._space = space = states_of(root.rules)
        self._layers = space.layers(space.of(root))
        self._least_upper, self._most_upper = space.upper_gains_from(space.of(root))
        self._floor, ceiling = _bounds(space, self._layers, progress)
        self._first = np.zeros(space.closed + 1, np.intp)
        self._length = np.zeros(space.closed + 1, np.intp)
        self._offset = np.zeros(space.closed + 1, np.intp)
        self._offset[space.closed] = _TILE
        self._lower_gains = [
            _lower_gains(space, root, layer, len(root.open) - at) for at, layer in enumerate(self._layers)
        ]
        self._size = 2 * _TILE
        for layer, gains in zip(self._layers, self._lower_gains, strict=True):
            lower, upper = np.divmod(layer, space.uppers)
            least = self._least_upper[upper] + (gains == 0).sum(axis=1)[lower] - 1
            most = self._most_upper[upper] + (gains < gains[:, -1:]).sum(axis=1)[lower] - 1
            first = np.maximum(least, payoff.start - ceiling[layer].astype(np.intp))
            end = np.minimum(most + 1, payoff.end - self._floor[layer].astype(np.intp))
            self._first[layer] = first
            self._length[layer] = length = -(-np.maximum(end - first, 0) // _TILE) * _TILE
            ends = self._size + np.cumsum(length + 2 * _TILE)
            self._offset[layer] = ends - length - _TILE
            self._size = int(ends[-1])
        self.lanes = int(self._length.sum())
        self.dtype: np.dtype[Any] = np.dtype(
            np.float64 if self.lanes <= _DOUBLE_PRECISION_LANES else np.float32
        )
        self.cells: Array = np.empty(0, self.dtype)

    def solve(self, progress: Progress = quiet) -> "GoalTable":
        payoff, everyone = self._payoff, np.concatenate(self._layers)
        self.cells = np.zeros(self._size, self.dtype)
        tiles = self.cells.reshape(-1, _TILE)
        tiles[:2] = _ILLEGAL
        tiles[self._offset[everyone] // _TILE - 1] = payoff.low
        tiles[(self._offset + self._length)[everyone] // _TILE] = payoff.high
        for state in self._layers[0]:
            ramp = np.array([*payoff.ramp, payoff.high])
            gains = self._first[state] - payoff.start + np.arange(self._length[state])
            self.cells[self._offset[state] :][: len(gains)] = ramp.take(gains, mode="clip")

        work = [self._tiles(at, progress) for at in range(1, len(self._layers))]
        crew = Crew(sum(len(states) for states, _ in work), progress)
        for states, gains in work:

            def fill(chunk: slice, states: Array = states, gains: Array = gains) -> None:
                self._solve_tiles(states[chunk].astype(np.intp), gains[chunk])

            crew.run(fill, len(states), LANES * 8 // self.dtype.itemsize // _TILE * _BATCHES)
        return self

    def _tiles(self, open_boxes: int, progress: Progress) -> tuple[Array, Array]:
        """The state and first gain of each tile in a layer that has a gain which can occur."""
        progress(0)
        layer, counted = self._layers[open_boxes], self._lower_gains[open_boxes]
        counts = self._length[layer] // _TILE
        states = np.repeat(layer, counts)
        nth = np.arange(len(states)) - np.repeat(np.cumsum(counts) - counts, counts)
        gains = self._first[states] + nth * _TILE
        lower, upper = np.divmod(states, self._space.uppers)
        last = counted.shape[1] - 1
        before = counted[lower, np.clip(gains - self._most_upper[upper], 0, last)]
        occurs = counted[lower, np.clip(gains + _TILE - self._least_upper[upper], 0, last)] > before
        return states[occurs].astype(np.int32), gains[occurs].astype(np.int32)

    def _cell(self, states: Array, gains: Array) -> Array:
        cell: Array = self._offset[states] + np.clip(
            gains - self._first[states], -_TILE, self._length[states]
        )
        return cell

    def _solve_tiles(self, states: Array, gains: Array) -> None:
        distinct, which = np.unique(states, return_inverse=True)
        after, earned = self._space.transitions(distinct)
        starts = (earned - self._first[after]).take(which, 1) + gains
        np.clip(starts, -_TILE, self._length[after].take(which, 1), out=starts)
        starts += self._offset[after].take(which, 1)

        size = self.dtype.itemsize
        blocks = np.ndarray((self._size - _TILE + 1,), f"V{_TILE * size}", self.cells, strides=(size,))
        batches = np.array_split(starts, -(-len(states) * _TILE * size // (LANES * 8)), axis=1)
        values = np.concatenate(
            [turn_value(self._space.options.best(blocks[batch.copy()].view(self.dtype))) for batch in batches]
        ).reshape(-1, _TILE)

        # Rounding must not turn a near certainty into a certainty.
        lanes = gains[:, None] + np.arange(_TILE)
        certain = lanes + self._floor[states, None] >= self._payoff.end
        values = np.where(certain, self._payoff.high, np.minimum(values, 1 - np.finfo(self.dtype).eps))
        self.cells.reshape(-1, _TILE)[self._cell(states, gains) // _TILE] = values

    def option_worths(self, card: Card) -> Array:
        """For the root or a card that followed it: the payoff to expect after each option, as one lane."""
        after, earned = self._space.transitions(np.array([self._space.of(card)]))
        return self.cells[self._cell(after, earned + (card.score - self.root.score))].astype(float)

    @property
    def noise(self) -> float:
        """Relative differences below this are rounding."""
        return 1e-12 if self.dtype == np.float64 else 3e-7


def _bounds(space: States, layers: list[Array], progress: Progress) -> tuple[Array, Array]:
    """For each state, the points that can be guaranteed whatever the dice, and the most that can come."""
    floor, ceiling = blank_table(space), blank_table(space)

    def value(states: Array) -> Array:
        ceiling[states] = option_worths(space, ceiling, states).max(axis=0)
        worths = option_worths(space, floor, states).astype(np.float32)
        worst: Array = space.options.best(worths)[FIRST_HAND:].min(axis=0)
        return worst

    sweep(layers, floor, value, progress)
    return floor, ceiling


def _lower_gains(space: States, root: Card, layer: Array, turns: int) -> Array:
    """By lower part and `n`: how many gains below `n` can the lower section have made since the root?"""
    rules = root.rules
    fifty = max(points_by_hand(rules.five_alike))
    most = sum(max(points_by_hand(box)) for box in root.open_boxes if not box.face)
    occurs = np.zeros((len(space.lower_open), most + rules.yahtzee_bonus * turns + 2), bool)
    for lower in np.flatnonzero(np.bincount(layer // space.uppers)).tolist():
        still_open = space.lower_boxes(space.lower_open[lower])
        filled = [box for box in root.open_boxes if not box.face and box not in still_open]
        extras = [0]
        if space.lower_paying[lower]:
            extras = [rules.yahtzee_bonus * count for count in range(turns + 1)]
        if rules.yahtzee_bonus and rules.five_alike in filled:
            filled.remove(rules.five_alike)
            extras = [fifty + extra for extra in extras[:-1]] or extras
        occurs[lower, np.add.outer(list(possible_totals(tuple(filled))), extras) + 1] = True
    return np.cumsum(occurs, axis=1, dtype=np.int16)


def most_to_come(card: Card) -> int:
    """No fewer than the points that can still be scored."""
    rules = card.rules
    return rules.upper_bonus + sum(max(points_by_hand(box)) + rules.yahtzee_bonus for box in card.open_boxes)


def target_table(
    card: Card, target: int, progress: Progress = quiet, earlier: Iterable[Card] = ()
) -> GoalTable:
    """A table that covers this card. One cached for an `earlier` card of the same game serves too."""
    for root in (card, *earlier):
        cells = cache.load(_path(root, target), np.float32)
        if cells is not None:
            table = GoalTable(root, _need(root, target), progress)
            table.cells = cells
            return table
    table = GoalTable(card, _need(card, target), stage(progress, 0, 0.03)).solve(stage(progress, 0.03, 1))
    if table.lanes > _DISK_CACHE_LANES:
        cache.save(_path(card, target), table.cells)
    return table


def _need(card: Card, target: int) -> Payoff:
    return Payoff(min(max(target - card.score, 0), most_to_come(card) + 1))


def _path(card: Card, target: int) -> Path:
    return cache.table_path("target", card.rules, states_of(card.rules).of(card), _need(card, target).start)
