"""What a rule can tell you to keep. Each kind has its words and its meaning side by side."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from ...rules.boxes import Box
from ...rules.dice import FACES, Dice
from ...rules.rule_sets import Rules
from ...rules.spelling import listed

_NUMBERS = {2: "two", 3: "three", 4: "four"}


class KeepChoice(NamedTuple):
    """A hold, and what it asks of the card. Of a hand's choices, the first that the card allows is taken."""

    hold: Dice
    needs_open: tuple[Box, ...] = ()


def _faces(faces: Iterable[int], link: str) -> str:
    return listed((f"{face}s" for face in faces), link)


def _from_face(lowest: int) -> str:
    """Return the faces that count, in words. It names those that do not count if they are fewer."""
    if lowest > len(FACES) // 2:
        return f" of {_faces(FACES[lowest - 1 :], 'or')}"
    return f" (not {_faces(FACES[: lowest - 1], 'or')})" if lowest > 1 else ""


class Alike(Struct, frozen=True):
    """All the dice of one face: the commonest, or the highest of those with two or more."""

    least: int = 1
    lowest: int = 1
    box_open: bool = False

    def words(self, rules: Rules) -> str:
        which = _from_face(self.lowest) + (" whose upper box is open" if self.box_open else "")
        if self.least == 1:
            if not which:
                return "your commonest face, the higher on a tie"
            among = f"{self.lowest}s to {FACES[-1]}s" if self.lowest > 1 else "those"
            if self.box_open:
                among += " with an open upper box"
            return f"the face that you have most of, even one, among {among}; ties go higher"
        if (self.least, self.lowest, self.box_open) == (2, FACES[-2], False):
            return f"two or more {FACES[-1]}s, or else two or more {FACES[-2]}s"
        if self.least == 2:
            return f"two or more alike{which}, the higher face if two fit"
        return f"{_NUMBERS[self.least]} or more alike{which}"

    def choices(self, hand: Dice, rules: Rules) -> list[KeepChoice]:
        faces = [face for face in FACES[::-1] if face >= self.lowest and hand.count(face) >= self.least]
        if self.least == 1:
            faces.sort(key=hand.count, reverse=True)
        return [
            KeepChoice((face,) * hand.count(face), (rules.upper[face - 1],) if self.box_open else ())
            for face in faces
        ]


class Made(Struct, frozen=True):
    """A straight, or perhaps a full house, that could be scored now."""

    house: bool = False

    def words(self, rules: Rules) -> str:
        straight = "four or five in a row, if that would score in an open box"
        return f"a full house, or {straight}" if self.house else straight

    def choices(self, hand: Dice, rules: Rules) -> list[KeepChoice]:
        made = [box for box in rules.lower if box.points(hand)]
        run = tuple(face for face in sorted(set(hand)) if face - 1 in hand or face + 1 in hand)
        houses = [KeepChoice(hand, (box,)) for box in made if self.house and box.groups == (3, 2)]
        return houses + [KeepChoice(run, (box,)) for box in made if box.runs]


class InARow(Struct, frozen=True):
    """The longest unbroken run."""

    least: int

    def words(self, rules: Rules) -> str:
        return f"{_NUMBERS[self.least]} or more in a row, one die of each"

    def choices(self, hand: Dice, rules: Rules) -> list[KeepChoice]:
        lengths = range(len(hand), self.least - 1, -1)
        runs = (FACES[low : low + length] for length in lengths for low in range(len(FACES) - length + 1))
        return [KeepChoice(tuple(run)) for run in runs if set(run) <= set(hand)][:1]


class Draw(Struct, frozen=True):
    """The dice that lie in one straight of five."""

    least: int

    def words(self, rules: Rules) -> str:
        first, *others = self._boxes(rules)
        spans = ", or else ".join(f"{draw[0]} to {draw[-1]}" for draw, _ in self._runs(rules))
        straight = "that straight" if others else first.label
        return f"{_NUMBERS[self.least]} or more different dice from {spans}, if {straight} is open"

    def choices(self, hand: Dice, rules: Rules) -> list[KeepChoice]:
        draws = [
            KeepChoice(tuple(face for face in run if face in hand), (box,)) for run, box in self._runs(rules)
        ]
        return [draw for draw in draws if len(draw.hold) >= self.least]

    def _runs(self, rules: Rules) -> list[tuple[Dice, Box]]:
        """Return each straight's run with its box, the highest first."""
        return sorted(
            ((run, box) for box in self._boxes(rules) for run in box.runs), key=lambda each: -each[0][0]
        )

    def _boxes(self, rules: Rules) -> list[Box]:
        return [box for box in rules.lower if box.runs and len(box.runs[0]) == rules.dice]


class OneEach(Struct, frozen=True):
    """One die of each of these faces that has fallen: the start of a straight."""

    lowest: int
    highest: int

    def words(self, rules: Rules) -> str:
        return f"one die of every face that you have from {self.lowest} to {self.highest}"

    def choices(self, hand: Dice, rules: Rules) -> list[KeepChoice]:
        hold = tuple(face for face in range(self.lowest, self.highest + 1) if face in hand)
        return [KeepChoice(hold)] if hold else []


class TwoGroups(Struct, frozen=True):
    """A full house, or perhaps two pairs."""

    pairs: bool = False
    lowest: int = 1

    def words(self, rules: Rules) -> str:
        hands = "two pairs or a full house" if self.pairs else "a full house"
        return f"{hands}, without {_faces(FACES[: self.lowest - 1], 'or')}" if self.lowest > 1 else hands

    def choices(self, hand: Dice, rules: Rules) -> list[KeepChoice]:
        hold = tuple(face for face in hand if hand.count(face) > 1 and face >= self.lowest)
        return [KeepChoice(hold)] if len(set(hold)) == 2 and (self.pairs or hold == hand) else []


class High(Struct, frozen=True):
    """The high dice. It fits every hand, as it may keep none."""

    lowest: int

    def words(self, rules: Rules) -> str:
        return f"only {_faces(FACES[self.lowest - 1 :], 'and')}, if any"

    def choices(self, hand: Dice, rules: Rules) -> list[KeepChoice]:
        return [KeepChoice(tuple(face for face in hand if face >= self.lowest))]


Keep = Alike | Made | InARow | Draw | OneEach | TwoGroups | High
