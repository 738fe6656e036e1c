"""Advice for what the player to move is aiming at."""

from dataclasses import dataclass

from ..game.game import Game, Goal
from ..rules.card import Card
from ..solver import exact
from ..solver.points import points_table
from ..solver.win import PLAY_TO_WIN_FROM, win_table
from ..solver.work import Progress, quiet, stage
from .moves import Adviser, table_adviser, target_adviser


@dataclass(frozen=True)
class Plan:
    """A solved goal."""

    goal: Goal
    card: Card
    rivals: tuple[Card, ...]
    advise: Adviser

    def serves(self, game: Game, goal: Goal) -> bool:
        """A target's table serves its card's later turns; the win changes with every rival's turn."""
        if goal != self.goal:
            return False
        if goal == "win":
            return (self.card, self.rivals) == (game.card, game.rivals)
        if len(game.card.open) <= exact.MAX_OPEN:
            return self.card == game.card
        return self.card in game.own_cards()


def can_plan(game: Game, goal: Goal) -> bool:
    if goal is None or game.over:
        return False
    return goal != "win" or (bool(game.rivals) and len(game.card.open) <= PLAY_TO_WIN_FROM)


def make_plan(game: Game, goal: Goal, progress: Progress = quiet) -> Plan:
    if isinstance(goal, int):
        adviser = target_adviser(game.card, goal, progress, game.own_cards())
    else:
        points_table(game.rules, stage(progress, 0, 0))
        adviser = table_adviser(win_table(game.card, game.rivals, progress))
    return Plan(goal, game.card, game.rivals, adviser)
