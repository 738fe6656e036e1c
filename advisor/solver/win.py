"""Chances of winning against players who play for points. A tie is shared."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..odds.turn import Array
from ..rules.card import Card
from ..rules.rule_sets import Rules
from .distribution import points_to_come
from .goals import GoalTable, Payoff, most_to_come
from .sampling import play_out, points_player
from .states import states_of
from .work import Progress, quiet, stage

COMPUTED_UP_TO = 10
"""With more open boxes than this, a card's spread is sampled."""

PLAY_TO_WIN_FROM = 9
"""The number of open boxes from which advice for the win is offered."""

_SAMPLED_GAMES = 40_000  # A standard error of at most 0.0025, a quarter of the ±1% that is shown.
_NEGLIGIBLE = 1e-8
_UNCUT_UP_TO = 4

_sampled: dict[tuple[Rules, int], Array] = {}


@dataclass(frozen=True)
class WinChances:
    cards: tuple[Card, ...]
    chances: tuple[float, ...]
    estimated: bool


def _sampled_points(card: Card, progress: Progress) -> Array:
    space = states_of(card.rules)
    key = card.rules, space.of(card)
    if key not in _sampled:
        player = points_player(card.rules, progress)
        sample = play_out(card, player, _SAMPLED_GAMES, np.random.default_rng(key[1]), progress)
        _sampled[key] = np.bincount(sample.scores - card.score) / _SAMPLED_GAMES
    return _sampled[key]


def _final_scores(cards: Sequence[Card], progress: Progress) -> Array:
    """By card and final score: its chance. The last column is a score that nobody reaches."""
    finals = np.zeros((len(cards), max(card.score + most_to_come(card) for card in cards) + 2))
    for at, card in enumerate(cards):
        spread = _sampled_points if len(card.open) > COMPUTED_UP_TO else points_to_come
        chances = spread(card, stage(progress, at / len(cards), (at + 1) / len(cards)))
        finals[at, card.score : card.score + len(chances)] = chances
    return finals


def _share_by_score(rivals: Array) -> Array:
    """By my final score: my expected share of the win."""
    tied_with = np.zeros((len(rivals) + 1, rivals.shape[1]))
    tied_with[0] = 1
    for level in rivals:
        below = np.concatenate([[0], np.cumsum(level)[:-1]])
        tied_with[1:] = tied_with[1:] * below + tied_with[:-1] * level
        tied_with[0] *= below
    share: Array = np.minimum((tied_with / np.arange(1, len(tied_with) + 1)[:, None]).sum(axis=0), 1 - 1e-15)
    share[np.flatnonzero(rivals.any(axis=0))[-1] + 1 :] = 1
    return share


def win_chances(cards: Sequence[Card], progress: Progress = quiet) -> WinChances:
    finals = _final_scores(cards, progress)
    chances = [float(mine @ _share_by_score(np.delete(finals, at, 0))) for at, mine in enumerate(finals)]
    alone = np.count_nonzero(chances) == 1
    chances = [float(chance > 0) if alone else min(chance, 1 - 1e-15) for chance in chances]
    return WinChances(tuple(cards), tuple(chances), any(len(card.open) > COMPUTED_UP_TO for card in cards))


def win_table(card: Card, rivals: Sequence[Card], progress: Progress = quiet) -> GoalTable:
    """Best play for this card against the final scores that its rivals will make by playing for points."""
    share = _share_by_score(_final_scores(rivals, stage(progress, 0, 0.3)))
    share = np.append(share[card.score :], 1.0)
    start, end = int(np.argmax(share > 0)), int(np.argmax(share == 1))
    if len(card.open) > _UNCUT_UP_TO:
        # Scores that are both unlikely and all but decided would multiply the lanes for nothing.
        mine = points_to_come(card, stage(progress, 0.3, 0.4))
        at_most = np.cumsum(np.pad(mine, (0, len(share))))[: len(share)]
        end = int(np.argmax((1 - share) * (1 - at_most) <= _NEGLIGIBLE))
        start = int(np.searchsorted(share[:end] * at_most[:end], _NEGLIGIBLE))
    payoff = Payoff(start, tuple(share[start:end].tolist()), share[start - 1] if start else 0, share[end])
    return GoalTable(card, payoff, stage(progress, 0.4, 0.45)).solve(stage(progress, 0.45, 1))
