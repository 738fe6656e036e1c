"""What each box gives on average in a game of best play."""

import numpy as np

from ..rules.card import Card
from ..rules.rule_sets import Rules
from ..solver.sampling import play_out, points_player
from ..solver.work import Progress, quiet, stage
from .strength import Estimate, per_game

_BATCHES = 20
_GAMES = 400


def usual_scores(rules: Rules, progress: Progress = quiet) -> dict[str, Estimate]:
    """Sampled, as following every card takes several times as long. The batches' spread gives the error."""
    player, rng = points_player(rules, stage(progress, 0, 0.5)), np.random.default_rng(0)
    means = []
    for batch in range(_BATCHES):
        progress(0.5 + 0.5 * batch / _BATCHES)
        means.append(play_out(Card.of(rules), player, _GAMES, rng).box_totals / _GAMES)
    return {
        box.name: per_game(column)._replace(games=_BATCHES * _GAMES)
        for box, column in zip(rules.boxes, np.transpose(means).tolist(), strict=True)
    }
