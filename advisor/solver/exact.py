"""Target chances as exact counts of ways, for the last few turns."""

import numpy as np

from ..odds.turn import Array, turn_of
from ..rules.card import Card
from ..rules.rule_sets import Rules
from .limits import most_to_come
from .states import States, states_of

MAX_OPEN = 3
"""Beyond this many open boxes the fractions get too long to be worth having."""


def ways_in(turns: int, rules: Rules) -> int:
    total: int = turn_of(rules.dice).ways ** (rules.rolls * turns)
    return total


def exact_option_worths(card: Card, target: int) -> Array:
    """Return the ways to reach the target after each option, out of `ways_in` the later turns."""
    space = states_of(card.rules)
    need = min(max(target - card.score, 0), most_to_come(card) + 1)
    return _option_ways(space, np.array([space.of(card)]), np.array([need]), len(card.open) - 1)


def _option_ways(space: States, states: Array, needs: Array, turns_after: int) -> Array:
    after, gains = space.transitions(states)
    legal, short = after != space.illegal, needs - gains
    fits = ways_in(turns_after + 1, space.rules) <= np.iinfo(np.int64).max
    ways = np.where(legal, 0, -1).astype(np.int64 if fits else object)
    ways[legal & (short <= 0)] = ways_in(turns_after, space.rules)
    pending = legal & (short > 0)
    if turns_after and pending.any():
        lanes, which = np.unique([after[pending], short[pending]], axis=1, return_inverse=True)
        worths = _option_ways(space, lanes[0], lanes[1], turns_after - 1)
        ways[pending] = space.options.turn_value(worths).astype(object)[which.ravel()]
    return ways
