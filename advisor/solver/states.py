"""Card states as numbers, and where each way of scoring leads.

A state is a lower part and an upper part (see `sections`), numbered like the squares of a grid with a row
for each lower part. A *layer* is the states with so many open boxes, and a turn leads to the layer below.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache

import numpy as np

from ..errors import IllegalError
from ..odds.turn import Array, gather
from ..rules.card import Card, check_order
from ..rules.rule_sets import Rules
from .jokers import Jokers, ask_the_card, situations
from .options import ILLEGAL, Options, has_jokers
from .sections import NOWHERE, Exit, Section, box_set, exit_for, lower_section, upper_section


@dataclass(frozen=True, eq=False)
class States:
    """Every state of a rule set, from `states_of`, or those that can follow a card, from `states_after`."""

    rules: Rules
    options: Options
    upper: Section
    lower: Section
    ways_out: tuple[Exit, ...]
    exit_of: Array
    """By option. A joker's may differ from card to card."""
    upper_bonus: float
    jokers: Callable[[], Jokers]
    """Made when first needed, so that a launch does not wait for it."""

    @property
    def illegal(self) -> int:
        """One state more than there are: where an illegal option leads."""
        return len(self.lower) * len(self.upper)

    def parts(self, states: Array) -> tuple[Array, Array]:
        """The lower and the upper."""
        return np.divmod(states, len(self.upper))

    def state(self, lower: Array, upper: Array) -> Array:
        state: Array = lower * len(self.upper) + upper
        return state

    def find(self, card: Card) -> int | None:
        open_boxes = box_set(at for at, box in enumerate(self.rules.boxes) if box.name in card.open)
        lower, upper = (
            self.lower.find(open_boxes, card.yahtzee_scored),
            self.upper.find(open_boxes, card.upper),
        )
        return None if NOWHERE in (lower, upper) else int(self.state(lower, upper))

    def of(self, card: Card) -> int:
        check_order(card)
        state = self.find(card)
        if state is None:
            raise IllegalError("that card cannot occur here")
        return state

    def open_boxes(self, states: Array) -> Array:
        """Each as a `box_set`."""
        lower, upper = self.parts(states)
        boxes: Array = self.lower.open[lower] | self.upper.open[upper]
        return boxes

    def in_whole(self, states: Array) -> Array:
        """Their numbers among all the states of the rule set."""
        lower, upper = self.parts(states)
        return states_of(self.rules).state(self.lower.number[lower], self.upper.number[upper])

    def with_bonus_settled(self, states: Array) -> Array:
        """The same open boxes, with no upper bonus to play for."""
        lower, upper = self.parts(states)
        return self.state(lower, self.upper.find(self.upper.open[upper], self.upper.goal))

    def without_yahtzee_bonus(self, states: Array) -> Array:
        """The same cards, with a zero wherever the box for all dice alike is filled."""
        lower, upper = self.parts(states)
        return self.state(self.lower.find(self.lower.open[lower], 0), upper)

    def _blocks(self) -> Iterator[tuple[int, Array, Array]]:
        """A number of open boxes, and lower and upper parts of which each pair has so many."""
        uppers = [self.upper.with_open(count) for count in range(len(self.upper.boxes) + 1)]
        lowers = [self.lower.with_open(count) for count in range(len(self.lower.boxes) + 1)]
        for above, upper in enumerate(uppers):
            for below, lower in enumerate(lowers):
                out_of_order = self.rules.order == "top-down" and above and below < len(self.lower.boxes)
                if len(upper) and len(lower) and not out_of_order:
                    yield above + below, lower, upper

    @cached_property
    def count(self) -> int:
        return sum(len(lower) * len(upper) for _, lower, upper in self._blocks())

    def following(self, root: int) -> "States":
        """A state, which gets the highest number, and those that can follow it."""
        lower, upper = divmod(root, len(self.upper))
        return replace(self, lower=self.lower.following(lower), upper=self.upper.following(upper))

    def layers(self, root: int | None = None) -> list[Array]:
        """The states that can follow `root` (or all), from no open box upwards."""
        if root is not None:
            following = self.following(root)
            return [following.in_whole(layer) for layer in following.layers()]
        blocks: dict[int, list[Array]] = {}
        for count, lower, upper in self._blocks():
            blocks.setdefault(count, []).append(self.state(lower[:, None], upper).ravel())
        return [np.concatenate(blocks.pop(count)) for count in sorted(blocks)]

    @cached_property
    def brings_bonus(self) -> Array:
        """By exit and upper part: whether it brings the upper bonus."""
        adds = np.array([way.adds * (way.box in self.upper.boxes) for way in self.ways_out])[:, None]
        brings: Array = (self.upper.tally < self.upper.goal) & (self.upper.tally + adds >= self.upper.goal)
        return brings

    @cached_property
    def situations(self) -> tuple[Array, Array]:
        return situations(self.rules, self.upper, self.lower)

    def _of_jokers(self, table: Array, states: Array) -> Array:
        """From a table by box and situation, one by joker option and lane."""
        lower, upper = self.parts(states)
        of_upper, of_lower = self.situations
        return table.take(of_upper.take(upper, 1) + of_lower[lower], 1).reshape(-1, len(states))

    @cached_property
    def _joker_gains(self) -> Array:
        gains: Array = self.jokers().points + self.jokers().bonus
        return gains

    @cached_property
    def _jokers_change_exits(self) -> bool:
        """As Kniffel's does, which puts other points than the dice's in an upper box."""
        usual = self.exit_of[self.options.first_joker :]
        return bool(len(usual) and (self.jokers().exit.reshape(len(usual), -1) != usual[:, None]).any())

    def _by_option(self, by_exit: Array, states: Array, name: str) -> Array:
        """In scratch memory."""
        by_option = gather(by_exit, self.exit_of, name)
        if self._jokers_change_exits:
            exits = self._of_jokers(self.jokers().exit, states)
            by_option[self.options.first_joker :] = np.take_along_axis(by_exit, exits, 0)
        return by_option

    @cached_property
    def lower_steps(self) -> Array:
        """By exit and lower part: the first state of the lower part that is left."""
        return np.minimum(self.lower.next, len(self.lower)) * np.int32(len(self.upper))

    def exits(self, states: Array) -> Array:
        """By exit and lane: the next state, or `illegal`."""
        lower, upper = self.parts(states)
        exits: Array = self.lower_steps.take(lower, 1)
        exits += self.upper.next.take(upper, 1)
        np.minimum(exits, self.illegal, out=exits)
        return exits

    @cached_property
    def _upper_bonuses(self) -> Array:
        """By upper exit, of which they come first, and upper part."""
        count = sum(way.box in self.upper.boxes for way in self.ways_out)
        return self.brings_bonus[:count] * self.upper_bonus

    def worths(self, states: Array, after_exit: Array) -> Array:
        """By option and lane, in scratch memory: what it earns plus the worth of its exit.

        Overwrites `after_exit`.
        """
        after_exit[: len(self._upper_bonuses)] += self._upper_bonuses.take(self.parts(states)[1], 1)
        worths, plain = self._by_option(after_exit, states, "worths"), self.options.first_joker
        worths[:plain] += self.options.points[:plain, None].astype(float)
        if has_jokers(self.rules):
            worths[plain:] += self._of_jokers(self._joker_gains, states)
        return worths

    def earnings(self, states: Array) -> Array:
        """By option and lane, in scratch memory: its points with bonuses, or about `ILLEGAL` or less."""
        return self.worths(states, np.where(self.exits(states) == self.illegal, ILLEGAL, 0.0))

    def transitions(self, states: Array) -> tuple[Array, Array]:
        """By option and lane: the next state (`illegal` if illegal) and the points earned, with bonuses."""
        gains = self.earnings(states)
        after = np.where(gains >= 0, self._by_option(self.exits(states), states, "after"), self.illegal)
        return after, np.maximum(gains, 0, out=gains).astype(np.intp)

    def earns_bonus(self, states: Array) -> Array:
        """By option and lane: whether it brings the upper bonus."""
        return self._by_option(self.brings_bonus.take(self.parts(states)[1], 1), states, "earns").copy()

    def yahtzee_bonuses(self, states: Array) -> Array:
        """By option and lane: the Yahtzee bonus that comes with it."""
        bonuses = np.zeros((len(self.options.all), len(states)), np.intp)
        if has_jokers(self.rules):
            bonuses[self.options.first_joker :] = self._of_jokers(self.jokers().bonus, states)
        return bonuses


@lru_cache(maxsize=32)
def states_of(rules: Rules) -> States:
    options = Options(rules)
    exits = [exit_for(rules, option.box, option.points) for option in options.all]
    ways = tuple(sorted(set(exits)))
    return States(
        rules,
        options,
        upper_section(rules, ways),
        lower_section(rules, ways),
        ways,
        exit_of=np.array([ways.index(way) for way in exits]),
        upper_bonus=float(rules.upper_bonus),
        jokers=cache(lambda: ask_the_card(options, ways)),
    )


def states_after(card: Card) -> States:
    return _following(card.rules, states_of(card.rules).of(card))


@lru_cache(maxsize=16)
def _following(rules: Rules, root: int) -> States:
    return states_of(rules).following(root)
