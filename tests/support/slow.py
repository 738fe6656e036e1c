"""The plain, slow way to every kind of answer: dictionaries and recursion, with no arrays."""

from collections import Counter
from functools import cache
from itertools import combinations, product


@cache
def rolls_from(hold, dice=5):
    ways = Counter(tuple(sorted(hold + roll)) for roll in product(range(1, 7), repeat=dice - len(hold)))
    return tuple(ways.items())


class SlowTurn:
    """`worth` gives a final hand's worth: a Fraction for exact answers, or a float.

    `first_roll` is the rolls left after a turn's first, and the function for a hand that is scored then.
    """

    def __init__(self, worth, dice=5, first_roll=(None, None)):
        self.dice, self.first_roll = dice, first_roll
        self.worth, self.hold, self.hand = cache(worth), cache(self._hold), cache(self._hand)

    def _hold(self, hold, rolls):
        return sum(ways * self.hand(hand, rolls - 1) for hand, ways in rolls_from(hold, self.dice)) / 6 ** (
            self.dice - len(hold)
        )

    def _hand(self, hand, rolls):
        holds = {hold for size in range(self.dice) for hold in combinations(hand, size)} if rolls else ()
        worth = self.first_roll[1] if rolls == self.first_roll[0] else self.worth
        return max([worth(hand), *(self.hold(hold, rolls) for hold in holds)])


class SlowGame:
    """Best play for a payoff of the final score."""

    def __init__(self, payoff):
        self.payoff, self.turn = payoff, cache(self._turn)

    def card(self, card):
        return self.turn(card).hold((), card.rules.rolls) if card.open else self.payoff(card.score)

    def box(self, card, name, dice, first_roll=False):
        return self.card(card.after(card.rules.box(name), card.entries(dice, first_roll)[name]))

    def _turn(self, card):
        def worth(hand, first_roll=False):
            return max(self.box(card, name, hand, first_roll) for name in card.entries(hand))

        return SlowTurn(worth, card.rules.dice, (card.rules.rolls - 1, lambda hand: worth(hand, True)))

    def move(self, position, move):
        if hasattr(move, "box"):
            return self.box(position.card, move.box, position.dice, position.is_first_roll)
        return self.turn(position.card).hold(move.dice, position.rolls_left)


def slow_endings(choose, card):
    """The chance of each last hand of a turn, with the box that it goes in and what it earns there."""
    dice, held, endings = card.rules.dice, {(): 1.0}, Counter()
    for left in reversed(range(card.rules.rolls)):
        hands = Counter()
        for hold, chance in held.items():
            for hand, ways in rolls_from(hold, dice):
                hands[hand] += chance * ways / 6 ** (dice - len(hold))
        held = Counter()
        for hand, chance in hands.items():
            move = choose(card, hand, left)
            if hasattr(move, "dice"):
                held[move.dice] += chance
            else:
                endings[hand, move.box, card.entries(hand, left == card.rules.rolls - 1)[move.box]] += chance
    return endings


def slow_spread(choose):
    """A card's chance of each final score, if `choose` gives the move for a card, hand and rolls left."""

    @cache
    def from_card(card):
        if not card.open:
            return {card.score: 1.0}
        finals = Counter()
        for (_, box, entry), chance in slow_endings(choose, card).items():
            for score, later in from_card(card.after(card.rules.box(box), entry)).items():
                finals[score] += chance * later
        return finals

    return from_card
