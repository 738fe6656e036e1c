"""Cards as a sheet has them, unchecked, and what every shape of sheet needs to find them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ..errors import quoted
from ..rules.boxes import Box
from ..rules.spelling import listed
from . import cells
from .cells import Headings, Meaning
from .dates import date_in_title
from .derived import derived_columns
from .grid import Row
from .plan import Doubt, ImportOptions, ImportPlan, SheetPlan, column_letters

_ANSWERS = {
    "ignore": "Leave it out",
    "game": "It tells the games apart",
    "player": "It is a player",
    "scores": "It holds scores",
}


class Cell(NamedTuple):
    row: int
    column: int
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
    """What every layout of sheet is read with: the options, the headings, and the plans to write in."""

    options: ImportOptions
    plan: ImportPlan
    """The plan of this sheet alone."""
    sheet: SheetPlan

    def __post_init__(self) -> None:
        self.meaning, self.rules = Headings(self.options), self.options.rules

    def meanings(self, row: Row) -> list[Meaning]:
        return list(map(self.meaning, row.texts))

    def column(self, row: Row, wanted: str) -> int | None:
        meanings = self.meanings(row)
        return meanings.index(wanted) if wanted in meanings else None

    def use_row(self, row: Row, role: str) -> None:
        if row.number:  # A header that the sheet lacks has the number 0.
            self.sheet.row_roles[row.number] = role

    def skip_row(self, row: Row, why: str) -> None:
        self.plan.passed.append(f"row {row.number}: {why}")

    def is_wanted(self, row: Row) -> bool:
        """Whether the user has said that a row holds scores."""
        return self.options.rows.get((self.sheet.name, row.number)) == "scores"

    def use_column(self, at: int, heading: str, meaning: Meaning, role: str = "") -> None:
        """Note what a column is taken for. The grid shows `role`, or else the meaning."""
        if heading:
            self.plan.columns[heading] = cells.name_of(meaning)
        if role := role or (meaning.label if isinstance(meaning, Box) else cells.name_of(meaning) or ""):
            self.sheet.column_roles[at] = role

    def skip_column(self, at: int, heading: str, why: str) -> None:
        self.use_column(at, heading, None)
        self.sheet.column_roles.pop(at, None)
        self.note_skipped(heading or column_letters(at), why)

    def note_skipped(self, heading: str, why: str) -> None:
        if (told := f"column {quoted(heading)}: {why}") not in self.plan.passed[-50:]:
            self.plan.passed.append(told)

    def ask_meaning(self, heading: str, question: str, *meanings: str) -> None:
        answers = {each: _ANSWERS.get(each, f"It is the {each}") for each in meanings}
        remedy = " or ".join(f'--column "{heading}={each}"' for each in meanings)
        self.plan.ask(Doubt(f"column/{heading}", question, remedy, answers))

    def offer(self, kind: str, question: str, reading: str, other_remedy: str) -> None:
        self.plan.offer(kind, question, reading, other_remedy, self.options)

    def without_derived(self, header: Row, rows: Sequence[Row], columns: Sequence[int]) -> list[int]:
        """Return the columns that are not worked out from the others. An uncertain one is asked about."""
        figures = {at: [cells.number(row.text(at)) for row in rows] for at in columns}
        found = derived_columns(
            {at: each for at, each in figures.items() if any(value is not None for value in each)}
        )
        reasons = {
            at: f"{how} of {listed(quoted(header.text(source)) for source in sources[:4])}"
            for at, (how, sources, _) in sorted(found.items())
            if not self.meaning.was_told(header.text(at))
        }
        if unsure := [at for at in reasons if not found[at].is_certain]:
            question = "; ".join(f"{quoted(header.text(at))} is {reasons[at]}" for at in unsure)
            answers = {"ignore": "Leave it out", "scores": "It is a coincidence: they are scores"}
            remedy = f'--yes to leave it out, or --column "{header.text(unsure[0])}=scores"'
            doubt = Doubt(
                f"derived/{header.text(unsure[0])}", f"{question}, so is that worked out?", remedy, answers
            )
            if self.plan.choose(doubt, self.options) == "scores":
                reasons = {at: reason for at, reason in reasons.items() if at not in unsure}
        for at, reason in reasons.items():
            self.skip_column(at, header.text(at), f"it is {reason}")
        return [at for at in columns if at not in reasons]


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
    reader.offer("gaps", f"row {row.number}: {question}", reading, "fill it in")
