"""Many games at once, played with random dice by one policy."""

from __future__ import annotations  # Or naming `np.random` would import it at every launch.

from typing import NamedTuple

import numpy as np

from ..odds.turn import Array
from ..progress import Progress, quiet, stage
from ..rules.card import Card
from ..rules.dice import FACES
from ..rules.rule_sets import Rules
from .best_play import best_policy, policy_solver
from .kernel import Solver
from .points import option_worths, points_table
from .policy import Policy, PolicyMaker
from .states import States, states_after, states_of
from .work import in_chunks


def points_player(rules: Rules, progress: Progress = quiet) -> PolicyMaker:
    space, table = states_of(rules), points_table(rules, progress)

    def player(states: Array, solver: Solver = "numpy") -> Policy:
        return best_policy(space.options, option_worths(space, table, states), solver)

    return player


class Sample(NamedTuple):
    scores: Array
    box_totals: Array
    """Each box's points, added up over all games."""
    upper_bonuses: int


class _Turns(NamedTuple):
    """How one turn ended. Each array is by game."""

    state: Array
    option: Array
    gain: Array
    earned_bonus: Array
    yahtzee_bonus: Array


def play_out(
    card: Card, player: PolicyMaker, games: int, rng: np.random.Generator, progress: Progress = quiet
) -> Sample:
    """Finish a card many times."""
    space, rules, turns = states_of(card.rules), card.rules, len(card.open)
    states, scores = np.full(games, space.of(card)), np.full(games, card.score)
    box_totals, upper_bonuses = np.zeros(len(rules.boxes)), 0
    numbers = np.arange(games)
    solver = policy_solver(space.options, min(games * turns, states_after(card).count), stage(progress, 0, 0))
    for turn in range(turns):
        order = np.argsort(states, kind="stable")
        ended = _play_turn(
            space, states[order], player, solver, rng, stage(progress, turn / turns, (turn + 1) / turns)
        )
        states, scores, numbers = ended.state, scores[order] + ended.gain, numbers[order]
        points = ended.gain - ended.earned_bonus * rules.upper_bonus - ended.yahtzee_bonus
        box_totals += np.bincount(space.options.box[ended.option], points, len(rules.boxes))
        upper_bonuses += int(ended.earned_bonus.sum())
    # Left in the order of their states, two samples could not be paired as independent games.
    return Sample(scores[np.argsort(numbers)], box_totals, upper_bonuses)


def _play_turn(
    space: States,
    states: Array,
    player: PolicyMaker,
    solver: Solver,
    rng: np.random.Generator,
    progress: Progress,
) -> _Turns:
    """Play one turn of every game. `states` is sorted, and games in the same state share one lane."""
    lanes, firsts, lane_of = np.unique(states, return_index=True, return_inverse=True)
    firsts = np.append(firsts, len(states))
    rules = space.rules
    one_more = space.options.turn.one_more
    first_hand = space.rules.cup.first_hand
    faces = rng.integers(len(FACES), size=(rules.rolls, rules.dice, len(states)), dtype=np.uint8)
    ended = np.empty((len(_Turns._fields), len(states)), np.intp)

    def play(chunk: Array) -> None:
        games = slice(firsts[chunk[0]], firsts[chunk[-1] + 1])
        lane = lane_of[games] - chunk[0]
        policy = player(lanes[chunk], solver)
        hold = first_roll = np.zeros_like(lane)
        for left in reversed(range(rules.rolls)):
            for face in faces[left, :, games]:
                hold = one_more[face, hold]
            if left == rules.rolls - 1:
                first_roll = hold - first_hand
            if left:
                hold = policy.holds[left][hold - first_hand, lane]
        last_hand = hold - first_hand
        if (stops := policy.stops_at_once) is not None:
            last_hand = np.where(stops[first_roll, lane], first_roll + len(stops), last_hand)
        option = policy.option[last_hand, lane]
        after, gains = space.transitions(lanes[chunk])
        earned = gains, space.earns_bonus(lanes[chunk]), space.yahtzee_bonuses(lanes[chunk])
        ended[:, games] = after[option, lane], option, *(each[option, lane] for each in earned)

    in_chunks(play, [np.arange(len(lanes))], progress)
    return _Turns(*ended)
