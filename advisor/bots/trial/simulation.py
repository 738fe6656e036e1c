"""Many games by one bot, built in or someone's own: its scores, and what its moves cost."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

import numpy as np

from ...errors import MalformedError, quoted
from ...game.seats import read_bot
from ...game.solo import SoloGame
from ...odds.turn import Array
from ...progress import Progress, quiet, stage
from ...rules.position import Move, Position, Score
from ...rules.rule_sets import Rules, read_rules
from ...solver.points import points_table
from ...solver.sampling import Sample
from ...solver.work import LANES
from .. import players
from .asking import Chooser, ask_for_move
from .grading import Mistake, PlayedMove, expected_losses, mistakes_in

MAX_GAMES = 2_000_000

_MOST_GRADED = 2_000
"""The most games of a built-in bot to grade. Each turn is charged its mean cost, so the error is small."""


@dataclass(frozen=True)
class Bot:
    """A built-in bot, as a function from a position to its move."""

    name: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", read_bot(self.name))

    def __call__(self, position: Position) -> Move:
        return players.bot_move(self.name, position)


@dataclass(frozen=True)
class Simulation:
    games: int
    mean: float
    sd: float
    error: float
    """The mean's standard error."""
    lost: float
    """The mean cost of a game's moves, against best play for points."""
    lost_error: float


class Trial(NamedTuple):
    sample: Sample
    losses: Array
    """The points lost in each game that was graded."""

    def summary(self) -> Simulation:
        scores, losses = self.sample.scores, self.losses
        sd = _deviation(scores)
        error = sd / sqrt(len(scores))
        lost_error = _deviation(losses) / sqrt(len(losses))
        return Simulation(len(scores), float(scores.mean()), sd, error, float(losses.mean()), lost_error)


def simulate(
    bot: Chooser,
    games: int = 1000,
    *,
    rules: str | Rules = "yahtzee",
    seed: int | None = None,
    progress: Progress = quiet,
) -> Simulation:
    """Let a function from a position to a move play whole games alone, and grade its moves."""
    if not callable(bot):
        raise MalformedError(f"a bot is a function or a Bot, such as Bot('club'), not {quoted(bot)}")
    if not isinstance(games, int) or not 1 <= games <= MAX_GAMES:
        raise MalformedError(f"games is a whole number from 1 to {MAX_GAMES:,}, not {quoted(games)}")
    if not isinstance(bot, Bot):
        return own_trial(bot, read_rules(rules), games, seed, progress).summary()
    return built_in_trial(bot.name, read_rules(rules), games, seed, progress).summary()


def unsigned(seed: int | None) -> int | None:
    """Return the seed as NumPy wants it."""
    return None if seed is None else seed % 2**64


def built_in_trial(bot: str, rules: Rules, games: int, seed: int | None, progress: Progress) -> Trial:
    points_table(rules, stage(progress, 0, 0.1))
    sample = players.simulate(bot, rules, games, unsigned(seed), stage(progress, 0.1, 0.8))
    return Trial(sample, built_in_losses(bot, rules, games, seed, stage(progress, 0.8, 1)))


def built_in_losses(bot: str, rules: Rules, games: int, seed: int | None, progress: Progress) -> Array:
    """Return the points that a built-in bot loses in each game, when it plays alone."""
    if players.needs_table(bot):
        return np.zeros(1)
    rng = np.random.default_rng(unsigned(seed))
    return expected_losses(players.solo_player(bot, rules), rules, min(games, _MOST_GRADED), rng, progress)


def own_trial(
    choose: Chooser,
    rules: Rules,
    games: int,
    seed: int | None,
    progress: Progress,
    on_game: Callable[[list[Mistake]], None] = lambda mistakes: None,
) -> Trial:
    """Play and grade a function's games, one after another, so that it may keep a memory."""
    points_table(rules, stage(progress, 0, 0.1))
    playing = stage(progress, 0.1, 1)
    prefix = secrets.token_hex() if seed is None else seed
    scores, losses, upper_bonuses = [], [], 0
    box_totals = dict.fromkeys((box.name for box in rules.boxes), 0)
    ungraded: list[list[PlayedMove]] = []
    for number in range(games):
        playing(number / games)
        game, choices = SoloGame.of(rules, seed=f"{prefix}/{number}"), []
        while not game.over:
            position = game.position
            move = ask_for_move(choose, position)
            choices.append((position, move))
            if isinstance(move, Score):
                box_totals[move.box] += position.entry(rules.box(move.box)).points
            game = game.play(move)
        scores.append(game.score)
        upper_bonuses += bool(game.position.card.upper_bonus)
        ungraded.append(choices)
        if len(ungraded) * len(rules.boxes) >= LANES or number == games - 1:
            for mistakes in mistakes_in(rules, ungraded):
                losses.append(sum(mistake.cost for mistake in mistakes))
                on_game(mistakes)
            ungraded.clear()
    sample = Sample(np.array(scores), np.array(list(box_totals.values()), float), upper_bonuses)
    return Trial(sample, np.array(losses, float))


def _deviation(values: Array) -> float:
    return float(values.std(ddof=min(len(values) - 1, 1)))
