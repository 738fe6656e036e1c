"""From the worth of each option to the moves that a turn is played with, and to how it ends."""

from functools import lru_cache
from itertools import count
from math import comb
from typing import NamedTuple, Protocol

import numpy as np

from ..odds.turn import Array, Turn, scratch, turn_of
from ..progress import Progress
from ..rules.dice import FACES
from ..rules.rule_sets import Rules
from . import kernel
from .kernel import Solver
from .options import Options, most_points


class Policy(NamedTuple):
    """A turn's moves. Ties go to scoring, then to the higher box on the card, then to the larger hold."""

    holds: dict[int, Array]
    """The row of the hold to make, by rolls left, hand and lane. The hand's own row means to score."""
    option: Array
    """The option that is scored, by hand and lane."""

    @property
    def turn(self) -> Turn:
        """The `Turn` for this policy's number of dice."""
        faces = len(FACES) - 1
        return turn_of(next(dice for dice in count(1) if comb(dice + faces, faces) >= len(self.option)))


class Player(Protocol):
    """A function from states to the moves for a turn from each. Either solver gives the same moves."""

    def __call__(self, states: Array, solver: Solver = "numpy") -> Policy: ...


GRAIN = 2.0**28
"""Expected scores are compared in steps of 1/GRAIN, so rounding noise never decides between equal moves."""

TAGS = 1024
"""The number of tags, which is more than there can be holds or options."""


@lru_cache(maxsize=32)
def grain(rules: Rules) -> float:
    """`GRAIN`, unless scores are so large that they would leave a float no digits for a tag."""
    most = sum(most_points(rules)) + rules.upper_bonus + rules.yahtzee_bonus * len(rules.boxes)
    return min(GRAIN, 2.0 ** (51 - most.bit_length()) / TAGS)


def _tagged(values: Array, tags: Array, rules: Rules) -> Array:
    """Values that carry a tag in their lowest digits, so that a maximum also tells where it came from."""
    keyed: Array = values * grain(rules)
    np.rint(keyed, out=keyed)
    keyed *= TAGS
    keyed += tags[:, None]
    return keyed


def _tag_of(keyed: Array) -> Array:
    return keyed.astype(np.int64) & (TAGS - 1)  # The remainder, found more quickly.


def option_tags(options: Options) -> tuple[Array, Array]:
    """Each option's tag, and each tag's option."""
    by_preference = np.argsort(-options.box, kind="stable")
    return np.argsort(by_preference).astype(float), by_preference


def best_option(options: Options, worths: Array) -> Array:
    tags, option_of_tag = option_tags(options)
    best: Array = option_of_tag[_tag_of(options.by_hands(_tagged(worths, tags, options.rules)))]
    return best


def policy_solver(options: Options, lanes: int, progress: Progress) -> Solver:
    """The solver, loaded and ready, for a job that will ask for the moves of so many lanes in all."""
    if kernel.solver_for("policy", lanes, options.rules) == "kernel":
        with kernel.loading(progress) as waiting:
            from .kernel.policy import get_ready

            get_ready(options, waiting)
            return "kernel"
    return "numpy"


def best_policy(options: Options, worths: Array, solver: Solver = "numpy") -> Policy:
    if solver == "kernel":
        from .kernel import policy

        return policy.best_policy(options, worths)
    turn, option = options.turn, best_option(options, worths)
    values = scratch("holds", (len(turn.cup.holds), worths.shape[1]), worths.dtype)
    options.by_hands(worths, out=values[turn.cup.first_hand :])
    holds: dict[int, Array] = {}
    for rolls_left in range(1, options.rules.rolls):
        if holds:
            turn.choose(values)
        turn.roll(values)
        keyed = _tagged(values, np.arange(len(values), dtype=float), options.rules)
        turn.choose(keyed)
        holds[rolls_left] = _tag_of(keyed[turn.cup.first_hand :])
    return Policy(holds, option)


def _collect(chances: Array, rows: Array, height: int) -> Array:
    """Add each chance to the given row of its lane."""
    lanes = chances.shape[1]
    cells = rows * np.intp(lanes) + np.arange(lanes)
    return np.bincount(cells.ravel(), chances.ravel(), height * lanes).reshape(height, lanes)


def final_hands(
    policy: Policy, hold: int = 0, rolls_left: int | None = None, solver: Solver = "numpy"
) -> Array:
    """The chance that the turn ends on each hand when this hold is rolled next, by hand and lane."""
    turn = policy.turn
    cup = turn.cup
    if solver == "kernel" and not hold and rolls_left is None:
        from .kernel.policy import follow

        return follow(policy, np.arange(len(cup.hands))[:, None], len(cup.hands))
    first = np.zeros((len(cup.holds), 1))
    if hold:
        first[hold] = 1
        turn.spread(first)
    else:
        first[cup.first_hand :, 0] = turn.hand_ways / turn.ways
    hands = np.broadcast_to(first[cup.first_hand :], policy.option.shape)
    for left in reversed(range(1, rolls_left or len(policy.holds) + 1)):
        chances = _collect(hands, policy.holds[left], len(cup.holds))
        turn.spread(chances)
        hands = chances[cup.first_hand :]
    return hands


def endings(options: Options, policy: Policy, solver: Solver = "numpy") -> Array:
    """The chance that a whole turn ends in each option, by option and lane."""
    if solver == "kernel":
        from .kernel.policy import follow

        return follow(policy, policy.option, len(options.all))
    return _collect(final_hands(policy), policy.option, len(options.all))
