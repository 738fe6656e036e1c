"""The recursion over one turn, from which every number the advisor shows is made.

An array of values has a row for each hold and a column for each lane: a box, a card state, or a card
state with a score. The last 252 rows are the hands. Floats are averaged. Integers count ways, so each
roll multiplies them by `WAYS` and nothing is rounded.
"""

import threading
from functools import cache
from math import fsum, prod
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ..rules.dice import DICE, FACES, HANDS, HOLD_INDEX, HOLDS, ROLLS, Dice, ordered, orderings

Array = NDArray[Any]

WAYS: int = len(FACES) ** DICE
FIRST_HAND = len(HOLDS) - len(HANDS)
HAND_WAYS = np.array([orderings(hand) for hand in HANDS])

_SIZES = np.array([len(hold) for hold in HOLDS])
_LEVELS = [slice(*np.searchsorted(_SIZES, [size, size + 1]).tolist()) for size in range(DICE + 1)]
_OUTCOMES = len(FACES) ** (DICE - _SIZES[:, None])


def _one_fewer(hold: Dice) -> list[int]:
    return sorted({HOLD_INDEX[hold[:at] + hold[at + 1 :]] for at in range(len(hold))})


ONE_MORE = np.array(
    [[HOLD_INDEX[ordered((*hold, face)) if len(hold) < DICE else hold] for hold in HOLDS] for face in FACES]
)
"""By face and hold: the hold with that die added. A hand stays as it is."""

_GROW = [ONE_MORE[:, level].T.copy() for level in _LEVELS[:DICE]]
_FEWER = [_one_fewer(hold) for hold in HOLDS]
# By size, then for the first, second... face to drop: where each hold that has such a face ends up.
_SHRINK = [
    [np.array([fewer[nth] for fewer in _FEWER[level] if len(fewer) > nth]) for nth in range(size)]
    for size, level in enumerate(_LEVELS)
]
_ALL_DROPS = [np.concatenate(drops) for drops in _SHRINK[1:]]

_buffers = threading.local()


def scratch(name: str, shape: tuple[int, ...], dtype: DTypeLike) -> Array:
    """An array that lasts until this thread asks for the name again. Fresh memory costs page faults."""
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
    """`values[rows]`, in scratch memory."""
    out = scratch(name, (*rows.shape, values.shape[1]), values.dtype)
    return values.take(rows, axis=0, out=out, mode="clip")  # The default mode copies twice.


@cache
def _sixths(dtype: np.dtype[Any]) -> Array:
    """They add up to exactly 1, which six rounded sixths do not: a game's means would drift."""
    sixths = np.full(len(FACES), 1 / len(FACES), dtype)
    sixths[-1] = fsum([1, *-sixths[:-1]])
    return sixths


def roll(values: Array) -> None:
    """From the hands' worth, fill in each hold's: the mean of the six holds with one more die."""
    counting = values.dtype.kind != "f"
    for size in reversed(range(DICE)):
        six, out = gather(values, _GROW[size]), values[_LEVELS[size]]
        if counting:
            np.add.reduce(six, axis=1, out=out)
        else:
            np.matmul(_sixths(values.dtype), six, out=out)
    if counting:
        values *= (WAYS // _OUTCOMES).astype(values.dtype)


def choose(values: Array) -> None:
    """Raise each hold to the best of its sub-holds, by dropping one die at a time."""
    for size, all_drops in enumerate(_ALL_DROPS, 1):
        smaller = gather(values, all_drops)
        for count in map(len, _SHRINK[size]):
            best = values[_LEVELS[size]][:count]
            np.maximum(best, smaller[:count], out=best)
            smaller = smaller[count:]


def spread(chances: Array) -> None:
    """The reverse of `roll`: pass the chance of making each hold on to the hands it leads to."""
    for size in range(1, DICE + 1):
        chances[_LEVELS[size - 1]] /= len(FACES)
        for smaller in _SHRINK[size]:
            chances[_LEVELS[size]][: len(smaller)] += gather(chances, smaller)


def turn_value(values: Array) -> Array:
    """Each lane's worth before the first roll, given the hands' rows. Overwrites `values`."""
    for _ in range(ROLLS - 1):
        roll(values)
        choose(values)
    total: Array = np.einsum("h,hl->l", HAND_WAYS.astype(values.dtype), values[FIRST_HAND:])
    return total / WAYS if values.dtype.kind == "f" else total


def hold_values(hands: Array, rolls: int = ROLLS) -> list[Array]:
    """For 1, 2... rolls left, each hold's worth when it is rolled from now and played well afterwards."""
    values = np.zeros((len(HOLDS), hands.shape[1]), hands.dtype)
    values[FIRST_HAND:] = hands
    stages: list[Array] = []
    for _ in range(rolls):
        if stages:
            values = values.copy()
            choose(values)
        roll(values)
        stages.append(values)
    return stages
