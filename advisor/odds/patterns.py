"""The calculator: the exact chance of a pattern in any number of rolls, and the working behind it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ..errors import IllegalError, MalformedError, quoted
from ..rules.boxes import Box
from ..rules.dice import (
    DICE,
    FACES,
    HAND_INDEX,
    HANDS,
    Dice,
    contains,
    ordered,
    outcomes,
    read_faces,
    read_hand,
    spaced,
)
from ..rules.position import Position
from ..rules.rule_sets import YAHTZEE, Rules, read_rules, squeezed
from .chances import BoxOdds, Chances, made_on, making_hands
from .turn import Array

MAX_ROLLS = 20


@dataclass(frozen=True)
class Pattern:
    label: str
    made: Array
    """For each hand, 1 or 0."""


@dataclass(frozen=True)
class Group:
    """The outcomes of a roll that leave the same chance."""

    ways: int
    of: int
    chance: Fraction
    example: Dice
    hold: Dice
    """What to hold next from the example."""


@dataclass(frozen=True)
class Step:
    """One roll from one hold. The groups' shares, times their chances, add up to `chance`."""

    rolls: int
    hold: Dice
    chance: Fraction
    groups: tuple[Group, ...]
    hands: tuple[tuple[Dice, int], ...]
    """On a last roll, the hands that make the pattern and the orderings of the rolled dice in each."""


def box_pattern(box: Box) -> Pattern:
    return Pattern(f"{box.label} (three or more)" if box.face else box.label, making_hands(box))


def read_pattern(text: str, rules: Rules) -> Pattern:
    name = squeezed(text)
    if match := re.fullmatch(r"([0-9]{1,3})[x×*]([0-9]{1,3})s?", name):
        count, face = int(match[1]), int(match[2])
        if not 1 <= count <= DICE or face not in FACES:
            raise MalformedError(f"in {quoted(text)} the count must be 1 to 5 and the face 1 to 6")
        made = np.array([hand.count(face) >= count for hand in HANDS], np.int64)
        return Pattern(f"At least {count} of face {face}", made)
    if name in ("smallstraightonly", "ssonly", "smallonly"):
        small, large = (making_hands(rules.box(f"{size}-straight")) for size in ("small", "large"))
        return Pattern("Small straight that is not a large one", small * (1 - large))
    if re.search(r"[1-6]{5}$", name):
        raise MalformedError(
            f"{quoted(text)} is not a pattern; a hand to start from is given apart, as --dice"
        )
    try:
        return box_pattern(rules.box(text))
    except MalformedError as error:
        raise MalformedError(f"{error}, small-straight-only or 4x3") from None


class Question:
    """The chance of a pattern within some rolls, from scratch, from a hand, or from a given hold."""

    def __init__(self, pattern: Pattern, rolls: int, dice: Dice = (), hold: Dice | None = None) -> None:
        if hold is not None and not contains(dice, hold):
            raise IllegalError(f"the dice {spaced(dice)} do not include {spaced(hold)}")
        self.pattern, self.rolls, self.dice = pattern, rolls, dice
        self._chances = Chances(pattern.made[:, None], rolls)
        if hold is None:
            [self.answer] = self._chances.best(dice, rolls)
        else:
            self.answer = BoxOdds(self._chances.from_hold(hold, rolls)[0], hold)

    @classmethod
    def about_box(cls, position: Position, box: Box) -> "Question":
        """As the sidebar answers it, with this card's jokers."""
        made = made_on(position.card)[:, position.card.open_boxes.index(box)]
        return cls(Pattern(box_pattern(box).label, made), position.rolls_left, position.dice)

    def working(self) -> list[Step]:
        """The next roll, then roll by roll a step for each chance that an earlier step relies on."""
        steps: list[Step] = []
        holds = [self.answer.hold]
        for rolls in range(self.rolls, 0, -1):
            level = [self._step(hold, rolls) for hold in holds]
            steps += level
            unproven = {g.chance: g.hold for step in level for g in step.groups if 0 < g.chance < 1}
            holds = [unproven[chance] for chance in sorted(unproven)]
        return steps

    def _step(self, hold: Dice, rolls: int) -> Step:
        results = sorted(outcomes(hold))
        by_chance: dict[Fraction, list[tuple[Dice, int, Dice]]] = defaultdict(list)
        for hand, ways in results:
            [odds] = self._chances.best(hand, rolls - 1)
            by_chance[odds.chance].append((hand, ways, odds.hold))
        groups = []
        for chance, rows in sorted(by_chance.items()):
            # The commonest hand is the most natural example, and among those one that keeps the hold.
            example, _, then = max(rows, key=lambda row: (contains(row[2], hold), row[1]))
            groups.append(Group(sum(row[1] for row in rows), 6 ** (DICE - len(hold)), chance, example, then))
        hands = [result for result in results if rolls == 1 and self.pattern.made[HAND_INDEX[result[0]]]]
        return Step(rolls, hold, self._chances.from_hold(hold, rolls)[0], tuple(groups), tuple(hands))


def ask(
    pattern: Pattern, dice: str | Iterable[int] | None, hold: str | Iterable[int] | None, rolls: int | None
) -> Question:
    """A question from unchecked input, with the default number of rolls."""
    if dice is None and hold is not None:
        raise MalformedError("a hold needs the dice that it is taken from")
    if rolls is None:
        rolls = 3 if dice is None else 2
    if not 1 <= rolls <= MAX_ROLLS:
        raise MalformedError(f"the number of rolls must be 1 to {MAX_ROLLS}, not {rolls}")
    hand = () if dice is None else ordered(read_hand(dice))
    return Question(pattern, rolls, hand, None if hold is None else ordered(read_faces(hold)))


def pattern_odds(
    pattern: str,
    *,
    dice: str | Iterable[int] | None = None,
    hold: str | Iterable[int] | None = None,
    rolls: int | None = None,
    rules: str | Rules = YAHTZEE,
) -> BoxOdds:
    """The exact chance of a box or pattern within `rolls` more rolls: 3 by default, 2 from `dice`."""
    return ask(read_pattern(pattern, read_rules(rules)), dice, hold, rolls).answer
