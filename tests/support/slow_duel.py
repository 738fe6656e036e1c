"""Two players' last turns by plain recursion over cards and dice, with no arrays."""

from collections import Counter
from functools import cache
from itertools import product

from advisor import Hold, Position, Score


@cache
def rolls_from(hold, dice):
    rolls = list(product(range(1, 7), repeat=dice - len(hold)))
    ways = Counter(tuple(sorted(hold + roll)) for roll in rolls)
    return [(hand, count / len(rolls)) for hand, count in ways.items()]


class SlowDuel:
    """Every value is the first seat's share of the win.

    A seat's rule is None if it plays to win, or else a function of the cards, the seat and the position.
    """

    def __init__(self, *rules):
        self.rules, self.value, self.move = rules, cache(self._value), cache(self._move)

    def start(self, cards):
        """The seat with more open boxes moves, or else the first."""
        if not any(card.open for card in cards):
            return (cards[0].score > cards[1].score) + (cards[0].score == cards[1].score) / 2
        seat = int(len(cards[1].open) > len(cards[0].open))
        return self.move(cards, seat, Hold(()), (), cards[0].rules.rolls)

    def of(self, cards, seat, position, move):
        dice = () if isinstance(move, Hold) else position.dice
        return self.move(cards, seat, move, dice, position.rolls_left)

    def best_move(self, cards, seat, position):
        return (min if seat else max)(position.moves(), key=lambda move: self.of(cards, seat, position, move))

    def _value(self, cards, seat, dice, rolls_left):
        position = Position(cards[seat], dice, rolls_left)
        return self.of(cards, seat, position, (self.rules[seat] or self.best_move)(cards, seat, position))

    def _move(self, cards, seat, move, dice, rolls_left):
        card = cards[seat]
        if isinstance(move, Score):
            after = card.after(card.rules.box(move.box), Position(card, dice, rolls_left).entries()[move.box])
            return self.start((cards[0], after) if seat else (after, cards[1]))
        hands = rolls_from(move.dice, card.rules.dice)
        return sum(chance * self.value(cards, seat, hand, rolls_left - 1) for hand, chance in hands)
