"""What moves cost against best play, for many positions at once."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...odds.turn import Array
from ...progress import Progress
from ...rules.card import Card
from ...rules.position import Hold, Move, Position, Score
from ...rules.rule_sets import Rules
from ...solver.best_play import best_policy, final_hands
from ...solver.points import option_worths, points_table
from ...solver.policy import PolicyMaker, grain
from ...solver.states import states_of
from ...solver.work import LANES

PlayedMove = tuple[Position, Move]


class Mistake(NamedTuple):
    position: Position
    played: Move
    best: Move
    cost: float


def mistakes_in(rules: Rules, games: Sequence[Sequence[PlayedMove]]) -> list[list[Mistake]]:
    """Return each game's mistakes.

    Every card is a lane of the solver, so one pass values all the positions.
    """
    space, cup = states_of(rules), rules.cup
    options = space.options
    places = {box.name: at for at, box in enumerate(rules.boxes)}
    cards = dict.fromkeys(position.card for game in games for position, _ in game)
    lanes = {card: lane for lane, card in enumerate(cards)}
    worths = option_worths(space, points_table(rules), np.array([space.of(card) for card in cards]))
    holds = options.hold_values(worths)
    policy = best_policy(options, worths)
    least = 1 / grain(rules)

    def judged(game: Sequence[PlayedMove]) -> Iterator[Mistake]:
        for position, played in game:
            hand, last_hand = cup.hand_index[position.dice], options.last_hand(position)
            lane = lanes[position.card]
            left = position.rolls_left
            best: Move = Score(rules.boxes[options.box[policy.option[last_hand, lane]]].name)
            if left and (row := policy.holds[left][hand, lane]) < cup.first_hand:
                best = Hold(cup.holds[row])
            most, got = (
                holds[left - 1][cup.hold_index[move.dice], lane]
                if isinstance(move, Hold)
                else worths[options.by_hand[last_hand, places[move.box]], lane]
                for move in (best, played)
            )
            if most - got >= least:
                yield Mistake(position, played, best, float(most - got))

    return [list(judged(game)) for game in games]


def expected_losses(
    player: PolicyMaker, rules: Rules, games: int, rng: np.random.Generator, progress: Progress
) -> Array:
    """Return the points that a built-in player loses in each game, as the sum of its turns' mean costs."""
    space, table, turns = states_of(rules), points_table(rules), len(rules.boxes)
    states, lost = np.full(games, space.of(Card.of(rules))), np.zeros(games)
    for turn in range(turns):
        for start in range(0, games, LANES):
            progress((turn + start / games) / turns)
            now = states[start : start + LANES]
            policy, lanes = player(now), np.arange(len(now))
            chances = final_hands(policy)
            worths = option_worths(space, table, now)[policy.option, lanes]
            lost[start : start + LANES] += table[now] - (chances * worths).sum(axis=0)
            hands = (chances.cumsum(axis=0) > rng.random(len(now)) * chances.sum(axis=0)).argmax(axis=0)
            now[:] = space.transitions(now)[0][policy.option[hands, lanes], lanes]
    return np.where(lost < turns / grain(rules), 0, lost)  # Sums of equal worths differ by rounding.
