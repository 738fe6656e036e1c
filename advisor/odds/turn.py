"""The recursion over one turn, from which every number the advisor shows is made.

An array of values has a row for each hold and a column for each lane: a box, a card state, or a card
state with a score. The last rows are the hands. Floats are averaged. Integers count *ways*, the equally
likely orders in which dice can fall, so each roll multiplies them by `ways` and nothing is rounded.

Where a turn's first roll is worth more, the hands' rows are followed by their worths as a first roll.
"""

import threading
from functools import cache
from math import fsum, prod
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ..rules.dice import FACES, Dice, cup_of, ordered, orderings

Array = NDArray[Any]

_buffers = threading.local()


def scratch(name: str, shape: tuple[int, ...], dtype: DTypeLike) -> Array:
    """Return an array that lasts until this thread asks for the name again.

    Fresh memory costs page faults.
    """
    dtype = np.dtype(dtype)
    if dtype.hasobject:
        return np.empty(shape, dtype)
    size = prod(shape) * dtype.itemsize
    buffer: Array | None = getattr(_buffers, name, None)
    if buffer is None or len(buffer) < size:
        buffer = np.empty(size + 64, np.uint8)
        buffer = buffer[-buffer.ctypes.data % 64 :]  # Rows that start on a cache line are faster.
        setattr(_buffers, name, buffer)
    return np.ndarray(shape, dtype, buffer)


def gather(values: Array, rows: Array, name: str = "gathered") -> Array:
    """Return the rows `values[rows]` in `scratch` memory, which the caller must not pass on."""
    out = scratch(name, (*rows.shape, values.shape[1]), values.dtype)
    return values.take(rows, axis=0, out=out, mode="clip")  # The default mode copies twice.


@cache
def _sixths(dtype: np.dtype[Any]) -> Array:
    """Return six weights that add up to exactly 1. Six rounded sixths do not, and means would drift."""
    sixths = np.full(len(FACES), 1 / len(FACES), dtype)
    sixths[-1] = fsum([1, *-sixths[:-1]])
    return sixths


class TurnSteps:
    """The steps of a turn with so many dice. Get one with `turn_of`."""

    def __init__(self, dice: int) -> None:
        self.cup = cup = cup_of(dice)
        self.ways: int = len(FACES) ** dice
        self.hand_ways = np.array([orderings(hand) for hand in cup.hands])
        self.one_more = np.array(
            [
                [cup.hold_index[ordered((*hold, face)) if len(hold) < dice else hold] for hold in cup.holds]
                for face in FACES
            ]
        )
        """The hold with one more die, by that die's face and hold. A hand stays as it is."""
        self.one_fewer = [self._one_fewer(hold) for hold in cup.holds]
        """The holds that dropping one die can leave, by hold."""

        sizes = np.array([len(hold) for hold in cup.holds])
        self._levels = [slice(*np.searchsorted(sizes, [size, size + 1]).tolist()) for size in range(dice + 1)]
        self._repeats = len(FACES) ** sizes[:, None]
        self._grow = [self.one_more[:, level].T.copy() for level in self._levels[:dice]]
        # By size, then for the first, second... face to drop: where each hold that has such a face ends up.
        self._shrink = [
            [
                np.array([fewer[nth] for fewer in self.one_fewer[level] if len(fewer) > nth])
                for nth in range(min(size, len(FACES)))
            ]
            for size, level in enumerate(self._levels)
        ]
        self._all_drops = [np.concatenate(drops) for drops in self._shrink[1:]]

    def _one_fewer(self, hold: Dice) -> list[int]:
        return sorted({self.cup.hold_index[hold[:at] + hold[at + 1 :]] for at in range(len(hold))})

    def roll(self, values: Array) -> None:
        """Fill in, in place, each hold's worth: the mean of the six holds with one more die.

        For whole numbers it is their sum, so that it counts the ways.
        """
        counting = values.dtype.kind != "f"
        for size in reversed(range(self.cup.dice)):
            six, out = gather(values, self._grow[size]), values[self._levels[size]]
            if counting:
                np.add.reduce(six, axis=1, out=out)
            else:
                np.matmul(_sixths(values.dtype), six, out=out)
        if counting:
            values *= self._repeats.astype(values.dtype)

    def choose(self, values: Array) -> None:
        """Raise each hold to the best of its sub-holds, by dropping one die at a time."""
        for size, all_drops in enumerate(self._all_drops, 1):
            smaller = gather(values, all_drops)
            for count in map(len, self._shrink[size]):
                best = values[self._levels[size]][:count]
                np.maximum(best, smaller[:count], out=best)
                smaller = smaller[count:]

    def spread(self, chances: Array) -> None:
        """Pass the chance of making each hold on to the hands that it leads to. This is `roll` in reverse."""
        for size in range(1, self.cup.dice + 1):
            chances[self._levels[size - 1]] /= len(FACES)
            for smaller in self._shrink[size]:
                chances[self._levels[size]][: len(smaller)] += gather(chances, smaller)

    def value(self, values: Array, rolls: int) -> Array:
        """Return each lane's worth before the first roll, given the hands' rows. Overwrites `values`."""
        values, as_first_roll = values[: len(self.cup.holds)], values[len(self.cup.holds) :]
        for _ in range(rolls - 1):
            self.roll(values)
            self.choose(values)
        hands = values[self.cup.first_hand :]
        self._allow_stopping_at_once(hands, as_first_roll, rolls)
        total: Array = np.einsum("h,hl->l", self.hand_ways.astype(values.dtype), hands)
        return total / self.ways if values.dtype.kind == "f" else total

    def hold_values(self, hands: Array, rolls: int) -> list[Array]:
        """Return each hold's worth for 1, 2... rolls left, when rolled from now and played well afterwards.

        If the hands' worths as a first roll follow their own, then `rolls` must be a whole turn's.
        """
        hands, as_first_roll = hands[: len(self.cup.hands)], hands[len(self.cup.hands) :]
        values = np.zeros((len(self.cup.holds), hands.shape[1]), hands.dtype)
        values[self.cup.first_hand :] = hands
        stages: list[Array] = []
        for rolls_left in range(1, rolls + 1):
            if stages:
                values = values.copy()
                self.choose(values)
            if rolls_left == rolls:
                self._allow_stopping_at_once(values[self.cup.first_hand :], as_first_roll, rolls)
            self.roll(values)
            stages.append(values)
        return stages

    def _allow_stopping_at_once(self, hands: Array, as_first_roll: Array, rolls: int) -> None:
        """Raise each hand's worth after the first roll to what scoring it then earns, if that is given."""
        if len(as_first_roll):
            later_ways = 1 if hands.dtype.kind == "f" else self.ways ** (rolls - 1)
            np.maximum(hands, as_first_roll * later_ways, out=hands)


@cache
def turn_of(dice: int) -> TurnSteps:
    return TurnSteps(dice)
