"""Everyone's chance of winning the game in progress."""

from dataclasses import replace

from advisor.bots.chances import contest
from advisor.solver.win.chances import Race, WinChances
from advisor.solver.win.matchup import Field

from ..store.games import Saved
from .goals import Goals


class Winning:
    def __init__(self, saved: Saved, goals: Goals) -> None:
        self._saved, self._goals = saved, goals
        self.race: Race | None = None
        """Whoever runs the game makes it, from the field that `wanted` gives."""
        self._told: WinChances | None = None

    @property
    def _field(self) -> Field | None:
        return contest(self._saved.game, [at for at, goal in self._saved.goals.items() if goal == "win"])

    @property
    def wanted(self) -> Field | None:
        field = self._field
        return None if self.race and self.race.field == field else field

    def chances(self) -> WinChances | None:
        """As the dice lie; or, while a solve is awaited, those that were told last, if any."""
        game, goals, field = self._saved.game, self._goals, self._field
        if field is None:
            return None
        advised = goals.goal == "win" and not game.seat.bot
        if self.race is None or self.race.field != field or (advised and goals.wants_plan):
            if self._told and len(self._told.cards) == len(field.cards):
                return replace(self._told, old=True)
            return WinChances(field.cards, (), old=True)
        self._told = self.race.chances(game.position)
        if advised and goals.plan:
            self._told = self._told.with_chance(field.mover, goals.advice().value)
        return self._told
