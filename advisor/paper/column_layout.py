"""Sheets with a column for each card, as on a printed pad. Several blocks may follow one another.

Game 1           2024-01-05
box      Ana     Ben
Ones     2       3
Twos     8       6
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..errors import MalformedError
from ..rules.boxes import Box
from . import cells
from .cells import SUMS
from .dates import readings
from .grid import Row
from .parsing import Cell, ParsedCard, SheetReader, title_of

_OWNER = re.compile(r"(?i)(?:name|player|spieler|namn)\s*:\s*(.+)")
_MOST_CARDS = 10
"""The most cards side by side that can be of one game, with a column or two that sums them up."""
_NOT_A_CARD = ("game", "date", "ignore", "player", "box", "winner", *SUMS)


@dataclass
class _Block:
    names: Row | None = None
    titles: dict[str, str] = field(default_factory=dict)
    """The `game`, the `date` or the `player` that holds for all its cards."""
    rows_by_field: dict[str, Row] = field(default_factory=dict)
    """The rows that give each card its `game` or its `date`."""
    rows: list[Row] = field(default_factory=list)
    boxes: set[Box] = field(default_factory=set)


def column_per_card(reader: SheetReader, rows: list[Row], label_column: int) -> Iterator[ParsedCard]:
    """Yield the cards of a sheet whose boxes are named, one below the other, in `label_column`."""
    blocks = [_Block()]
    reader.sheet.label_column = label_column
    for row in rows:
        block, role = blocks[-1], _role(reader, row, label_column, blocks[-1])
        is_full = len(block.boxes) == len(reader.rules.boxes)
        starts_new_block = role == "names" or (is_full and role in ("box", "game", "date", "title"))
        if block.boxes and starts_new_block:
            lasting = {what: text for what, text in block.titles.items() if what != "game"}
            block = _Block(block.names, lasting)
            blocks.append(block)
        if role == "remark":
            reader.skip_row(row, "it holds no score")
        else:
            meaning = reader.meaning(row.text(label_column))
            reader.use_row(
                row,
                meaning.label
                if isinstance(meaning, Box)
                else str(meaning or role)
                if role == "sum"
                else role,
            )
            _add(reader, block, row, role, label_column)
    for block in filter(lambda block: block.boxes, blocks):
        yield from _cards(reader, block, label_column)


def _others(row: Row, label_column: int) -> list[str]:
    return [text for at, text in enumerate(row.texts) if at != label_column and text]


def _role(reader: SheetReader, row: Row, label_column: int, block: _Block) -> str:
    """Classify a row as a box, a sum, a game, a date, a title, the names or a remark."""
    meaning, others = reader.meaning(row.text(label_column)), _others(row, label_column)
    if isinstance(meaning, Box):
        return "box"
    if meaning in SUMS or meaning == "winner":
        return "sum"
    if meaning in ("game", "date") and others:
        return str(meaning)
    between_cards = len(block.boxes) in (0, len(reader.rules.boxes))
    names = [text for text in others if not (reader.meaning(text) in _NOT_A_CARD or cells.is_dashes(text))]
    if between_cards and names and all(map(cells.is_game_label, names)):
        return "game"
    if between_cards and names and all(not name.isdecimal() and readings(name) for name in names):
        return "date"
    if between_cards and (title_of(row) or (_owner(row) and not names[1:])):
        return "title"
    scores = any(map(cells.is_figure, names))
    # If its label is empty or a title, a row without scores between two blocks holds the names.
    if names and (meaning in ("box", "player") or (meaning is None and between_cards and not scores)):
        return "names"
    return "sum" if scores and meaning is None and block.boxes else "remark"


def _owner(row: Row) -> str:
    """Return the name in a cell such as `Name: Ana`, if the row has one."""
    return next((found[1] for found in map(_OWNER.fullmatch, row.texts) if found), "")


def _add(reader: SheetReader, block: _Block, row: Row, role: str, label_column: int) -> None:
    """File a row in its block, according to its role."""
    if role in ("box", "sum"):
        block.rows.append(row)
        if isinstance(box := reader.meaning(row.text(label_column)), Box):
            block.boxes.add(box)
        return
    if owner := _owner(row):
        block.titles["player"], block.names = owner, None
    if role == "names":
        block.names = row
    elif role != "title":
        block.rows_by_field[role] = row
    if title := title_of(row if role == "title" else Row(row.number, [row.text(label_column)])):
        block.titles[title[0]] = title[1]


def _cards(reader: SheetReader, block: _Block, label_column: int) -> Iterator[ParsedCard]:
    """Yield a card for each column of scores in a block.

    A name, game or date holds for the columns after it.
    """
    top = block.rows[0]
    names = block.names or Row(block.rows[0].number, [])
    labels = [(row.text(label_column), reader.meaning(row.text(label_column))) for row in block.rows]
    boxes = [row for row, (_, meaning) in zip(block.rows, labels, strict=True) if isinstance(meaning, Box)]
    game_and_date = {
        what: top.text(reader.column(names, what)) or block.titles.get(what, "") for what in ("game", "date")
    }
    players = [text for text in _others(names, label_column) if reader.meaning(text) not in _NOT_A_CARD]
    games_run_across, name = "game" in block.rows_by_field, block.titles.get("player", "")
    if games_run_across and len(players) == 1:
        name = name or players[0]
    reader.sheet.header = reader.sheet.header or (block.names.number if block.names else 0)
    named = [at for at, text in enumerate(names.texts) if at != label_column and text in players]
    derived = set(named).difference(
        reader.without_derived(names, boxes, named) if 2 < len(named) <= _MOST_CARDS else named
    )
    for at in (at for at in range(max(len(row.texts) for row in (names, *boxes))) if at not in derived):
        heading, meaning = names.text(at), reader.meaning(names.text(at))
        game_and_date |= {
            what: row.text(at)
            for what, row in block.rows_by_field.items()
            if row.text(at) and at != label_column
        }
        if at == label_column or meaning in ("game", "date"):
            reader.use_column(at, heading, "box" if at == label_column else meaning)
            continue
        if heading in players:
            name = heading
        elif players and not games_run_across:  # Only there does a name hold for the columns after it.
            name = ""
        texts = [row.text(at) for row in boxes]
        is_aside = (meaning in _NOT_A_CARD and meaning != "player") or (at < label_column and not heading)
        if is_aside or not any(map(cells.is_figure, texts)):
            if heading in players and all(map(cells.is_blank, texts)):
                reader.skip_column(at, heading, "it has no scores, so that player did not play")
            elif heading or any(texts):
                reader.skip_column(at, heading, "it holds no player's scores")
            continue
        if players and not name:
            raise MalformedError(f"row {names.number}: column {at + 1} has scores, and needs a name")
        reader.use_column(at, heading, "player", "a card")
        for what, row in block.rows_by_field.items():
            reader.use_column(at, row.text(at), what, "a card")
        written = [
            Cell(row.number, at, *label, row.text(at)) for row, label in zip(block.rows, labels, strict=True)
        ]
        yield ParsedCard(
            names.number, game_and_date["game"], game_and_date["date"], name, written, top.number
        )
