"""A policy: the moves of a turn from many states at once, and how ties between equal moves are settled."""

from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np

from ..odds.turn import Array, TurnSteps
from ..rules.rule_sets import Rules
from .kernel import Solver
from .options import Options, most_points


class Policy(NamedTuple):
    """A turn's moves. Ties go to scoring, then to the higher box on the card, then to the larger hold."""

    turn: TurnSteps
    holds: dict[int, Array]
    """The row of the hold to make, by rolls left, hand and lane. The hand's own row means to score."""
    option: Array
    """The option that is scored, by last hand and lane."""

    @property
    def stops_at_once(self) -> Array | None:
        """Whether a hand is scored on the first roll, by hand and lane; None if that earns nothing more."""
        cup = self.turn.cup
        if len(self.option) == len(cup.hands):
            return None
        shape = len(cup.hands), self.option.shape[1]
        return np.broadcast_to(self.holds[len(self.holds)] >= cup.first_hand if self.holds else True, shape)


class PolicyMaker(Protocol):
    """A function from states to the moves for a turn from each. Either solver gives the same moves."""

    def __call__(self, states: Array, solver: Solver = "numpy") -> Policy: ...


GRAIN = 2.0**28
"""Expected scores are compared in steps of 1/GRAIN, so rounding noise never decides between equal moves."""

TAGS = 2048
"""The number of tags, which is more than there can be holds or options."""


@lru_cache(maxsize=32)
def grain(rules: Rules) -> float:
    """Return `GRAIN`, unless scores are so large that they would leave a float no digits for a tag."""
    most = sum(most_points(rules)) + rules.upper_bonus + rules.yahtzee_bonus * len(rules.boxes)
    return min(GRAIN, 2.0 ** (51 - most.bit_length()) / TAGS)


def option_tags(options: Options) -> tuple[Array, Array]:
    """Return each option's tag, and each tag's option."""
    by_preference = np.argsort(-options.box, kind="stable")
    return np.argsort(by_preference).astype(float), by_preference
