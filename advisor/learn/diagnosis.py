"""A bot's mistakes over many games, sorted by the skill that each lacks."""

from collections import defaultdict

from ..bots.trial.grading import Mistake
from .mistakes import skill_of
from .skills import OTHER
from .strength import SkillCost, skill_costs


class Diagnosis:
    def __init__(self) -> None:
        self._games: list[dict[str, float]] = []
        self.examples: dict[str, Mistake] = {}
        """Each skill's costliest mistake of the earliest turn, where the card needs least telling."""

    def add_game(self, mistakes: list[Mistake]) -> None:
        lost: dict[str, float] = defaultdict(float)
        for mistake in mistakes:
            skill = skill_of(mistake.position, mistake.best, mistake.played) or OTHER
            lost[skill] += mistake.cost
            self.examples[skill] = max(self.examples.get(skill, mistake), mistake, key=_clearness)
        self._games.append(lost)

    def costs(self) -> list[SkillCost]:
        return skill_costs(self._games)


def _clearness(mistake: Mistake) -> tuple[int, float]:
    return len(mistake.position.card.open), mistake.cost
