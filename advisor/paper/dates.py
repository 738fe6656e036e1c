"""A sheet's dates. Where their numbers could be in another order, all of them together must settle it."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache

from dateutil import parser

from ..errors import MalformedError, quoted
from .plan import Doubt

ORDERS = {"dmy": "Day first", "mdy": "Month first", "ymd": "Year first"}

_LONGEST = 60
_NUMERIC = re.compile(r"(\d{1,4})([-/.]) ?(\d{1,2})\2 ?(\d{1,4})\.?(?:[T, ]+(\d.*))?")
_DAY_NAME = r"(mo|tu|we|th|fr|sa|su|di|mi|do|so)[a-z]*"
_WEEKDAY = re.compile(rf"(?i)^{_DAY_NAME}[.,]* +(?=\d)|(?<=\d),? +\(?{_DAY_NAME}\.?\)?$")
_SPREADSHEET_DAY_0 = datetime(1899, 12, 30)
_NOON = 12
"""The hour of a game with no time of day, so that it keeps its date in the next time zones."""
_TITLE = re.compile(r"(?i)^((date|datum|played|on|game|night|evening|yahtzee)\b[\s:,-]*)+")
_FOREIGN_MONTHS = {
    "Jan": "Januar Januari",
    "Feb": "Februar Februari",
    "Mar": "März Mär Mrz Mars",
    "May": "Mai Maj",
    "Jun": "Juni",
    "Jul": "Juli",
    "Aug": "Augusti",
    "Oct": "Oktober Okt",
    "Dec": "Dezember Dez",
}
"""The months' names as Kniffel's and Yatzy's players write them."""
_IN_ENGLISH = {word.casefold(): month for month, words in _FOREIGN_MONTHS.items() for word in words.split()}


@lru_cache(maxsize=4096)
def readings(text: str) -> dict[str, datetime]:
    """Return what the text means under each order of its numbers that it can have. Empty if it is no date."""
    text = _WEEKDAY.sub("", unicodedata.normalize("NFKC", text).strip("' "))
    found = {}
    if len(text) <= _LONGEST:
        with suppress(ValueError, OverflowError):
            found = (
                _numeric(match)
                if (match := _NUMERIC.fullmatch(text))
                else dict.fromkeys(ORDERS, _plain(text))
            )
    return {order: when for order, when in found.items() if 1970 < when.year < 3000}


def _numeric(match: re.Match[str]) -> dict[str, datetime]:
    first, separator, second, third, clock = match.groups()
    time = (
        parser.parse(clock, default=datetime(2000, 1, 1), ignoretz=True).time()
        if clock
        else datetime(1, 1, 1, _NOON).time()
    )
    year = "%Y" if len(third) == 4 else "%y"
    layouts = {"dmy": f"%d %m {year}", "mdy": f"%m %d {year}"}
    if len(first) == 4:
        layouts = dict.fromkeys(ORDERS, "%Y %m %d")
    elif separator == "-" and len(first) == len(third) == 2:
        layouts["ymd"] = "%y %m %d"
    found = {}
    for order, layout in layouts.items():
        with suppress(ValueError):
            found[order] = datetime.combine(datetime.strptime(f"{first} {second} {third}", layout), time)
    return found


def _plain(text: str) -> datetime:
    """Read a date with its month in words, or as a spreadsheet's number."""
    if re.fullmatch(r"[0-9]{5}([.,][0-9]+)?", text):
        return _SPREADSHEET_DAY_0 + timedelta(int(text[:5]), hours=_NOON)
    if not re.search(r"[^\W\d]{3}|^[0-9]{8}$", text):
        raise ValueError(text)
    text = re.sub(r"(?<=\d)\.(?= )", "", text)
    text = re.sub(r"[^\W\d]+", lambda word: _IN_ENGLISH.get(word[0].casefold(), word[0]), text)
    # The parser fills in what is missing, which shows if it is asked twice.
    is_day_first = not re.search(r"^\D*\d{4}|\d{4}[-/.]\d", text)  # It would apply after a year too.
    first, second = (
        parser.parse(text, default=datetime(year, month, month, _NOON), ignoretz=True, dayfirst=is_day_first)
        for year, month in ((2000, 1), (2004, 3))
    )
    if first != second:
        raise ValueError(text)
    return first


def year_in(name: str) -> int | None:
    """Return the year in a sheet's name, unless it has none, or is of a season such as 2022-23."""
    numbers = re.findall(r"\d+", name)
    return int(numbers[0]) if len(numbers) == 1 and re.fullmatch(r"19[89]\d|20\d\d", numbers[0]) else None


def in_year(text: str, year: int) -> str:
    """Add a year to a date that lacks one, such as `6 Jan`. No date at all becomes the year's first day."""
    if not text:
        return f"{year}-01-01"
    day_and_month = re.fullmatch(r"(\d{1,2}([-/.])\d{1,2})\.?", text)
    whole = f"{day_and_month[1]}{day_and_month[2]}{year}" if day_and_month else f"{text} {year}"
    return whole if not readings(text) and readings(whole) else text


def date_in_title(text: str) -> str:
    """Return the date that a line such as `Game night 14 March 2023` gives the cards below it, if any."""
    rest = _TITLE.sub("", text[: 2 * _LONGEST])
    return rest if not rest.isdecimal() and readings(rest) else ""


def order_of(texts: Iterable[str]) -> str | Doubt:
    """Return the one order that fits all the dates, or else a doubt. Dates with dots are day first."""
    dates = {text: found for text in texts if (found := readings(text))}
    fitting = [order for order in ORDERS if all(order in found for found in dates.values())]
    if not fitting:
        order, *_ = next(iter(dates.values()))
        first, other = (
            next(text for text in dates if (order in dates[text]) == has) for has in (True, False)
        )
        offered = [order for order in ORDERS if order in dates[first] or order in dates[other]]
        return _doubt(f"the dates {quoted(first)} and {quoted(other)} are in different orders", offered)
    for text, found in dates.items():
        if len({found[order] for order in fitting}) > 1 and not re.match(r"\d+\.", text):
            return _doubt(f"the date {quoted(text)} reads two ways", fitting)
    return fitting[0]


def _doubt(question: str, orders: list[str]) -> Doubt:
    remedy = " or ".join(f"--dates {order}" for order in orders)
    return Doubt("dates", question, remedy, {order: ORDERS[order] for order in orders})


def read_date(text: str, order: str) -> datetime:
    """Read a date in the given order, as a local time."""
    if not (found := readings(text)):
        raise MalformedError(f"{quoted(text)} is not a date after 1970; write it as 2024-12-25")
    if order not in found:
        raise MalformedError(f"{quoted(text)} is no date with the {ORDERS[order].lower()}")
    return found[order]


def read_day(text: str) -> date:
    """Read one date that was typed. One that reads two ways is refused."""
    if isinstance(order := order_of([text.strip()]), Doubt):
        raise MalformedError(f"{order.question}; write it as 2024-12-25")
    return read_date(text.strip(), order).date()
