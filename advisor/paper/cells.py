"""What one cell of a spreadsheet says: a heading, some points or a date."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache

from ..errors import MalformedError, quoted
from ..rules.boxes import Box
from ..rules.rule_sets import Rules
from ..rules.spelling import squeezed

SUMS = ("upper bonus", "Yahtzee bonus", "subtotal", "total")
"""The headings of figures that stand on a card beside its boxes."""

_SPELLINGS = {
    "game": "game games gameid gameno gamenr gamenum gamenumber match matchid",
    "date": "date day played playedon dateplayed gamedate when datum datetime timestamp",
    "player": "player players playername name names who person",
    "box": "box boxes boxname category categories combination combo field",
    "points": "score scores points pts value result",
    "upper bonus": "bonus upperbonus uppersectionbonus topbonus",
    "Yahtzee bonus": "yahtzeebonus yahtzeebonuses bonusyahtzee bonusyahtzees extrayahtzee extrayahtzees",
    "subtotal": "subtotal sum upper uppertotal uppersum uppersubtotal uppersection uppersectiontotal"
    " totalupper totalofuppersection toptotal lower lowertotal lowersum lowersubtotal lowersection"
    " lowersectiontotal totallower totaloflowersection bottomtotal",
    "total": "total totals grandtotal totalscore totalpoints final finalscore",
    "aside": "id note notes comment comments remarks howtoscore maximum average avg mean winner rank place",
}
_HEADINGS = {spelling: heading for heading, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_ZEROS = frozenset("-–—−xX×✗/")
_NUMERIC_DATE = re.compile(r"(\d{1,4})([-/.]) ?(\d{1,2})\2 ?(\d{1,4})\.?")
_TIME = re.compile(r"[T, ]+\d{1,2}:\d\d.*")
_WORDED_DATES = ("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %b %y", "%Y%m%d")
_SPREADSHEET_DAY_0 = date(1899, 12, 30)


@lru_cache(maxsize=1024)
def heading(text: str, rules: Rules) -> Box | str | None:
    """The box or the key of `_SPELLINGS` that a cell names, less any remark in brackets: `Bonus (35)`."""
    word = squeezed(re.sub(r"\([^()]*\)|[:#*]", "", text))
    if box := rules.find_box(text) or rules.find_box(word):
        return box
    if rules.all_alike:
        word = word.replace(squeezed(rules.all_alike.name), "yahtzee")  # As in `Kniffel bonus`.
    return _HEADINGS.get(word)


@lru_cache(maxsize=1024)
def points(text: str) -> int | None:
    """The points in a cell, or None if it holds neither a whole number nor a mark for a zero."""
    text = unicodedata.normalize("NFKC", text).strip("' ")
    if text and set(text) <= _ZEROS:
        return 0
    number = re.fullmatch(r"\+?([0-9]{1,6}|1[,. ][0-9]{3}(?<!000))(?:[.,]0+)?", text)
    return int(re.sub(r"\D", "", number[1])) if number else None


def _numbers(text: str) -> re.Match[str] | None:
    return _NUMERIC_DATE.fullmatch(_TIME.sub("", text))


def day_comes_first(texts: Iterable[str]) -> bool | None:
    """Whether a file's dates put the day first, as 25/12/2024 shows, or None if they do not settle it."""
    found = [match for match in map(_numbers, texts) if match and len(match[1]) <= 2]
    day_first, month_first = (any(int(match[at]) > 12 for match in found) for at in (1, 3))
    return day_first if day_first != month_first else None


def day(text: str, day_first: bool | None) -> date:
    found = None
    with suppress(ValueError):
        found = _numeric_day(match, day_first) if (match := _numbers(text)) else _other_day(text)
    if found is None and match and day_first is None and max(int(match[1]), int(match[3])) <= 12:
        raise MalformedError(
            f"the date {quoted(text)} reads two ways; say which comes first (--dates dmy or --dates mdy)"
        )
    if found is None or not 1970 <= found.year < 3000:
        raise MalformedError(f"{quoted(text)} is not a date from 1970 on; write it as 2024-12-25")
    return found


def _numeric_day(match: re.Match[str], day_first: bool | None) -> date | None:
    first, second, third = int(match[1]), int(match[3]), int(match[4])
    if len(match[1]) == 4:
        return date(first, second, third)
    if day_first is None:
        if match[2] != "." and first != second and max(first, second) <= 12:
            return None
        day_first = second <= 12
    year = datetime.strptime(match[4], "%y").year if len(match[4]) == 2 else third
    return date(year, second, first) if day_first else date(year, first, second)


def _other_day(text: str) -> date | None:
    if re.fullmatch(r"[0-9]{5}([.,][0-9]+)?", text):
        return _SPREADSHEET_DAY_0 + timedelta(int(text[:5]))
    words = " ".join(re.sub(r"[-,./]|(?<=\d)(st|nd|rd|th)\b", " ", _TIME.sub("", text)).split())
    for layout in _WORDED_DATES:
        with suppress(ValueError):
            return datetime.strptime(words, layout).date()
    return None
