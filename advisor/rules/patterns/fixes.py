"""What was likely meant by words that are no pattern."""

import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from ...errors import quoted
from ..spelling import squeezed
from .pattern import Pattern, Shape

EXAMPLES = "AAABB, 2345, 4x3, run4 or sum>=25"

Read = Callable[[str], Pattern | None]
"""The pattern that some words are, if they are one."""

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight")
_JOINTS = {"but": "and", "with": "and", "without": "and not"}
_SUM_WORDS = {
    ">=": "atleast|ormore|min|\\+$",
    "<=": "atmost|orless|max",
    ">": "over|above|more|greater",
    "<": "under|below|less",
}


class Fix(NamedTuple):
    advice: str
    meant: str | None = None
    """What to put in place of the words, if there is one likely meaning."""


def likely_fix(typed: str, read: Read, names: Sequence[str], dice: int) -> Fix:
    """`names` are the boxes'."""
    bare, words = squeezed(typed), _in_figures(typed)
    if meant := _paraphrase(words, dice) or _sum(typed.casefold()) or _around_a_pattern(words, read):
        return _one_of([meant])
    if bare in ("su", "sum"):
        return Fix("compare the sum, as in 'sum>=25' (a shell needs the quotes)")
    if advice := _option(words, read):
        return Fix(advice)
    if fix := _joining(re.split(r"[\s,;+/]+", typed), read):
        return fix
    if re.search(r"sum|total|^[<>=≤≥]", bare):
        return Fix("write a sum as sum>=25, sum=13 or sum<10")
    if boxes := _boxes_like(bare, names):
        return _one_of(boxes)
    if bare.startswith("ru"):
        return Fix("give the run's length, as in run4")
    return Fix(f"try {', '.join([*names, EXAMPLES])}")


def _one_of(meanings: list[str]) -> Fix:
    return Fix(f"did you mean {' or '.join(meanings)}?", None if meanings[1:] else meanings[0])


def _in_figures(typed: str) -> str:
    """Such as `3 6s` for `Three sixes`."""
    words = " ".join(typed.casefold().replace("sixes", "sixs").split())
    for number, word in enumerate(_NUMBERS, 1):
        words = re.sub(rf"\b{word}(?=s?\b)", str(number), words)
    return words


def _boxes_like(bare: str, names: Sequence[str]) -> list[str]:
    known = {squeezed(name): name for name in names}
    # A name that is much shorter or longer is no slip of the finger: some word would be lost or made up.
    as_long = [spelt for spelt in known if abs(len(spelt) - len(bare)) <= 2]
    if close := get_close_matches(bare, as_long, 1, 0.7):
        return [known[close[0]]]
    begun = [name for spelt, name in known.items() if bare and spelt.startswith(bare)]
    return begun or [name for spelt, name in known.items() if len(bare) > 3 and bare in spelt]


def _around_a_pattern(words: str, read: Read) -> str | None:
    """For a pattern with a small word before it, or with a face after it."""
    if (match := re.fullmatch(r"(?:an? )?(.+) (?:of|in) ([1-6])'?s?", words)) and (
        alike := Shape((2,)) if match[1] == "pair" else read(match[1])
    ):
        return f"{alike.groups[0]}x{match[2]}" if isinstance(alike, Shape) and not alike.groups[1:] else None
    if (match := re.fullmatch(r"(an?|1|no) (.+)", words)) and read(match[2]):
        return "not " * (match[1] == "no") + match[2]
    return None


def _option(words: str, read: Read) -> str | None:
    """For a part of the question that is no part of its pattern."""
    if re.search(r"\b(?:in|within|on|after|with) .*\b(?:roll|throw)s?$", words):
        return "give the number of rolls apart, with --rolls"
    if (match := re.fullmatch(r"(.+?) (?:from )?(?:[1-6][ ,]*){5}", words)) and read(match[1]):
        return "give the hand to start from apart, with --dice"
    if re.search(r"\b(?:in|within) .*\b(?:turns|game)$", words):
        return "a pattern is one hand; yahtzee odds counts turns with --turns and --times"
    if (match := re.fullmatch(r"(?:at least )?([2-9]) (.+?)s?", words)) and read(match[2]):
        return f"a pattern is one hand; yahtzee odds counts turns, as with --turns 13 --times {match[1]}"
    return None


def _joining(words: list[str], read: Read) -> Fix | None:
    """For a pattern that is followed by another, with nothing between them or a slip."""
    for cut in range(1, min(len(words), 8)):
        first, second, third = " ".join(words[:cut]), " ".join(words[cut:]), " ".join(words[cut + 1 :])
        if not read(first):
            continue
        if (joint := _joint(words[cut].casefold())) and (not third or read(third)):
            advice = f"did you mean {quoted(joint)} for {quoted(words[cut])}?"
            third = re.sub(r"^([1-6])s?$", r"1x\1", third)  # Whoever says `without 6s` means not one.
            return Fix(advice, f"{first} {joint} {third}".strip())
        if read(second):
            return Fix(f"put 'and' or 'or' between {quoted(first)} and {quoted(second)}")
    return None


def _joint(word: str) -> str | None:
    """A slip drops, doubles or swaps letters. With another letter it is another word, such as `of`."""
    slips = (joint for joint in ("and", "or") if len(set(word)) > 1 and set(word) <= set(joint))
    return _JOINTS.get(word) or next(slips, None)


def is_a_total(typed: str) -> bool:
    """Whether it is a number that some dice add up to, and that is no list of faces."""
    return bool(re.fullmatch(r"[7-9]|[1-4][07-9]", typed))


def _sum(typed: str) -> str | None:
    """For a total in words, or between two numbers."""
    if is_a_total(typed):
        return f"sum={typed}"
    text = "".join(typed.split())
    if match := re.fullmatch(r"([0-9]+)<(=?)sum<(=?)([0-9]+)", text):
        return f"sum>{match[2]}{match[1]} and sum<{match[3]}{match[4]}"
    if match := re.fullmatch(r"a?(?:sum|total)(?:of|is|=)?([0-9]+)(?:-|to|\.\.)([0-9]+)", text):
        return f"sum>={match[1]} and sum<={match[2]}"
    if match := re.fullmatch(r"a?(?:sum|total)[a-z]*?([<>]=?|=)?([0-9]+)(?:ormore|orless|\+)?", text):
        said = (sign for sign, words in _SUM_WORDS.items() if re.search(words, text))
        return f"sum{match[1] or next(said, '=')}{match[2]}"
    return None


def _paraphrase(words: str, dice: int) -> str | None:
    """The pattern for some of the things that people say instead."""
    # A count and a face are told from a number, as in `at least 16`, by the gap between them.
    bare = squeezed(
        re.sub(r"\b(?:an?|([1-8])) (?:or more )?([1-6])$", lambda m: f"{m[1] or 1}{m[2]}s", words)
    )
    bare = bare.replace("ormore", "")
    for number, word in enumerate(_NUMBERS, 1):  # Those that were run together, as in `twopairs`.
        bare = bare.replace(word, str(number))
    if re.fullmatch(r"all(?:dice)?(?:different|distinct|unique)", bare):
        return str(Shape((1,) * dice))
    if re.fullmatch(r"all(?:dice)?(?:alike|(?:the)?same)", bare):
        return str(Shape((dice,)))
    if match := re.fullmatch(r"(exactly)?(?:atleast)?([2-8])(?:alike|ofakind|kind|same|k)", bare):
        alike = "A" * int(match[2])
        return f"{alike} and not {alike}A" if match[1] else alike
    if match := re.fullmatch(r"(?:a|([1-4]))?pairs?", bare):
        return str(Shape((2,) * int(match[1] or 1)))
    if match := re.fullmatch(r"([2-6])(?:inarow|run|straight)", bare):
        return f"run{match[1]}"
    if match := re.fullmatch(r"(exactly)?(?:atleast)?([1-8])([1-6])s", bare):
        count, face = int(match[2]), match[3]
        return f"{count}x{face} and not {count + 1}x{face}" if match[1] else f"{count}x{face}"
    if match := re.fullmatch(r"(no|an?)?([1-6])s?", bare):
        return f"not 1x{match[2]}" if match[1] == "no" else f"1x{match[2]}"
    return None
