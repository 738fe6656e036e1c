"""How many rolls or turns it takes until a pattern shows, with no limit on them."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil, log1p

import numpy as np

from ..progress import Progress, quiet
from ..rules.dice import Dice
from .equations import solve_exactly
from .events import HandEvent, best_holds
from .question import StartingDice, chances_by_roll
from .turn import Array, TurnSteps, turn_of

LEVELS = ("0.5", "0.9", "0.95", "0.99")
_TRIAL_ROLLS = 40


@dataclass(frozen=True)
class Wait:
    """How many rolls it takes, or how many turns."""

    mean: Fraction
    """The mean number, with the holds that make it least."""
    hold: Dice
    """The first of those holds."""
    needed: dict[str, int]
    """The least number within which the best chance reaches each of `LEVELS`."""


def wait_for(event: HandEvent, start: StartingDice, progress: Progress = quiet) -> Wait | None:
    """Return the wait for an event in rolls, or None if no hand fits it."""
    if not event.is_possible:
        return None
    cup = turn_of(event.dice).cup
    if start.dice and start.hold in (None, start.dice) and event.made[cup.hand_index[start.dice]]:
        return Wait(Fraction(0), start.dice, dict.fromkeys(LEVELS, 0))
    rolls_for: dict[str, int] = {}
    for rolls, within in enumerate(chances_by_roll(event, start), 1):
        chance = Fraction(within.ways, within.of)
        progress(float(chance) / 2)
        for level in LEVELS:
            if chance >= Fraction(level):
                rolls_for.setdefault(level, rolls)
        if len(rolls_for) == len(LEVELS):
            break
    means, denominator = _mean_rolls(event)
    hold = min(start.holds, key=lambda hold: means[cup.hold_index[hold]])
    return Wait(Fraction(means[cup.hold_index[hold]], denominator), hold, rolls_for)


def wait_in_turns(chance: Fraction) -> Wait | None:
    """Return the wait for what has this chance in each turn, or None if it has none."""
    if not chance:
        return None
    needed = [
        1 if chance >= level else ceil(log1p(-level) / log1p(-chance)) for level in map(Fraction, LEVELS)
    ]
    return Wait(1 / chance, (), dict(zip(LEVELS, needed, strict=True)))


def _mean_rolls(event: HandEvent) -> tuple[Array, int]:
    """Return the least mean wait by hold, as numerators and their common denominator, by policy iteration."""
    turn, missed = turn_of(event.dice), event.made == 0
    strategy = _likely_strategy(turn, missed)
    while True:
        means, denominator = _mean_waits_under(turn, missed, strategy)
        better = best_holds(turn, -means)
        if (means[better] == means[strategy])[missed].all():
            return means, denominator
        strategy = better


def _likely_strategy(turn: TurnSteps, missed: Array) -> Array:
    """Return a first guess at each hand's hold: the one that wastes the fewest of `_TRIAL_ROLLS` rolls."""
    worths = np.zeros((len(turn.cup.holds), 1))
    hands = worths[turn.cup.first_hand :]  # A view, which `choose` and `roll` change in place.
    for _ in range(_TRIAL_ROLLS):
        turn.choose(worths)
        hands[:] = (hands - 1) * missed[:, None]
        turn.roll(worths)
    worths[turn.cup.first_hand :] = -np.inf  # Holding every die would wait for ever.
    return best_holds(turn, worths[:, 0].round(10))


def _mean_waits_under(turn: TurnSteps, missed: Array, strategy: Array) -> tuple[Array, int]:
    """Return each hold's mean wait under a strategy, as numerators and their common denominator.

    For each hold that the strategy uses, wait = 1 + the sum of chance × wait over the hands that miss.
    Those equations are multiplied by `turn.ways`, so that they can be solved in whole numbers.
    """
    rows = turn.cup.first_hand + np.flatnonzero(missed)
    means, denominator = np.zeros((len(turn.cup.holds), 1), object), 1
    if len(rows):
        used, which = np.unique(strategy[missed], return_inverse=True)
        leads_to = np.zeros((len(turn.cup.holds), len(used)), np.int64)
        leads_to[rows, which] = 1
        turn.roll(leads_to)
        matrix = turn.ways * np.eye(len(used), dtype=np.int64) - leads_to[used]
        numerators, denominator = solve_exactly(matrix, np.full(len(used), turn.ways, np.int64))
        means[rows, 0] = numerators[which]
    turn.roll(means)
    return means[:, 0] + denominator * turn.ways, denominator * turn.ways
