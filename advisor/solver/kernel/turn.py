"""The recursion of `odds.turn`, on a bench."""

from ...odds.turn import Array
from ...rules.dice import FACES
from .compiling import inner
from .plans import END, FIRST_ENTRANT, ROW, Steps
from .tiles import filled, larger, load, over, plus, store, times

SIDES = len(FACES)


@inner
def settle(matches: Array, bench: Array) -> None:
    for at in range(len(matches)):
        best, entrant = load(bench, matches[at, FIRST_ENTRANT]), FIRST_ENTRANT + 1
        while entrant < matches[at, END]:
            best = larger(best, load(bench, matches[at, entrant]))
            entrant += 1
        store(bench, matches[at, ROW], best)


@inner
def roll(means: Array, bench: Array) -> None:
    for at in range(len(means)):
        total = load(bench, means[at, 1])
        for face in range(2, SIDES + 1):
            total = plus(total, load(bench, means[at, face]))
        # A rounded sixth would make means drift.
        store(bench, means[at, ROW], over(total, filled(bench, SIDES)))


@inner
def play_turn(steps: Steps, bench: Array) -> None:
    """From the options' rows, leave the worth of the whole turn in the row of the empty hold."""
    settle(steps.matches, bench)
    for _ in range(steps.rolls - 1):
        roll(steps.means, bench)
        settle(steps.choices, bench)
    total = filled(bench, 0)
    for hand in range(len(steps.hand_ways)):
        total = plus(total, times(load(bench, steps.first_hand + hand), filled(bench, steps.hand_ways[hand])))
    store(bench, steps.first_hold, over(total, filled(bench, steps.ways)))
