"""Two players' last turns as one game, in which each sees what the other has just scored.

A standing is both cards' states and the first player's lead, packed into one number, so that scoring is
an addition. The standings that can occur are listed forwards, turn by turn, and then valued backwards.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from ...odds.turn import Array
from ...rules.rule_sets import Rules
from ..options import ILLEGAL
from ..policy import endings
from ..states import states_of
from ..work import LANES, Progress, quiet
from .matchup import ENDGAME_TURNS, Strategy, winning_policy


class Endgame:
    """Many games between the same two ways of playing. `states` and `scores` are by seat and game."""

    def __init__(
        self, rules: Rules, ways: Sequence[Strategy], order: Sequence[int], states: Array, scores: Array
    ) -> None:
        self._rules, self._ways, self._order = rules, ways, order
        self._space = space = states_of(rules)
        known = np.unique(states)
        for _ in range(ENDGAME_TURNS):
            known = np.setdiff1d(np.union1d(known, space.transitions(known)[0]), space.illegal)
        self._known = known
        after, gains = space.transitions(known)
        self._legal = after != space.illegal

        leads = scores[0] - scores[1]
        self._level = int(abs(leads).max() + ENDGAME_TURNS * gains.max())
        """A lead is stored with this added, so that it is never negative."""
        self._shape = len(known), len(known), 2 * self._level + 1
        moved = (np.searchsorted(known, after) - np.arange(len(known))) * self._shape[2]
        self._steps = moved * len(known) + gains, moved - gains
        """By seat, option and known state: what scoring adds to the standing."""

        first = np.ravel_multi_index((*np.searchsorted(known, states), leads + self._level), self._shape)
        self._standings = [first]
        for seat in order:
            following = [self._after(seat, part)[2] for part in _parts(self._standings[-1])]
            self._standings.append(np.unique(np.concatenate([np.unique(each) for each in following])))

    def _after(self, seat: int, standings: Array) -> tuple[Array, Array, Array]:
        """The mover's known states; by option and lane, what is legal; and where each of those leads."""
        own = np.unravel_index(standings, self._shape)[seat]
        legal = self._legal[:, own]
        return own, legal, (standings + self._steps[seat][:, own])[legal]

    def chances(self, as_played: bool, progress: Progress = quiet) -> Array:
        """By seat, option and game: the share of the win once the first turn has been scored that way.

        Whoever plays to win is ready for a person's best reply. `as_played` asks what comes of that
        when people in fact play their own way.
        """
        sign = np.sign(np.unravel_index(self._standings[-1], self._shape)[2] - self._level)
        planned = played = np.stack([1 + sign, 1 - sign]) / 2
        differ = as_played and any(not way.bot and not way.to_win for way in self._ways)
        for turn in range(len(self._order) - 1, 0, -1):
            parts = []
            for part in _parts(self._standings[turn]):
                progress(1 - turn / len(self._order))
                parts.append(self._turn(turn, part, planned, played if differ else None))
            planned, played = (np.concatenate(each, axis=1) for each in zip(*parts, strict=True))
        return self._by_option(0, self._standings[0], played)

    def _by_option(self, turn: int, standings: Array, later: Array) -> Array:
        """From the shares at the start of the next turn, those after each option. An illegal one has none."""
        _, legal, following = self._after(self._order[turn], standings)
        shares = np.zeros((2, *legal.shape))
        shares[:, legal] = later[:, np.searchsorted(self._standings[turn + 1], following)]
        return shares

    def _turn(self, turn: int, standings: Array, planned: Array, played: Array | None) -> tuple[Array, Array]:
        """Both kinds of share, by seat and lane, at the start of a turn."""
        rules, seat = self._rules, self._order[turn]
        way, own = self._ways[seat], np.unravel_index(standings, self._shape)[seat]
        plans = self._by_option(turn, standings, planned)
        if way.fixed:
            planned = (plans * self._usual_endings(way, own)).sum(axis=1)
        else:
            planned = self._at_best(seat, own, plans)
        if played is None:
            return planned, planned
        if way.to_win:
            ends = endings(self._space.options, winning_policy(rules, self._known[own], plans[seat]))
        else:
            ends = self._usual_endings(way, own)
        return planned, (self._by_option(turn, standings, played) * ends).sum(axis=1)

    def _usual_endings(self, way: Strategy, own: Array) -> Array:
        distinct, which = np.unique(own, return_inverse=True)
        return endings(self._space.options, way.policy(self._rules, self._known[distinct]))[:, which]

    def _at_best(self, seat: int, own: Array, shares: Array) -> Array:
        """The mover raises one share and lowers the other. Each is found by itself, so that 0 stays 0."""
        best = np.empty((2, len(own)))
        for whose, sign in ((seat, 1), (1 - seat, -1)):
            worths = np.where(self._legal[:, own], sign * shares[whose], ILLEGAL)
            best[whose] = abs(self._space.options.turn_value(worths))
        return best


def _parts(standings: Array) -> Iterator[Array]:
    return (standings[start : start + LANES] for start in range(0, len(standings), LANES))
