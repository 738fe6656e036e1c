"""The distribution of the points to come, from a card and from the states that can follow it.

A state's distribution is its next states', each shifted by the points gained and weighted by the chance that
the turn ends that way. Each state has a row of cells: the chance that the upper bonus is still to be earned,
and then the chances of 0, 1, 2... further points. The rows lie end to end, from the root's layer down.

They are solved from the far end back. All of them would not fit in memory, but a row is read only by the
layer above, and there only by lower parts with the same or a higher number. So the cells are a ring, in
which new rows take the place of spent ones, and the layers nearest the root are what is left at the end.
"""

from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..odds.turn import Array
from ..rules.card import Card
from .options import most_points
from .points import option_worths, points_table
from .policy import Player, endings, option_chances
from .sections import Section, includes
from .states import States, states_after, states_of
from .work import Crew, Progress, stage

_BONUS, _FIRST_CHANCE = 0, 1
"""Places in a row."""

_DOUBLE_PRECISION_STATES = 20_000
_KEPT_ON_DISK, _KEPT_IN_MEMORY = 30_000_000, 1_500_000
"""In cells. The root's layer and the next are kept whatever they take."""
_BATCH = 5120
"""States that are solved before any spent row is given up."""
_LANES_PER_SUM = 8


class Spreads:
    """The rows that are kept from one solve."""

    def __init__(self, root: Card, cells: Array) -> None:
        self.space, self.cells = states_after(root), cells
        self._layers = [np.sort(layer) for layer in self.space.layers()]
        self._lengths = _row_lengths(self.space)
        in_order = np.concatenate(self._layers[::-1])
        self._ends = np.zeros(self.space.closed, np.intp)
        self._ends[in_order] = np.cumsum(self._lengths[in_order])

    def covers(self, card: Card, turns_on: int) -> bool:
        """Whether the rows of this card's state, and of those that follow it so soon, are kept."""
        layer = max(len(card.open) - turns_on, 0)
        return self.space.find(card) is not None and self._end_of(layer) <= len(self.cells)

    def to_come(self, state: int) -> Array:
        chances = self._row(state)[_FIRST_CHANCE:].astype(float)
        chances /= chances.sum()
        return chances[: np.flatnonzero(chances)[-1] + 1]

    def bonus_chance(self, state: int) -> float:
        return min(float(self._row(state)[_BONUS]), 1.0)

    def _row(self, state: int) -> Array:
        return self.cells[self._ends[state] - self._lengths[state] : self._ends[state]]

    def _end_of(self, layer: int) -> int:
        return int(self._ends[self._layers[layer][-1]])

    @classmethod
    def solve(
        cls, root: Card, player: Player | None, progress: Progress, for_disk: bool = False
    ) -> "Spreads":
        spreads = cls(root, np.empty(0))
        spreads._solve(player, progress, for_disk)
        return spreads

    def _solve(self, player: Player | None, progress: Progress, for_disk: bool) -> None:
        space, lengths, whole = self.space, self._lengths, states_of(self.space.rules)
        table = np.empty(0) if player else points_table(space.rules, stage(progress, 0, 0.1))
        ends = [self._end_of(layer) for layer in range(len(self._layers))]
        room = _KEPT_ON_DISK if for_disk else _KEPT_IN_MEMORY
        kept = max(*ends[-2:], 0, *(end for end in ends if end <= room))
        batches, span = self._batches()
        ring = max(span, kept)
        single = for_disk or space.count > _DOUBLE_PRECISION_STATES
        # A row that starts near the ring's end runs on past it, and a window on a row reaches to both sides.
        margin = 2 * int(lengths.max())
        cells = np.zeros(margin + ring + margin, np.float32 if single else np.float64)
        starts = margin + (self._ends - lengths) % ring
        cells[starts[self._layers[0]] + _FIRST_CHANCE] = 1

        def fill(states: Array) -> None:
            if player:
                chances = endings(space.options, player(space.in_whole(states)))
            else:
                chances = option_chances(space.options, option_worths(whole, table, space.in_whole(states)))
            _mix(space, cells, starts, lengths, states, chances)

        crew = Crew(sum(map(len, batches)), stage(progress, 0.1, 1))
        for batch in batches:
            crew.run(lambda chunk, batch=batch: fill(batch[chunk]), len(batch))  # type: ignore[misc]
        self.cells = cells[margin:][:kept] if for_disk else cells[margin:][:kept].copy()

    def _batches(self) -> tuple[list[Array], int]:
        """The states in the order of solving, and the most cells that are ever needed at once."""
        batches, span = [], self._end_of(0) - self._start_of(self._layers[0][0])
        for below, layer in pairwise(self._layers):
            for end in range(len(layer), 0, -_BATCH):
                batch = layer[max(end - _BATCH, 0) : end]
                past_its_lower_part = self.space.state(self.space.parts(batch[-1])[0] + 1, np.array(0))
                last_read = below[np.searchsorted(below, past_its_lower_part) - 1]
                span = max(span, int(self._ends[last_read]) - self._start_of(batch[0]))
                batches.append(batch)
        return batches, span

    def _start_of(self, state: int) -> int:
        return int(self._ends[state] - self._lengths[state])


def _row_lengths(space: States) -> Array:
    """By state. A row has room for the most points that can come."""
    rules, upper, lower = space.rules, space.upper, space.lower

    def most_in(section: Section) -> Array:
        most: Array = includes(section.open[:, None], np.arange(len(rules.boxes))) @ most_points(rules)
        return most

    most = np.add.outer(most_in(lower), most_in(upper) + rules.upper_bonus * (upper.tally < upper.goal))
    if rules.all_alike and rules.yahtzee_bonus:
        unfilled = includes(lower.open, rules.boxes.index(rules.all_alike))[:, None]
        turns = np.add.outer(np.bitwise_count(lower.open), np.bitwise_count(upper.open), dtype=int)
        most += rules.yahtzee_bonus * np.where(unfilled, turns - 1, turns * lower.tally[:, None])
    lengths: Array = _FIRST_CHANCE + most.ravel() + 1
    return lengths


def _mix(space: States, cells: Array, starts: Array, lengths: Array, states: Array, chances: Array) -> None:
    """Fill these states' rows, given the chance of each option."""
    used = np.argsort(chances.T == 0, axis=1, kind="stable")
    counts = np.count_nonzero(chances, axis=0)
    weights, after, gains, earns = (
        np.take_along_axis(by_option.T, used[:, : counts.max()], 1)
        for by_option in (chances, *space.transitions(states), space.earns_bonus(states))
    )
    after, gains = np.where(weights, after, after[:, :1]), np.where(weights, gains, 0)
    bonuses = (weights * (cells[starts[after] + _BONUS] + earns)).sum(axis=1)
    weights = weights.astype(cells.dtype)
    widths, next_widths = lengths[states] - _FIRST_CHANCE, (lengths[after] - _FIRST_CHANCE).astype(np.uint32)
    windows = sliding_window_view(cells, int(widths.max()))
    points = np.arange(windows.shape[1], dtype=np.int32)
    for first in range(0, len(states), _LANES_PER_SUM):
        lanes = slice(first, first + _LANES_PER_SUM)
        terms, width = (lanes, slice(counts[lanes].max())), widths[lanes].max()
        shifted = windows[starts[after[terms]] + _FIRST_CHANCE - gains[terms], :width]
        # Unsigned, a place before a row is as far outside it as one after.
        places = (points[:width] - gains[terms][:, :, None].astype(np.int32)).view(np.uint32)
        shifted *= places < next_widths[terms][:, :, None]
        mixed = np.einsum("lt,ltw->lw", weights[terms], shifted)
        for start, own, row in zip(starts[states[lanes]] + _FIRST_CHANCE, widths[lanes], mixed, strict=True):
            cells[start : start + own] = row[:own]
    cells[starts[states] + _BONUS] = bonuses
