"""Card states as numbers, and where each way of scoring leads.

A state is an upper part (open boxes and total) and a lower part (open boxes, and whether Yahtzee
bonuses are being paid). Upper totals share a state when the same results in the open boxes bring the
bonus: with only Sixes open, 57 to 62 are alike, and so are all totals where it is won or out of reach.
"""

from bisect import bisect_left
from functools import cache
from itertools import compress, product

import numpy as np

from ..odds.turn import Array, gather
from ..rules.boxes import Box
from ..rules.card import Card, bonus_in_play, possible_totals, upper_bonus
from ..rules.dice import DICE, FACES
from ..rules.rule_sets import Rules
from .options import Options

ILLEGAL = -1e6
"""The worth of an option that may not be taken: below any real worth, yet safe in arithmetic."""

_SETTLED = -1
_NOWHERE = 2**30


def _subsets(boxes: tuple[Box, ...]) -> list[tuple[Box, ...]]:
    """Indexed by bit mask."""
    return [tuple(compress(boxes, bits[::-1])) for bits in product((0, 1), repeat=len(boxes))]


class States:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.options = Options(rules)
        self._number_uppers()
        self._number_lowers()
        self.closed = len(self.lower_open) * self.uppers
        """One state more than there are: where a filled box leads."""

        # Options that lead to the same next state share an exit, so it is looked up once.
        exits = [(option.box, self._exit_kind(option.box, option.points)) for option in self.options.all]
        distinct = sorted(set(exits))
        self.exit_of = np.array([distinct.index(way) for way in exits])
        self._link_uppers([way for way in distinct if way[0] < len(FACES)])
        self._link_lowers([way for way in distinct if way[0] >= len(FACES)])
        self._lower_points = np.where(self.options.box < len(FACES), 0.0, self.options.points)
        if rules.joker != "none":
            self._joker_extras = np.hstack([self._joker_extra(face) for face in FACES])
            faces = np.arange(len(FACES))[:, None]
            self._joker_column = (2 * faces + (self.upper_open >> faces & 1)) * len(self.lower_open)

    def _exit_kind(self, box: int, points: int) -> int:
        if box < len(FACES):
            return points
        return int(
            self.rules.boxes[box] == self.rules.five_alike and bool(points and self.rules.yahtzee_bonus)
        )

    def _number_uppers(self) -> None:
        rules, subsets = self.rules, _subsets(self.rules.upper)
        parts: list[tuple[int, int]] = []
        self._upper_id = np.empty((len(subsets), rules.upper_goal + 1), np.intp)
        for mask, boxes in enumerate(subsets):
            self._upper_id[mask] = len(parts)
            parts.append((mask, _SETTLED))
            to_come, by_need = sorted(possible_totals(boxes)), {}
            for total in sorted(possible_totals(subsets[~mask])):
                if bonus_in_play(rules, total, boxes):
                    need = to_come[bisect_left(to_come, rules.upper_goal - total)]
                    if need not in by_need:
                        by_need[need] = len(parts)
                        parts.append((mask, total))
                    self._upper_id[mask, total] = by_need[need]
        self.uppers = len(parts)
        self.upper_open, self._upper_total = np.array(parts).T

    def _number_lowers(self) -> None:
        rules = self.rules
        self._lower_boxes = _subsets(rules.lower)
        five_alike = 1 << rules.lower.index(rules.five_alike)
        parts = [
            (mask, paying)
            for mask in range(len(self._lower_boxes))
            for paying in ((0, 1) if rules.yahtzee_bonus and not mask & five_alike else (0,))
        ]
        self._lower_id = {part: at for at, part in enumerate(parts)}
        self.lower_open, self.lower_paying = np.array(parts).T

    def _link_uppers(self, exits: list[tuple[int, int]]) -> None:
        rules = self.rules
        box, points = np.array(exits).T[:, :, None]
        live = self._upper_total != _SETTLED
        total = np.where(live, np.minimum(self._upper_total + points, rules.upper_goal), rules.upper_goal)
        reached = self._upper_id[self.upper_open & ~(1 << box), total]
        self.upper_next = np.where(self.upper_open >> box & 1, reached, _NOWHERE)
        bonuses = np.array([upper_bonus(rules, upper) for upper in range(rules.upper_goal + 1)], float)
        self.upper_gain = points + np.where(live, bonuses[total], 0)

    def _link_lowers(self, exits: list[tuple[int, int]]) -> None:
        def reached(mask: int, paying: int, bit: int) -> int:
            return self._lower_id[mask ^ bit, paying] * self.uppers if mask & bit else _NOWHERE

        self._lower_next = np.array(
            [
                [reached(mask, paying | starts, 1 << box - len(FACES)) for mask, paying in self._lower_id]
                for box, starts in exits
            ]
        )

    def _joker_extra(self, face: int) -> Array:
        """By box, then by whether the face's own box is open and the lower part: what the card adds.

        No other upper box bears on a joker, so the card is asked with all of those open.
        """
        rules, hand = self.rules, (face,) * DICE
        plain = {box.name: box.points(hand) for box in rules.boxes}
        columns = []
        for own_open in (False, True):
            upper = frozenset(box.name for box in rules.upper if own_open or box.face != face)
            for mask, paying in self._lower_id:
                card = Card(rules, upper.union(box.name for box in self._lower_boxes[mask]), 0, bool(paying))
                entries = card.entries(hand) if card.is_joker(hand) else None
                if entries is None:
                    columns.append([0.0] * len(plain))
                else:
                    columns.append(
                        [entries[b].total - p if b in entries else ILLEGAL for b, p in plain.items()]
                    )
        return np.array(columns).T

    def of(self, card: Card) -> int:
        rules = self.rules
        mask = sum(1 << at for at, box in enumerate(rules.boxes) if box.name in card.open)
        lower, upper = divmod(mask, 1 << len(FACES))
        paying = int(card.yahtzee_scored and bool(rules.yahtzee_bonus))
        return self._lower_id[lower, paying] * self.uppers + int(
            self._upper_id[upper, min(card.upper, rules.upper_goal)]
        )

    def lower_boxes(self, mask: int) -> tuple[Box, ...]:
        return self._lower_boxes[mask]

    def with_bonus_settled(self, states: Array) -> Array:
        """The same open boxes, with no upper bonus to play for."""
        lower, upper = np.divmod(states, self.uppers)
        settled: Array = lower * self.uppers + self._upper_id[self.upper_open[upper], -1]
        return settled

    def without_yahtzee_bonus(self, states: Array) -> Array:
        """The same cards, with a zero wherever the Yahtzee box is filled."""
        lower, upper = np.divmod(states, self.uppers)
        unpaid: Array = (lower - self.lower_paying[lower]) * self.uppers + upper
        return unpaid

    def exits(self, states: Array) -> Array:
        """By exit and lane: the next state."""
        lower, upper = np.divmod(states, self.uppers)
        exits = np.concatenate(
            [self.upper_next.take(upper, 1) + (states - upper), self._lower_next.take(lower, 1) + upper]
        )
        closed: Array = np.minimum(exits, self.closed, out=exits)
        return closed

    def worths(self, states: Array, after_exit: Array) -> Array:
        """By option and lane, in scratch memory: what it earns plus the worth of its exit.

        Overwrites `after_exit`.
        """
        lower, upper = np.divmod(states, self.uppers)
        options, split = self.options, len(self.upper_gain)
        after_exit[:split] += self.upper_gain.take(upper, 1)
        worths = gather(after_exit, self.exit_of, "worths")
        worths[split:] += self._lower_points[split:, None]
        if self.rules.joker != "none":
            extras = self._joker_extras.take(self._joker_column.take(upper, 1) + lower, 1)
            worths[options.first_joker :] += extras.reshape(-1, len(states))
        return worths

    def transitions(self, states: Array) -> tuple[Array, Array]:
        """By option and lane: the next state (`closed` if illegal) and the points earned, with bonuses."""
        exits = self.exits(states)
        gains = self.worths(states, np.where(exits == self.closed, ILLEGAL, 0.0))
        legal = gains >= 0
        return np.where(legal, exits[self.exit_of], self.closed), np.where(legal, gains, 0).astype(np.intp)

    def earns_bonus(self, states: Array) -> Array:
        """By option and lane: whether it brings the upper bonus."""
        split = len(self.upper_gain)
        earns = np.zeros((self.exit_of.max() + 1, len(states)), bool)
        earns[:split] = self.upper_gain.take(states % self.uppers, 1) > self.options.points[:split, None]
        return earns.take(self.exit_of, axis=0)

    def upper_gains_from(self, root: int) -> tuple[Array, Array]:
        """By upper part: the least and most gained since `root`. The most is -1 if none leads there."""
        least, most = np.full(self.uppers, _NOWHERE), np.full(self.uppers, -1)
        least[root % self.uppers] = most[root % self.uppers] = 0
        for count in range(len(FACES), 0, -1):
            [parts] = np.nonzero((most >= 0) & (np.bitwise_count(self.upper_open) == count))
            way, at = np.nonzero(self.upper_next[:, parts] != _NOWHERE)
            part = parts[at]
            gain = self.upper_gain[way, part].astype(np.intp)
            np.minimum.at(least, self.upper_next[way, part], least[part] + gain)
            np.maximum.at(most, self.upper_next[way, part], most[part] + gain)
        return least, most

    def layers(self, root: int | None = None) -> list[Array]:
        """The states that can follow `root` (or all), by number of open boxes, from none upwards."""
        uppers, lowers = np.arange(self.uppers), np.arange(len(self.lower_open))
        if root is not None:
            uppers = uppers[self.upper_gains_from(root)[1] >= 0]
            mask, paying = self.lower_open[root // self.uppers], self.lower_paying[root // self.uppers]
            undecided = self.rules.five_alike in self.lower_boxes(mask)
            lowers = lowers[(self.lower_open & ~mask == 0) & (undecided | (self.lower_paying == paying))]
        states = np.add.outer(lowers * self.uppers, uppers)
        counts = np.add.outer(
            np.bitwise_count(self.lower_open[lowers]), np.bitwise_count(self.upper_open[uppers])
        )
        return [states[counts == count] for count in range(counts.max() + 1)]


@cache
def states_of(rules: Rules) -> States:
    return States(rules)
