"""Head starts that make players of different skill about equally likely to win."""

from collections.abc import Sequence

import numpy as np

from ..errors import IllegalError
from ..game.seats import MAX_HANDICAP
from ..odds.turn import Array
from ..progress import Progress, quiet
from ..rules.rule_sets import Rules
from ..solver.limits import can_solve
from ..solver.win.prospects import ORDINARY, weighted_sum
from ..solver.win.shares import share_by_score
from .strength import solo_scores

_ROUNDS = 60


def even_handicaps(
    players: Sequence[str | float | None], rules: Rules, progress: Progress = quiet
) -> list[int]:
    """Return each player's head start. A player is a kind of bot, an average score, or None for anyone.

    Averages alone would not do: part of a strong player's comes from rare high games, which win only once.
    """
    if not can_solve(rules):
        raise IllegalError("these rules are too large to work out even head starts; give them in points")
    spreads = [_spread(player, rules, progress) for player in players]
    step = np.mean([_mean(spread) for spread in spreads]) / 5
    starts = -np.array([_mean(spread) for spread in spreads])
    for _ in range(_ROUNDS):
        starts += step * (1 / len(players) - _shares(spreads, _whole(starts)))
    return _whole(starts)


def _whole(starts: Array) -> list[int]:
    """Round the head starts, and shift them so that the strongest player has none."""
    return [min(round(start), MAX_HANDICAP) for start in (starts - starts.min()).tolist()]


def _mean(spread: Array) -> float:
    return float(spread @ np.arange(len(spread)))


def _shares(spreads: list[Array], starts: list[int]) -> Array:
    width = max(map(len, spreads)) + max(starts)
    pairs = zip(spreads, starts, strict=True)
    finals = np.array([np.pad(spread, (start, width - start - len(spread))) for spread, start in pairs])
    return np.array([mine @ share_by_score(np.delete(finals, at, 0)) for at, mine in enumerate(finals)])


def _spread(player: str | float | None, rules: Rules, progress: Progress) -> Array:
    """Return the chance of each final score.

    A person is counted as between two bots, as in the chances to win.
    """
    if isinstance(player, str):
        scores = solo_scores(player, rules, progress)
        return np.bincount(scores) / len(scores)
    worse, better = (_spread(bot, rules, progress) for bot in ("casual", "club"))
    if player is None:
        return weighted_sum([(ORDINARY, worse), (1 - ORDINARY, better)])
    if player < _mean(worse):
        lowered = worse[min(round(_mean(worse) - player), len(worse) - 1) :]
        return np.asarray(lowered / lowered.sum())
    if player > _mean(better):
        worse, better = better, _spread("perfect", rules, progress)
    if player > _mean(better):
        return np.pad(better, (round(player - _mean(better)), 0))
    share = (_mean(better) - player) / max(_mean(better) - _mean(worse), 1)
    return weighted_sum([(share, worse), (1 - share, better)])
