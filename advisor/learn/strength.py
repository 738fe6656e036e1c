"""What a player's decisions would average with ordinary luck."""

from collections.abc import Sequence
from statistics import fmean, stdev
from typing import NamedTuple

import numpy as np

from ..advice.moves import expected_score
from ..rules.card import Card
from ..rules.rule_sets import Rules
from ..solver.points import points_table
from ..solver.work import Progress, quiet

_CONFIDENCE = 0.95


class Estimate(NamedTuple):
    mean: float
    error: float | None
    """Half the width of its 95% interval. One game has no spread to take it from."""
    games: int


def per_game(points: Sequence[float]) -> Estimate:
    """The long-run average behind one or more games."""
    games = len(points)
    error = _students_t(games - 1) * stdev(points) / games**0.5 if games > 1 else None
    return Estimate(fmean(points), error, games)


def strength(rules: Rules, lost: Sequence[float], progress: Progress = quiet) -> Estimate | None:
    """From the points lost in each whole game, if there is one.

    A score is par + luck − mistakes, and luck averages zero however one plays.
    """
    if not lost:
        return None
    points_table(rules, progress)
    par = expected_score(Card.of(rules))
    return per_game([par - points for points in lost])


def _students_t(freedom: int) -> float:
    """Written as √freedom × tan(angle), t has a density of cos(angle)^(freedom − 1) over a quarter turn."""
    edges = np.linspace(0, np.pi / 2, 10_001)
    within = np.cumsum(np.cos((edges[:-1] + edges[1:]) / 2) ** (freedom - 1))
    return float(np.sqrt(freedom) * np.tan(np.interp(_CONFIDENCE * within[-1], within, edges[1:])))
