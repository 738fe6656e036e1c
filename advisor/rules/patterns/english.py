"""Everyday words for a pattern, such as `three sixes`, and what to say of words that are none."""

import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches

from ...errors import quoted
from ..dice import in_words
from ..spelling import spelling_key
from .pattern import ANYTHING, COMPARISONS, And, Faces, Not, Pattern, Run, Shape, Sum

EXAMPLES = "AAABB, 2345, 4x3, run4 or sum>=25"

Lookup = Callable[[str], Pattern | None]
"""The pattern that some words are in the language proper, if they are one."""

_COMPARISONS = {
    "<=": "at most|no more than|up to|or (?:less|fewer)",
    ">=": "at least|no (?:less|fewer) than|or more",
    ">": "over|above|(?:more|greater|higher) than",
    "<": "under|below|(?:less|fewer|lower) than",
    "=": "exactly|just|equals|equal to",
}
_HINTS = {
    r"\b(in|within|on|after|with) .*\b(roll|throw)s?$": "give the number of rolls apart, with --rolls",
    r"\D (from )?([1-6][ ,]*){5}$": "give the hand to start from apart, with --dice",
    r"\b(turns|game)$|^(at least )?[2-9] \w+s$": "a pattern is one hand; ask with --turns and --times",
    r"\bbonus": "a bonus takes a whole game, and `yahtzee distribution` gives its chance",
    r"^sum?$": "compare the sum, as in 'sum>=25' (a shell needs the quotes)",
    r"sum|total|^[<>=≤≥]": "write a sum as sum>=25, sum=13 or sum>=10 and sum<20",
    r"^run?$": "give the run's length, as in run4",
}
"""What to say of words that look like this. The first that fits is used."""


def _in_figures(typed: str) -> str:
    """Put words in lower case and numbers in digits, such as `3 6s` for `Three-Sixes`."""
    words = " ".join(re.split(r"[\s_]+|(?<=[a-z])-(?=[a-z])", typed.casefold().replace("sixes", "sixs")))
    for number in range(1, 9):
        words = re.sub(rf"\b{in_words(number)}(?=s?\b)", str(number), words)
    return re.sub(r"['\N{RIGHT SINGLE QUOTATION MARK}]s\b", "s", words)


def translate(typed: str, lookup: Lookup, dice: int) -> Pattern | None:
    """Return the pattern that these words mean. Every word must count, or there is none."""
    words = _in_figures(typed)
    if pattern := _compared(words, dice) or _whole_hand(words, dice):
        return pattern
    if match := re.fullmatch(r"(?:an? )?(.+) (?:of|in) ([1-6])s", words):
        alike = lookup(match[1]) or _compared(match[1], dice)
        if isinstance(alike, Shape) and len(alike.groups) == 1:
            return Faces((int(match[2]),) * alike.groups[0])
    if match := re.fullmatch(r"no ([1-6])s?", words):
        return Not(Faces((int(match[1]),)))
    if (match := re.fullmatch(r"(an?|no) (.+)", words)) and (
        pattern := lookup(match[2]) or translate(match[2], lookup, dice)
    ):
        return Not.of(pattern) if match[1] == "no" else pattern
    return None


def _compared(words: str, dice: int) -> Pattern | None:
    """Read a sum, or a count of something, with any words that compare it: `sum over 20`, `at most 2 6s`."""
    sign = ""
    for each, phrases in _COMPARISONS.items():
        if not sign and (match := re.search(rf"\b(?:{phrases})\b", words)):
            sign, words = each, " ".join(words.replace(match[0], "", 1).split())
    match = re.fullmatch(r"(?:an? |the )?(sum|total)? ?(?:of |is )?([<>]=?|=)? ?([0-9]+)", words)
    # A number up to 6 may be a face, unless it is called a sum.
    if match and not (sign and match[2]) and (match[1] or (sign and int(match[3]) > 6)):
        return Sum(sign or match[2] or "=", int(match[3]))
    if re.fullmatch("pairs?", words):
        words = f"1 {words}"
    match = re.fullmatch(r"(?:an?|([1-8])) (.+)", words)
    if not match or not _at_least(count := int(match[1] or 1), match[2]):
        return None
    counts = [each for each in range(max(count, dice) + 2) if COMPARISONS[sign or ">="](each, count)]
    least = _at_least(counts[0], match[2])
    too_many = _at_least(counts[-1] + 1, match[2])
    parts = [least] if counts[0] > 0 else []
    if counts[-1] < dice:
        parts.append(too_many and Not(too_many))
    return And.of(filter(None, parts)) if parts else ANYTHING


def _at_least(count: int, things: str) -> Pattern | None:
    """Read words such as `6s`, `pairs` or `alike` as the pattern of at least so many of them."""
    if re.fullmatch("[1-6]s?", things):
        return Faces((int(things[0]),) * count)
    if re.fullmatch("pairs?", things):
        return Shape((2,) * count)
    if re.fullmatch("(dice )?(alike|of a kind|(the )?same)", things):
        return Shape((count,))
    if re.fullmatch("different( faces)?", things):
        return Shape((1,) * count)
    return Run(count) if things == "in a row" and count <= 6 else None


def _whole_hand(words: str, dice: int) -> Pattern | None:
    """Read words that say what all the dice are: `all even`, `all different`, `all 6s`."""
    match = re.fullmatch(
        r"(?:all|only(?= odd| even)) (?:the )?(?:dice )?(?:are )?(.+)|no (odd|even)(?:s| numbers)?", words
    )
    if not match or "pair" in words:
        return None
    if parity := re.fullmatch("(odd|even)(?:s| numbers| dice)?", match[1] or match[2]):
        barred = (1, 3, 5) if (parity[1] == "even") == bool(match[1]) else (2, 4, 6)
        return And.of(Not(Faces((face,))) for face in barred)
    return _at_least(dice, match[1])


def boxes_like(typed: str, names: Sequence[str]) -> list[str]:
    """Return the names of the boxes that this may be a slip for, or a part of."""
    bare = spelling_key(typed)
    known = {spelling_key(name): name for name in names}
    # A name that is much shorter or longer is no slip of the finger: some word would be lost or made up.
    as_long = [spelt for spelt in known if abs(len(spelt) - len(bare)) <= 2]
    if close := get_close_matches(bare, as_long, 1, 0.7):
        return [known[close[0]]]
    begun = [name for spelt, name in known.items() if bare and spelt.startswith(bare)]
    return begun or [name for spelt, name in known.items() if len(bare) > 3 and bare in spelt]


def hint(typed: str, lookup: Lookup) -> str:
    """Return one line of help with words that are no pattern."""
    words = re.split(r"[\s,;+/]+", typed)
    for cut in range(1, min(len(words), 8)):
        first, second = " ".join(words[:cut]), " ".join(words[cut:])
        if lookup(first) and lookup(second) and not re.fullmatch(r"([1-6] ?){5}", second):
            return f"put 'and' or 'or' between {quoted(first)} and {quoted(second)}"
    fitting = (advice for sign, advice in _HINTS.items() if re.search(sign, _in_figures(typed)))
    return next(fitting, f"try the name of a box, or a pattern such as {EXAMPLES}")
