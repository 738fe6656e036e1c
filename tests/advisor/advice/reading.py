"""A reason as a player reads it, and the slow way to each figure that it could mean."""

import re
from dataclasses import replace
from functools import cache

from advisor.advice.moves import expected_score
from advisor.advice.outlook import bonus_chance
from tests.support.slow import SlowTurn, rolls_from

WORDS = {
    word: at
    for at, word in enumerate(["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"])
}
WORDS |= {word: at for at, word in enumerate(["a", "second", "third", "fourth", "fifth", "sixth"], 1)}
PARTS = {
    "N": r"(\d+(?:\.\d+)?)",
    "P": r"((?:[<>]|under )?\d+(?:\.\d+)?)%",
    "BOX": r"(?:an? |the )?§(\w)",
    "FACES": rf"\b(?:a )?({'|'.join(WORDS)}) (?:or more )?([1-6])s?\b",
    "DICE": r"(?:the )?([1-6](?: [1-6])*)\b",
    "OUTS": r"((?:anything but )?(?:one more|a) \d(?:(?:,| or) a \d)*)",
    "THAT": r"(?:holding (?:the )?[1-6](?: [1-6])*|rerolling(?: all)?|(?:\d+|a zero) in §\w)",
}


def shows(figure, value):
    """Whether a figure as written is this value, rounded."""
    number = figure.lstrip("<>under ")
    half = 0.5 * 10 ** -len(number.partition(".")[2]) + 1e-7
    if number == figure:
        return abs(float(number) - value) <= half
    return float(number) < value < 100 if figure[0] == ">" else 0 < value < float(number)


@cache
def face_turn(face, count, dice):
    return SlowTurn(lambda hand: hand.count(face) >= count, dice)


@cache
def points_turn(box, dice):
    return SlowTurn(box.points, dice)


@cache
def making_turn(box, dice, alike_that_count):
    def made(hand):
        return hand in alike_that_count if len(set(hand)) == 1 else box.points(hand) > 0

    return SlowTurn(made, dice)


class Reading:
    """One wording, in lower case and with each box's name replaced by § and a letter."""

    def __init__(self, advice, reason, wording):
        self.position, self.best, self.other = advice.position, advice.moves[0].move, reason.against
        self.card, self.rules, self.reason = self.position.card, self.position.card.rules, reason
        self.boxes = dict(zip("abcdefghijklmnopqrst", self.rules.boxes, strict=False))
        letters = {box.label.lower(): letter for letter, box in self.boxes.items()}
        names = "|".join(map(re.escape, sorted(letters, key=len, reverse=True)))
        # The words "chance" and "pair" are also plain English.
        plain = r"(?:the|its|your|no) chance(?! is safe)|up the pair"
        self.text = re.sub(
            rf"{plain}|(?<!\w)({names})(?!\w)",
            lambda found: f"§{letters[found[1]]}" if found[1] else found[0],
            wording.lower(),
        )

    def scored(self, move):
        return self.rules.box(move.box), self.card.entries(self.position.dice)[move.box]

    def box_turn(self, box):
        entries = {hand: self.card.entries(hand).get(box.name) for hand in self.rules.cup.alike}
        counting = frozenset(hand for hand, entry in entries.items() if entry and entry.points)
        return making_turn(box, self.rules.dice, counting)

    def rolled(self, turn, move):
        return turn.hold(move.dice, self.position.rolls_left)

    def mean(self, box):
        return points_turn(box, self.rules.dice).hold((), self.rules.rolls)

    def least(self, hold, box):
        return min(box.points(hand) for hand, _ in rolls_from(tuple(sorted(hold)), self.rules.dice))

    def later(self, move):
        box, entry = self.scored(move)
        return expected_score(replace(self.card.after(box, entry), score=0))

    def bonus(self, move):
        return 100 * bonus_chance(self.position, move)

    def pace(self, face=0, count=0):
        """Points ahead of an even share of the goal, once the box of this face holds so many dice."""
        share = self.rules.upper_goal / sum(box.face for box in self.rules.upper)
        assert share == int(share)
        filled = face + sum(box.face for box in self.card.filled_boxes)
        return self.card.upper + face * count - share * filled

    def aimed_at(self, lead):
        """The last thing that a lead asks for."""
        lead = lead.partition(" would earn ")[0]
        if re.search("makes it (large|big|long)$", lead):
            size = lead.split()[-1]
            return self.box_turn(
                next(box for box in self.rules.boxes if box.label.lower() == f"{size} straight")
            )
        lower = [each for each in re.finditer(PARTS["BOX"], lead) if not self.boxes[each[1]].face]
        last = max([*lower, *re.finditer(PARTS["FACES"], lead)], key=lambda found: found.end())
        if last in lower:
            return self.box_turn(self.boxes[last[1]])
        return face_turn(int(last[2]), WORDS[last[1]], self.rules.dice)
