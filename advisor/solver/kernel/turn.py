"""The recursion of `odds.turn`, on a bench."""

from ...odds.turn import Array
from ...rules.dice import FACES
from ..options import ENTRANTS
from .compiling import inner
from .plans import Steps
from .tiles import filled, larger, load, over, plus, store

SIDES = len(FACES)


@inner
def play_turn(steps: Steps, bench: Array) -> None:
    """From the options' rows, leave the worth of the whole turn in the row of the empty hold."""
    matches, means = steps.matches, steps.means
    for _ in range(steps.rolls):
        for at in range(len(matches)):
            best = load(bench, matches[at, 1])
            for entrant in range(2, ENTRANTS + 1):
                best = larger(best, load(bench, matches[at, entrant]))
            store(bench, matches[at, 0], best)
        for at in range(len(means)):
            total = load(bench, means[at, 1])
            for face in range(2, SIDES + 1):
                total = plus(total, load(bench, means[at, face]))
            # A rounded sixth would make a game's means drift.
            store(bench, means[at, 0], over(total, filled(bench, SIDES)))
        matches = steps.choices
