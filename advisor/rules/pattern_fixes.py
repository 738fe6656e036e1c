"""What was likely meant by words that are no pattern."""

import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches

from ..errors import quoted
from .patterns import Shape
from .spelling import squeezed

EXAMPLES = "AAABB, 2345, 4x3, run4 or sum>=25"

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight")
_JOINTS = {"and": "and", "or": "or", "not": "not", "but": "and", "with": "and", "without": "and not"}
_SUM_WORDS = {
    ">=": "atleast|ormore|min|\\+$",
    "<=": "atmost|orless|max",
    ">": "over|above|more|greater",
    "<": "under|below|less",
}


def likely_fix(typed: str, is_pattern: Callable[[str], bool], names: Sequence[str]) -> str:
    """`names` are the boxes'."""
    bare = squeezed(typed)
    if meant := _paraphrase(bare) or _sum(typed.casefold()):
        return f"did you mean {meant}?"
    if bare in ("su", "sum"):
        return "compare the sum, as in 'sum>=25' (a shell needs the quotes)"
    if fix := _joining(re.split(r"[\s,;+/]+", typed), is_pattern):
        return fix
    if re.search(r"sum|total|^[<>=≤≥]", bare):
        return "write a sum as sum>=25, sum=13 or sum<10"
    known = {squeezed(name): name for name in names}
    if close := get_close_matches(bare, known, 1, 0.7):
        return f"did you mean {known[close[0]]}?"
    if begun := [name for spelt, name in known.items() if bare and spelt.startswith(bare)]:
        return f"did you mean {' or '.join(begun)}?"
    if bare.startswith("ru"):
        return "give the run's length, as in run4"
    return f"try {', '.join([*names, EXAMPLES])}"


def _joining(words: list[str], is_pattern: Callable[[str], bool]) -> str | None:
    """For a pattern that is followed by another, with nothing between them or a slip."""
    for cut in range(1, min(len(words), 8)):
        first, second, third = " ".join(words[:cut]), " ".join(words[cut:]), " ".join(words[cut + 1 :])
        if not is_pattern(first):
            continue
        if re.fullmatch(r"[1-6]{5}", squeezed(second)):
            return "a hand to start from is given apart, as the dice (--dice)"
        joint = get_close_matches(words[cut].casefold(), _JOINTS, 1, 0.5)
        if joint and (not third or is_pattern(third)):
            return f"did you mean {quoted(_JOINTS[joint[0]])} for {quoted(words[cut])}?"
        if is_pattern(second):
            return f"put 'and' or 'or' between {quoted(first)} and {quoted(second)}"
    return None


def _sum(typed: str) -> str | None:
    """For a total in words, or between two numbers."""
    text = "".join(typed.split())
    if match := re.fullmatch(r"([0-9]+)<(=?)sum<(=?)([0-9]+)", text):
        return f"sum>{match[2]}{match[1]} and sum<{match[3]}{match[4]}"
    if match := re.fullmatch(r"a?(?:sum|total)(?:of|is|=)?([0-9]+)(?:-|to|\.\.)([0-9]+)", text):
        return f"sum>={match[1]} and sum<={match[2]}"
    if match := re.fullmatch(r"a?(?:sum|total)[a-z]*?([<>]=?|=)?([0-9]+)(?:ormore|orless|\+)?", text):
        said = (sign for sign, words in _SUM_WORDS.items() if re.search(words, text))
        return f"sum{match[1] or next(said, '=')}{match[2]}"
    return None


def _paraphrase(bare: str) -> str | None:
    """The pattern for some of the things that people say instead."""
    bare = bare.replace("ormore", "")
    for number, word in enumerate(_NUMBERS, 1):
        bare = bare.replace(word, str(number))
    if match := re.fullmatch(r"(exactly)?(?:atleast)?([2-8])(?:alike|ofakind|kind|same|k)", bare):
        alike = "A" * int(match[2])
        return f"{alike} and not {alike}A" if match[1] else alike
    if match := re.fullmatch(r"(?:a|([1-4]))?pairs?", bare):
        return str(Shape((2,) * int(match[1] or 1)))
    if match := re.fullmatch(r"([2-6])(?:inarow|run|straight)", bare):
        return f"run{match[1]}"
    if match := re.fullmatch(r"(exactly)?(?:atleast)?([1-8])([1-6])e?s", bare):
        count, face = int(match[2]), match[3]
        return f"{count}x{face} and not {count + 1}x{face}" if match[1] else f"{count}x{face}"
    if match := re.fullmatch(r"(no|an?)?([1-6])(?:e?s)?", bare):
        return f"not 1x{match[2]}" if match[1] == "no" else f"1x{match[2]}"
    return None
