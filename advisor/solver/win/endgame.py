"""Two players' last turns as one game, in which each sees what the other has just scored.

A standing is both cards' states and the first player's lead, packed into one number, so that scoring is
an addition. The standings that can occur are listed forwards, turn by turn, and then valued backwards.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from ...odds.turn import Array
from ...progress import Progress, quiet
from ...rules.rule_sets import Rules
from ..best_play import endings, policy_solver
from ..kernel import Solver
from ..options import ILLEGAL
from ..states import states_of
from ..work import LANES
from .matchup import ENDGAME_TURNS, Strategy, winning_policy


class Endgame:
    """Many games between the same two strategies. `states` and `scores` are by seat and game."""

    def __init__(
        self,
        rules: Rules,
        strategies: Sequence[Strategy],
        order: Sequence[int],
        states: Array,
        scores: Array,
        solver: Solver = "numpy",
    ) -> None:
        self._rules, self._strategies, self._order = rules, strategies, order
        self._space = space = states_of(rules)
        known = np.unique(states)
        for _ in range(ENDGAME_TURNS):
            known = np.setdiff1d(np.union1d(known, space.transitions(known)[0]), space.illegal)
        self._known = known
        after, gains = space.transitions(known)
        self._legal = after != space.illegal

        leads = scores[0] - scores[1]
        self._level = int(abs(leads).max() + ENDGAME_TURNS * gains.max())
        """The number that stands for a lead of 0, so that a stored lead is never negative."""
        self._shape = len(known), len(known), 2 * self._level + 1
        moved = (np.searchsorted(known, after) - np.arange(len(known))) * self._shape[2]
        self._steps = moved * len(known) + gains, moved - gains
        """What scoring adds to the standing, by seat, option and known state."""

        first = np.ravel_multi_index((*np.searchsorted(known, states), leads + self._level), self._shape)
        self._standings = [first]
        for seat in order:
            following = [self._after(seat, part)[2] for part in _parts(self._standings[-1])]
            self._standings.append(np.unique(np.concatenate([np.unique(each) for each in following])))

    def _after(self, seat: int, standings: Array) -> tuple[Array, Array, Array]:
        """Return the mover's known states, the legal options (by option and lane), and where those lead."""
        own = np.unravel_index(standings, self._shape)[seat]
        legal = self._legal[:, own]
        return own, legal, (standings + self._steps[seat][:, own])[legal]

    def chances(self, as_played: bool, progress: Progress = quiet) -> Array:
        """Return the shares of the win after each option of the first turn, by seat, option and game.

        Whoever plays to win is ready for a person's best reply. `as_played` asks what comes of that
        when people in fact play for points.
        """
        sign = np.sign(np.unravel_index(self._standings[-1], self._shape)[2] - self._level)
        planned = played = np.stack([1 + sign, 1 - sign]) / 2
        differ = as_played and any(not strategy.bot and not strategy.to_win for strategy in self._strategies)
        solver = policy_solver(self._space.options, sum(map(len, self._standings[1:-1])), progress)
        for turn in range(len(self._order) - 1, 0, -1):
            parts = []
            for part in _parts(self._standings[turn]):
                progress(1 - turn / len(self._order))
                parts.append(self._turn(turn, part, planned, played if differ else None, solver))
            planned, played = (np.concatenate(each, axis=1) for each in zip(*parts, strict=True))
        return self._by_option(0, self._standings[0], played)

    def _by_option(self, turn: int, standings: Array, later: Array) -> Array:
        """Return the shares after each option, from those at the start of the next turn.

        An illegal one has none.
        """
        _, legal, following = self._after(self._order[turn], standings)
        shares = np.zeros((2, *legal.shape))
        shares[:, legal] = later[:, np.searchsorted(self._standings[turn + 1], following)]
        return shares

    def _turn(
        self, turn: int, standings: Array, planned: Array, played: Array | None, solver: Solver
    ) -> tuple[Array, Array]:
        """Return the shares at the start of a turn, as planned and as played, each by seat and lane."""
        rules, seat = self._rules, self._order[turn]
        strategy = self._strategies[seat]
        own = np.unravel_index(standings, self._shape)[seat]
        plans = self._by_option(turn, standings, planned)
        if strategy.fixed:
            planned = (plans * self._usual_endings(strategy, own, solver)).sum(axis=1)
        else:
            planned = self._at_best(seat, own, plans)
        if played is None:
            return planned, planned
        if strategy.to_win:
            policy = winning_policy(rules, self._known[own], plans[seat], solver)
            ends = endings(self._space.options, policy, solver)
        else:
            ends = self._usual_endings(strategy, own, solver)
        return planned, (self._by_option(turn, standings, played) * ends).sum(axis=1)

    def _usual_endings(self, strategy: Strategy, own: Array, solver: Solver) -> Array:
        distinct, which = np.unique(own, return_inverse=True)
        policy = strategy.policy(self._rules, self._known[distinct], solver)
        return endings(self._space.options, policy, solver)[:, which]

    def _at_best(self, seat: int, own: Array, shares: Array) -> Array:
        """Return both players' shares under the mover's best play. Each is found by itself, so 0 stays 0."""
        best = np.empty((2, len(own)))
        for whose, sign in ((seat, 1), (1 - seat, -1)):
            worths = np.where(self._legal[:, own], sign * shares[whose], ILLEGAL)
            best[whose] = abs(self._space.options.turn_value(worths))
        return best


def _parts(standings: Array) -> Iterator[Array]:
    return (standings[start : start + LANES] for start in range(0, len(standings), LANES))
