"""Cards as a sheet has them, unchecked, and what every shape of sheet needs to find them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ..errors import quoted
from . import cells
from .cells import Headings, Meaning
from .dates import date_in_title
from .grid import Row
from .plan import Answer, Doubt, ImportOptions, ImportPlan


class Cell(NamedTuple):
    row: int
    label: str
    meaning: Meaning
    text: str


@dataclass(slots=True)
class ParsedCard:
    """One player's card as the sheet has it, before it is checked."""

    row: int
    game: str
    date: str
    player: str
    cells: list[Cell] = field(default_factory=list)
    block: int = 0
    """The first row of the card's block. Cards of different blocks are of different games."""


@dataclass
class SheetReader:
    """What every layout of sheet is read with: the options, the headings, and the plan to write in."""

    options: ImportOptions
    plan: ImportPlan

    def __post_init__(self) -> None:
        self.meaning, self.rules = Headings(self.options), self.options.rules

    def meanings(self, row: Row) -> list[Meaning]:
        return list(map(self.meaning, row.texts))

    def column(self, row: Row, wanted: str) -> int | None:
        meanings = self.meanings(row)
        return meanings.index(wanted) if wanted in meanings else None

    def take(self, heading: str, meaning: Meaning) -> None:
        if heading:
            self.plan.columns[heading] = cells.name_of(meaning)

    def skip_column(self, heading: str, why: str) -> None:
        self.take(heading, None)
        if (told := f"column {quoted(heading)}: {why}") not in self.plan.passed[-50:]:
            self.plan.passed.append(told)

    def ask_meaning(self, heading: str, question: str, *meanings: str) -> None:
        labels = {"ignore": "Leave it out", "game": "It tells the games apart", "player": "It is a player"}
        answers = tuple(
            Answer(labels.get(each, f"It is the {each}"), {"columns": {heading: each}}) for each in meanings
        )
        remedy = " or ".join(f'--column "{heading}={each}"' for each in meanings)
        self.plan.doubt(Doubt(f"column {heading}", question, remedy, answers), self.options)


def title_of(row: Row) -> tuple[str, str] | None:
    """Return the game or the date that a line by itself gives the cards below it, as ("date", text)."""
    text = " ".join(filter(None, row.texts))
    if len(list(filter(None, row.texts))) > 3:
        return None
    if cells.is_game_label(text):
        return "game", text
    return ("date", date) if (date := date_in_title(text)) else None


def filled_down(
    reader: SheetReader, what: str, rows: list[Row], column: int | None, games: Sequence[str] = ()
) -> list[str]:
    """Return a column of games or dates. One that is written once, as in merged cells, holds below.

    Where the others are written on every row, an empty one may as well have been forgotten.
    """
    texts = [row.text(column) for row in rows]
    repeats = any(text and text == above for above, text in pairwise(texts))
    filled, latest = [], ""
    for at, (row, text) in enumerate(zip(rows, texts, strict=True)):
        same_game = bool(games and at and games[at] and games[at] == games[at - 1])
        if text and (text == latest or not cells.is_blank(text)):
            latest = text
        elif (text or (latest and repeats)) and not same_game:
            _ask(
                reader,
                row,
                f"its {what} is {quoted(text) if text else 'empty'}",
                "take it from the row above",
            )
        filled.append(latest)
    if filled and not filled[0] and latest and what == "game":
        _ask(reader, rows[0], "its game is empty", "make a game of the rows before the first that has one")
    return filled


def _ask(reader: SheetReader, row: Row, question: str, reading: str) -> None:
    reader.plan.doubt(
        Doubt.offering("gaps", f"row {row.number}: {question}", reading, "fill it in"), reader.options
    )
