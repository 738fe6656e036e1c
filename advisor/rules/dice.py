"""Hands, holds, and how one leads to the other."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import factorial, prod

from ..errors import MalformedError, quoted

Dice = tuple[int, ...]

FACES = range(1, 7)

_PICTURES = str.maketrans("⚀⚁⚂⚃⚄⚅", "123456", "\ufe0e\ufe0f\u20e3")
"""Dice as pictures, and the marks that make an emoji of a picture or a digit."""


class Cup:
    """A numbering of every hold and hand of so many dice. Get one with `cup_of`."""

    def __init__(self, dice: int) -> None:
        self.dice = dice
        # Within a size, holds with more different faces come first, so that the holds which have a second,
        # third... face to drop are always a leading slice.
        self.holds: tuple[Dice, ...] = tuple(
            hold
            for size in range(dice + 1)
            for hold in sorted(combinations_with_replacement(FACES, size), key=lambda hold: -len(set(hold)))
        )
        self.hands = tuple(hold for hold in self.holds if len(hold) == dice)
        self.alike = tuple((face,) * dice for face in FACES)
        self.first_hand = len(self.holds) - len(self.hands)
        self.hold_index = {hold: index for index, hold in enumerate(self.holds)}
        self.hand_index = {hand: index for index, hand in enumerate(self.hands)}

    def outcomes(self, hold: Dice) -> list[tuple[Dice, int]]:
        """Return each hand that rolling the other dice can give, with its number of ways."""
        rolls = combinations_with_replacement(FACES, self.dice - len(hold))
        return [(ordered(hold + roll), orderings(roll)) for roll in rolls]


@cache
def cup_of(dice: int) -> Cup:
    return Cup(dice)


def ordered(dice: Iterable[int]) -> Dice:
    return tuple(sorted(dice))


def group_sizes(dice: Dice) -> tuple[int, ...]:
    """Return how many dice show each face, the largest group first."""
    return tuple(sorted(map(dice.count, set(dice)), reverse=True))


def spaced(dice: Dice) -> str:
    return " ".join(map(str, dice))


def orderings(dice: Dice) -> int:
    """Return the number of ways in which these dice can fall."""
    return factorial(len(dice)) // prod(factorial(dice.count(face)) for face in set(dice))


@cache
def sub_holds(dice: Dice) -> tuple[Dice, ...]:
    """Return every different hold that sorted dice offer, from none of them to all."""
    return tuple(dict.fromkeys(hold for size in range(len(dice) + 1) for hold in combinations(dice, size)))


def common(first: Dice, second: Dice) -> Dice:
    """Return the dice that two sets of dice have in common."""
    return ordered((Counter(first) & Counter(second)).elements())


def contains(dice: Dice, part: Dice) -> bool:
    return len(common(dice, part)) == len(part)


def without(dice: Dice, part: Dice) -> Dice:
    return ordered((Counter(dice) - Counter(part)).elements())


def places(tray: Dice, hold: Dice) -> frozenset[int]:
    """Return the places of a hold's dice among the dice as they lie, taking the leftmost of equal dice."""
    return frozenset(at for at, face in enumerate(tray) if tray[:at].count(face) < hold.count(face))


def in_words(count: int) -> str:
    words = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
    return words[count] if count < len(words) else str(count)


def dice_in_words(dice: int) -> str:
    """Return a number of dice in words, such as `one die` or `five dice`."""
    return f"{in_words(dice)} {'die' if dice == 1 else 'dice'}"


def every_die(dice: int) -> str:
    """Return the whole hand in words, such as `both dice` or `all five dice`."""
    return {1: "the only die", 2: "both dice"}.get(dice, f"all {dice_in_words(dice)}")


def in_digits(text: str) -> str:
    """Return the text with plain digits in place of pictures of dice, and of wide or circled digits."""
    return unicodedata.normalize("NFKC", text).translate(_PICTURES)


def read_faces(dice: str | Iterable[int], most: int) -> Dice:
    """Read up to `most` faces in the order given, from numbers or from text such as `33556` or `[3, 3]`."""
    if isinstance(dice, str):
        digits = re.sub(r"[\s,;/|+\-–\[\](){}]", "", in_digits(dice))
        if stray := re.search("[^1-6]", digits):
            raise MalformedError(f"{quoted(dice)} is not dice: {quoted(stray[0])} is not a face from 1 to 6")
        dice = map(int, digits)
    faces = tuple(dice)
    for face in faces:
        if isinstance(face, bool) or face not in FACES:
            raise MalformedError(f"{quoted(face)} is not a face from 1 to 6")
    if len(faces) > most:
        raise MalformedError(
            f"there {'is' if most == 1 else 'are'} only {dice_in_words(most)}, not {len(faces)}"
        )
    return tuple(map(int, faces))


def read_hand(dice: str | Iterable[int], count: int) -> Dice:
    """Read exactly `count` faces, in the order given."""
    faces = read_faces(dice, count)
    if len(faces) != count:
        raise MalformedError(f"a hand is {dice_in_words(count)}, not {len(faces)}")
    return faces
