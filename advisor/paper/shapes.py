"""From a spreadsheet's rows to the cards that it holds, in whichever of three shapes they were kept."""

import csv
import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, islice
from sys import intern
from typing import NamedTuple

from ..errors import MalformedError, quoted
from ..game.seats import name_key
from ..rules.boxes import Box
from ..rules.rule_sets import RULES, Rules
from . import cells
from .cells import SUMS, heading

_HEADER_WITHIN = 50
"""The number of rows in which a header is sought, not counting empty ones."""
_MAX_COLUMNS = 16_384


class Row(NamedTuple):
    number: int
    texts: list[str]

    def text(self, column: int | None) -> str:
        return self.texts[column] if column is not None and column < len(self.texts) else ""


class Cell(NamedTuple):
    row: int
    label: str
    heading: Box | str | None
    text: str


@dataclass
class Jotting:
    """One player's card as the file has it, unchecked."""

    row: int
    game: str
    date: str
    player: str
    cells: list[Cell] = field(default_factory=list)
    block: int = 0
    """The first row of the card's block. Cards of different blocks are of different games."""


Shape = Callable[[list[Row], Rules], Iterator[Jotting]]
"""A function that reads the cards of one layout, given the rows from the header on."""


def jottings(text: str, rules: Rules) -> list[Jotting]:
    try:
        for separator in ",;\t":
            if found := _find_header(list(islice(_rows(text, separator), _HEADER_WITHIN)), rules):
                shape, start = found
                return list(shape(list(islice(_rows(text, separator), start, None)), rules))
    except csv.Error as error:
        raise MalformedError(f"not CSV: {error}") from None
    raise MalformedError(
        "no header was found; a good file has rows like `box,Ana,Ben`, then `ones,2,3` and so on."
        " `game,player,category,score`, or `player` and then the boxes, will do as a header too"
    )


def _rows(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    for number, texts in enumerate(reader, 1):
        if len(texts) > _MAX_COLUMNS:
            raise MalformedError(f"row {number} has over {_MAX_COLUMNS:,} columns")
        # A long sheet repeats a few words and scores, and one copy of each will do.
        if any(texts := [intern(text.strip()) for text in texts]):
            yield Row(number, texts)


def _headings(row: Row, rules: Rules) -> list[Box | str | None]:
    return [heading(text, rules) for text in row.texts]


def _column(headings: list[Box | str | None], wanted: str) -> int | None:
    return headings.index(wanted) if wanted in headings else None


def _box_column(row: Row, rules: Rules) -> int | None:
    """The column in which a row names a box in words. A digit alone is more likely a score."""
    named = (at for at, text in enumerate(row.texts) if isinstance(heading(text, rules), Box))
    return next((at for at in named if not row.texts[at].isdecimal()), None)


def _find_header(rows: list[Row], rules: Rules) -> tuple[Shape, int] | None:
    for at, row in enumerate(rows):
        headings = _headings(row, rules)
        if {"box", "points"} <= set(headings):
            return _row_per_box, at
        boxes = len({known for known in headings if isinstance(known, Box)})
        # Scores from 1 to 6 read as upper boxes, so a short card's header must name its players too.
        enough = boxes > 6 or (boxes == len(rules.boxes) and "player" in headings)
        if enough and _box_column(row, rules) is not None:
            return _row_per_card, at
    for at, row in enumerate(rows):
        if len(row.texts) > 1 and (
            "box" in _headings(row, rules) or (at and _box_column(row, rules) is not None)
        ):
            return _column_per_card, 0
    return None


def _placed(rows: list[Row], rules: Rules) -> Iterator[tuple[Row, str, str]]:
    """The rows under the header, with game and date. Empty cells repeat those above, as merged ones do."""
    header, headings = rows[0], _headings(rows[0], rules)
    game_at, date_at = _column(headings, "game"), _column(headings, "date")
    game = date = ""
    for row in rows[1:]:
        if row.texts != header.texts:
            same_game = bool(game) and row.text(game_at) in ("", game)
            game, date = row.text(game_at) or game, row.text(date_at) or (date if same_game else "")
            yield row, game, date


def _player_column(header: Row, rules: Rules) -> int:
    column = _column(_headings(header, rules), "player")
    if column is None and header.texts[0]:
        raise MalformedError(f"row {header.number}: no column is headed `player` or `name`")
    return column or 0


def _row_per_box(rows: list[Row], rules: Rules) -> Iterator[Jotting]:
    headings, player_at = _headings(rows[0], rules), _player_column(rows[0], rules)
    box_at, points_at = headings.index("box"), headings.index("points")
    begun: dict[tuple[str, str, str], tuple[Jotting, set[str]]] = {}
    player, key_of = "", cache(name_key)
    for row, game, date in _placed(rows, rules):
        label = row.text(box_at)
        if not label and (not row.text(points_at) or heading(row.texts[0], rules) in (*SUMS, "aside")):
            continue  # A remark, or a sum of the whole column.
        player, box = row.text(player_at) or player, heading(label, rules)
        key = game, date, key_of(player)
        if key not in begun or (isinstance(box, Box) and len(begun[key][1]) == len(rules.boxes)):
            begun[key] = Jotting(row.number, game, date, player), set()
            yield begun[key][0]
        card, boxes = begun[key]
        card.cells.append(Cell(row.number, label, box, row.text(points_at)))
        if isinstance(box, Box):
            boxes.add(box.name)


def _row_per_card(rows: list[Row], rules: Rules) -> Iterator[Jotting]:
    header, headings, player_at = rows[0], _headings(rows[0], rules), _player_column(rows[0], rules)
    if missing := [box.label for box in rules.boxes if box not in headings]:
        raise MalformedError(f"row {header.number}: no column is headed {', '.join(missing)}")
    for text, known in zip(header.texts, headings, strict=True):
        for other in RULES.values() if known is None else ():
            if heading(text, other):
                raise MalformedError(
                    f"row {header.number}: {quoted(text)} is a box under --rules {other.name}"
                )
    columns = {
        at: "total" if known == "points" else known
        for at, known in enumerate(headings)
        if isinstance(known, Box) or known in (*SUMS, "points")
    }
    for row, game, date in _placed(rows, rules):
        written = [Cell(row.number, header.texts[at], known, row.text(at)) for at, known in columns.items()]
        summary = any(heading(row.text(at), rules) in (*SUMS, "aside") for at in (0, player_at))
        if any(cell.text for cell in written) and not summary:
            yield Jotting(row.number, game, date, row.text(player_at), written)


@dataclass
class _Block:
    """Cards side by side: a row of names, perhaps rows of games and dates, and the rows of their boxes."""

    names: Row | None
    told: dict[str, Row] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)
    boxes: set[Box] = field(default_factory=set)


def _column_per_card(rows: list[Row], rules: Rules) -> Iterator[Jotting]:
    """The cards that stand side by side, in blocks that follow one another under new names or the same."""
    label_at = _label_column(rows, rules)
    blocks = [_Block(None)]
    for row in rows:
        block, known = blocks[-1], heading(row.text(label_at), rules)
        others = [text for at, text in enumerate(row.texts) if at != label_at and text]
        scores = any(cells.points(text) is not None for text in others)
        full = len(block.boxes) == len(rules.boxes)
        # Under a corner that is empty or a title, only its place tells a row of names.
        unheaded = known is None and not scores and (full or not block.boxes)
        names = bool(others) and (known in ("box", "player") or unheaded)
        if (names and block.boxes) or (full and (isinstance(known, Box) or known in ("date", "game"))):
            blocks.append(block := _Block(block.names))
        if names:
            block.names = row
        elif known in ("date", "game"):
            block.told[str(known)] = row
        elif isinstance(known, Box):
            block.rows.append(row)
            block.boxes.add(known)
        elif block.names and scores and known != "aside":
            block.rows.append(row)
    for block in blocks:
        yield from _columns(block, label_at, rules)


def _label_column(rows: list[Row], rules: Rules) -> int:
    headed = (_column(_headings(row, rules), "box") for row in rows[:_HEADER_WITHIN])
    named = (_box_column(row, rules) for row in rows[1:])
    return next(at for at in chain(headed, named) if at is not None)


def _columns(block: _Block, label_at: int, rules: Rules) -> Iterator[Jotting]:
    if not block.boxes:
        return
    top = block.rows[0]
    if block.names is None:
        raise MalformedError(f"row {top.number}: the players' names must come above the boxes")
    headings = _headings(block.names, rules)
    labels = [(row.text(label_at), heading(row.text(label_at), rules)) for row in block.rows]
    told = {kind: top.text(_column(headings, kind)) for kind in ("game", "date")}
    for at in range(max(len(top.texts), len(headings))):
        name = block.names.text(at)
        if at == label_at or heading(name, rules) in ("game", "date", "aside", *SUMS):
            continue
        told |= {kind: row.text(at) for kind, row in block.told.items() if row.text(at)}
        written = [
            Cell(row.number, *label, row.text(at)) for row, label in zip(block.rows, labels, strict=True)
        ]
        # A column of words is a remark, and a nameless one left of the boxes numbers the rows.
        figures = any(cell.text[:1].isdecimal() for cell in written)
        if figures and (name or at > label_at):
            yield Jotting(block.names.number, told["game"], told["date"], name, written, top.number)
