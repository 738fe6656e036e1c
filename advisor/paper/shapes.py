"""Telling a sheet's shape from its first rows."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from ..errors import MalformedError, quoted
from ..rules.boxes import Box, possible_points
from ..rules.rule_sets import RULES, Rules
from . import cells
from .cells import Headings
from .column_layout import column_per_card
from .dates import readings
from .grid import Row
from .parsing import ParsedCard, SheetReader, title_of
from .plan import ImportOptions
from .row_layouts import holds_totals, row_per_box, row_per_card, totals_across

HEADER_WITHIN = 50
"""The number of rows in which a header is sought, not counting empty ones."""

Layout = Callable[[SheetReader, list[Row]], Iterator[ParsedCard]]
"""A function that reads the cards of one layout, given the rows from the header on."""


class NoCardsError(MalformedError):
    """The sheet is about something else."""


def parsed_cards(reader: SheetReader, rows: list[Row]) -> list[ParsedCard]:
    first = rows[:HEADER_WITHIN]
    _learn_boxes_in_order(reader, first)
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
    for at, row in enumerate(first):  # The names are under a heading that is not known, which is asked about.
        if {"points", "total"} & set(reader.meanings(row)) and None in reader.meanings(row):
            return _under_headers(reader, rows, at, row_per_card)
    if header := _header_for_a_notebook(first):
        return _under_headers(reader, [header, *rows], 0, row_per_card)
    raise NoCardsError(
        "no header was found; a good file has rows like `box,Ana,Ben`, then `ones,2,3` and so on."
        " `game,player,category,score`, `player` and then the boxes, or `date,Ana,Ben` will do too"
    )


def _header_for_a_notebook(rows: list[Row]) -> Row | None:
    """Return a header for a sheet that has none, and only a name and a total on each line."""
    with_figures = [row for row in rows if any(map(cells.is_figure, row.texts))]
    places = {tuple(at for at, text in enumerate(row.texts) if cells.is_figure(text)) for row in with_figures}
    if len(with_figures) < 2 or len(places) > 1 or len(columns := places.pop()) > 1 or not (at := columns[0]):
        return None
    if all(
        row.text(at - 1) and not readings(row.text(at - 1)) and holds_totals([row], at)
        for row in with_figures
    ):
        return Row(0, [""] * (at - 1) + ["player", "total"])
    return None


def boxes_in_order(meaning: Headings, rows: list[Row]) -> dict[str, Box]:
    """Return the box for each label of a pad in another language, if it has a row for each box in order."""
    labels = {}
    for row in rows:
        label, *others = filter(None, row.texts)
        if not cells.is_figure(label) and any(map(cells.is_figure, others)) and not readings(label):
            labels[label] = max(cells.number(text) or 0 for text in others)
    of_boxes = [label for label in labels if not isinstance(meaning(label), str)]
    if len(of_boxes) != len(meaning.rules.boxes):
        return {}
    pairs = list(zip(of_boxes, meaning.rules.boxes, strict=True))
    fits = all(
        meaning(label) in (None, box) and labels[label] <= max(possible_points(box, meaning.rules.dice))
        for label, box in pairs
    )
    return dict(pairs) if fits else {}


def _learn_boxes_in_order(reader: SheetReader, rows: list[Row]) -> None:
    boxes = boxes_in_order(reader.meaning, rows)
    if unknown := [label for label in boxes if reader.meaning(label) is None]:
        question = (
            f"is {quoted(unknown[0])} the box {boxes[unknown[0]].label}, and so on in the card's order?"
        )
        reader.offer("order", question, "take the boxes in order", "--column to name each")
        reader.meaning.learn(boxes)


def better_rules(options: ImportOptions, rows: list[Row]) -> Rules | None:
    """Return built-in rules that have more of a sheet's boxes than the chosen ones do, if there are any."""
    rows = rows[:HEADER_WITHIN]
    labels = {text for row in rows for text in row.texts if text and not cells.is_figure(text)}
    chosen = Headings(options)
    labels = {label for label in labels if not chosen.was_told(label) or isinstance(chosen(label), Box)}

    def fit(meaning: Headings) -> tuple[bool, int]:
        boxes = {box for box in map(meaning, labels) if isinstance(box, Box)}
        boxes.update(boxes_in_order(meaning, rows).values())
        return len(boxes) == len(meaning.rules.boxes), len(boxes) if len(boxes) > 2 else 0

    best = max(RULES.values(), key=lambda rules: fit(Headings(ImportOptions(rules))))
    return best if fit(Headings(ImportOptions(best))) > fit(chosen) else None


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
    unknown = [
        at
        for at, text in enumerate(row.texts)
        if not cells.is_dashes(text) and reader.meaning(text) in (None, "scores")
    ]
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
            reader.use_row(row, "date")
        else:
            reader.skip_row(row, "it is above the header")
    for first, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        found += shape(reader, rows[first:end])
    for card in found:
        card.date = card.date or title
    return found
