"""An event: the hands that a question is about, and what they are called."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from ..errors import MalformedError
from ..rules.boxes import Box
from ..rules.dice import cup_of, dice_in_words
from ..rules.patterns.pattern import Pattern
from ..rules.patterns.reader import MAX_DICE, Reading, reading_of
from ..rules.patterns.words import describe, describe_fully
from ..rules.rule_sets import Rules
from .box_chances import simplest_first
from .turn import Array, TurnSteps, turn_of


@dataclass(frozen=True, eq=False)
class HandEvent:
    pattern: Pattern
    dice: int
    made: Array
    """For each hand, 1 if it is in the event and 0 if not."""
    box: Box | None = None
    jokers: bool = False
    """Whether a card's jokers have changed `made`."""
    lone_digits: tuple[int, ...] = ()
    """The digits in the question that were taken for upper boxes."""

    @classmethod
    def of(cls, pattern: Pattern, dice: int, box: Box | None = None) -> "HandEvent":
        return cls(pattern, dice, np.array(list(map(pattern.fits, cup_of(dice).hands)), np.int64), box)

    @property
    def words(self) -> str:
        if self.jokers:
            return f"{describe(self.pattern, self.dice)}, with this card's jokers"
        return describe_fully(self.pattern, self.dice)

    @property
    def is_possible(self) -> bool:
        return bool(self.made.any())

    @property
    def why_impossible(self) -> str:
        more = range(self.dice + 1, MAX_DICE + 1)
        enough = next((count for count in more if any(map(self.pattern.fits, cup_of(count).hands))), None)
        remedy = f": it takes {dice_in_words(enough)}" if enough else ""
        return f"No hand of {dice_in_words(self.dice)} fits this pattern{remedy}."

    @property
    def hint(self) -> str | None:
        """What to tell someone whose pattern may not mean what they think."""
        if not self.lone_digits:
            return None
        return f"A lone digit is an upper box: three or more. For one die, write 1x{self.lone_digits[0]}."

    def stages(self) -> Iterator[Array]:
        """Yield the number of ways in which each hold makes the event, for 1, 2... rolls without end.

        The counts are Python's integers, as they soon outgrow 64 bits.
        """
        turn = turn_of(self.dice)
        ways = np.zeros((len(turn.cup.holds), 1), object)
        ways[turn.cup.first_hand :, 0] = self.made.tolist()
        while True:
            turn.roll(ways)
            yield ways[:, 0].copy()
            turn.choose(ways)


def read_dice_count(count: int | None, rules: Rules) -> int:
    if count is not None and count not in range(1, MAX_DICE + 1):
        raise MalformedError(f"the number of dice must be 1 to {MAX_DICE}, not {count}")
    return count or rules.dice


def read_question(text: str, rules: Rules, dice: int) -> Reading:
    return reading_of(text, rules.find_box, [box.name for box in rules.boxes], dice)


def read_event(text: str, rules: Rules, dice_count: int | None = None) -> HandEvent:
    dice = read_dice_count(dice_count, rules)
    pattern, lone_digits = read_question(text, rules, dice)
    box = rules.find_box(text)
    event = HandEvent.of(pattern, dice, box if box and box.made_by(dice) == pattern else None)
    return replace(event, lone_digits=lone_digits)


def best_holds(turn: TurnSteps, worths: Array) -> Array:
    """For each hand, the row of its best hold, given each hold's worth."""
    order = sorted(_simplest_last(turn), key=worths.tolist().__getitem__)
    ranks = np.argsort(order)[:, None]
    turn.choose(ranks)
    rows: Array = np.array(order)[ranks[turn.cup.first_hand :, 0]]
    return rows


@cache
def _simplest_last(turn: TurnSteps) -> list[int]:
    holds = turn.cup.holds
    return sorted(range(len(holds)), key=lambda row: simplest_first(holds[row]), reverse=True)
