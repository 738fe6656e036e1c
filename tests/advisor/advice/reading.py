"""A reason as a player reads it, and the slow way to each figure that it could mean."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache, lru_cache

from advisor import Hold, Position, Score, advise, distribution, explain
from advisor.advice.moves import expected_score
from advisor.advice.outlook import bonus_chance
from tests.support.slow import SlowTurn, rolls_from

WORDS = {word: at for at, word in enumerate(["no", "one", "two", "three", "four", "five", "six"])}
NEXT = {
    f"a {word}".strip(): at for at, word in enumerate(["", "second", "third", "fourth", "fifth", "sixth"], 1)
}
_COUNTS = "|".join([*sorted(NEXT, key=len, reverse=True), *WORDS])
PARTS = {
    "N": r"(\d+(?:\.\d+)?)",
    "P": r"((?:[<>]|under )?\d+(?:\.\d+)?)%",
    "BOX": r"(?:an? |the )?§(\w)",
    "FACES": rf"\b({'|'.join(WORDS)}) ([1-6])s?\b",
    "EVENT": rf"((?:an? )?§\w|\b(?:{_COUNTS}) (?:or more )?[1-6]s?)",
    "DICE": r"(?:the )?([1-6](?: [1-6])*)\b",
    "OUTS": r"((?:another|a) \d(?:(?:,| or) a \d)*)",
    "THAT": r"(?:holding (?:the )?[1-6](?: [1-6])*|rerolling(?: all)?|(?:\d+|a zero) in §\w)",
}


def required_reason(advice, against=None):
    """Return the reason, which there must be whenever there is a choice of moves."""
    reason = explain(advice, against)
    assert (reason is None) == (len(advice.moves) == 1), advice.position
    assert reason is None or (reason.wordings and all(reason.wordings)), advice.position
    return reason


def shows(figure, value):
    """Whether a figure as written is this value, rounded."""
    number = figure.lstrip("<>under ")
    half = 0.5 * 10 ** -len(number.partition(".")[2]) + 1e-3
    if number == figure:
        return abs(float(number) - value) <= half
    return float(number) - 1e-3 < value < 100 if figure[0] == ">" else 0 < value < float(number) + 1e-3


@cache
def face_turn(face, count, dice):
    return SlowTurn(lambda hand: hand.count(face) >= count, dice)


@cache
def making_turn(box, dice, alike_that_count):
    def made(hand):
        return hand in alike_that_count if len(set(hand)) == 1 else box.points(hand) > 0

    return SlowTurn(made, dice)


@lru_cache(maxsize=4096)
def endings(position, move=None):
    """The chance of each box and entry that the turn can end in, if the advice is followed after a move."""
    move = move or advise(position).moves[0].move
    if isinstance(move, Score):
        return {(move.box, position.entries()[move.box]): 1.0}
    found = Counter()
    dice = position.card.rules.dice
    for hand, ways in rolls_from(move.dice, dice):
        for ending, then in endings(Position(position.card, hand, position.rolls_left - 1)).items():
            found[ending] += ways / 6 ** (dice - len(move.dice)) * then
    return found


def cards_after(position, move):
    card = position.card
    return [
        (card.after(card.rules.box(box), entry), chance)
        for (box, entry), chance in endings(position, move).items()
    ]


@lru_cache(maxsize=4096)
def bonus_from(card):
    """A long card's distribution takes seconds, so there the table is trusted. Another test compares them."""
    if not card.bonus_in_play:
        return float(card.upper_bonus > 0)
    return (
        distribution(replace(card, score=0)).upper_bonus
        if len(card.open) <= 5
        else bonus_chance(Position(card))
    )


class Reading:
    """One wording, in lower case and with each box's name replaced by § and a letter."""

    def __init__(self, advice, reason, wording):
        self.position, self.best, self.other = advice.position, advice.moves[0].move, reason.against
        self.card, self.rules, self.reason = self.position.card, self.position.card.rules, reason
        self.boxes = dict(zip("abcdefghijklmnopqrst", self.rules.boxes, strict=False))
        letters = {box.label.lower(): letter for letter, box in self.boxes.items()}
        names = "|".join(map(re.escape, sorted(letters, key=len, reverse=True)))
        # The word "chance" is also plain English.
        self.text = re.sub(
            rf"(?:the|its) chance|(?<!\w)({names})(?!\w)",
            lambda found: f"§{letters[found[1]]}" if found[1] else found[0],
            wording.lower(),
        )

    def scored(self, move):
        return self.rules.box(move.box), self.position.entries()[move.box]

    def box_turn(self, box):
        entries = {hand: self.card.entries(hand).get(box.name) for hand in self.rules.cup.alike}
        counting = frozenset(hand for hand, entry in entries.items() if entry and entry.points)
        return making_turn(box, self.rules.dice, counting)

    def faces(self, event):
        """The count and face of an event such as `a third 6`."""
        count, _, face = event.replace(" or more", "").rpartition(" ")
        return (WORDS | NEXT)[count], int(face[0])

    def chance(self, event, move):
        """In percent: of an event as worded, if it is played for after a hold."""
        if "§" in event:
            turn = self.box_turn(self.boxes[event[-1]])
        else:
            count, face = self.faces(event)
            turn = face_turn(face, count, self.rules.dice)
        return 100 * turn.hold(move.dice, self.position.rolls_left)

    def in_a_turn(self, box):
        return 100 * self.box_turn(box).hold((), self.rules.rolls)

    def least(self, hold, box):
        return min(box.points(hand) for hand, _ in rolls_from(tuple(sorted(hold)), self.rules.dice))

    def now(self, move):
        """The turn's mean, without the upper bonus."""
        ends = endings(self.position, move).items()
        return sum(chance * (entry.total - entry.upper_bonus) for (_, entry), chance in ends)

    def later(self, move):
        in_all = sum(chance * expected_score(card) for card, chance in cards_after(self.position, move))
        return in_all - self.card.score - self.now(move)

    def bonus(self, move):
        return 100 * sum(chance * bonus_from(card) for card, chance in cards_after(self.position, move))

    @property
    def held(self):
        return self.best.dice if isinstance(self.best, Hold) else self.position.dice
