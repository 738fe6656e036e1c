"""Telling figures that were worked out from scores from the scores themselves, by arithmetic alone.

No list of words can tell a player from "High score" in every language.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, combinations
from math import log
from statistics import fmean, median
from typing import NamedTuple

from ..game.seats import name_key
from .cells import LEAST_TOTAL, number
from .grid import Row

Column = Sequence[float | None]

_MOST_SLIPS = 3
_MOST_COMPARED = 10
"""Among up to so many other columns, any group of them is tried as a column's sources."""


def _margin(scores: Sequence[float]) -> float:
    second, first = sorted(scores)[-2:]
    return first - second


_ACROSS: dict[str, Callable[[Sequence[float]], float]] = {
    "the highest": max,
    "the lowest": min,
    "the sum": sum,
    "the difference": lambda scores: max(scores) - min(scores),
    "the winning margin": _margin,
    "the average": fmean,
}
_AMBIGUOUS = ("the sum", "the difference", "the winning margin")
"""If one column is the sum of two, either of those is also a difference."""


class Derivation(NamedTuple):
    """How a column follows from others."""

    how: str
    sources: tuple[int, ...]
    is_certain: bool


def _agrees(written: float, worked: float) -> bool:
    """Whether a figure is another one, perhaps rounded. A difference may be written either way round."""
    return abs(abs(written) - worked) <= (0.5 if written.is_integer() else 0.051)


def derived_columns(columns: Mapping[int, Column]) -> dict[int, Derivation]:
    """Find the columns that are a maximum, a sum, a difference, a running total or the like of the others."""
    sizes = {
        at: fmean(abs(each) for each in column if each is not None) + 1 for at, column in columns.items()
    }
    usual = median(sizes.values()) if sizes else 1
    # Of columns that follow from each other, the derived one is the least like a score, or else the last.
    suspects = sorted(columns, key=lambda at: (round(abs(log(sizes[at] / usual))), at), reverse=True)
    found: dict[int, Derivation] = {}
    for at in suspects:
        if derivation := _running(columns[at], {other: columns[other] for other in columns if other != at}):
            found[at] = derivation
    for at in (at for at in suspects if at not in found):
        others = {other: column for other, column in columns.items() if other != at and other not in found}
        if derivation := _across(columns[at], others, are_totals=usual > LEAST_TOTAL):
            found[at] = derivation
    for at, derivation in found.items():
        if any(columns[at] == columns[other] for other in columns if other not in found):
            found[at] = derivation._replace(is_certain=False)  # Either twin could be the player.
    return found


def _running(column: Column, others: Mapping[int, Column]) -> Derivation | None:
    filled = [row for row, value in enumerate(column) if value is not None]
    for at, source in others.items() if len(filled) > 1 else ():
        # Most columns fail at once, which keeps a wide sheet quick.
        if column[filled[0]] != source[filled[0]] and filled[0] == 0 and source[0] is not None:
            continue
        totals = list(accumulate(value or 0 for value in source))
        games = list(accumulate(value is not None for value in source))
        averages = [total / max(count, 1) for total, count in zip(totals, games, strict=True)]
        for how, worked in (("the running total", totals), ("the running average", averages)):
            if games[filled[-1]] > 1 and all(_agrees(column[row] or 0.0, abs(worked[row])) for row in filled):
                return Derivation(how, (at,), is_certain=how == "the running total")
    return None


def _across(column: Column, others: Mapping[int, Column], are_totals: bool) -> Derivation | None:
    """Find how a column follows from others in each row. Boxes agree by chance more often than totals."""
    filled = [(row, value) for row, value in enumerate(column) if value is not None]
    if 2 * len(filled) < len(column):
        return None
    slips = min(len(filled) // 5, _MOST_SLIPS) if are_totals else 0
    for sources in _groups(list(others)):
        for how, work in _ACROSS.items():
            agreeing = _rows_that_agree(filled, [others[at] for at in sources], work, slips)
            # In a single game, one score is often the average of some two others.
            is_chance = how == "the average" and agreeing == 1 and (len(sources) < len(others) or filled[1:])
            if agreeing and not is_chance:
                is_certain = agreeing == len(filled) > 1 and how not in _AMBIGUOUS
                return Derivation(how, sources, is_certain and (are_totals or how == "the highest"))
    return None


def _rows_that_agree(
    filled: list[tuple[int, float]],
    sources: list[Column],
    work: Callable[[Sequence[float]], float],
    slips_left: int,
) -> int:
    """Count the rows in which a column follows from others, or return 0 unless most do.

    A row with too few scores proves nothing, and a long sheet may have a few slips.
    """
    agreeing = 0
    for row, value in filled:
        scores = [score for source in sources if (score := source[row]) is not None]
        if len(scores) < 2:
            continue
        if _agrees(value, work(scores)):
            agreeing += 1
        elif (slips_left := slips_left - 1) < 0:
            return 0
    return agreeing if 2 * agreeing >= len(filled) else 0


def _groups(columns: list[int]) -> Iterator[tuple[int, ...]]:
    """Yield groups of two or more columns, the largest first."""
    smallest = 2 if len(columns) <= _MOST_COMPARED else len(columns) - (len(columns) < 4 * _MOST_COMPARED)
    for size in range(len(columns), smallest - 1, -1):
        yield from combinations(columns, size)


class ColumnTally:
    """What the rows so far come to in each column, by which a row that sums them up is known."""

    def __init__(self, columns: Sequence[int]) -> None:
        self._columns, self.rows = columns, 0
        self._sums, self._counts = defaultdict[int, float](float), defaultdict[int, int](int)
        self._highest: dict[int, float] = {}
        self._lowest: dict[int, float] = {}

    def _figures(self, row: Row) -> dict[int, float]:
        return {at: value for at in self._columns if (value := number(row.text(at))) is not None}

    def add(self, row: Row) -> None:
        self.rows += 1
        for at, value in self._figures(row).items():
            self._sums[at] += value
            self._counts[at] += 1
            self._highest[at] = max(self._highest.get(at, value), value)
            self._lowest[at] = min(self._lowest.get(at, value), value)

    def may_be_a_poor_card(self, row: Row) -> bool:
        """Whether a row could be the others' lowest or average by chance, as so many boxes hold 0."""
        figures = self._figures(row)
        has_boxes = min(figures.values()) < LEAST_TOTAL
        return has_boxes and any(value < self._highest[at] for at, value in figures.items())

    def columns_summed_up_by(self, row: Row) -> int:
        """Count a row's figures, if all are their columns' sum, or all their highest, lowest or average."""
        figures = self._figures(row)
        if not figures.keys() <= self._counts.keys():
            return 0
        averages = {at: self._sums[at] / self._counts[at] for at in figures}
        for worked in (self._highest, self._lowest, self._sums, averages):
            if all(_agrees(value, worked[at]) for at, value in figures.items()):
                return len(figures)
        return 0


def sums_up(rows: Sequence[Row], sheets: Iterable[Mapping[str, list[float]]]) -> bool:
    """Whether a sheet sums up others, which are given as each player's scores by name key.

    It does if every total beside or below a player's name is their best, their average or the like.
    """
    scores: dict[str, list[list[float]]] = defaultdict(list)
    for sheet in sheets:
        for player, own in sheet.items():
            scores[player].append(own)
    worked = {
        player: [
            work(each)
            for each in (*groups, [score for group in groups for score in group])
            for work in (max, min, sum, fmean, median, len)
        ]
        for player, groups in scores.items()
    }
    heads: dict[int, str] = {}
    matched = 0
    for row in rows:
        names = {at: name_key(text) for at, text in enumerate(row.texts) if name_key(text) in worked}
        if not any(re.search(r"\d", text) for text in row.texts):
            heads = names
        for at, text in enumerate(row.texts):
            player = next(iter(names.values()), "") or heads.get(at, "")
            if player and (value := number(text)) is not None and value >= LEAST_TOTAL:
                if not any(_agrees(value, float(each)) for each in worked[player]):
                    return False
                matched += 1
    return matched >= min(2, len(worked)) > 0
