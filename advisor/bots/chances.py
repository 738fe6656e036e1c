"""Everyone's chance of winning a game, with each bot counted as it really plays."""

from collections.abc import Collection
from typing import NamedTuple

from ..advice.plans import can_plan, matchup_of
from ..game.events import Played
from ..game.game import Game
from ..solver.limits import can_solve, can_spread
from ..solver.win.chances import TurnChances
from ..solver.win.matchup import Matchup
from ..solver.work import Progress, quiet, stage
from .players import strategy_at_table


def contest(game: Game, to_win: Collection[int] = ()) -> Matchup | None:
    """The game's matchup, or None if it has no chances. `to_win` has the seats that play to win."""
    if game.over or not game.rivals or not can_solve(game.rules):
        return None
    return matchup_of(game, strategy_at_table, to_win if can_plan(game, "win") else ())


class Moment(NamedTuple):
    step: int
    """The number of events so far."""
    turn: int
    """The round that the last of them fell in."""
    chances: tuple[float, ...]
    """Each seat's chance of winning, with 0 for one that is empty."""
    error: float


def has_course(game: Game) -> bool:
    """Whether there was a race to follow, with every card computable by the end."""
    racing = len(game.seats) > 1 and not game.setup.kind.paper and bool(game.turns)
    return racing and all(can_spread(game.cards[at]) for at in game.playing)


def win_course(game: Game, progress: Progress = quiet) -> list[Moment]:
    """The chances at the start and after every event, wherever they can be had without sampling."""
    if not has_course(game):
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
            shares, error = {at: 1 / len(now.winners) for at in now.winners}, 0.0
        elif len(now.playing) == 1 and now.left:
            shares, error = {now.to_move: 1.0}, 0.0
        elif can_plan(now, "win"):
            matchup = matchup_of(now, strategy_at_table, to_win)
            if race is None or race.matchup != matchup:
                race = TurnChances(matchup, stage(progress, step / len(stands), (step + 1) / len(stands)))
            win = race.chances(now.position)
            shares, error = dict(zip(now.playing, win.chances, strict=True)), win.error
        else:
            continue
        moments.append(Moment(step, turn, tuple(shares.get(at, 0.0) for at in range(len(game.seats))), error))
    return moments
