"""Card states as numbers, and where each option leads.

A state is a lower part and an upper part (see `sections`), numbered like the squares of a grid with a row
for each lower part. A *layer* is the states with so many open boxes, and a turn leads to the layer below.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache

import numpy as np

from ..errors import IllegalError
from ..odds.turn import Array
from ..rules.card import Card, check_order
from ..rules.rule_sets import Rules
from .jokers import Jokers, joker_tables, situations
from .options import ILLEGAL, Options, has_jokers
from .sections import NOWHERE, Exit, Section, box_set, exit_for, lower_section, upper_section


@dataclass(frozen=True, eq=False)
class States:
    """A numbering of card states, from `states_of` for a whole rule set or `states_after` for a card."""

    rules: Rules
    options: Options
    upper: Section
    lower: Section
    exits: tuple[Exit, ...]
    exit_of: Array
    """Each option's exit. A joker's may differ from card to card."""
    upper_bonus: float
    jokers: Callable[[], Jokers]
    """The jokers' tables, which are made when first needed, so that a launch does not wait for them."""

    @property
    def illegal(self) -> int:
        """The state to which an illegal option leads: one more than there are."""
        return len(self.lower) * len(self.upper)

    def parts(self, states: Array) -> tuple[Array, Array]:
        """Return the lower and the upper part of each state."""
        return np.divmod(states, len(self.upper))

    def state(self, lower: Array, upper: Array) -> Array:
        state: Array = lower * len(self.upper) + upper
        return state

    def find(self, card: Card) -> int | None:
        """Return a card's state, or None if the card is not among these."""
        open_boxes = box_set(at for at, box in enumerate(self.rules.boxes) if box.name in card.open)
        lower = self.lower.find(open_boxes, card.yahtzee_scored)
        upper = self.upper.find(open_boxes, card.upper)
        return None if NOWHERE in (lower, upper) else int(self.state(lower, upper))

    def of(self, card: Card) -> int:
        check_order(card)
        state = self.find(card)
        if state is None:
            raise IllegalError("that card cannot occur here")
        return state

    def open_boxes(self, states: Array) -> Array:
        """Return each state's open boxes, as a `box_set`."""
        lower, upper = self.parts(states)
        boxes: Array = self.lower.open[lower] | self.upper.open[upper]
        return boxes

    def in_whole(self, states: Array) -> Array:
        """Return these states' numbers among all the states of the rule set."""
        lower, upper = self.parts(states)
        return states_of(self.rules).state(self.lower.number[lower], self.upper.number[upper])

    def with_bonus_settled(self, states: Array) -> Array:
        """Return the states with the same open boxes and no upper bonus to play for."""
        lower, upper = self.parts(states)
        return self.state(lower, self.upper.find(self.upper.open[upper], self.upper.goal))

    def _blocks(self) -> Iterator[tuple[int, Array, Array]]:
        """Yield a number of open boxes, and lower and upper parts of which each pair has so many."""
        uppers = [self.upper.with_open(count) for count in range(len(self.upper.boxes) + 1)]
        lowers = [self.lower.with_open(count) for count in range(len(self.lower.boxes) + 1)]
        for above, upper in enumerate(uppers):
            for below, lower in enumerate(lowers):
                if len(upper) and len(lower) and self._is_in_order(above, below):
                    yield above + below, lower, upper

    def _is_in_order(self, above: int, below: int) -> bool:
        """Whether so many upper and lower boxes can be open together."""
        if self.rules.order == "top-down":
            return not above or below == len(self.lower.boxes)
        return self.rules.order == "free" or not below or above == len(self.upper.boxes)

    @cached_property
    def count(self) -> int:
        return sum(len(lower) * len(upper) for _, lower, upper in self._blocks())

    def following(self, root: int) -> "States":
        """Return the numbering of one state, which gets the highest number, and those that can follow it."""
        lower, upper = divmod(root, len(self.upper))
        return replace(self, lower=self.lower.following(lower), upper=self.upper.following(upper))

    def layers(self, root: int | None = None) -> list[Array]:
        """Return the states that can follow `root` (or all), from no open box upwards."""
        if root is not None:
            following = self.following(root)
            return [following.in_whole(layer) for layer in following.layers()]
        blocks: dict[int, list[Array]] = {}
        for count, lower, upper in self._blocks():
            blocks.setdefault(count, []).append(self.state(lower[:, None], upper).ravel())
        return [np.concatenate(blocks.pop(count)) for count in sorted(blocks)]

    @cached_property
    def brings_bonus(self) -> Array:
        """Whether an exit brings the upper bonus, by exit and upper part."""
        adds = np.array([exit.adds if exit.box in self.upper.boxes else 0 for exit in self.exits])[:, None]
        brings: Array = (self.upper.tally < self.upper.goal) & (self.upper.tally + adds >= self.upper.goal)
        return brings

    @cached_property
    def situations(self) -> tuple[Array, Array]:
        return situations(self.rules, self.upper, self.lower)

    def _of_jokers(self, table: Array, states: Array) -> Array:
        """Return an array by joker option and lane, from a table by box and situation."""
        lower, upper = self.parts(states)
        of_upper, of_lower = self.situations
        return table.take(of_upper.take(upper, 1) + of_lower[lower], 1).reshape(-1, len(states))

    @cached_property
    def _joker_gains(self) -> Array:
        gains: Array = self.jokers().points + self.jokers().bonus
        return gains

    @cached_property
    def _jokers_change_exits(self) -> bool:
        """Whether a joker can put other points than the dice's in an upper box, as Kniffel's does."""
        usual = self.exit_of[self.options.first_joker :]
        return bool(len(usual) and (self.jokers().exit.reshape(len(usual), -1) != usual[:, None]).any())

    def _by_option(self, by_exit: Array, states: Array) -> Array:
        """Return an array by option and lane, from one by exit and lane."""
        by_option: Array = by_exit.take(self.exit_of, 0)
        if self._jokers_change_exits:
            exits = self._of_jokers(self.jokers().exit, states)
            by_option[self.options.first_joker :] = np.take_along_axis(by_exit, exits, 0)
        return by_option

    @cached_property
    def lower_steps(self) -> Array:
        """The first state of the lower part that is left, by exit and lower part."""
        return np.minimum(self.lower.next, len(self.lower)) * np.int32(len(self.upper))

    def after_exits(self, states: Array) -> Array:
        """Return the next state, or `illegal`, by exit and lane."""
        lower, upper = self.parts(states)
        exits: Array = self.lower_steps.take(lower, 1)
        exits += self.upper.next.take(upper, 1)
        np.minimum(exits, self.illegal, out=exits)
        return exits

    @cached_property
    def _upper_bonuses(self) -> Array:
        """The points of upper bonus that an exit brings, by exit (the upper ones only) and upper part."""
        count = sum(exit.box in self.upper.boxes for exit in self.exits)
        return self.brings_bonus[:count] * self.upper_bonus

    def worths(self, states: Array, after_exit: Array) -> Array:
        """Return what each option earns plus the worth of its exit, by option and lane.

        Overwrites `after_exit`.
        """
        after_exit[: len(self._upper_bonuses)] += self._upper_bonuses.take(self.parts(states)[1], 1)
        worths = self._by_option(after_exit, states)
        plain = self.options.first_joker
        worths[:plain] += self.options.points[:plain, None].astype(float)
        if has_jokers(self.rules):
            worths[plain:] += self._of_jokers(self._joker_gains, states)
        return worths

    def earnings(self, states: Array) -> Array:
        """Return each option's points with bonuses, by option and lane.

        If illegal, about `ILLEGAL` or less.
        """
        return self.worths(states, np.where(self.after_exits(states) == self.illegal, ILLEGAL, 0.0))

    def transitions(self, states: Array) -> tuple[Array, Array]:
        """Return the next state (or `illegal`) and the points with bonuses, each by option and lane."""
        gains = self.earnings(states)
        after = np.where(gains >= 0, self._by_option(self.after_exits(states), states), self.illegal)
        return after, np.maximum(gains, 0, out=gains).astype(np.intp)

    def earns_bonus(self, states: Array) -> Array:
        """Whether an option brings the upper bonus, by option and lane."""
        return self._by_option(self.brings_bonus.take(self.parts(states)[1], 1), states)

    def yahtzee_bonuses(self, states: Array) -> Array:
        """Return the points of Yahtzee bonus that come with an option, by option and lane."""
        bonuses = np.zeros((len(self.options.all), len(states)), np.intp)
        if has_jokers(self.rules):
            bonuses[self.options.first_joker :] = self._of_jokers(self.jokers().bonus, states)
        return bonuses


@lru_cache(maxsize=32)
def states_of(rules: Rules) -> States:
    options = Options(rules)
    by_option = [exit_for(rules, option.box, option.points) for option in options.all]
    exits = tuple(sorted(set(by_option)))
    return States(
        rules,
        options,
        upper_section(rules, exits),
        lower_section(rules, exits),
        exits,
        exit_of=np.array([exits.index(exit) for exit in by_option]),
        upper_bonus=float(rules.upper_bonus),
        jokers=cache(lambda: joker_tables(options, exits)),
    )


def states_after(card: Card) -> States:
    return _following(card.rules, states_of(card.rules).of(card))


@lru_cache(maxsize=16)
def _following(rules: Rules, root: int) -> States:
    return states_of(rules).following(root)
