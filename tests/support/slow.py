"""The plain, slow way to every kind of answer: dictionaries and recursion, with no arrays."""

from collections import Counter
from functools import cache
from itertools import combinations, product


@cache
def rolls_from(hold):
    ways = Counter(tuple(sorted(hold + roll)) for roll in product(range(1, 7), repeat=5 - len(hold)))
    return tuple(ways.items())


class SlowTurn:
    """`worth` gives a final hand's worth: a Fraction for exact answers, or a float."""

    def __init__(self, worth):
        self.worth, self.hold, self.hand = cache(worth), cache(self._hold), cache(self._hand)

    def _hold(self, hold, rolls):
        return sum(ways * self.hand(hand, rolls - 1) for hand, ways in rolls_from(hold)) / 6 ** (
            5 - len(hold)
        )

    def _hand(self, hand, rolls):
        holds = {hold for size in range(5) for hold in combinations(hand, size)} if rolls else ()
        return max([self.worth(hand), *(self.hold(hold, rolls) for hold in holds)])


class SlowGame:
    """Best play for a payoff of the final score."""

    def __init__(self, payoff):
        self.payoff, self.turn = payoff, cache(self._turn)

    def card(self, card):
        return self.turn(card).hold((), 3) if card.open else self.payoff(card.score)

    def box(self, card, name, dice):
        return self.card(card.after(card.rules.box(name), card.entries(dice)[name]))

    def _turn(self, card):
        return SlowTurn(lambda hand: max(self.box(card, name, hand) for name in card.entries(hand)))

    def move(self, position, move):
        if hasattr(move, "box"):
            return self.box(position.card, move.box, position.dice)
        return self.turn(position.card).hold(move.dice, position.rolls_left)
