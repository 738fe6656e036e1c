"""How much each bot scores on its own."""

from math import sqrt
from typing import NamedTuple

from ..advice.moves import expected_score
from ..rules.card import Card
from ..rules.rule_sets import Rules
from ..solver import cache
from ..solver.points import points_table
from ..solver.work import Progress, quiet
from .players import needs_table, simulate, strategy_of
from .pocket.mean import pocket_mean

_GAMES = 8000


class Average(NamedTuple):
    mean: float
    error: float
    """The margin at 95% confidence; 0 when the mean is computed."""


def solo_average(bot: str, rules: Rules, progress: Progress = quiet) -> Average:
    """A bot's mean score. An estimate comes from seeded games, so it is the same each time."""
    if bot == "pocket":
        return Average(pocket_mean(rules, progress), 0.0)
    if needs_table(bot):
        points_table(rules, progress)
        return Average(expected_score(Card.of(rules)), 0.0)
    key = cache.Key("scores", rules, (strategy_of(bot, rules).key, _GAMES))
    scores = cache.table(key, int, lambda: simulate(bot, rules, _GAMES, 0, progress).scores, progress)
    return Average(float(scores.mean()), 1.96 * float(scores.std(ddof=1)) / sqrt(_GAMES))
