"""Everyone's chance of winning a game, with each player counted as they really play."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from ..advice.plans import Strategies, can_plan, matchup_of
from ..game.events import Played
from ..game.game import Game
from ..progress import Progress, quiet, stage
from ..solver.limits import can_solve, can_solve_spread
from ..solver.win.chances import TurnChances
from ..solver.win.matchup import Matchup, Strategy
from .players import strategy_at_table

Mistakes = Mapping[int, float | None]
"""The seats of people who have no full advice, with the points that each loses in a game if that is known."""


def strategies(game: Game, mistakes: Mistakes | None = None, to_win: Collection[int] = ()) -> Strategies:
    """Return how each seat plays. `to_win` has the seats that have chosen to play to win."""

    def strategy(at: int) -> Strategy:
        if bot := game.seats[at].bot:
            return strategy_at_table(bot, game.rules)
        if mistakes and mistakes.get(at, 0) != 0:
            club, casual = (strategy_at_table(bot, game.rules) for bot in ("club", "casual"))
            return Strategy(lost=mistakes[at], counted_as=(club, casual))
        return Strategy(to_win=at in to_win and can_plan(game, "win"))

    return {at: strategy(at) for at in game.playing}


def current_matchup(
    game: Game, mistakes: Mistakes | None = None, to_win: Collection[int] = ()
) -> Matchup | None:
    """Return the game's matchup, or None if it has no chances."""
    if game.over or not game.rivals or not can_solve(game.rules):
        return None
    return matchup_of(game, strategies(game, mistakes, to_win))


class Moment(NamedTuple):
    """Everyone's chance of winning at one point of a game."""

    step: int
    """The number of events so far."""
    turn: int
    """The round that the last of them fell in."""
    chances: tuple[float, ...]
    """Each seat's chance of winning, with 0 for one that is empty."""
    error: float


def has_win_history(game: Game) -> bool:
    """Whether there was a race to follow, with every card computable by the end."""
    racing = len(game.seats) > 1 and not game.setup.kind.paper and bool(game.turns)
    return racing and all(can_solve_spread(game.cards[at]) for at in game.playing)


def win_history(game: Game, mistakes: Mistakes | None = None, progress: Progress = quiet) -> list[Moment]:
    """Return the chances at the start and after every event, wherever they need no sampling."""
    if not has_win_history(game):
        return []
    stands = [*(before for before, _ in game.steps()), game]
    moments: list[Moment] = []
    race: TurnChances | None = None
    to_win: set[int] = set()
    turn = stands[0].turn_number
    for step, now in enumerate(stands):
        if step and isinstance(event := now.events[-1], Played):
            before = stands[step - 1]
            turn = max(turn, before.turn_number)  # A latecomer catches up within the round.
            if before.dice:  # Only a decision records the goal.
                (to_win.add if event.note.goal == "win" else to_win.discard)(before.to_move)
        if now.finished:
            shares = {at: 1 / len(now.winners) for at in now.winners}
            error = 0.0
        elif len(now.playing) == 1 and now.left:
            shares, error = {now.to_move: 1.0}, 0.0
        elif can_plan(now, "win"):
            matchup = matchup_of(now, strategies(now, mistakes, to_win))
            if race is None or race.matchup != matchup:
                race = TurnChances(matchup, stage(progress, step / len(stands), (step + 1) / len(stands)))
            win = race.chances(now.position)
            shares, error = dict(zip(now.playing, win.chances, strict=True)), win.error
        else:
            continue
        moments.append(Moment(step, turn, tuple(shares.get(at, 0.0) for at in range(len(game.seats))), error))
    return moments
