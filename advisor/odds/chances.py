"""Exact chances of making each open box within this turn."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache

import numpy as np

from ..rules.boxes import Box, points_by_hand
from ..rules.card import Card
from ..rules.dice import DICE, FACES, HAND_INDEX, HANDS, HOLD_INDEX, Dice, sub_holds
from ..rules.position import Position
from .turn import WAYS, Array, hold_values


@dataclass(frozen=True)
class BoxOdds:
    """The best chance of making a box this turn, and the hold that has it."""

    chance: Fraction
    hold: Dice


@cache
def making_hands(box: Box) -> Array:
    """For each hand, 1 if it makes the box and 0 if not, jokers aside."""
    return np.array(list(map(box.is_made, HANDS, points_by_hand(box))), np.int64)


def made_on(card: Card) -> Array:
    """By hand and open box: 1 if the rules allow the hand there and it makes the box."""
    made = np.stack([making_hands(box) for box in card.open_boxes], axis=1)
    for face in FACES:
        if card.is_joker(hand := (face,) * DICE):
            entries = card.entries(hand)
            made[HAND_INDEX[hand]] = [
                box.name in entries and box.is_made(hand, entries[box.name].points) for box in card.open_boxes
            ]
    return made


class Chances:
    """The chances of several events, each of them a set of final hands and played for on its own."""

    def __init__(self, made: Array, rolls: int) -> None:
        self._made = made
        fits_int64 = WAYS**rolls < 2**63
        self._stages = hold_values(made.astype(np.int64 if fits_int64 else object), rolls)

    def from_hold(self, hold: Dice, rolls: int) -> list[Fraction]:
        """When the other dice are rolled now."""
        return [Fraction(ways, WAYS**rolls) for ways in self._stages[rolls - 1][HOLD_INDEX[hold]].tolist()]

    def as_it_lies(self, hand: Dice) -> list[Fraction]:
        return [Fraction(made) for made in self._made[HAND_INDEX[hand]].tolist()]

    def best(self, dice: Dice, rolls: int) -> list[BoxOdds]:
        """Of equally good holds, the one with the fewest dice and then the highest faces."""
        if not rolls:
            return [BoxOdds(chance, dice) for chance in self.as_it_lies(dice)]
        holds = sorted(sub_holds(dice), key=lambda hold: (len(hold), -sum(hold)))
        ways = self._stages[rolls - 1][[HOLD_INDEX[hold] for hold in holds]]
        return [
            BoxOdds(Fraction(int(ways[row, event]), WAYS**rolls), holds[row])
            for event, row in enumerate(ways.argmax(axis=0).tolist())
        ]


@lru_cache(maxsize=32)
def _box_chances(card: Card) -> Chances:
    return Chances(made_on(card), 3)


def box_odds(position: Position) -> Mapping[str, BoxOdds]:
    card = position.card
    best = _box_chances(card).best(position.dice, position.rolls_left) if card.open else []
    return {box.name: odds for box, odds in zip(card.open_boxes, best, strict=True)}


def chances_with(position: Position, hold: Dice) -> Mapping[str, Fraction]:
    """Each open box's chance if this hold is rolled now and the box is played for afterwards."""
    chances = _box_chances(position.card)
    if len(hold) == DICE or not position.rolls_left:
        row = chances.as_it_lies(position.dice)
    else:
        row = chances.from_hold(hold, position.rolls_left)
    return {box.name: chance for box, chance in zip(position.card.open_boxes, row, strict=True)}


def cannot_fail(box: Box) -> bool:
    return bool(making_hands(box).all())


@cache
def _point_values(box: Box) -> list[Array]:
    return hold_values(np.array(points_by_hand(box), float)[:, None])


def mean_points(position: Position, box: Box, hold: Dice | None = None) -> float:
    """What a box scores on average if the turn is played for it alone, from this hold or from the best."""
    if not position.rolls_left:
        return box.points(position.dice)
    values = _point_values(box)[position.rolls_left - 1]
    if hold is not None and len(hold) == DICE:
        return box.points(hold)
    return max(
        float(values[HOLD_INDEX[each], 0]) for each in (sub_holds(position.dice) if hold is None else [hold])
    )


@cache
def _face_chances() -> Chances:
    made = [[hand.count(face) > fewer for face in FACES for fewer in range(DICE)] for hand in HANDS]
    return Chances(np.array(made, np.int64), 3)


def face_chance(hold: Dice, rolls: int, face: int, count: int) -> Fraction:
    """The chance of ending with at least `count` of a face, if this hold is rolled now."""
    return _face_chances().from_hold(hold, rolls)[(face - 1) * DICE + count - 1]


def face_odds(position: Position) -> dict[int, list[Fraction]]:
    """For each face, the best chance of ending the turn with at least one, two... five of it."""
    best = [odds.chance for odds in _face_chances().best(position.dice, position.rolls_left)]
    return {face: best[(face - 1) * DICE : face * DICE] for face in FACES}
