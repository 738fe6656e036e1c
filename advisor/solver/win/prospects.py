"""The points still to come to one card, if it is played in its usual way and never for the win."""

import threading
from collections import deque

import numpy as np

from ...odds.turn import Array
from ...rules.card import Card
from ..distribution import points_to_come, spreads_from
from ..limits import can_spread
from ..points import option_worths, points_table
from ..policy import endings
from ..sampling import play_out, points_player
from ..states import states_of
from ..work import Progress, holding
from .matchup import Strategy

SAMPLING_ERROR = 0.02
"""The margin, at 95% confidence, of a chance that rests on sampled games."""

_SAMPLED_GAMES = 2500

_samples: deque[tuple[Card, Strategy, Array]] = deque(maxlen=16)
_lock = threading.Lock()
"""The advice and the chances ask for the same solves at the same moment."""


def points_ahead(card: Card, way: Strategy, progress: Progress) -> Array:
    """By number of further points: its chance. Sampled, where that is too much to compute."""
    if not card.open:
        return np.ones(1)
    if not can_spread(card):
        return np.bincount(_sampled(card, way, progress)) / _SAMPLED_GAMES
    with holding(_lock, progress):
        return points_to_come(card, progress, way.player, way.key)


def points_by_option(card: Card, way: Strategy, progress: Progress) -> Array:
    """The same after each way of scoring this turn, whose own points count too. An illegal one has none."""
    if not can_spread(card):
        return _shifted_sample(card, way, progress)
    with holding(_lock, progress):
        spreads = spreads_from(card, 1, progress, way.player, way.key)
    after, gains = (each[:, 0] for each in spreads.space.transitions(np.array([spreads.space.of(card)])))
    legal = np.flatnonzero(after != spreads.space.illegal)
    rows = {state: spreads.to_come(state) for state in set(after[legal].tolist())}
    points = np.zeros((len(after), gains.max() + max(map(len, rows.values()))))
    for option in legal:
        row = rows[after[option]]
        points[option, gains[option] :][: len(row)] = row
    return points


def _sampled(card: Card, way: Strategy, progress: Progress) -> Array:
    """The further points in each game."""
    points = next((points for *question, points in list(_samples) if question == [card, way]), None)
    if points is None:
        player = way.player or points_player(card.rules, progress)
        rng = np.random.default_rng(states_of(card.rules).of(card))
        points = play_out(card, player, _SAMPLED_GAMES, rng, progress).scores - card.score
        _samples.appendleft((card, way, points))
    return points


def _shifted_sample(card: Card, way: Strategy, progress: Progress) -> Array:
    """So many turns remain that this one hardly changes the shape of the spread, and only moves it along."""
    rules, space = card.rules, states_of(card.rules)
    sample, state = _sampled(card, way, progress), np.array([space.of(card)])
    usual = endings(space.options, way.policy(rules, state))[:, 0]
    worths = option_worths(space, points_table(rules), state)[:, 0]
    legal = np.flatnonzero(worths >= 0)
    shifts = np.rint(worths[legal] - usual[legal] @ worths[legal]).astype(np.intp)
    shifted = np.maximum(np.add.outer(shifts, sample), 0)
    points = np.zeros((len(worths), shifted.max() + 1))
    np.add.at(points, (legal[:, None], shifted), 1 / _SAMPLED_GAMES)
    return points
