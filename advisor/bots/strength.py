"""How much each bot scores on its own."""

from math import sqrt
from typing import NamedTuple

from ..advice.moves import expected_score
from ..odds.turn import Array
from ..progress import Progress, quiet
from ..rules.card import Card
from ..rules.rule_sets import Rules
from ..solver import cache
from ..solver.points import points_table
from .players import needs_table, simulate, strategy_of
from .pocket.player import pocket_mean

_GAMES = 8000


class Average(NamedTuple):
    mean: float
    error: float
    """The margin at 95% confidence; 0 when the mean is computed."""


def solo_average(bot: str, rules: Rules, progress: Progress = quiet) -> Average:
    """Return a bot's mean score. An estimate comes from seeded games, so it is the same each time."""
    if bot == "pocket":
        return Average(pocket_mean(rules, progress), 0.0)
    if needs_table(bot):
        points_table(rules, progress)
        return Average(expected_score(Card.of(rules)), 0.0)
    scores = solo_scores(bot, rules, progress)
    return Average(float(scores.mean()), 1.96 * float(scores.std(ddof=1)) / sqrt(_GAMES))


def solo_scores(bot: str, rules: Rules, progress: Progress = quiet) -> Array:
    """Return a bot's scores in some thousands of seeded games."""
    key = cache.Key("scores", rules, (strategy_of(bot, rules).key, _GAMES))
    return cache.table(key, int, lambda: simulate(bot, rules, _GAMES, 0, progress).scores, progress)
