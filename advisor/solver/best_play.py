"""From the worth of each option to the moves that a turn is played with, and to how it ends."""

import numpy as np

from ..odds.turn import Array, scratch
from ..progress import Progress
from ..rules.rule_sets import Rules
from . import kernel
from .kernel import Solver
from .options import Options
from .policy import TAGS, Policy, grain, option_tags


def _tagged(values: Array, tags: Array, rules: Rules) -> Array:
    """Put a tag in the values' lowest digits, so that a maximum also tells where it came from."""
    keyed: Array = values * grain(rules)
    np.rint(keyed, out=keyed)
    keyed *= TAGS
    keyed += tags[:, None]
    return keyed


def _tag_of(keyed: Array) -> Array:
    return keyed.astype(np.int64) & (TAGS - 1)  # The remainder, found more quickly.


def best_option(options: Options, worths: Array) -> Array:
    tags, option_of_tag = option_tags(options)
    best: Array = option_of_tag[_tag_of(options.by_hands(_tagged(worths, tags, options.rules)))]
    return best


def policy_solver(options: Options, lanes: int, progress: Progress) -> Solver:
    """Return the solver, loaded and ready, for a job that will ask for the moves of so many lanes in all."""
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
    cup, rolls = turn.cup, options.rules.rolls
    values = scratch("holds", (cup.first_hand + len(option), worths.shape[1]), worths.dtype)
    options.by_hands(worths, out=values[cup.first_hand :])
    values, as_first_roll = values[: len(cup.holds)], values[len(cup.holds) :]
    holds: dict[int, Array] = {}
    for rolls_left in range(1, rolls):
        if holds:
            turn.choose(values)
        turn.roll(values)
        if rolls_left == rolls - 1 and len(as_first_roll):
            values[cup.first_hand :] = as_first_roll
        keyed = _tagged(values, np.arange(len(values), dtype=float), options.rules)
        turn.choose(keyed)
        holds[rolls_left] = _tag_of(keyed[cup.first_hand :])
    return Policy(turn, holds, option)


def _collect(chances: Array, rows: Array, height: int) -> Array:
    """Add each chance to the given row of its lane."""
    lanes = chances.shape[1]
    cells = rows * np.intp(lanes) + np.arange(lanes)
    return np.bincount(cells.ravel(), chances.ravel(), height * lanes).reshape(height, lanes)


def final_hands(
    policy: Policy, hold: int = 0, rolls_left: int | None = None, solver: Solver = "numpy"
) -> Array:
    """Return the chance that the turn ends on each last hand if this hold is rolled next, by lane."""
    turn, lanes = policy.turn, policy.option.shape[1]
    cup, rolls = turn.cup, len(policy.holds) + 1
    if solver == "kernel" and not hold and rolls_left is None:
        return _by_kernel(policy, np.arange(len(policy.option))[:, None], len(policy.option))
    first = np.zeros((len(cup.holds), 1))
    if hold:
        first[hold] = 1
        turn.spread(first)
    else:
        first[cup.first_hand :, 0] = turn.hand_ways / turn.ways
    hands = np.broadcast_to(first[cup.first_hand :], (len(cup.hands), lanes))
    stopped = None
    if (stops := policy.stops_at_once) is not None:
        stopped = np.where(stops & (rolls_left in (None, rolls)), hands, 0)
        hands = hands - stopped
    for left in reversed(range(1, rolls_left or rolls)):
        chances = _collect(hands, policy.holds[left], len(cup.holds))
        turn.spread(chances)
        hands = chances[cup.first_hand :]
    return hands if stopped is None else np.concatenate([hands, stopped])


def endings(options: Options, policy: Policy, solver: Solver = "numpy") -> Array:
    """Return the chance that a whole turn ends in each option, by option and lane."""
    if solver == "kernel":
        return _by_kernel(policy, policy.option, len(options.all))
    return _collect(final_hands(policy), policy.option, len(options.all))


def _by_kernel(policy: Policy, outcomes: Array, count: int) -> Array:
    """Return the chance that a whole turn ends in each outcome by lane, given each last hand's outcome."""
    from .kernel.policy import follow

    turn = policy.turn
    later, at_once = outcomes[: len(turn.cup.hands)], outcomes[len(turn.cup.hands) :]
    if (stops := policy.stops_at_once) is None:
        return follow(policy, later, count)
    stopped = np.where(stops, (turn.hand_ways / turn.ways)[:, None], 0)
    chances = _collect(stopped, at_once, count)
    return chances + follow(policy, later, count) if policy.holds else chances
