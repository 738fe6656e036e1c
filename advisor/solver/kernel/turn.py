"""The recursion of `odds.turn`, compiled. A *bench* is an array with a tile of sixteen lanes in each row."""

from ...odds.turn import Array
from ...rules.dice import FACES
from .compiling import inner
from .tables import END, FIRST_ENTRANT, ROW, KernelSteps
from .tiles import filled, larger, load, over, plus, store, times

SIDES = len(FACES)


@inner
def settle(matches: Array, bench: Array) -> None:
    """Fill each match's row with the largest of its entrants' rows."""
    for at in range(len(matches)):
        best, entrant = load(bench, matches[at, FIRST_ENTRANT]), FIRST_ENTRANT + 1
        while entrant < matches[at, END]:
            best = larger(best, load(bench, matches[at, entrant]))
            entrant += 1
        store(bench, matches[at, ROW], best)


@inner
def roll(means: Array, bench: Array) -> None:
    """Fill each hold's row with the mean of the six holds that have one more die."""
    for at in range(len(means)):
        total = load(bench, means[at, 1])
        for face in range(2, SIDES + 1):
            total = plus(total, load(bench, means[at, face]))
        # A rounded sixth would make means drift.
        store(bench, means[at, ROW], over(total, filled(bench, SIDES)))


@inner
def play_turn(steps: KernelSteps, bench: Array) -> None:
    """Work out a whole turn's worth from the options' rows, and leave it in the row of the empty hold."""
    settle(steps.matches, bench)
    for _ in range(steps.rolls - 1):
        roll(steps.means, bench)
        settle(steps.choices, bench)
    if steps.first_rolls:
        for hand in range(len(steps.hand_ways)):
            row = steps.first_hand + hand
            store(bench, row, larger(load(bench, row), load(bench, steps.first_rolls + hand)))
    total = filled(bench, 0)
    for hand in range(len(steps.hand_ways)):
        total = plus(total, times(load(bench, steps.first_hand + hand), filled(bench, steps.hand_ways[hand])))
    store(bench, steps.first_hold, over(total, filled(bench, steps.ways)))
