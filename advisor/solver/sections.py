"""The two halves of a card state: what matters of the upper section, and what of the lower.

A section's *part* is its open boxes and a tally. The upper tally is the total so far. The lower tally is 1
once the box for all dice alike has scored, under rules in which that bears on later turns.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..odds.turn import Array
from ..rules.boxes import Box, points_by_hand
from ..rules.card import bonus_in_play, sums
from ..rules.rule_sets import Rules

NOWHERE = 2**29
"""Where an exit leads from a part that may not take it."""


class Exit(NamedTuple):
    """What scoring does to a state. Options that leave the same state share one, to look it up once."""

    box: int
    adds: int
    """What it adds to its section's tally."""


def exit_for(rules: Rules, box: int, points: int) -> Exit:
    if box < len(rules.upper):
        return Exit(box, points)
    return Exit(box, int(points > 0 and rules.boxes[box] is rules.all_alike and _alike_matters(rules)))


def _alike_matters(rules: Rules) -> bool:
    return rules.all_alike is not None and (rules.yahtzee_bonus > 0 or rules.joker == "maximum")


def boxes_before(rules: Rules, box: int) -> range:
    """Return the places of the boxes that must be filled before this one."""
    return {"free": range(0), "top-down": range(box), "bottom-up": range(box + 1, len(rules.boxes))}[
        rules.order
    ]


def box_set(boxes: Iterable[int]) -> int:
    """Pack places on the card into one number, with a bit for each."""
    return sum(1 << box for box in boxes)


def includes(box_sets: Array, box: int | Array) -> Array:
    included: Array = (box_sets >> box & 1).astype(bool)
    return included


@dataclass(frozen=True, eq=False)
class Section:
    """The parts of the upper or the lower section, numbered so that an exit never leads to a higher one."""

    boxes: range
    """The places of the section's boxes on the card."""
    open: Array
    """Each part's open boxes, as a `box_set`."""
    tally: Array
    """Each part's tally. At `goal`, nothing more can come of it."""
    goal: int
    next: Array
    """The part that is left, or `NOWHERE`, by exit and part."""
    number: Array
    """Each part's number in the whole section, of which this may be a selection."""
    _number_of: Array
    """A part's number in the whole section, by open boxes and tally."""

    def __len__(self) -> int:
        return len(self.open)

    def find(self, open_boxes: int | Array, tally: int | Array) -> Array:
        """Return the parts with these open boxes and tallies; `NOWHERE` for one that the section lacks."""
        own = (open_boxes & box_set(self.boxes)) >> self.boxes.start
        number = self._number_of[own, np.minimum(tally, self.goal)]
        part = np.searchsorted(self.number, number)
        return np.where(self.number.take(part, mode="clip") == number, part, NOWHERE)

    def with_open(self, count: int) -> Array:
        return np.flatnonzero(np.bitwise_count(self.open) == count).astype(np.int32)

    def following(self, root: int) -> "Section":
        """Return a part and those that can follow it, numbered afresh."""
        kept, newest = np.zeros(len(self), bool), np.array([root])
        while len(newest):
            kept[newest] = True
            reached = np.zeros(len(self) + 1, bool)
            reached[np.minimum(self.next[:, newest], len(self))] = True
            newest = np.flatnonzero(reached[:-1] & ~kept)
        renumbered = np.append(np.cumsum(kept) - 1, NOWHERE).astype(np.int32)
        links = renumbered.take(self.next[:, kept], mode="clip")
        return replace(
            self, open=self.open[kept], tally=self.tally[kept], next=links, number=self.number[kept]
        )


def upper_section(rules: Rules, exits: Sequence[Exit]) -> Section:
    """Return the upper section. Totals share a part when the same results in the open boxes bring the bonus.

    With only Sixes open, 57 to 62 are alike, and so are all totals where it is won or out of reach.
    """
    boxes = range(len(rules.upper))
    goal = rules.upper_goal if rules.upper_bonus else 0
    totals = _totals_by_set(rules.upper, rules.dice)
    parts: list[tuple[int, int]] = []
    number_of = np.full((len(totals), goal + 1), NOWHERE, np.int32)
    for open_set in _open_sets(rules, len(boxes)).tolist():
        number_of[open_set] = len(parts)
        parts.append((open_set, goal))
        open_boxes = [box for at, box in enumerate(rules.upper) if open_set >> at & 1]
        to_come, by_need = totals[open_set], {}
        for total in totals[box_set(boxes) - open_set]:
            if total < goal and bonus_in_play(rules, total, open_boxes):
                need = to_come[bisect_left(to_come, goal - total)]
                if need not in by_need:
                    by_need[need] = len(parts)
                    parts.append((open_set, total))
                number_of[open_set, total] = by_need[need]
    return _linked(rules, boxes, *np.array(parts).T, number_of=number_of, exits=exits)


def lower_section(rules: Rules, exits: Sequence[Exit]) -> Section:
    boxes = range(len(rules.upper), len(rules.boxes))
    sets = _open_sets(rules, len(rules.lower))
    exists = np.zeros((2 ** len(boxes), 2 if _alike_matters(rules) else 1), bool)
    exists[sets, 0] = True
    if rules.all_alike and _alike_matters(rules):
        exists[sets, 1] = ~includes(sets, rules.lower.index(rules.all_alike))
    number_of = np.where(exists, np.cumsum(exists).reshape(exists.shape) - 1, NOWHERE).astype(np.int32)
    return _linked(rules, boxes, *np.nonzero(exists), number_of=number_of, exits=exits)


def _open_sets(rules: Rules, boxes: int) -> Array:
    """Return the sets of a section's boxes that can be the open ones, in order."""
    if rules.order == "top-down":
        return np.array([box_set(range(first, boxes)) for first in range(boxes, -1, -1)])
    if rules.order == "bottom-up":
        return np.array([box_set(range(end)) for end in range(boxes + 1)])
    return np.arange(2**boxes)


def _totals_by_set(boxes: Sequence[Box], dice: int) -> list[list[int]]:
    """Return the totals that each `box_set` of these boxes can hold, in order."""
    totals = [[0]]
    for box in boxes:
        totals += [sorted(sums(without, points_by_hand(box, dice))) for without in totals]
    return totals


def _linked(
    rules: Rules, boxes: range, own_open: Array, tally: Array, *, number_of: Array, exits: Sequence[Exit]
) -> Section:
    """Make a section of these parts, with the part to which each exit leads."""
    open_boxes = (own_open << boxes.start).astype(np.int32)
    goal = number_of.shape[1] - 1
    parts = np.arange(len(tally), dtype=np.int32)
    links = np.tile(parts, (len(exits), 1))  # A box of the other section leaves this one as it is.
    for link, (box, adds) in zip(links, exits, strict=True):
        if box in boxes:
            left = (open_boxes & ~box_set([box])) >> boxes.start
            link[:] = np.where(
                includes(open_boxes, box), number_of[left, np.minimum(tally + adds, goal)], NOWHERE
            )
        link[open_boxes & box_set(boxes_before(rules, box)) != 0] = NOWHERE
    return Section(boxes, open_boxes, tally, goal, links, parts, number_of)
