"""Odds and best play for Yahtzee and Yatzy.

The names below are the public API. The modules behind them may change between releases.
"""

from .advice import Advice, RankedMove, advise
from .card import Card
from .errors import AdvisorError, IllegalError, MalformedError
from .odds import BoxOdds
from .patterns import pattern_odds
from .position import Hold, Position, Score
from .solver.distribution import Distribution, distribution

__all__ = [
    "Advice",
    "AdvisorError",
    "BoxOdds",
    "Card",
    "Distribution",
    "Hold",
    "IllegalError",
    "MalformedError",
    "Position",
    "RankedMove",
    "Score",
    "advise",
    "distribution",
    "pattern_odds",
]
