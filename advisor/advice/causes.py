"""What makes one move better than another: take a thing away, and see how much of the gap goes with it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, reduce

import numpy as np

from ..odds.turn import Array
from ..rules.boxes import Box
from ..rules.card import Card
from ..rules.position import Move, Position, Score
from ..solver.options import ILLEGAL
from ..solver.points import points_table
from ..solver.states import states_of
from .moves import points_turn
from .outlook import option_of, transitions

HALF = 0.5 + 1e-6
"""A cause carries at least this share of the gap. Rounding must not let a smaller one through."""


@lru_cache(maxsize=64)
def _worth_without(card: Card, box: str) -> float:
    """The points still to come once a box has taken a zero."""
    return float(points_table(card.rules)[states_of(card.rules).of(replace(card, open=card.open - {box}))])


class WhatIf:
    """The gap between two moves, in points or, given each option's chance of a goal, in that chance."""

    def __init__(self, position: Position, best: Move, other: Move, chances: Array | None = None) -> None:
        self._position, self._moves = position, (best, other)
        self._card = card = position.card
        self._space = states_of(card.rules)
        self._for_points = chances is None
        self._worths = (points_turn(card).worths if chances is None else chances)[:, 0]
        self._legal = transitions(card)[0] != self._space.illegal

    def _shares(self, worlds: Sequence[Array]) -> list[float]:
        """For each set of option worths, the share of the real gap that is gone there."""
        worths = np.where(self._legal[:, None], np.stack([self._worths, *worlds], axis=1), ILLEGAL)
        options = self._space.options
        holds = options.turn.hold_values(options.by_hands(worths), self._position.rolls_left)
        best, other = (
            worths[option_of(self._position, move)]
            if isinstance(move, Score)
            else holds[-1][options.turn.cup.hold_index[move.dice]]
            for move in self._moves
        )
        gaps = best - other
        return [round(1 - gap / gaps[0], 9) for gap in gaps[1:].tolist()]

    def _without_bonus(self, after: Array, gains: Array) -> float:
        return self._shares([gains + points_table(self._card.rules)[after]])[0]

    @property
    def _next_states(self) -> Array:
        """The state after each option. An illegal one gets a real state, whose worth is never used."""
        return np.where(self._legal, transitions(self._card)[0], 0)

    @cached_property
    def upper_bonus(self) -> float:
        """The share that goes if the rules have no upper bonus."""
        card, space = self._card, self._space
        if not card.bonus_in_play:
            return 0.0
        bonuses = card.rules.upper_bonus * space.earns_bonus(np.array([space.of(card)]))[:, 0]
        after = space.with_bonus_settled(self._next_states)
        return self._without_bonus(after, transitions(card)[1] - bonuses)

    @cached_property
    def yahtzee_bonus(self) -> float:
        """The share that goes if further Yahtzees, which the card has qualified for, earn no bonus."""
        if not self._extras.any():
            return 0.0
        after = self._space.without_yahtzee_bonus(self._next_states)
        return self._without_bonus(after, transitions(self._card)[1] - self._extras)

    @cached_property
    def _extras(self) -> Array:
        """The Yahtzee bonus that comes with each option."""
        return self._space.yahtzee_bonuses(np.array([self._space.of(self._card)]))[:, 0]

    def _zeroed(self, worths: Array, box: Box) -> Array:
        card = self._card
        rows = self._legal & (self._space.options.box == card.rules.boxes.index(box))
        if not rows.any():  # The card is filled in order, and it is not this box's turn.
            return worths
        if self._for_points:
            return np.where(rows, _worth_without(card, box.name) + self._extras, worths)
        # A goal's table has no lane for a score that cannot occur, such as a zero in Chance.
        return np.where(rows, worths[rows.argmax()], worths)

    @cached_property
    def boxes(self) -> dict[Box, float]:
        """Each open box's share of the gap, the largest first: what goes if it can only take a zero now."""
        boxes = self._card.open_boxes
        shares = self._shares([self._zeroed(self._worths, box) for box in boxes])
        return dict(sorted(zip(boxes, shares, strict=True), key=lambda pair: -pair[1]))

    def together(self, boxes: Sequence[Box]) -> float:
        """The share that goes if all of these boxes can only take a zero this turn."""
        return self._shares([reduce(self._zeroed, boxes, self._worths)])[0]
