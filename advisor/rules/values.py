"""The values of a rule file, read as people write them. A wrong one gets its key and the likely fix."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import TypeVar
from unicodedata import east_asian_width

from ..errors import MalformedError, quoted
from .spelling import listed, printable, spelling_key

Word = TypeVar("Word", bound=str)

_MEANT = {
    "name": "title",
    "title": "name",
    "base": "based_on",
    "extends": "based_on",
    "bonus": "upper_bonus",
    "threshold": "upper_goal",
    "goal": "upper_goal",
    "throws": "rolls",
    "remove": "without",
    "exclude": "without",
    "category": "box",
    "description": "about",
    "pattern": "needs",
    "points": "pays",
    "score": "pays",
    "total": "sum",
    "alldice": "sum",
    "forced": "top-down",
    "any": "free",
    "up": "bottom-up",
    "down": "top-down",
    "served": "first_roll",
    "kniffel": "maximum",
    "false": "none",
    "no": "none",
    "off": "none",
}
"""Other words for keys and values, which no slip of the finger explains."""


def closest_match(typed: str, known: Iterable[str]) -> str | None:
    """Return the known word that was probably meant by a wrong one, if there is one."""
    by_spelling = {spelling_key(each): each for each in known}
    if (meant := _MEANT.get(spelling_key(typed))) in by_spelling.values():
        return meant
    close = get_close_matches(spelling_key(typed), by_spelling, 1, 0.7)
    return by_spelling[close[0]] if close else None


def fix_for(typed: str, known: Collection[str]) -> str:
    """Suggest the word that was probably meant, or else list the known ones."""
    meant = closest_match(typed, known)
    return f"did you mean {meant}?" if meant else f"try {', '.join(known)}"


def suggested(value: object, choices: Iterable[str]) -> str:
    """Return the end of a message about a wrong value, if it is close to one of the choices."""
    meant = closest_match(str(value), choices)
    return f'; did you mean "{meant}"?' if meant else ""


def as_written(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else quoted(value)


def whole_number(value: object) -> int | None:
    """Return the whole number that a value is, also if it is written `"50"` or `50.0`."""
    if isinstance(value, str):
        return int(value) if re.fullmatch(r"\s*-?[0-9]{1,9}\s*", value) else None
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    return value if type(value) is int else None


def readable(typed: str, what: str, widest: int) -> str:
    """Make a user's text safe to show on any terminal, and refuse it if it is too wide."""
    text = printable(typed)
    width = sum(2 if east_asian_width(char) in "WF" else 1 for char in text)
    if width > widest:
        wide = " (a wide one counts as two)" if width > len(text) else ""
        raise MalformedError(f"{what} may have {widest} characters{wide}, not {width:,}; shorten it")
    return text


class RuleTable:
    """One table of a file. Its keys may be in any letter case, with any word separator."""

    def __init__(self, written: Mapping[str, object], keys: Sequence[str]) -> None:
        known = {spelling_key(key): key for key in keys}
        self.values: dict[str, object] = {}
        for typed, value in written.items():
            key = known.get(spelling_key(typed))
            if key is None:
                raise MalformedError(f"there is no key {quoted(typed)}; {fix_for(typed, keys)}")
            if key in self.values:
                raise MalformedError(f"{key} is given twice; take one out")
            self.values[key] = value

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def number(self, key: str, allowed: range, default: int) -> int:
        value = self.values.get(key, default)
        number = whole_number(value)
        if number is None or number not in allowed:
            raise MalformedError(
                f"{key} must be a whole number from {allowed[0]} to {allowed[-1]:,}, not {as_written(value)}"
            )
        return number

    def word(self, key: str, choices: Sequence[Word], default: Word) -> Word:
        value = self.values.get(key, default)
        for choice in choices:
            if spelling_key(choice) == spelling_key(str(value)):
                return choice
        allowed = listed((f'"{choice}"' for choice in choices), "or")
        raise MalformedError(f"{key} must be {allowed}, not {as_written(value)}{suggested(value, choices)}")

    def raw_text(self, key: str) -> str:
        """Return a key's text, or none if it is not given. Digits need no quotes, as in `needs = 12345`."""
        value = self.values.get(key, "")
        if type(value) not in (str, int):
            raise MalformedError(f'{key} must be text in quotes, as in {key} = "…", not {as_written(value)}')
        return str(value).strip()

    def text(self, key: str, widest: int) -> str:
        return readable(self.raw_text(key), key, widest)
