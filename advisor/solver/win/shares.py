"""From everyone's final scores to their shares of the win. A tie is shared."""

from dataclasses import replace

import numpy as np

from ...odds.turn import Array
from ...progress import Progress, quiet, stage
from ..states import states_of
from .endgame import Endgame
from .matchup import Matchup
from .prospects import points_ahead, points_by_option, pure_parts, weighted_sum

NEARLY = 1 - 1e-15
"""The most that a chance can be unless it is a certainty."""


def final_scores(matchup: Matchup, progress: Progress, reaching: int = 0) -> Array:
    """Return the chance of each final score, by player and score.

    The last column is past all and `reaching`.
    """
    count = len(matchup.cards)
    ahead = [
        np.pad(points_ahead(card, strategy, stage(progress, at / count, (at + 1) / count)), (card.score, 0))
        for at, (card, strategy) in enumerate(zip(matchup.cards, matchup.strategies, strict=True))
    ]
    width = max(reaching, *map(len, ahead)) + 1
    return np.array([np.pad(each, (0, width - len(each))) for each in ahead])


def share_by_score(rivals: Array, level: int = 0) -> Array:
    """Return a player's expected share of the win, by final score, if `level` others have that score too."""
    tied_with = np.zeros((len(rivals) + 1, rivals.shape[1]))
    tied_with[0] = 1
    for chances in rivals:
        below = np.concatenate([[0], np.cumsum(chances)[:-1]])
        tied_with[1:] = tied_with[1:] * below + tied_with[:-1] * chances
        tied_with[0] *= below
    share: Array = (tied_with / (np.arange(len(tied_with)) + 1 + level)[:, None]).sum(axis=0)
    return share


def matchup_parts(matchup: Matchup, player: int, progress: Progress) -> list[tuple[float, Matchup]]:
    """Return the matchup with each of a player's `pure_parts` in their place."""
    before, after = matchup.strategies[:player], matchup.strategies[player + 1 :]
    parts = pure_parts(matchup.strategies[player], matchup.card.rules, progress)
    return [(weight, replace(matchup, strategies=(*before, part, *after))) for weight, part in parts]


def shares_after(matchup: Matchup, as_played: bool, progress: Progress = quiet) -> Array:
    """Return the shares of the win after the mover scores, by player and option. An illegal option has none.

    Later turns are played as usual, except in an endgame, which explains `as_played`.
    The mover must not be one who errs: see `matchup_parts`.
    """
    if matchup.is_endgame and matchup.strategies[rival := matchup.rivals[0]].errs:
        parts = matchup_parts(matchup, rival, progress)
        return with_exact_certainty(
            weighted_sum((weight, shares_after(part, as_played, progress)) for weight, part in parts)
        )
    if matchup.is_endgame:
        space = states_of(matchup.card.rules)
        states, scores = np.array([(space.of(card), card.score) for card in matchup.cards]).T[:, :, None]
        endgame = Endgame(matchup.card.rules, matchup.strategies, matchup.order, states, scores)
        return with_exact_certainty(endgame.chances(as_played, progress)[:, :, 0])
    own_share = 1 / len(matchup.cards)
    after = points_by_option(matchup.card, matchup.strategies[matchup.mover], stage(progress, 0, own_share))
    finals = final_scores(matchup, stage(progress, own_share, 1), matchup.card.score + after.shape[1])
    by_score = np.array([_by_movers_score(finals, matchup.mover, at) for at in range(len(finals))])
    return with_exact_certainty(by_score[:, matchup.card.score :][:, : after.shape[1]] @ after.T)


def _by_movers_score(finals: Array, mover: int, player: int) -> Array:
    """Return a player's expected share of the win, by the mover's final score."""
    others = np.delete(finals, [mover, player], 0)
    if player == mover:
        return share_by_score(others)
    at_least = np.cumsum((finals[player] * share_by_score(others))[::-1])[::-1]
    shares: Array = np.append(at_least[1:], 0) + finals[player] * share_by_score(others, level=1)
    return shares


def with_exact_certainty(shares: Array) -> Array:
    """Make a share 1 just where nobody else has a chance, so that rounding neither makes nor spoils that."""
    alone = np.count_nonzero(shares, axis=0) == 1
    return np.where(alone, shares > 0, np.minimum(shares, NEARLY))
