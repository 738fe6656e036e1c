"""Odds and best play for Yahtzee and Yatzy.

The names below are the public API. The modules behind them may change between releases.
"""

from .advice.moves import Advice, RankedMove, advise
from .advice.reasons import Reason, explain
from .errors import AdvisorError, IllegalError, MalformedError
from .odds.chances import BoxOdds
from .odds.patterns import pattern_odds
from .rules.card import Card
from .rules.position import Hold, Position, Score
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
    "Reason",
    "Score",
    "advise",
    "distribution",
    "explain",
    "pattern_odds",
]
