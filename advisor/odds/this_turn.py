"""Playing for this turn's points alone, as if it were the game's last."""

from fractions import Fraction
from itertools import product

import numpy as np

from ..errors import IllegalError
from ..rules.position import Hold, Move, Position, Score
from .turn import turn_of


def turn_points(position: Position) -> dict[Move, Fraction]:
    """Return what each move adds to the score this turn on average, bonuses included, best first.

    Before the first roll there is just that roll, as a hold of no dice.
    """
    card, left = position.card, position.rolls_left
    if not card.open:
        raise IllegalError("every box is filled, so there is nothing left to play")
    entries = position.entries()
    means: dict[Move, Fraction] = {Score(name): Fraction(entry.total) for name, entry in entries.items()}
    if left:
        turn = turn_of(card.rules.dice)
        last_hands = product((False,) if position.dice else (False, True), turn.cup.hands)
        best = [
            [max(entry.total for entry in card.entries_for(hand, first).values())]
            for first, hand in last_hands
        ]
        totals = turn.hold_values(np.array(best, object), left)[-1][:, 0]
        for hold in reversed(position.holds() or [()]):
            means[Hold(hold)] = Fraction(totals[turn.cup.hold_index[hold]], turn.ways**left)
    return dict(sorted(means.items(), key=lambda item: -item[1]))
