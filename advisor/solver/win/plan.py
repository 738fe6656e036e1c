"""Best play for the win: what each option of this turn is worth to the mover."""

from typing import Literal, NamedTuple

import numpy as np

from ...odds.turn import Array
from ...progress import Progress, quiet, stage
from ...rules.card import Card
from ..goals import GoalTable, Payoff
from ..limits import can_solve_goal, effort
from ..states import states_after, states_of
from .matchup import Matchup
from .shares import NEARLY, final_scores, share_by_score, shares_after

Reach = Literal["turn", "card", "endgame"]
"""What is played for the win: this turn, all of the mover's turns, or both players' turns."""

_UNFELT_STATES = 4000
"""The most states, of five dice and three rolls, that are solved for the win in a moment."""
_NEGLIGIBLE = 1e-8
"""Scores count as one above the point where their chance, times that of still losing, falls under this.

The same holds for low scores. It saves time in a plan with more than `_UNCUT_UP_TO` open boxes.
"""
_UNCUT_UP_TO = 4
_ILLEGAL = -1.0


class TurnTable(NamedTuple):
    """The chances after each option of one card. It stands in for a `GoalTable`."""

    worths: Array
    noise: float

    def option_worths(self, card: Card) -> Array:
        return self.worths.copy()


def reach_of(matchup: Matchup) -> Reach:
    """Decide how far to plan. A bot never solves its whole card, so that it moves at once."""
    card = matchup.card
    if matchup.is_endgame and len(matchup.order) > 1:
        return "endgame"
    if len(card.open) == 1:
        return "card"
    if matchup.strategies[matchup.mover].bot or not can_solve_goal(card):
        return "turn"
    return "card" if states_after(card).count * effort(card.rules) <= _UNFELT_STATES else "turn"


def win_table(matchup: Matchup, reach: Reach, progress: Progress = quiet) -> GoalTable | TurnTable:
    card, space = matchup.card, states_of(matchup.card.rules)
    if reach == "card" and len(card.open) > 1:
        return _whole_card(matchup, progress)
    chances = shares_after(matchup, False, progress)[matchup.mover, :, None]
    after, _ = space.transitions(np.array([space.of(card)]))
    return TurnTable(np.where(after == space.illegal, _ILLEGAL, chances), 1e-12)


def _whole_card(matchup: Matchup, progress: Progress) -> GoalTable:
    """Return the table for all the mover's turns, against the final scores that the rivals make as usual."""
    card = matchup.card
    finals = final_scores(matchup, stage(progress, 0, 0.4))
    rivals = finals[matchup.rivals]
    share = np.minimum(share_by_score(rivals), NEARLY)
    share[np.flatnonzero(rivals.any(axis=0))[-1] + 1 :] = 1
    share, mine = share[card.score :], finals[matchup.mover, card.score :]
    start, end = int(np.argmax(share > 0)), int(np.argmax(share == 1))
    if len(card.open) > _UNCUT_UP_TO:
        # Scores that are both unlikely and all but decided would multiply the lanes for nothing.
        at_most = np.cumsum(mine)
        end = int(np.argmax((1 - share) * (1 - at_most) <= _NEGLIGIBLE))
        start = int(np.searchsorted(share[:end] * at_most[:end], _NEGLIGIBLE))
    payoff = Payoff(start, tuple(share[start:end].tolist()), share[start - 1] if start else 0, share[end])
    return GoalTable(card, payoff, stage(progress, 0.4, 0.45)).solve(stage(progress, 0.45, 1), "win plan")
