"""Each player's chance of winning, roll by roll."""

from dataclasses import dataclass, replace
from math import ceil

import numpy as np

from ...odds.turn import Array, turn_of
from ...progress import Progress, quiet
from ...rules.card import Card
from ...rules.position import Position
from ..limits import can_solve_spread
from ..states import states_of
from .matchup import Matchup, Strategy, winning_policy
from .prospects import SAMPLING_ERROR, weighted_sum
from .shares import NEARLY, matchup_parts, shares_after, with_exact_certainty

ADAPTING_ERROR = 0.03
"""The margin where a shark's later turns are counted as played for points.

The shortfall was less than this in 19 of 20 positions, among 400 that were each played out 60 times.
"""
STRENGTH_ERROR, LATE_STRENGTH_ERROR = 0.04, 0.08
"""The margins where a person is known only by the points that they lose in a game.

In the last turns it matters more which kind of mistakes they make. Four simulated players' average chances
were this close to the share of games that they won.
"""

_LAST_TURNS = 4
_BARELY = 1 - NEARLY


@dataclass(frozen=True)
class WinChances:
    """Each remaining player's chance of winning, with the cards that it is for."""

    cards: tuple[Card, ...]
    chances: tuple[float, ...]
    error: float = 0.0
    """The margin of an estimate; 0 if the chances are computed."""
    is_stale: bool = False
    """Whether a solve is awaited, so that the chances are those of an earlier moment or are missing."""
    strategies: tuple[Strategy, ...] = ()

    def with_chance(self, player: int, chance: float) -> "WinChances":
        """Return the chances with one player's replaced.

        The others share the rest in the same proportions.
        """
        others = np.delete(self.chances, player)
        weights = others if others.any() else np.ones(len(others))
        shares = np.insert(weights / weights.sum() * (1 - chance), player, chance)
        contested = np.count_nonzero(shares) > 2 and sum(bool(card.open) for card in self.cards) > 1
        # How the others divide the change is a guess, which is off by no more than the change itself.
        change = ceil(round(100 * abs(chance - self.chances[player]), 2)) / 100
        error = max(self.error, change if contested else 0)
        return replace(self, chances=tuple(with_exact_certainty(shares).tolist()), error=error)


class TurnChances:
    """The chances through one turn. Making it is the slow part; after that, a roll is a look-up."""

    def __init__(self, matchup: Matchup, progress: Progress = quiet) -> None:
        self.matchup = matchup
        rules = matchup.card.rules
        parts = matchup_parts(matchup, matchup.mover, progress)
        turn, space = turn_of(rules.dice), states_of(rules)
        afters = [shares_after(part, True, progress) for _, part in parts]
        self._by_hand = weighted_sum(
            (weight, _by_hand(part, after, progress))
            for (weight, part), after in zip(parts, afters, strict=True)
        )
        self._before_rolling = turn.hand_ways @ self._by_hand[-1] / turn.ways
        is_person = not matchup.strategies[matchup.mover].bot
        self._hopeful = (afters[-1][matchup.mover] > 0)[space.options.by_hand].any(axis=1) & is_person
        """Whether a person could still win by scoring a hand, if not as play for points would, by hand."""

    def chances(self, position: Position) -> WinChances:
        matchup, hopeful = self.matchup, self._hopeful.any()
        shares: Array = self._before_rolling
        if position.dice:
            rules = matchup.card.rules
            shares = self._by_hand[position.rolls_left][rules.cup.hand_index[position.dice]]
            if not position.rolls_left:
                hopeful = self._hopeful[states_of(rules).options.last_hand(position)]
        if hopeful and not shares[matchup.mover]:
            shares = np.where(np.arange(len(shares)) == matchup.mover, _BARELY, shares)
        error = _error(matchup)
        if error and not all(map(can_solve_spread, matchup.cards)):
            shares = np.maximum(shares, _BARELY)  # No sample shows that a thing cannot happen.
        return WinChances(
            matchup.cards, tuple(with_exact_certainty(shares).tolist()), error, False, matchup.strategies
        )


def _by_hand(matchup: Matchup, after: Array, progress: Progress) -> Array:
    """Return the shares of the win by rolls left, hand and player, from those after each option."""
    rules, strategy = matchup.card.rules, matchup.strategies[matchup.mover]
    turn = turn_of(rules.dice)
    state = np.array([states_of(rules).of(matchup.card)])
    if strategy.to_win:
        planned = shares_after(matchup, False, progress) if matchup.is_endgame else after
        policy = winning_policy(rules, state, planned[matchup.mover, :, None])
    else:
        policy = strategy.policy(rules, state)
    by_last_hand = after.T[policy.option[:, 0]]
    scored = [by_last_hand[: len(turn.cup.hands)]] * (rules.rolls - 1) + [
        by_last_hand[-len(turn.cup.hands) :]
    ]
    shares = scored[:1]
    values = np.zeros((len(turn.cup.holds), len(after)))
    hands = slice(turn.cup.first_hand, None)
    for rolls_left in range(1, rules.rolls):
        values[hands] = shares[-1]
        turn.roll(values)
        values[hands] = scored[rolls_left]
        shares.append(values[policy.holds[rolls_left][:, 0]])
    return np.array(shares)


def _error(matchup: Matchup) -> float:
    """Return the margin of the chances, which is 0 unless something about them is estimated."""
    sampling = 0.0 if all(map(can_solve_spread, matchup.cards)) else SAMPLING_ERROR
    playing = list(zip(matchup.cards, matchup.strategies, strict=True))
    left = [len(card.open) for card, strategy in playing if strategy.errs and card.open]
    strength = 0 if not left else STRENGTH_ERROR if min(left) > _LAST_TURNS else LATE_STRENGTH_ERROR
    sharks_later_turns = any(
        strategy.bot and strategy.to_win and len(card.open) > (1 if at == matchup.mover else 0)
        for at, (card, strategy) in enumerate(playing)
    )
    adapting = ADAPTING_ERROR if sharks_later_turns and not matchup.is_endgame else 0
    return sampling + strength + adapting
