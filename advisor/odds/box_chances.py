"""Exact chances of making each open box within this turn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache

import numpy as np

from ..rules.boxes import Box, points_by_hand
from ..rules.card import Card
from ..rules.dice import FACES, Dice, cup_of, sub_holds
from ..rules.position import Position
from .turn import Array, turn_of


@dataclass(frozen=True)
class BoxOdds:
    """The best chance of making a box this turn, and the hold that has it."""

    chance: Fraction
    hold: Dice


def simplest_first(hold: Dice) -> tuple[int, int, Dice]:
    """Return the sort key that chooses among equally good holds: the fewest dice, then the highest faces."""
    return len(hold), -sum(hold), hold


def holds_by_preference(dice: Dice, preferred: Sequence[Dice] = ()) -> list[Dice]:
    """Return a hand's holds in the order that chooses among equals: those preferred, then the plainest."""
    return list(dict.fromkeys([*preferred, *sorted(sub_holds(dice), key=simplest_first)]))


@cache
def making_hands(box: Box, dice: int, count: int) -> Array:
    """For each hand, 1 if it makes the box and 0 if not, jokers aside."""
    hands = zip(cup_of(dice).hands, points_by_hand(box, dice), strict=True)
    return np.array([box.is_made(hand, points, count) for hand, points in hands], np.int64)


def made_on(card: Card, box: Box, count: int) -> Array:
    """For each hand, 1 if it may go in the box and makes it. An upper box takes `count` of its face."""
    made: Array = making_hands(box, card.rules.dice, count).copy()
    if box not in card.boxes_in_turn:
        made[:] = 0
    for hand in filter(card.is_joker, card.rules.cup.alike):
        entry = card.entries_for(hand).get(box.name)
        made[card.rules.cup.hand_index[hand]] = entry is not None and box.is_made(hand, entry.points, count)
    return made


class EventChances:
    """The chances of several events, each of them a set of final hands and played for on its own."""

    def __init__(self, made: Array, dice: int, rolls: int) -> None:
        turn = turn_of(dice)
        self._cup, self._ways = turn.cup, turn.ways
        made = made.astype(np.int64 if turn.ways**rolls < 2**63 else object)
        as_they_lie = np.pad(made, ((turn.cup.first_hand, 0), (0, 0)))
        self._stages = [as_they_lie, *turn.hold_values(made, rolls)]

    def from_hold(self, hold: Dice, rolls: int) -> list[Fraction]:
        """Return each event's chance if this hold is kept and the other dice are rolled now."""
        row = self._stages[rolls][self._cup.hold_index[hold]]
        return [Fraction(ways, self._ways**rolls) for ways in row.tolist()]

    def best(self, dice: Dice, rolls: int, preferred: Sequence[Dice] = ()) -> list[BoxOdds]:
        holds = holds_by_preference(dice, preferred) if rolls else [dice]
        ways = self._stages[rolls][[self._cup.hold_index[hold] for hold in holds]]
        return [
            BoxOdds(Fraction(int(ways[row, event]), self._ways**rolls), holds[row])
            for event, row in enumerate(ways.argmax(axis=0).tolist())
        ]


@lru_cache(maxsize=32)
def _box_chances(card: Card, count: int | None) -> EventChances:
    made = [made_on(card, box, count or card.count_wanted(box)) for box in card.open_boxes]
    return EventChances(np.stack(made, axis=1), card.rules.dice, card.rules.rolls)


def box_odds(
    position: Position, preferred: Sequence[Dice] = (), count: int | None = None
) -> Mapping[str, BoxOdds]:
    """Return each open box's odds.

    An upper box takes `count` of its face, or else the count that matters now.
    """
    card, asked = position.card, (position.dice, position.rolls_left)
    if not card.open:
        return {}
    best = _box_chances(card, count).best(*asked, preferred)
    # No hold is a way to a box that any dice make, so the game's best is not named there.
    plain = _box_chances(card, count).best(*asked) if preferred else best
    return {
        box.name: plain[at] if box.takes_any and not box.likes_low_dice else best[at]
        for at, box in enumerate(card.open_boxes)
    }


def chances_with(position: Position, hold: Dice) -> Mapping[str, Fraction]:
    """Return each open box's chance if this hold is rolled now and the box is played for afterwards."""
    chances = _box_chances(position.card, None)
    if len(hold) == position.card.rules.dice or not position.rolls_left:
        row = chances.from_hold(position.dice, 0)
    else:
        row = chances.from_hold(hold, position.rolls_left)
    return {box.name: chance for box, chance in zip(position.card.open_boxes, row, strict=True)}


@cache
def means_by_hold(box: Box, dice: int, rolls: int) -> list[Array]:
    """Return each hold's mean score for 1, 2... of a turn's rolls left, in a box that is played for alone."""
    points = points_by_hand(box, dice)
    return turn_of(dice).hold_values(
        np.array([*points, *map(box.on_first_roll, points)], float)[:, None], rolls
    )


def mean_points(position: Position, box: Box, hold: Dice | None = None) -> float:
    """Return what a box averages if the turn is played for it alone, from this hold or from the best."""
    rules = position.card.rules
    as_they_lie = box.points(position.dice) if position.dice else 0
    as_they_lie = box.on_first_roll(as_they_lie) if position.is_first_roll else as_they_lie
    if not position.rolls_left or (hold is not None and len(hold) == rules.dice):
        return as_they_lie
    values = means_by_hold(box, rules.dice, rules.rolls)[position.rolls_left - 1]
    if hold is not None:
        return float(values[rules.cup.hold_index[hold], 0])
    return max(
        as_they_lie, *(float(values[rules.cup.hold_index[each], 0]) for each in sub_holds(position.dice))
    )


@cache
def _face_chances(dice: int, rolls: int) -> EventChances:
    hands = cup_of(dice).hands
    made = [[hand.count(face) > fewer for face in FACES for fewer in range(dice)] for hand in hands]
    return EventChances(np.array(made, np.int64), dice, rolls)


def face_chance(hold: Dice, rolls: int, face: int, count: int, dice: int) -> Fraction:
    """Return the chance of ending with at least `count` of a face, if this hold is rolled now."""
    if count > dice:
        return Fraction(0)
    return _face_chances(dice, rolls).from_hold(hold, rolls)[(face - 1) * dice + count - 1]


def face_odds(position: Position) -> dict[int, list[Fraction]]:
    """For each face, the best chance of ending the turn with at least one, two, three... of it."""
    rules = position.card.rules
    odds = _face_chances(rules.dice, rules.rolls).best(position.dice, position.rolls_left)
    best = [each.chance for each in odds]
    return {face: best[(face - 1) * rules.dice : face * rules.dice] for face in FACES}
