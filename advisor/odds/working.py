"""The working behind a chance: one roll at a time, with its outcomes in groups."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache

from msgspec import Struct

from ..rules.dice import FACES, Dice, contains, cup_of
from .events import HandEvent, best_holds
from .turn import Array, turn_of

_ALWAYS_WORKED = 3
"""The rolls that are always worked out. Later ones are too, within the two limits below."""
MOST_ROLLS_WORKED = 20
_MOST_GROUPS = 1000


class OutcomeGroup(Struct, frozen=True):
    """The outcomes of a roll that leave the same chance."""

    ways: int
    of: int
    chance: Fraction
    example: Dice
    hold: Dice
    """What to hold next from the example."""


class WorkingStep(Struct, frozen=True):
    """One roll from one hold. The groups' shares, times their chances, add up to `chance`."""

    rolls: int
    hold: Dice
    chance: Fraction
    groups: tuple[OutcomeGroup, ...]
    hands: tuple[tuple[Dice, int], ...]
    """On a last roll, the hands that make the pattern and the orderings of the rolled dice in each."""


def is_complete(steps: list[WorkingStep]) -> bool:
    """Whether no chance that the steps rely on is left unexplained."""
    last = [step for step in steps if step.rolls == steps[-1].rolls]
    return not _unexplained(last)


def work_out(event: HandEvent, hold: Dice, rolls: int, stages: list[Array]) -> Iterator[WorkingStep]:
    """Yield the next roll, then roll by roll a step for each chance that an earlier step relies on.

    `stages` are the last of the event's, up to that for `rolls`.
    """
    holds, groups = [hold], 0
    for done in range(rolls):
        too_long = rolls > MOST_ROLLS_WORKED or groups > _MOST_GROUPS
        if not holds or (done >= _ALWAYS_WORKED and too_long):
            return
        left = rolls - done
        roll = _Roll(event, left, stages[-1 - done], stages[-2 - done] if left > 1 else None)
        steps = []
        for each in holds:
            steps.append(roll.step(each))
            yield steps[-1]
        groups += sum(len(step.groups) for step in steps)
        holds = _unexplained(steps)


def _unexplained(steps: list[WorkingStep]) -> list[Dice]:
    """Return a hold for each chance that these steps use, the lowest chance first."""
    # By two integers, as a long fraction is slow to hash.
    groups = (group for step in steps for group in step.groups if group.chance.denominator > 1)
    used = {group.chance.as_integer_ratio(): group for group in groups}
    return [group.hold for group in sorted(used.values(), key=lambda group: group.chance)]


_includes = lru_cache(maxsize=4096)(contains)


@lru_cache(maxsize=1024)
def _outcomes(hold: Dice, dice: int) -> list[tuple[Dice, int]]:
    return sorted(cup_of(dice).outcomes(hold))


class _Roll:
    """The roll that is made with so many left, from any hold."""

    def __init__(self, event: HandEvent, rolls: int, stage: Array, next_stage: Array | None) -> None:
        turn = turn_of(event.dice)
        self._cup, self._rolls, self._stage, self._of = turn.cup, rolls, stage, turn.ways**rolls
        self._chance_then = cache(lambda ways: Fraction(ways, self._of // turn.ways))
        if next_stage is None:
            ways, holds = event.made.tolist(), list(turn.cup.hands)
        else:
            rows = best_holds(turn, next_stage)
            ways = next_stage[rows].tolist()
            holds = [turn.cup.holds[row] for row in rows.tolist()]
        self._ways_then: dict[Dice, int] = dict(zip(turn.cup.hands, ways, strict=True))
        self._hold_then = dict(zip(turn.cup.hands, holds, strict=True))

    def step(self, hold: Dice) -> WorkingStep:
        outcomes = _outcomes(hold, self._cup.dice)
        alike: dict[int, list[tuple[Dice, int]]] = defaultdict(list)
        for outcome in outcomes:
            alike[self._ways_then[outcome[0]]].append(outcome)
        groups = tuple(self._group(hold, then, alike[then]) for then in sorted(alike))
        chance = Fraction(self._stage[self._cup.hold_index[hold]], self._of)
        return WorkingStep(self._rolls, hold, chance, groups, tuple(alike[1]) if self._rolls == 1 else ())

    def _group(self, hold: Dice, ways_then: int, outcomes: list[tuple[Dice, int]]) -> OutcomeGroup:
        # The commonest hand is the most natural example, but one that keeps the hold comes first.
        hands = [hand for hand, _ in sorted(outcomes, key=lambda outcome: -outcome[1])]
        example = next((hand for hand in hands if _includes(self._hold_then[hand], hold)), hands[0])
        ways = sum(ways for _, ways in outcomes)
        of = len(FACES) ** (self._cup.dice - len(hold))
        return OutcomeGroup(ways, of, self._chance_then(ways_then), example, self._hold_then[example])
