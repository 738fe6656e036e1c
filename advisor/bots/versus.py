"""Two bots against each other, many games at once."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from ..odds.turn import Array
from ..progress import Progress, quiet, stage
from ..rules.rule_sets import Rules
from ..solver.sampling import Sample
from .players import simulate, strategy_of
from .shark import Arena


class Share(NamedTuple):
    mean: float
    error: float
    """The standard error."""


class Match(NamedTuple):
    wins: float
    """The first bot's share of the games, with ties shared."""
    wins_error: float
    """The standard error of that share."""
    sample: Sample
    """The first bot's games."""
    merit: Share | None = None
    """The same share with nearly all of the dice's luck left out, where a shark plays."""


def versus(
    bot: str, rival: str, rules: Rules, games: int, seed: int | None = None, progress: Progress = quiet
) -> Match:
    """Play two bots against each other. They take turns to start, which matters to a shark."""
    rng = np.random.default_rng(seed)
    strategies = (strategy_of(bot, rules), strategy_of(rival, rules))
    merit = None
    if any(strategy.to_win for strategy in strategies):
        arena = Arena(rules, strategies, stage(progress, 0, 0.4))
        mine, theirs, merits = arena.play(games, rng, stage(progress, 0.4, 1))
        merit = _mean_and_error(merits)
    else:
        my_seed, their_seed = rng.integers(2**63, size=2).tolist()
        mine = simulate(bot, rules, games, my_seed, stage(progress, 0, 0.5))
        theirs = simulate(rival, rules, games, their_seed, stage(progress, 0.5, 1)).scores
    return match_of(mine, theirs, merit)


def match_of(sample: Sample, rival_scores: Array, merit: Share | None = None) -> Match:
    """Return the match in which each game of a sample is set against one of the rival's scores."""
    return Match(*_mean_and_error((np.sign(sample.scores - rival_scores) + 1) / 2), sample, merit)


def _mean_and_error(values: Array) -> Share:
    return Share(float(values.mean()), float(values.std(ddof=min(len(values) - 1, 1))) / sqrt(len(values)))
