"""Which boxes carry the gap between two moves.

A box carries the part of the gap that goes if, for this one turn, it can be crossed out but not made. If the
other move scores in that very box, it can take those points and no more.
"""

from collections.abc import Sequence

import numpy as np

from ..odds.turn import Array
from ..rules.boxes import Box
from ..rules.card import Entry
from ..rules.position import Hold, Move, Position, Score
from ..solver.states import states_of
from .moves import expected_score, points_turn
from .outlook import option_of

MOST = 0.5
"""The share of a gap that the boxes of a reason must carry."""
_MOST_BOXES = 4
_WORTH_NAMING = 0.02
"""The least share of the gap that a further box must add."""


def shares(position: Position, best: Move, other: Move, groups: Sequence[Sequence[Box]]) -> Array:
    """Return the share of the gap that each group of boxes carries. The moves must differ in worth."""
    card, options = position.card, states_of(position.card.rules).options
    worths = np.repeat(points_turn(card).worths, 1 + len(groups), axis=1)
    for box in {box for group in groups for box in group}:
        rows = options.box == card.rules.boxes.index(box)
        lanes = [lane for lane, group in enumerate(groups, 1) if box in group]
        entry = position.entry(box) if other == Score(box.name) else Entry(0)
        cells = np.ix_(rows, lanes)
        worths[cells] = np.minimum(worths[cells], expected_score(card.after(box, entry)) - card.score)
    holds = options.hold_values(worths)[position.rolls_left - 1]

    def worth_of(move: Move) -> Array:
        if isinstance(move, Hold):
            return np.asarray(holds[card.rules.cup.hold_index[move.dice]])
        return np.asarray(worths[option_of(position, move)])

    gaps = worth_of(best) - worth_of(other)
    carried: Array = 1 - gaps[1:] / gaps[0]
    return carried


def carriers(position: Position, best: Move, other: Move, first: Sequence[Box] = ()) -> tuple[Box, ...]:
    """Return a few boxes that carry most of the gap, beginning with `first`; or none, if no few do."""
    found = list(first)
    [carried] = shares(position, best, other, [found])
    while carried < MOST:
        rest = [box for box in position.card.boxes_in_turn if box not in found]
        if not rest or len(found) == _MOST_BOXES:
            return ()
        with_each = shares(position, best, other, [[*found, box] for box in rest])
        if with_each.max() - carried < _WORTH_NAMING:
            return ()
        found.append(rest[with_each.argmax()])
        carried = with_each.max()
    return tuple(found)
