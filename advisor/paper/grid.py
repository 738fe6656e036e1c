"""A file's rows of text, from CSV or from a workbook."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import islice
from sys import intern
from typing import NamedTuple

from ..errors import MalformedError, quoted

MAX_BYTES = 20_000_000
MAX_ROWS = 1_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 10_000_000
"""The rows times the columns, of all a file's sheets together."""
MAX_TEXT = 10_000
"""The characters in one cell."""

_SAMPLE = 50
"""The rows from which the separator is told."""


class Row(NamedTuple):
    """A row that is not empty, numbered as a spreadsheet would show it."""

    number: int
    texts: list[str]

    def with_text(self, column: int, text: str) -> "Row":
        texts = self.texts + [""] * (column + 1 - len(self.texts))
        texts[column] = text.strip()
        while texts and not texts[-1]:
            texts.pop()
        return Row(self.number, texts)

    def text(self, column: int | None) -> str:
        return self.texts[column] if column is not None and column < len(self.texts) else ""


def check_size(rows: int, columns: int, other_cells: int = 0) -> None:
    for count, most, what in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns + other_cells, MAX_CELLS, "cells"),
    ):
        if count > most:
            raise MalformedError(f"the sheet has over {most:,} {what}; split it, and import each part")


def rows_of(lines: Iterable[Iterable[str]]) -> list[Row]:
    rows, widest = [], 0
    for number, line in enumerate(lines, 1):
        # A long sheet repeats a few words and scores, and one copy of each will do.
        texts = [intern(text.strip()) for text in line]
        while texts and not texts[-1]:
            texts.pop()
        if not texts:
            continue
        if max(map(len, texts)) > MAX_TEXT:
            raise MalformedError(f"row {number} has a cell of over {MAX_TEXT:,} characters")
        rows.append(Row(number, texts))
        if len(texts) > widest or not len(rows) % 1000:
            widest = max(widest, len(texts))
            check_size(len(rows), widest)
    check_size(len(rows), widest)
    return rows


def csv_rows(data: bytes, encoding: str) -> list[Row]:
    """Return a CSV file's rows. It raises `UnicodeError` if the file is not in this encoding."""
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise MalformedError(f"no encoding is called {quoted(encoding)}; try cp1252 or utf-16") from None
    separator = max(",;\t", key=lambda each: _fit(text, each))
    return rows_of(_lines(text, separator))


def _fit(text: str, separator: str) -> tuple[int, int]:
    """Return how many of the first lines a separator parts, and into how many cells."""
    counts = [
        line.count(separator) for line in islice(filter(str.strip, io.StringIO(text, newline="")), _SAMPLE)
    ]
    return sum(map(bool, counts)), sum(counts)


def _lines(text: str, separator: str) -> Iterator[list[str]]:
    """Yield each row's cells, and refuse a quote that is never closed, as it swallows the rows below."""
    number = widest = 0
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, 1):
            widest = max(widest, len(cells))
            swallowed = (
                line for cell in cells if "\n" in cell or "\r" in cell for line in cell.splitlines()[1:]
            )
            if any(line.count(separator) >= max(widest - 2, 1) for line in swallowed):
                raise MalformedError(f'row {number}: a quote (") is opened and not closed; take it out')
            yield cells
    except csv.Error:
        raise MalformedError(
            f'row {number + 1}: a cell is far too long, or a quote (") is not closed'
        ) from None
