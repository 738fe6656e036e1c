"""Who can still win, and how each of them plays."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...odds.turn import Array
from ...rules.card import Card
from ...rules.rule_sets import Rules
from ..best_play import best_policy
from ..kernel import Solver
from ..options import ILLEGAL
from ..points import option_worths, points_table
from ..policy import Policy, PolicyMaker, grain
from ..sampling import points_player
from ..states import states_of

ENDGAME_TURNS = 2
"""Two players with no more turns than this each are solved as one game."""

_A_POINT = 1e-9
"""A point's worth as a share of a win: enough to decide between equal chances, and no more."""
_STEPS = 2.0**40
"""The number of steps that a policy can tell apart in one win."""


class Strategy(NamedTuple):
    """How someone plays. By default they are a person, who makes the best moves for points."""

    player: PolicyMaker | None = None
    """Their moves, if those are not the best for points."""
    key: str = ""
    """The name of those moves in the cache."""
    bot: bool = False
    to_win: bool = False
    lost: float | None = 0.0
    """The points that a person's mistakes cost them in a game, or None for an ordinary player's."""
    counted_as: "tuple[Strategy, ...]" = ()
    """A fair and a poor player, between whom a person who errs is counted."""

    @property
    def errs(self) -> bool:
        return self.lost != 0

    @property
    def fixed(self) -> bool:
        """Whether their moves are the same whatever a rival does."""
        return self.bot and not self.to_win

    def policy(self, rules: Rules, states: Array, solver: Solver = "numpy") -> Policy:
        """Return their moves when they are not playing to win."""
        return (self.player or points_player(rules))(states, solver)


@dataclass(frozen=True)
class Matchup:
    """The cards that can still win, in the order of their seats, at the start of the mover's turn."""

    cards: tuple[Card, ...]
    strategies: tuple[Strategy, ...]
    mover: int

    @property
    def card(self) -> Card:
        return self.cards[self.mover]

    @property
    def rivals(self) -> list[int]:
        return [at for at in range(len(self.cards)) if at != self.mover]

    @property
    def is_endgame(self) -> bool:
        return len(self.cards) == 2 and all(len(card.open) <= ENDGAME_TURNS for card in self.cards)

    @property
    def order(self) -> list[int]:
        """Whose each remaining turn is: after this one, always the first with the most open boxes."""
        order = [self.mover]
        left = [len(card.open) for card in self.cards]
        for _ in range(sum(left) - 1):
            left[order[-1]] -= 1
            order.append(left.index(max(left)))
        return order


def winning_policy(rules: Rules, states: Array, chances: Array, solver: Solver = "numpy") -> Policy:
    """Return the best moves for these chances, by option and lane. Where chances tie, points decide."""
    space = states_of(rules)
    points = option_worths(space, points_table(rules), states)
    worths = np.where(points < 0, ILLEGAL, (chances + points * _A_POINT) * (_STEPS / grain(rules)))
    return best_policy(space.options, worths, solver)
