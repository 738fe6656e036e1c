"""A bot's mistakes over many games, sorted into habits."""

from collections import defaultdict

from ..bots.trial.grading import Mistake
from .habits import habit_of
from .strength import HabitCost, habit_costs

OTHER = "other"
"""The key for mistakes that fit no habit. A bot can err in ways that no person would."""


class Diagnosis:
    def __init__(self) -> None:
        self._games: list[dict[str, float]] = []
        self.examples: dict[str, Mistake] = {}
        """Each habit's costliest mistake of the earliest turn, where the card needs least telling."""

    def add_game(self, mistakes: list[Mistake]) -> None:
        lost: dict[str, float] = defaultdict(float)
        for mistake in mistakes:
            habit = habit_of(mistake.position, mistake.best, mistake.played) or OTHER
            lost[habit] += mistake.cost
            self.examples[habit] = max(self.examples.get(habit, mistake), mistake, key=_clearness)
        self._games.append(lost)

    def costs(self) -> list[HabitCost]:
        return habit_costs(self._games)


def _clearness(mistake: Mistake) -> tuple[int, float]:
    return len(mistake.position.card.open), mistake.cost
