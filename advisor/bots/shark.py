"""Games in which a shark plays. It watches its rival's card, so the two cannot be played apart."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..odds.turn import Array
from ..progress import Progress, stage
from ..rules.card import Card
from ..rules.rule_sets import Rules
from ..solver.best_play import endings, policy_solver
from ..solver.limits import TooLargeError, can_solve_spread
from ..solver.points import points_table
from ..solver.sampling import Sample
from ..solver.states import states_of
from ..solver.win.endgame import Endgame
from ..solver.win.matchup import ENDGAME_TURNS, Strategy, winning_policy
from ..solver.win.score_tails import ScoreTails
from ..solver.work import LANES

_BATCH = 5000


class SharkGames(NamedTuple):
    """The games of a match in which a shark plays."""

    sample: Sample
    """The first player's games."""
    rival_scores: Array
    merits: Array
    """The first player's chance if both played for points, plus what each turn for the win added, by game.

    Their mean is the mean share of the win, with nearly all of the dice's luck left out.
    """


class Arena:
    """Two strategies that play against each other, many games at once."""

    def __init__(self, rules: Rules, strategies: Sequence[Strategy], progress: Progress) -> None:
        if not can_solve_spread(Card.of(rules)):
            raise TooLargeError(
                "these rules are too large to simulate the shark against a rival; try perfect"
            )
        points_table(rules, stage(progress, 0, 0.1))
        self._rules, self._strategies, self._space = rules, strategies, states_of(rules)
        self._solver = policy_solver(self._space.options, self._space.count, stage(progress, 0.1, 0.1))
        kinds = {strategy.key: strategy for strategy in strategies}
        tails = {
            key: ScoreTails(
                rules, strategy, stage(stage(progress, 0.1, 1), at / len(kinds), (at + 1) / len(kinds))
            )
            for at, (key, strategy) in enumerate(kinds.items())
        }
        self._tails = [tails[strategy.key] for strategy in strategies]

    def play(self, games: int, rng: np.random.Generator, progress: Progress) -> SharkGames:
        """Play so many games, of which each player starts half."""
        parts = []
        for first in range(0, games, 2 * _BATCH):
            count = min(games - first, 2 * _BATCH)
            for starter, start, end in ((0, 0, (count + 1) // 2), (1, (count + 1) // 2, count)):
                share = stage(progress, (first + start) / games, (first + end) / games)
                parts += [self._play(starter, end - start, rng, share)] if end > start else []
        samples, rival_scores, merits = zip(*parts, strict=True)
        scores, box_totals, upper_bonuses = zip(*samples, strict=True)
        sample = Sample(np.concatenate(scores), np.sum(box_totals, axis=0), sum(upper_bonuses))
        return SharkGames(sample, np.concatenate(rival_scores), np.concatenate(merits))

    def _play(self, starter: int, games: int, rng: np.random.Generator, progress: Progress) -> SharkGames:
        rules, space = self._rules, self._space
        states = np.full((2, games), space.of(Card.of(rules)))
        scores = np.zeros((2, games), np.intp)
        order = [starter, 1 - starter] * len(rules.boxes)
        box_totals, upper_bonuses = np.zeros(len(rules.boxes)), 0
        merits = np.full(games, self._opening_chance(order, states[:, :1], scores[:, :1]))
        for turn, seat in enumerate(order):
            during = stage(progress, turn / len(order), (turn + 1) / len(order))
            chances, gained = self.turn(order[turn:], states, scores, during)
            merits += -gained if seat else gained
            sums = chances.cumsum(axis=0)
            taken = (sums > rng.random(games) * sums[-1]).argmax(axis=0), np.arange(games)
            after, gains = (each[taken] for each in space.transitions(states[seat]))
            if not seat:
                earned = space.earns_bonus(states[0])[taken]
                points = gains - earned * rules.upper_bonus - space.yahtzee_bonuses(states[0])[taken]
                box_totals += np.bincount(space.options.box[taken[0]], points, len(rules.boxes))
                upper_bonuses += int(earned.sum())
            states[seat] = after
            scores[seat] += gains
        return SharkGames(Sample(scores[0], box_totals, upper_bonuses), scores[1], merits)

    def _opening_chance(self, order: list[int], states: Array, scores: Array) -> float:
        seat = order[0]
        chance = float((self._usual(seat, states[seat]) * self._ahead(order, states, scores)).sum())
        return 1 - chance if seat else chance

    def turn(self, order: list[int], states: Array, scores: Array, progress: Progress) -> tuple[Array, Array]:
        """Return the chances of the next turn's options, by option and game, and the mover's gain by game."""
        seat, games = order[0], states.shape[1]
        ends = np.empty((len(self._space.options.all), games))
        gained = np.zeros(games)
        to_win, planned = self._strategies[seat].to_win, None
        if to_win and len(order) <= 2 * ENDGAME_TURNS:
            endgame = Endgame(self._rules, self._strategies, order, states, scores)
            planned = endgame.chances(False, stage(progress, 0, 0))[seat]
        for first in range(0, games, LANES):
            progress(first / games)
            part = np.s_[..., first : first + LANES]
            ends[part] = usual = self._usual(seat, states[seat][part])
            if to_win:
                ahead = self._ahead(order, states[part], scores[part])
                policy = winning_policy(
                    self._rules, states[seat][part], ahead if planned is None else planned[part], self._solver
                )
                ends[part] = endings(self._space.options, policy, self._solver)
                gained[part] = ((ends[part] - usual) * ahead).sum(axis=0)
        return ends, gained

    def _usual(self, seat: int, states: Array) -> Array:
        policy = self._strategies[seat].policy(self._rules, states, self._solver)
        return endings(self._space.options, policy, self._solver)

    def _ahead(self, order: list[int], states: Array, scores: Array) -> Array:
        """Return the mover's chance if nobody plays for the win after this turn, by option and game."""
        seat, rival = order[0], 1 - order[0]
        return self._tails[seat].chances(
            states[seat],
            order.count(seat),
            scores[seat] - scores[rival],
            self._tails[rival],
            states[rival],
            order.count(rival),
        )
