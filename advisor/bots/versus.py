"""Two bots against each other, many games at once."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from ..rules.rule_sets import Rules
from ..solver.sampling import Sample
from ..solver.work import Progress, quiet, stage
from .players import simulate


class Match(NamedTuple):
    wins: float
    """The first bot's share of the games, with ties shared."""
    wins_error: float
    """The standard error of that share."""
    sample: Sample
    """The first bot's games."""


def versus(
    bot: str, rival: str, rules: Rules, games: int, seed: int | None = None, progress: Progress = quiet
) -> Match:
    """Each has its own dice, and they take turns to start."""
    my_seed, their_seed = np.random.default_rng(seed).integers(2**63, size=2).tolist()
    mine = simulate(bot, rules, games, my_seed, stage(progress, 0, 0.5))
    theirs = simulate(rival, rules, games, their_seed, stage(progress, 0.5, 1))
    shares = (np.sign(mine.scores - theirs.scores) + 1) / 2
    return Match(float(shares.mean()), float(shares.std(ddof=min(games - 1, 1))) / sqrt(games), mine)
