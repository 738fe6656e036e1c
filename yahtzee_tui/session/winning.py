"""Everyone's chance of winning the game in progress."""

from dataclasses import replace

from advisor.bots.chances import contest
from advisor.solver.win.chances import TurnChances, WinChances
from advisor.solver.win.matchup import Matchup

from ..store.games import Saved
from .goals import Goals


class Winning:
    def __init__(self, saved: Saved, goals: Goals) -> None:
        self._saved, self._goals = saved, goals
        self.race: TurnChances | None = None
        """Whoever runs the game makes it, from the matchup that `wanted` gives."""
        self._told: WinChances | None = None

    @property
    def _field(self) -> Matchup | None:
        return contest(self._saved.game, [at for at, goal in self._saved.goals.items() if goal == "win"])

    @property
    def wanted(self) -> Matchup | None:
        matchup = self._field
        return None if self.race and self.race.matchup == matchup else matchup

    def chances(self) -> WinChances | None:
        """As the dice lie; or, while a solve is awaited, those that were told last, if any."""
        game, goals, matchup = self._saved.game, self._goals, self._field
        if matchup is None:
            return None
        advised = goals.goal == "win" and not game.seat.bot
        if self.race is None or self.race.matchup != matchup or (advised and goals.wants_plan):
            if self._told and len(self._told.cards) == len(matchup.cards):
                return replace(self._told, old=True)
            return WinChances(matchup.cards, (), old=True)
        self._told = self.race.chances(game.position)
        if advised and goals.plan:
            self._told = self._told.with_chance(matchup.mover, goals.advice().value)
        return self._told
