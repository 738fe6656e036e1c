"""The exact chance of a pattern: within so many rolls, and in so many of so many turns."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from os import PathLike
from typing import NamedTuple

from ..errors import IllegalError, MalformedError
from ..progress import Progress, quiet
from ..rules.boxes import Box
from ..rules.card import Card
from ..rules.dice import Dice, contains, cup_of, ordered, read_faces, read_hand, spaced
from ..rules.patterns.pattern import Faces
from ..rules.position import Position
from ..rules.rule_sets import YAHTZEE, Rules, read_rules
from .box_chances import BoxOdds, holds_by_preference, made_on, making_hands
from .events import HandEvent, read_event
from .this_turn import turn_points
from .turn import Array, turn_of
from .working import MOST_ROLLS_WORKED, WorkingStep, work_out

MAX_ROLLS = 200
MAX_ROLLS_IN_ALL = 6_000
"""The most rolls over several turns. Each roll adds some digits to the fraction."""

TypedDice = str | Iterable[int] | None


@dataclass(frozen=True)
class StartingDice:
    """Where a question starts: from scratch, from a hand, from dice that are held, or from both."""

    dice: Dice = ()
    hold: Dice | None = None
    preferred: tuple[Dice, ...] = ()
    """The holds to name first among equals."""

    @classmethod
    def read(
        cls, dice: TypedDice, hold: TypedDice, dice_count: int, rules: Rules = YAHTZEE
    ) -> "StartingDice":
        """Read a start as it is typed.

        Of equal holds, the best is the one that scores most on an empty card.
        """
        hand = () if dice is None else ordered(read_hand(dice, dice_count))
        if hold is None and len(hand) == rules.dice:
            position = Position.of(hand, card=Card.of(rules))
            return cls(hand, None, tuple(map(position.kept, turn_points(position))))
        if hold is None:
            return cls(hand)
        is_none = isinstance(hold, str) and hold.strip().casefold() == "none"
        held = () if is_none else ordered(read_faces(hold, dice_count))
        if hand and not contains(hand, held):
            raise IllegalError(f"the dice {spaced(hand)} do not include {spaced(held)}")
        return cls(held if len(held) == dice_count else hand, held)

    @property
    def is_from_scratch(self) -> bool:
        return not self.dice and self.hold is None

    @property
    def holds(self) -> list[Dice]:
        """The holds to choose from, in the order that decides among equals."""
        return holds_by_preference(self.dice, self.preferred) if self.hold is None else [self.hold]


class ChanceWithin(NamedTuple):
    """The best chance within some rolls. Reducing it to a fraction would take longer than the roll."""

    ways: int
    of: int
    hold: Dice
    stage: Array
    """The stage of the event from which this is read."""


def chances_by_roll(event: HandEvent, start: StartingDice) -> Iterator[ChanceWithin]:
    """Yield the best chance within 1, 2... rolls, without end."""
    cup, of = cup_of(event.dice), 1
    rows = [cup.hold_index[hold] for hold in start.holds]
    for stage in event.stages():
        of *= turn_of(event.dice).ways
        best = rows[stage[rows].argmax()]
        yield ChanceWithin(stage[best], of, cup.holds[best], stage)


class OddsQuestion:
    """The chance of an event within some rolls."""

    def __init__(self, event: HandEvent, rolls: int, start: StartingDice, progress: Progress = quiet) -> None:
        if rolls not in range(1, MAX_ROLLS + 1):
            raise MalformedError(f"the number of rolls must be 1 to {MAX_ROLLS}, not {rolls}")
        self.event, self.rolls, self.start = event, rolls, start
        self.by_roll: list[float] = []
        """The chances within 1, 2... rolls."""
        self._last_stages: deque[Array] = deque(maxlen=MOST_ROLLS_WORKED)
        for within in islice(chances_by_roll(event, start), rolls):
            self.by_roll.append(within.ways / within.of)
            self._last_stages.append(within.stage)
            progress(len(self.by_roll) / rolls)
        self.answer = BoxOdds(Fraction(within.ways, within.of), within.hold)

    @classmethod
    def about_box(cls, position: Position, box: Box, preferred: tuple[Dice, ...] = ()) -> "OddsQuestion":
        """Return the question that the sidebar answers about a box, with this card's jokers."""
        dice, count = position.card.rules.dice, position.card.count_wanted(box)
        made = made_on(position.card, box, count)
        pattern = Faces((box.face,) * count) if box.face else box.made_by(dice)
        event = HandEvent(
            pattern, dice, made, box, jokers=bool((made != making_hands(box, dice, count)).any())
        )
        return cls(event, position.rolls_left, StartingDice(position.dice, None, preferred))

    def working(self) -> Iterator[WorkingStep]:
        return work_out(self.event, self.answer.hold, self.rolls, list(self._last_stages))

    def in_turns(self, turns: int, times: int) -> Fraction:
        """Return the chance of it in at least `times` of so many turns like this one."""
        most = MAX_ROLLS_IN_ALL // self.rolls
        if not 1 <= turns <= most:
            raise MalformedError(f"with these rolls the number of turns must be 1 to {most:,}, not {turns}")
        if not 1 <= times <= turns:
            raise MalformedError(f"the number of times must be 1 to {turns}, the turns, not {times}")
        chance = self.answer.chance
        if 2 * times <= turns:  # Whichever tail has the fewer terms.
            return 1 - _fewer_than(times, turns, chance)
        return _fewer_than(turns - times + 1, turns, 1 - chance)


def _fewer_than(times: int, turns: int, chance: Fraction) -> Fraction:
    """Return the binomial distribution's lower tail, added up in whole numbers."""
    hits, misses = chance.numerator, chance.denominator - chance.numerator
    if not misses:
        return Fraction(0)
    total, ways = 0, misses**turns
    for count in range(times):
        total += ways
        ways = ways * ((turns - count) * hits) // ((count + 1) * misses)
    return Fraction(total, chance.denominator**turns)


def usual_rolls(rules: Rules, start: StartingDice) -> int:
    """Return the rolls of a whole turn, or those that are left after its first."""
    return rules.rolls if start.is_from_scratch else max(rules.rolls - 1, 1)


def pattern_odds(
    pattern: str,
    *,
    dice: TypedDice = None,
    hold: TypedDice = None,
    rolls: int | None = None,
    rules: str | PathLike[str] | Rules = YAHTZEE,
    dice_count: int | None = None,
) -> BoxOdds:
    """Return the exact chance of a box or pattern within `rolls` more rolls, and the dice to hold for it.

    By default the dice and rolls are the rules', with one roll fewer from `dice`.
    """
    if dice is None and hold is not None:
        raise MalformedError("a hold needs the dice that it is taken from; give the whole hand as `dice`")
    rules = read_rules(rules)
    event = read_event(pattern, rules, dice_count)
    start = StartingDice.read(dice, hold, event.dice, rules)
    return OddsQuestion(event, usual_rolls(rules, start) if rolls is None else rolls, start).answer
