"""What a player's decisions would average with ordinary luck, and what each skill takes from that."""

from collections.abc import Mapping, Sequence
from functools import cache
from math import hypot
from statistics import fmean
from typing import Literal, NamedTuple

import numpy as np

from ..advice.moves import expected_score
from ..progress import Progress, quiet
from ..rules.card import Card
from ..rules.rule_sets import Rules
from ..solver.points import points_table

_CONFIDENCE = 0.95
_FEWEST_FOR_A_TREND = 3
_STEERED = 0.4
"""The share by which simulated players' points lost with the coach can differ from those without."""
_USUAL_VARIANCE, _USUAL_WEIGHT = 8, 8
"""The usual variance of a game's points lost, as a multiple of their mean, and its weight in games."""
_UNSEEN_BLUNDER = 10
"""The cost of a blunder that is taken to be still to come, since a few clean games do not rule one out."""


class Estimate(NamedTuple):
    mean: float
    error: float
    """Half the width of its 95% interval."""
    games: int


class SkillCost(NamedTuple):
    skill: str
    cost: Estimate
    """The skill's cost, in points a game."""
    trend: Literal["shrinking", "growing"] | None
    """The change, or None unless the later games differ from the earlier by more than their error."""


def skill_costs(games: Sequence[Mapping[str, float]]) -> list[SkillCost]:
    """Return each skill's cost, the largest first, from each game's losses by skill, the oldest first."""
    costs = []
    for skill in dict.fromkeys(skill for game in games for skill in game):
        lost = [game.get(skill, 0.0) for game in games]
        costs.append(SkillCost(skill, per_game(lost), _trend(lost)))
    return sorted(costs, key=lambda each: -each.cost.mean)


def _trend(lost: Sequence[float]) -> Literal["shrinking", "growing"] | None:
    if len(lost) < 2 * _FEWEST_FOR_A_TREND:
        return None
    earlier = per_game(lost[: len(lost) // 2])
    later = per_game(lost[len(lost) // 2 :])
    if abs(later.mean - earlier.mean) <= hypot(earlier.error, later.error):
        return None
    return "shrinking" if later.mean < earlier.mean else "growing"


def per_game(lost: Sequence[float]) -> Estimate:
    """Return the long-run average behind the points lost in one or more games.

    A few games say little of their own spread, so that starts from the usual one for such a mean.
    """
    games, mean = len(lost), fmean(lost)
    usual = _USUAL_VARIANCE * (mean + _UNSEEN_BLUNDER / games)
    freedom = _USUAL_WEIGHT + games - 1
    variance = (_USUAL_WEIGHT * usual + sum((each - mean) ** 2 for each in lost)) / freedom
    return Estimate(mean, students_t(freedom) * (variance / games) ** 0.5, games)


def strength(
    rules: Rules, lost: Sequence[float], assisted: int = 0, progress: Progress = quiet
) -> Estimate | None:
    """Return a player's strength, from the points lost in each whole game, if there is one.

    A score is par + luck − mistakes, and luck averages zero however one plays. `assisted` counts the games in
    which help steered the player away from where their own moves led. Those widen the error.
    """
    if not lost:
        return None
    points_table(rules, progress)
    estimate = per_game(lost)
    error = hypot(estimate.error, _STEERED * estimate.mean * assisted / len(lost))
    return Estimate(expected_score(Card.of(rules)) - estimate.mean, error, estimate.games)


@cache
def students_t(freedom: int) -> float:
    """Return Student's t for the confidence, with so many degrees of freedom."""
    # Written as √freedom × tan(angle), t has a density of cos(angle)^(freedom − 1) over a quarter turn.
    edges = np.linspace(0, np.pi / 2, 10_001)
    within = np.cumsum(np.cos((edges[:-1] + edges[1:]) / 2) ** (freedom - 1))
    return float(np.sqrt(freedom) * np.tan(np.interp(_CONFIDENCE * within[-1], within, edges[1:])))
