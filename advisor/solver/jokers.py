"""What a hand of all dice alike may do, as the card tells it, in tables.

Few things about a card bear on such a hand: whether the box for it is open, zeroed or scored, whether the
face's own box is open, and whether any lower box is. Each combination, for each face, is a *situation*.
"""

from collections.abc import Sequence
from functools import cache
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

from ..odds.turn import Array
from ..rules.card import Card, Entry
from ..rules.dice import FACES
from ..rules.rule_sets import Rules
from .options import ILLEGAL, Options
from .sections import Exit, Section, boxes_before, exit_for, includes

_ALIKE = _OPEN, _ZEROED, _SCORED = range(3)
_SHAPE = (len(FACES), 2, len(_ALIKE), 2)
"""A situation is a face, whether its own box is open, one of `_ALIKE`, and whether a lower box is open."""


class Jokers(NamedTuple):
    """What scoring a hand of all dice alike does. Each table is by column and situation.

    There is a column for each box, and then one for each box that pays more for a first roll.
    """

    exit: Array
    points: Array
    """What is written in the box, or `ILLEGAL`."""
    bonus: Array
    """The Yahtzee bonus."""


def situations(rules: Rules, upper: Section, lower: Section) -> tuple[Array, Array]:
    """Return two terms whose sum is the situation: one by face and upper part, and one by lower part."""
    own_open = np.zeros((len(FACES), len(upper)), int)
    for at, box in enumerate(rules.upper):
        own_open[box.face - 1] = includes(upper.open, at)
    alike = _ZEROED + lower.tally
    if rules.all_alike:
        alike[includes(lower.open, rules.boxes.index(rules.all_alike))] = _OPEN
    faces = np.arange(len(FACES))[:, None]
    return (
        np.ravel_multi_index((faces, own_open, 0, 0), _SHAPE),
        np.ravel_multi_index((0, 0, alike, (lower.open != 0).astype(int)), _SHAPE),
    )


def joker_tables(options: Options, exits: Sequence[Exit]) -> Jokers:
    """Make the jokers' tables, by asking a `Card` in each situation."""
    rules = options.rules
    exit_number = {exit: at for at, exit in enumerate(exits)}
    jokers = options.all[options.first_joker :]
    columns = len(jokers) // len(FACES)
    table = np.zeros((len(Jokers._fields), columns, *_SHAPE))

    @cache
    def entries(face: int, open_boxes: frozenset[str], scored: bool, first_roll: bool) -> dict[str, Entry]:
        return Card(rules, open_boxes, 0, scored).entries_for((face,) * rules.dice, first_roll)

    for (row, (box, points, face, first_roll)), own_open, lower_open in product(
        enumerate(jokers), (0, 1), (0, 1)
    ):
        by_alike = table[:, row // len(FACES), face - 1, own_open, :, lower_open].T
        by_alike[:] = exit_number[exit_for(rules, box, points)], points, 0
        open_boxes = _open_beside(rules, box, face, own_open, lower_open)
        for alike in (_ZEROED, _SCORED):
            if entry := entries(face, open_boxes, alike == _SCORED, first_roll).get(rules.boxes[box].name):
                exit = exit_for(rules, box, entry.points)
                by_alike[alike] = exit_number[exit], entry.points, entry.yahtzee_bonus
            else:
                by_alike[alike, Jokers._fields.index("points")] = ILLEGAL
    exit_numbers, written, bonus = table.reshape(len(table), columns, prod(_SHAPE))
    return Jokers(exit_numbers.astype(np.intp), written, bonus)


def _open_beside(rules: Rules, box: int, face: int, own_open: int, lower_open: int) -> frozenset[str]:
    """Return the open boxes of a card in this situation, on which it could be this box's turn."""
    return frozenset(
        each.name
        for at, each in enumerate(rules.boxes)
        if at not in boxes_before(rules, box)
        if ((own_open or each.face != face) if each.face else (lower_open and each is not rules.all_alike))
    )
