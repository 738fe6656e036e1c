"""The points still to come to one card, if it is played as usual and never for the win."""

from collections.abc import Iterable

import numpy as np

from ...odds.turn import Array
from ...progress import Progress
from ...rules.card import Card
from ...rules.rule_sets import Rules
from .. import cache
from ..best_play import endings
from ..distribution import spreads_from
from ..limits import can_solve_spread
from ..points import option_worths, points_table
from ..sampling import play_out, points_player
from ..states import states_of
from .matchup import Strategy

SAMPLING_ERROR = 0.02
"""The margin, at 95% confidence, of a chance that rests on sampled games."""

ORDINARY = 2 / 3
"""The share of games in which an ordinary player is counted as the poor one, and not as the fair one."""

_NEVER_SURE = 0.99
"""The largest share of the worse player, as whatever a better one could still win, anyone could."""
_SAMPLED_GAMES = 2500


def pure_parts(strategy: Strategy, rules: Rules, progress: Progress) -> list[tuple[float, Strategy]]:
    """Split someone who errs into the next worse player, in a share of games, and the next better.

    The share gives them their own mean. Both parts are real play, so last turns keep their true odds.
    """
    if not strategy.errs:
        return [(1.0, strategy)]
    (better, worse), share = strategy.counted_as, ORDINARY
    if strategy.lost is not None:
        least, most = 0.0, _lost_by(better, rules, progress)
        if strategy.lost <= most:
            better, worse = Strategy(), better
        else:
            least, most = most, _lost_by(worse, rules, progress)
        share = min((strategy.lost - least) / max(most - least, 1), _NEVER_SURE)
    return [(share, worse), (1 - share, better)]


def _lost_by(strategy: Strategy, rules: Rules, progress: Progress) -> float:
    empty = Card.of(rules)
    chances = points_ahead(empty, strategy, progress)
    return float(points_table(rules)[states_of(rules).of(empty)] - chances @ np.arange(len(chances)))


def weighted_sum(parts: Iterable[tuple[float, Array]]) -> Array:
    """Return the weighted sum of arrays whose last axes may differ in length."""
    weighted = [weight * part for weight, part in parts]
    total = np.zeros((*weighted[0].shape[:-1], max(part.shape[-1] for part in weighted)))
    for part in weighted:
        total[..., : part.shape[-1]] += part
    return total


def points_ahead(card: Card, strategy: Strategy, progress: Progress) -> Array:
    """Return the chance of each number of further points. It is sampled where it is too much to compute."""
    if not card.open:
        return np.ones(1)
    if strategy.errs:
        parts = pure_parts(strategy, card.rules, progress)
        return weighted_sum((weight, points_ahead(card, part, progress)) for weight, part in parts)
    if not can_solve_spread(card):
        return np.bincount(_sampled(card, strategy, progress)) / _SAMPLED_GAMES
    spreads = spreads_from(card, 0, progress, strategy.player, strategy.key, "win spread")
    return spreads.to_come(spreads.space.of(card))


def points_by_option(card: Card, strategy: Strategy, progress: Progress) -> Array:
    """Return the chances of further points, this turn's included, by option and points.

    An illegal one has none.
    """
    if not can_solve_spread(card):
        return _shifted_sample(card, strategy, progress)
    spreads = spreads_from(card, 1, progress, strategy.player, strategy.key, "win spread")
    after, gains = (each[:, 0] for each in spreads.space.transitions(np.array([spreads.space.of(card)])))
    legal = np.flatnonzero(after != spreads.space.illegal)
    rows = {state: spreads.to_come(state) for state in set(after[legal].tolist())}
    points = np.zeros((len(after), gains.max() + max(map(len, rows.values()))))
    for option in legal:
        row = rows[after[option]]
        points[option, gains[option] :][: len(row)] = row
    return points


def _sampled(card: Card, strategy: Strategy, progress: Progress) -> Array:
    """Return the further points in each of the sampled games."""
    state = states_of(card.rules).of(card)

    def sample() -> Array:
        player = strategy.player or points_player(card.rules, progress)
        return (
            play_out(card, player, _SAMPLED_GAMES, np.random.default_rng(state), progress).scores - card.score
        )

    return cache.remembered(cache.Key("sample", card.rules, (state, strategy.key)), sample, progress)


def _shifted_sample(card: Card, strategy: Strategy, progress: Progress) -> Array:
    """Return an estimate of `points_by_option`.

    So many turns remain that this one only moves the spread along.
    """
    rules, space = card.rules, states_of(card.rules)
    sample = _sampled(card, strategy, progress)
    state = np.array([space.of(card)])
    usual = endings(space.options, strategy.policy(rules, state))[:, 0]
    worths = option_worths(space, points_table(rules), state)[:, 0]
    legal = np.flatnonzero(worths >= 0)
    shifts = np.rint(worths[legal] - usual[legal] @ worths[legal]).astype(np.intp)
    shifted = np.maximum(np.add.outer(shifts, sample), 0)
    points = np.zeros((len(worths), shifted.max() + 1))
    np.add.at(points, (legal[:, None], shifted), 1 / _SAMPLED_GAMES)
    return points
