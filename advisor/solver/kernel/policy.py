"""The best moves of a turn, and how a turn ends, with a state in each lane.

*Moves* are a `Policy` in one array, by rolls left, hand and lane. With no roll left, a move is an option.
If a first roll pays more, the options for that come last, as if they were for one more roll left.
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
        follow(policy, policy.option[: len(options.turn.cup.hands)], len(options.all))

    prepare(first_call, progress)


def best_policy(options: Options, worths: Array) -> Policy:
    steps, lanes, (tags, option_of_tag) = steps_of(options), worths.shape[1], option_tags(options)
    tiled = _in_whole_tiles("tiled", worths.shape, float)
    tiled[:, :lanes] = worths
    layers = steps.rolls + 1 if steps.first_rolls else steps.rolls
    moves = np.empty((layers, len(steps.hand_ways), tiled.shape[1]), np.int32)
    benches = steps.bench(float), steps.bench(float, "second_bench")
    _best_moves(steps, tiled.ravel(), tags, grain(options.rules), *benches, moves)
    holds = {left: moves[left, :, :lanes] for left in range(1, steps.rolls)}
    scored = np.concatenate([moves[0], moves[-1]]) if steps.first_rolls else moves[0]
    return Policy(options.turn, holds, option_of_tag.take(scored)[:, :lanes])


def follow(policy: Policy, outcomes: Array, count: int) -> Array:
    """Return the chance that a turn ends in each outcome, by outcome and lane, from each hand's.

    A turn that stops on a first roll which pays more is left out.
    """
    turn, lanes = policy.turn, policy.option.shape[1]
    hands, spare_row = len(turn.cup.hands), len(turn.cup.holds)
    moves = _in_whole_tiles("moves", (len(policy.holds) + 1, hands, lanes), np.uint16)
    for left, move in {0: outcomes, **policy.holds}.items():
        moves[left, :, :lanes] = move
    if policy.holds and (stops := policy.stops_at_once) is not None:
        moves[-1, :, :lanes][stops] = spare_row
    holds = scratch("bench", (spare_row + 1, TILE), float)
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


@inner
def _read_tags(keyed: Array, first_row: int, moves: Array, layer: int, first_lane: int) -> None:
    """Copy the tag of each hand's row to a tile in one layer of the moves."""
    for hand in range(moves.shape[1]):
        row = np.uint64(first_row + hand)
        for lane in range(TILE):
            moves[layer, hand, np.uint64(first_lane + lane)] = np.int64(keyed[row, lane]) & (TAGS - 1)


@Loop
def _best_moves(
    steps: KernelSteps, worths: Array, tags: Array, grain: float, values: Array, keyed: Array, moves: Array
) -> None:
    _, hands, lanes = moves.shape
    for first in range(0, lanes, TILE):
        for option in range(len(tags)):
            worth = load(worths, option * lanes + first)
            store(values, option, worth)
            store(keyed, option, _tagged(keyed, worth, grain, tags[option]))
        matches = steps.matches
        for left in range(steps.rolls):
            settle(matches, keyed)
            _read_tags(keyed, steps.first_hand, moves, left, first)
            if steps.first_rolls and not left:
                _read_tags(keyed, steps.first_rolls, moves, steps.rolls, first)
            if left + 1 < steps.rolls:
                settle(matches, values)
                roll(steps.means, values)
                if steps.first_rolls and left + 2 == steps.rolls:
                    for hand in range(hands):
                        store(values, steps.first_hand + hand, load(values, steps.first_rolls + hand))
                for hold in range(steps.first_hold, steps.first_hand + hands):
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
