"""From the worth of each option to the moves that a turn is played with, and to how it ends."""

from typing import NamedTuple

import numpy as np

from ..odds.turn import FIRST_HAND, HAND_WAYS, WAYS, Array, choose, roll, spread
from ..rules.dice import HANDS, HOLDS, ROLLS
from .options import Options

GRAIN = 2.0**28
"""Expected scores are compared in steps of 1/GRAIN, so rounding noise never decides between equal moves."""

_TAGS = 512
_HOLD_TAGS = np.arange(len(HOLDS), dtype=float)[:, None]


class Policy(NamedTuple):
    """Of equal moves: scoring before holding, the higher box on the card, the larger hold."""

    holds: dict[int, Array]
    """By rolls left, then hand and lane: the hold's row. The hand's own row means: stop and score."""
    option: Array
    """By hand and lane: the option scored."""


def _tagged(values: Array, tags: Array) -> Array:
    """Values that carry a tag in their lowest digits, so that a maximum also tells where it came from."""
    keyed: Array = values * GRAIN
    np.rint(keyed, out=keyed)
    keyed *= _TAGS
    keyed += tags
    return keyed


def _tag_of(keyed: Array) -> Array:
    return keyed[FIRST_HAND:].astype(np.int64) & (_TAGS - 1)


def best_option(options: Options, worths: Array) -> Array:
    by_preference = np.argsort(-options.box, kind="stable")
    tags = np.argsort(by_preference).astype(float)[:, None]
    return by_preference[_tag_of(options.best(_tagged(worths, tags)))]


def best_policy(options: Options, worths: Array) -> Policy:
    option = best_option(options, worths)
    values = options.best(worths)
    holds: dict[int, Array] = {}
    for rolls_left in range(1, ROLLS):
        if holds:
            choose(values)
        roll(values)
        keyed = _tagged(values, _HOLD_TAGS)
        choose(keyed)
        holds[rolls_left] = _tag_of(keyed)
    return Policy(holds, option)


def _collect(chances: Array, rows: Array, height: int) -> Array:
    """Add each chance to the given row of its lane."""
    lanes = chances.shape[1]
    cells = rows * lanes + np.arange(lanes)
    return np.bincount(cells.ravel(), chances.ravel(), height * lanes).reshape(height, lanes)


def final_hands(policy: Policy, hold: int = 0, rolls_left: int = ROLLS) -> Array:
    """By hand and lane: the chance that the turn ends on it, when this hold is rolled next."""
    first = np.zeros((len(HOLDS), 1))
    if hold:
        first[hold] = 1
        spread(first)
    else:
        first[FIRST_HAND:, 0] = HAND_WAYS / WAYS
    hands = np.broadcast_to(first[FIRST_HAND:], (len(HANDS), policy.option.shape[1]))
    for left in range(rolls_left - 1, 0, -1):
        chances = _collect(hands, policy.holds[left], len(HOLDS))
        spread(chances)
        hands = chances[FIRST_HAND:]
    return hands


def option_chances(options: Options, worths: Array) -> Array:
    """By option and lane: the chance that a whole turn, played for these worths, ends in it."""
    policy = best_policy(options, worths)
    return _collect(final_hands(policy), policy.option, len(options.all))
