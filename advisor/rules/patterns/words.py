"""A pattern in plain words."""

from collections import Counter
from itertools import groupby

from ..dice import Dice, in_words, spaced
from ..spelling import listed
from .pattern import And, Faces, Junction, Not, Pattern, Run, Shape, Sum

_SUMS = {"=": "of exactly {}", "<": "under {}", "<=": "of {} or less", ">": "over {}", ">=": "of {} or more"}
_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}
PARITIES: dict[tuple[Pattern, ...], str] = {
    tuple(Not(Faces((face,))) for face in barred): word
    for word, barred in (("even", (1, 3, 5)), ("odd", (2, 4, 6)))
}


def describe(pattern: Pattern, dice: int) -> str:
    """Return the pattern in words, such as `three or more alike`, for a hand of so many dice."""
    match pattern:
        case Shape(groups):
            return _shape_in_words(groups, dice)
        case Faces(faces):
            return _faces(faces, dice)
        case Run(length):
            return f"{in_words(length)} faces in a row" if length > 1 else "any face"
        case Sum(comparison, total):
            return f"a sum {_SUMS[comparison].format(total)}"
        case Not(part):
            return _negation_in_words(part, dice)
        case And((Run(length) as run, Not(Run(longer)))) if longer > length > 1:
            return f"{describe(run, dice)}, but not {in_words(longer)}"
        case And((Faces(faces), Not(Faces(more)))) if more[1:] == more[:-1] == faces:
            return f"exactly {_of_face(len(faces), faces[0])}"
        case And(parts) if parts in PARITIES:
            return f"only {PARITIES[parts]} dice"
        case Junction(parts):
            text = last = ""
            for part in parts:
                words = f"({describe(part, dice)})" if isinstance(part, Junction) else describe(part, dice)
                turns = isinstance(pattern, And) and words.startswith("no") and not last.startswith("no")
                text = f"{text}, {'but' if turns else pattern.word} {words}" if text else words
                last = words
            return text
    return "any dice"


def describe_fully(pattern: Pattern, dice: int) -> str:
    """Return the pattern in words, with the case that people most often count the other way."""
    words = describe(pattern, dice)
    match pattern:
        case Shape((2, 2) | (3,)) if dice >= 5:
            return f"{words}, full houses included"
        case Shape(groups) if groups[1:] and groups[-1] > 1 and sum(groups) <= dice:
            return f"{words} ({in_words(sum(groups))} alike is not enough)"
        case Run(length) if 1 < length < min(dice, 6):
            return f"{words}, longer runs included"
    return words


def _shape_in_words(groups: tuple[int, ...], dice: int) -> str:
    first, whole = in_words(groups[0]), sum(groups) >= dice
    if groups[0] == 1:
        if len(groups) == 1:
            return "any face"
        return f"{in_words(len(groups))}{'' if whole else ' or more'} different faces"
    if len(groups) == 1:
        return f"{first} alike" if whole else f"{first} or more alike"
    alike = [size for size in groups if size > 1]
    parts = [_groups(size, len(list(same))) for size, same in groupby(alike)]
    singles = len(groups) - len(alike)
    if not singles:
        return listed(parts) + (
            " of another face" if len(parts) == len(groups) == 2 else " of different faces"
        )
    others = "one other face" if singles == 1 else f"{in_words(singles)} other faces"
    if whole:
        return "exactly " + listed([*parts, others]).replace("a pair", "one pair")
    return "at least " + listed([*parts, others])


def _groups(size: int, count: int) -> str:
    if size == 2:
        return "a pair" if count == 1 else f"{in_words(count)} pairs"
    return f"{in_words(size)} alike" if count == 1 else f"{in_words(count)} sets of {in_words(size)} alike"


def _of_face(count: int, face: int) -> str:
    return f"{in_words(count)} {face}{'s' if count > 1 else ''}"


def _faces(faces: Dice, dice: int) -> str:
    counts = Counter(faces)
    if len(counts) == len(faces) > 1:
        return spaced(faces) if len(faces) >= dice else f"{spaced(faces)} among the dice"
    groups = listed(_of_face(count, face) for face, count in counts.items())
    return groups if len(faces) >= dice else f"at least {groups}"


def _negation_in_words(pattern: Pattern, dice: int) -> str:
    match pattern:
        case Faces((face,)):
            return f"no {face}"
        case Faces(faces) if len(set(faces)) == 1:
            return f"no more than {_of_face(len(faces) - 1, faces[0])}"
        case Shape((size,)) if size > 1:
            return f"no {in_words(size)} alike"
        case Sum("=", total):
            return f"a sum other than {total}"
        case Sum(comparison, total):
            return describe(Sum(_OPPOSITES[comparison], total), dice)
    words = describe(pattern, dice)
    return f"not ({words})" if " and " in words or " or " in words else f"not {words}"
