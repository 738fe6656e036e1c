"""Telling a sheet's shape from its first rows."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from ..errors import MalformedError
from ..rules.boxes import Box
from . import cells
from .column_layout import column_per_card
from .grid import Row
from .parsing import ParsedCard, SheetReader, title_of
from .row_layouts import holds_totals, row_per_box, row_per_card, totals_across

HEADER_WITHIN = 50
"""The number of rows in which a header is sought, not counting empty ones."""

Layout = Callable[[SheetReader, list[Row]], Iterator[ParsedCard]]
"""A function that reads the cards of one layout, given the rows from the header on."""


class NoCardsError(MalformedError):
    """The sheet is about something else."""


def parsed_cards(reader: SheetReader, rows: list[Row]) -> list[ParsedCard]:
    first = rows[:HEADER_WITHIN]
    label_column = _label_column(reader, first)
    for at, row in enumerate(first):
        shape = _shape_under(reader, row)
        # Above a pad, `Player` and `Total` are the corner and a column, and no header of totals.
        if shape is row_per_box or (shape and label_column is None):
            return _under_headers(reader, rows, at, shape)
    if label_column is not None:
        return list(column_per_card(reader, rows, label_column))
    for at, row in enumerate(first):
        if _is_names(reader, row, first[at + 1 :]):
            return _under_headers(reader, rows, at, totals_across)
    labels = [text for row in first for text in row.texts if not text.isdecimal() and cells.other_rules(text)]
    if len(labels) > 2 and (other := cells.other_rules(*labels)):
        raise MalformedError(f"these are the boxes of other rules; try --rules {other}")
    raise NoCardsError(
        "no header was found; a good file has rows like `box,Ana,Ben`, then `ones,2,3` and so on."
        " `game,player,category,score`, `player` and then the boxes, or `date,Ana,Ben` will do too"
    )


def _shape_under(reader: SheetReader, row: Row) -> Layout | None:
    meanings = reader.meanings(row)
    if "box" in meanings:
        return row_per_box if "points" in meanings else None
    # Scores from 1 to 6 read as upper boxes, so some box must be named in words.
    boxes = {meaning for meaning in meanings if isinstance(meaning, Box)}
    in_words = any(isinstance(reader.meaning(text), Box) for text in row.texts if not text.isdecimal())
    if in_words and (len(boxes) > 6 or (len(boxes) > 1 and "player" in meanings)):
        return row_per_card
    return row_per_card if "player" in meanings and {"points", "total"} & set(meanings) else None


def _label_column(reader: SheetReader, rows: list[Row]) -> int | None:
    """Return the column that names several boxes in words, one below the other."""
    named: dict[int, set[Box]] = defaultdict(set)
    for row in filter(lambda row: row.texts[1:], rows):
        for at, text in enumerate(row.texts):
            if isinstance(box := reader.meaning(text), Box) and not text.isdecimal():
                named[at].add(box)
    enough = (at for at, boxes in named.items() if len(boxes) >= min(3, len(reader.rules.boxes)))
    return max(enough, key=lambda at: len(named[at]), default=None)


def _is_names(reader: SheetReader, row: Row, below: list[Row]) -> bool:
    """Whether a row has names, or games, with a total under one of them."""
    unknown = [at for at, text in enumerate(row.texts) if not (cells.is_dashes(text) or reader.meaning(text))]
    words = not any(cells.is_figure(row.texts[at]) for at in unknown)
    totals = any(holds_totals(below, at) for at in unknown)
    return words and totals and sum(map(bool, row.texts)) > 1


def _under_headers(reader: SheetReader, rows: list[Row], start: int, shape: Layout) -> list[ParsedCard]:
    """Read the cards under each header. One that differs from the first begins a table of its own."""
    header, starts = rows[start], [start]
    found: list[ParsedCard] = []
    for at, row in enumerate(rows[start + 1 :], start + 1):
        if row.texts == rows[starts[-1]].texts or any(map(cells.is_figure, row.texts)):
            continue
        names = shape is totals_across and _is_names(reader, row, rows[at + 1 : at + 2])
        if names or _shape_under(reader, row) is shape:
            starts.append(at)
    title = ""
    for row in rows[:start]:
        if (told := title_of(row)) and told[0] == "date" and reader.column(header, "date") is None:
            title = told[1]
            reader.plan.used += 1
        else:
            reader.plan.skip_row(row.number, "it is above the header")
    for first, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        found += shape(reader, rows[first:end])
    for card in found:
        card.date = card.date or title
    return found
