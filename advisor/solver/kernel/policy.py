"""The best moves of a turn, and how a turn ends, with a state in each lane.

*Moves* are a `Policy` in one array, by rolls left, hand and lane. With no roll left, a move is an option.
"""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from ...odds.turn import Array, scratch
from ...progress import Progress
from ..options import Options
from ..policy import TAGS, Policy, grain, option_tags
from ..work import TILE
from .compiling import Loop, inner, prepare
from .tables import ROW, KernelSteps, means_of, steps_of
from .tiles import filled, load, over, plus, rounded, store, times
from .turn import SIDES, roll, settle


def get_ready(options: Options, progress: Progress) -> None:
    def first_call() -> None:
        policy = best_policy(options, np.zeros((len(options.all), 1)))
        follow(policy, policy.option, len(options.all))

    prepare(first_call, progress)


def best_policy(options: Options, worths: Array) -> Policy:
    steps, lanes, (tags, option_of_tag) = steps_of(options), worths.shape[1], option_tags(options)
    tiled = _in_whole_tiles("tiled", worths.shape, float)
    tiled[:, :lanes] = worths
    moves = np.empty((steps.rolls, len(steps.hand_ways), tiled.shape[1]), np.int32)
    benches = steps.bench(float), steps.bench(float, "second_bench")
    _best_moves(steps, tiled.ravel(), tags, grain(options.rules), *benches, moves)
    holds = {left: moves[left, :, :lanes] for left in range(1, steps.rolls)}
    return Policy(holds, option_of_tag.take(moves[0])[:, :lanes])


def follow(policy: Policy, outcomes: Array, count: int) -> Array:
    """Return the chance that a turn ends in each outcome, by outcome and lane, from each last hand's."""
    turn, (hands, lanes) = policy.turn, policy.option.shape
    moves = _in_whole_tiles("moves", (len(policy.holds) + 1, hands, lanes), np.uint16)
    for left, move in {0: outcomes, **policy.holds}.items():
        moves[left, :, :lanes] = move
    holds = scratch("bench", (len(turn.cup.holds), TILE), float)
    rolled = scratch("rolled", (hands, TILE), float)
    chances = np.zeros((count, moves.shape[2]))
    _follow_moves(means_of(turn), turn.hand_ways / turn.ways, moves, holds, rolled, chances)
    return chances[:, :lanes]


def _in_whole_tiles(name: str, shape: tuple[int, ...], dtype: DTypeLike) -> Array:
    """Scratch memory for this shape, with spare lanes of zeros."""
    *rows, lanes = shape
    tiled = scratch(name, (*rows, -(-lanes // TILE) * TILE), dtype)
    tiled[..., lanes:] = 0
    return tiled


@inner
def _tagged(like: Array, values: Any, grain: float, tag: float) -> Any:
    return plus(times(rounded(times(values, filled(like, grain))), filled(like, TAGS)), filled(like, tag))


@Loop
def _best_moves(
    steps: KernelSteps, worths: Array, tags: Array, grain: float, values: Array, keyed: Array, moves: Array
) -> None:
    lanes = moves.shape[2]
    for first in range(0, lanes, TILE):
        for option in range(len(tags)):
            worth = load(worths, option * lanes + first)
            store(values, option, worth)
            store(keyed, option, _tagged(keyed, worth, grain, tags[option]))
        matches = steps.matches
        for left in range(steps.rolls):
            settle(matches, keyed)
            for hand in range(moves.shape[1]):
                row = np.uint64(steps.first_hand + hand)
                for lane in range(TILE):
                    moves[left, hand, np.uint64(first + lane)] = np.int64(keyed[row, lane]) & (TAGS - 1)
            if left + 1 < steps.rolls:
                settle(matches, values)
                roll(steps.means, values)
                for hold in range(steps.first_hold, len(values)):
                    store(
                        keyed, hold, _tagged(keyed, load(values, hold), grain, float(hold - steps.first_hold))
                    )
                matches = steps.choices


@Loop
def _follow_moves(
    means: Array, first_roll: Array, moves: Array, holds: Array, hands: Array, out: Array
) -> None:
    for first in range(0, moves.shape[2], TILE):
        for hand in range(len(hands)):
            store(hands, hand, filled(hands, first_roll[hand]))
        for left in range(len(moves) - 1, 0, -1):
            for hold in range(len(holds)):
                store(holds, hold, filled(holds, 0))
            for hand in range(len(hands)):
                for lane in range(TILE):
                    holds[moves[left, hand, np.uint64(first + lane)], lane] += hands[hand, lane]
            for at in range(len(means) - 1, -1, -1):
                share = over(load(holds, means[at, ROW]), filled(holds, SIDES))
                for face in range(1, SIDES + 1):
                    store(holds, means[at, face], plus(load(holds, means[at, face]), share))
            for hand in range(len(hands)):
                store(hands, hand, load(holds, len(means) + hand))
        for hand in range(len(hands)):
            for lane in range(TILE):
                own = np.uint64(first + lane)
                out[moves[0, hand, own], own] += hands[hand, lane]
