"""Advice for what the player to move is aiming at."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct

from ..game.events import Goal
from ..game.game import Game
from ..progress import Progress, quiet, stage
from ..rules.card import Card
from ..solver import exact
from ..solver.limits import can_solve, can_solve_goal, can_solve_spread
from ..solver.points import points_table
from ..solver.win.matchup import Matchup, Strategy
from ..solver.win.plan import Reach, reach_of, win_table
from .moves import Adviser, table_adviser, target_adviser

Strategies = Mapping[int, Strategy]
"""How each seat plays. One that is left out is a person who plays perfectly for points."""


class WinMethod(NamedTuple):
    """How far the advice for the win sees."""

    phrase: str
    brief: str
    """The wording for the narrowest table."""
    sentence: str


METHODS: dict[Reach, WinMethod] = {
    "turn": WinMethod(
        "To win now, points later",
        "To win, then points",
        "This turn is played for the win, as if your later turns will be played for points.",
    ),
    "card": WinMethod(
        "To win in every turn",
        "To win, every turn",
        "All your turns are planned for the win, against the scores that your rivals are heading for.",
    ),
    "endgame": WinMethod(
        "To win, replies foreseen",
        "To win, both cards",
        "Both cards are solved to the end: a person is expected to play to win too, and a bot as it does.",
    ),
}


def matchup_of(game: Game, strategies: Strategies) -> Matchup:
    return Matchup(
        tuple(game.racing_cards[at] for at in game.playing),
        tuple(strategies.get(at, Strategy()) for at in game.playing),
        game.playing.index(game.to_move),
    )


def race_state(game: Game) -> object:
    """Return all that the win depends on at the start of a turn."""
    return game.to_move, tuple((game.racing_cards[at], game.seats[at].bot) for at in game.playing)


class Plan(Struct, frozen=True):
    """A solved goal."""

    goal: Goal
    card: Card
    advise: Adviser
    race_state: object = None
    method: WinMethod | None = None
    """How far the advice sees, if the goal is the win."""

    def serves(self, game: Game, goal: Goal) -> bool:
        """Whether the plan still holds. A target's lasts for the card; the win's changes with any turn."""
        if goal != self.goal:
            return False
        if goal == "win":
            return self.race_state == race_state(game)
        if len(game.card.open) <= exact.MAX_OPEN:
            return self.card == game.card
        return self.card in game.own_cards()


def can_plan(game: Game, goal: Goal) -> bool:
    if goal is None or game.over or not can_solve(game.rules):
        return False
    if goal == "win":
        return bool(game.rivals) and all(map(can_solve_spread, (game.card, *game.rivals)))
    return can_solve_goal(game.card)


def win_method(game: Game) -> WinMethod | None:
    """Return what a person's advice for the win would see now, if there can be any."""
    return METHODS[reach_of(matchup_of(game, {}))] if can_plan(game, "win") else None


def make_plan(
    game: Game, goal: Goal, progress: Progress = quiet, strategies: Strategies | None = None
) -> Plan:
    if isinstance(goal, int):
        return Plan(goal, game.card, target_adviser(game.card, goal, progress, game.own_cards()))
    points_table(game.rules, stage(progress, 0, 0))
    matchup = matchup_of(game, strategies or {})
    reach = reach_of(matchup)
    adviser = table_adviser(win_table(matchup, reach, progress), head_start=game.seat.handicap)
    return Plan(goal, game.card, adviser, race_state(game), METHODS[reach])
