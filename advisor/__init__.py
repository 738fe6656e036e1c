"""Odds and best play for Yahtzee and its kin.

The names below are the public API. The modules behind them may change between releases.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .advice.moves import Advice, RankedMove, advise
from .advice.reasons import Reason, explain
from .errors import AdvisorError, IllegalError, MalformedError
from .game.solo import SoloGame
from .odds.box_chances import BoxOdds
from .odds.question import pattern_odds
from .rules.card import Card
from .rules.position import Hold, Position, Score
from .solver.distribution import Distribution, distribution

if TYPE_CHECKING:
    from .bots.trial.simulation import Bot, Simulation, simulate
else:

    def __getattr__(name: str) -> object:
        """Import the bots on first use, as loading them would slow the start of every command."""
        if name not in ("Bot", "Simulation", "simulate"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(".bots.trial.simulation", __name__), name)


__all__ = [
    "Advice",
    "AdvisorError",
    "Bot",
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
    "Simulation",
    "SoloGame",
    "advise",
    "distribution",
    "explain",
    "pattern_odds",
    "simulate",
]
