"""A plain, slow player who knows nothing but the printed page."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import cache

from advisor import Hold, Score
from tests.support.slow import rolls_from

NUMBERS = {"two": 2, "three": 3, "four": 4}


def digits(text):
    return [int(digit) for digit in re.findall(r"\d", text)]


def is_so(clause, card):
    """Such as `Three or Four of a kind is open`."""
    names, state = re.fullmatch(r"(.+) (?:is|are) (open|filled)", clause).groups()
    names = names.replace("either", "Small or Large")
    short = {"Three": "3k", "Small": "ss"}
    boxes = [card.rules.box(short.get(name, name)) for name in re.split(", | or | and ", names)]
    any_open = any(box.name in card.open for box in boxes)
    return any_open if state == "open" else not any_open


def alike(words, dice, card):
    faces = set(dice)
    if barred := re.search(r"\(not (.+)\)", words):
        faces -= set(digits(barred[1]))
    elif span := re.search(r"among (\d)s to (\d)s", words):
        faces &= set(range(int(span[1]), int(span[2]) + 1))
    else:
        faces &= set(digits(words) or dice)
    if "whose upper box is open" in words or "with an open upper box" in words:
        faces &= {box.face for box in card.open_boxes}
    if "commonest" in words or "most of" in words:
        face = max(faces, key=lambda face: (dice.count(face), face), default=0)
    else:
        least = NUMBERS[words.split()[0]]
        face = max((face for face in faces if dice.count(face) >= least), default=0)
    return [face] * dice.count(face) or None


def made(words, dice, card):
    for box in card.open_boxes:
        if box.name == "full-house" and "full house" in words and box.points(dice):
            return dice
        if "straight" in box.name and box.points(dice):
            runs = (range(low, low + length) for length in (5, 4) for low in (1, 2, 3))
            return next(run for run in runs if set(run) <= set(dice))
    return None


def draw(words, dice, card):
    boxes = [box for box in card.open_boxes if box.label in words or "that straight" in words]
    for low, high in re.findall(r"(\d) to (\d)", words):
        run = tuple(range(int(low), int(high) + 1))
        part = sorted(set(run) & set(dice))
        if len(part) >= NUMBERS[words.split()[0]] and any(run in box.runs for box in boxes):
            return part
    return None


def two_groups(words, dice, _):
    paired = [face for face in dice if dice.count(face) >= 2 and face not in digits(words)]
    sizes = sorted(paired.count(face) for face in set(paired))
    return paired if sizes == [2, 3] or (sizes == [2, 2] and "two pairs" in words) else None


def one_each(words, dice, _):
    low, high = digits(words)
    return [face for face in range(low, high + 1) if face in dice] or None


def in_a_row(words, dice, _):
    runs = (range(low, low + length) for length in (5, 4, 3) for low in (1, 2, 3, 4))
    return next(
        (run for run in runs if set(run) <= set(dice) and len(run) >= NUMBERS[words.split()[0]]), None
    )


MEANINGS = {
    "commonest|most of|alike|or more 6s": alike,
    "if that would score in an open box": made,
    "different dice from": draw,
    "a full house": two_groups,
    "^only .*, if any$": lambda words, dice, _: [face for face in dice if face in digits(words)],
    "^one die of every face": one_each,
    "in a row": in_a_row,
}


def kept(sentence, dice, card):
    """The dice that a rule keeps, or None if it does not fit."""
    signs, words = re.fullmatch(r"(?:If (.+), keep|Keep|Otherwise keep) (.+)\.", sentence).groups()
    if not all(
        is_so(clause, card) for clause in re.findall(r"(.+? (?:open|filled))(?: and |$)", signs or "")
    ):
        return None
    return next(meaning for key, meaning in MEANINGS.items() if re.search(key, words))(words, dice, card)


class Reader:
    def __init__(self, printed):
        *self.keeping, filling = re.findall(r"^ ?\d+\. (.+)", printed, re.MULTILINE)
        self.weight, self.pars = 1, defaultdict(int)
        assert filling.endswith("; on a tie, the first on the card.")
        if "scores the most" not in filling:
            assert "most beats its par, or least misses it" in filling
            self.weight = {"double": 2, "triple": 3}[
                re.search(r"(\w+) them in upper boxes", self.keeping.pop())[1]
            ]
            table = printed.split(filling)[1]
            self.pars = {label: int(par) for label, par in re.findall(r"(\w+(?: \w+)*)  +(-?\d+)", table)}
        self.hold, self.to_come = cache(self._hold), cache(self._to_come)
        self.after_roll = cache(self._after_roll)

    def _hold(self, card, dice):
        holds = (kept(sentence, dice, card) for sentence in self.keeping)
        return tuple(sorted(next(hold for hold in holds if hold is not None)))

    def move(self, card, dice, rolls_left):
        if rolls_left and len(self.hold(card, dice)) < 5:
            return Hold(self.hold(card, dice))

        def over_par(box):
            return card.entry(box, dice).points * (self.weight if box.face else 1) - self.pars[box.label]

        return Score(max(card.legal_boxes(dice), key=over_par).name)

    def _to_come(self, card, hold=(), rolls=3):
        """The mean of the points that it still earns."""
        if not card.open:
            return 0
        total = sum(ways * self.after_roll(card, dice, rolls - 1) for dice, ways in rolls_from(hold))
        return total / 6 ** (5 - len(hold))

    def _after_roll(self, card, dice, rolls_left):
        move = self.move(card, dice, rolls_left)
        if isinstance(move, Hold):
            return self.to_come(card, move.dice, rolls_left)
        box = card.rules.box(move.box)
        entry = card.entry(box, dice)
        return entry.total + self.to_come(replace(card.after(box, entry), score=0))
