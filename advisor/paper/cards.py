"""Checking one card. Its written sums are the best check that it has been read rightly."""

import re
from typing import NamedTuple

from ..errors import AdvisorError, MalformedError, quoted
from ..rules.boxes import Box
from ..rules.card import par_dice, upper_bonus
from ..rules.dice import in_words
from ..rules.sheet import Sheet, alike_name, check_points
from . import cells
from .parsing import Cell, ParsedCard, SheetReader
from .plan import Doubt, Place

_BONUSES = ("yahtzee bonus", "extra yahtzees")


class CheckedCard(NamedTuple):
    sheet: Sheet
    written_total: int
    """The card's own total, or that of its boxes if it has none."""


class CellError(MalformedError):
    """A card cannot be read, because of the cell at this row and column."""

    def __init__(self, card: ParsedCard, cell: Cell, what: object) -> None:
        super().__init__(f"{_place(card, cell.row)}: {what} (cell {Place('', cell.row, cell.column).name})")
        self.row, self.column = cell.row, cell.column


def check_card(reader: SheetReader, card: ParsedCard) -> CheckedCard:
    """Check a card and make its sheet. One that cannot occur is refused, by its row and box."""
    total = _grand_total(card)
    written = cells.points(total.text) if total else None
    if total and not any(isinstance(cell.meaning, Box) and cell.text for cell in card.cells):
        sheet = _total_alone(reader, card, total)
        return CheckedCard(sheet, sheet.card.score)
    sheet = _with_bonus(reader, card, _boxes(reader, card, may_be_empty=written is not None), written)
    confirmed = written == sheet.card.score
    for cell in card.cells:
        if isinstance(cell.meaning, Box) and not cell.text and not confirmed:
            raise CellError(card, cell, _not_a_score(cell))
        if cell.meaning is None and cell.text and cells.points(cell.text) != 0:
            _unknown(reader, card, cell, confirmed)
    _compare_sums(reader, card, sheet, total)
    return CheckedCard(sheet, sheet.card.score if written is None else written)


def _place(card: ParsedCard, row: int) -> str:
    return f"row {row}, {quoted(card.player)}"


def _not_a_score(cell: Cell) -> str:
    what = cell.meaning.label if isinstance(cell.meaning, Box) else f"the {cell.meaning}"
    wrong = f"{quoted(cell.text)} in {what} is not a score" if cell.text else f"{what} is empty"
    return f"{wrong}; a zero is 0, a dash or an x"


def _grand_total(card: ParsedCard) -> Cell | None:
    """Return the last total, unless it stands among the boxes, where it sums a section."""
    boxes = [at for at, cell in enumerate(card.cells) if isinstance(cell.meaning, Box)] or [0]
    totals = (
        cell
        for at, cell in enumerate(card.cells)
        if cell.meaning == "total" and not boxes[0] < at < boxes[-1]
    )
    return next((cell for cell in reversed(list(totals)) if cell.text), None)


def _total_alone(reader: SheetReader, card: ParsedCard, total: Cell) -> Sheet:
    for cell in card.cells:
        if cell.meaning is None and cell.text:
            reader.note_skipped(cell.label, "the total is all that is needed")
    if (score := cells.points(total.text)) is None:
        raise CellError(card, total, f"the total {quoted(total.text)} is not a score")
    try:
        return Sheet.of_total(reader.rules, score)
    except AdvisorError as error:
        raise CellError(card, total, error) from None


def _boxes(reader: SheetReader, card: ParsedCard, may_be_empty: bool) -> dict[str, int]:
    """Read a card's boxes. An empty one is taken for a zero, which a written total must then bear out."""
    points: dict[str, int] = {}
    for cell in card.cells:
        if not isinstance(box := cell.meaning, Box):
            continue
        if box.name in points:
            raise CellError(card, cell, f"{box.label} is given twice")
        if (score := 0 if may_be_empty and not cell.text else cells.points(cell.text)) is None:
            raise CellError(card, cell, _not_a_score(cell))
        try:
            check_points(box, score, reader.rules)
        except AdvisorError as error:
            raise CellError(card, cell, error if cell.text else _not_a_score(cell)) from None
        points[box.name] = score
    if missing := [box.label for box in reader.rules.boxes if box.name not in points]:
        game = f" of game {quoted(card.game)}" if card.game else ""
        unknown = next((cell for cell in card.cells if cell.meaning is None and cell.label), None)
        hint = f"; is {quoted(unknown.label)} that?" if unknown else ""
        raise CellError(card, unknown or card.cells[0], f"the card{game} has no {', '.join(missing)}{hint}")
    return points


def total_of(reader: SheetReader, card: ParsedCard) -> int:
    """Return a card's total without checking its boxes: as it is written, or else as its figures add up."""
    if (total := _grand_total(card)) and (written := cells.points(total.text)) is not None:
        return written
    figures = [(cell.meaning, cells.points(cell.text) or 0) for cell in card.cells]
    upper = sum(points for meaning, points in figures if isinstance(meaning, Box) and meaning.face)
    worth = reader.rules.yahtzee_bonus
    extras = sum(
        points if points >= worth else points * worth for meaning, points in figures if meaning in _BONUSES
    )
    boxes = sum(points for meaning, points in figures if isinstance(meaning, Box))
    return boxes + upper_bonus(reader.rules, upper) + extras


def read_relative_upper_boxes(reader: SheetReader, cards: list[ParsedCard]) -> None:
    """Rewrite upper boxes that are kept as plus or minus, counted from three of each face."""
    upper = [
        (card, at, cell)
        for card in cards
        for at, cell in enumerate(card.cells)
        if isinstance(cell.meaning, Box) and cell.meaning.face
    ]
    signed = next((cell for _, _, cell in upper if re.fullmatch(r"'?[+\-−]\d+", cell.text)), None)
    if signed is None:
        return
    par = par_dice(reader.rules) or 3
    question = f"row {signed.row}: does {quoted(signed.text)} count from {in_words(par)} of each face?"
    answers = {"relative": f"Yes: 0 means {in_words(par)} of that face", "points": "No: those are the points"}
    doubt = Doubt("signs", question, "--yes if it does, or take the signs out", answers)
    if reader.plan.choose(doubt, reader.options) == "relative":
        for card, at, cell in upper:
            if isinstance(cell.meaning, Box) and (figure := cells.number(cell.text)) is not None:
                card.cells[at] = cell._replace(text=f"{par * cell.meaning.face + figure:g}")


def _with_bonus(reader: SheetReader, card: ParsedCard, points: dict[str, int], written: int | None) -> Sheet:
    """Make the sheet with its further Yahtzees, which may be written as points, as a count or as ticks."""
    rules, worth, last = reader.rules, reader.rules.yahtzee_bonus, card.cells[0]
    in_points = counted = 0
    for cell in (cell for cell in card.cells if cell.meaning in _BONUSES and cell.text):
        last, number = cell, cells.points(cell.text)
        if cells.is_crossed(cell.text):
            counted += _is_tick(reader, card, cell, Sheet.of(rules, points), written)
        elif ticks := cells.marks(cell.text):
            counted += ticks
        elif number is None:
            raise CellError(card, cell, _not_a_score(cell))
        elif 0 < worth <= number or not worth:
            in_points += number
        else:
            counted += number
    try:
        return Sheet.of(rules, points, in_points or counted * worth)  # A printed card has a row for each.
    except AdvisorError as error:
        raise CellError(card, last, error) from None


def _is_tick(reader: SheetReader, card: ParsedCard, cell: Cell, without: Sheet, written: int | None) -> bool:
    if not (without.card.yahtzee_scored and reader.rules.yahtzee_bonus):
        return False
    if reader.meaning.was_told(cell.label):
        return cell.meaning == "extra yahtzees"
    if written == without.card.score:
        return False
    if (
        written is None
        or written < without.card.score
        or (written - without.card.score) % reader.rules.yahtzee_bonus
    ):
        further = f"a further {alike_name(reader.rules)}"
        answers = {"extra yahtzees": f"It is {further}", "yahtzee bonus": "It is a zero"}
        remedy = '--column "{0}=extra yahtzees" for a tick, or --column "{0}=yahtzee bonus" for a zero'
        question = f"{_place(card, cell.row)}: is the {quoted(cell.text)} {further}, or a zero?"
        reader.plan.ask(Doubt(f"column/{cell.label}", question, remedy.format(cell.label), answers))
    return True


def _unknown(reader: SheetReader, card: ParsedCard, cell: Cell, confirmed: bool) -> None:
    """Deal with a figure under a heading that means nothing here."""
    if not cell.label and not confirmed:
        raise CellError(card, cell, f"no box is named beside {quoted(cell.text)}")
    if confirmed:
        reader.note_skipped(cell.label, "the written totals are right without it")
    else:
        question = f"{_place(card, cell.row)}: does {quoted(cell.label)} count for the score?"
        reader.ask_meaning(cell.label, question, "ignore", "yahtzee bonus", "total")


def _compare_sums(reader: SheetReader, parsed: ParsedCard, sheet: Sheet, total: Cell | None) -> None:
    card, rules = sheet.card, reader.rules
    upper = card.upper + card.upper_bonus
    subtotals = {card.upper, upper, card.score - upper, card.score - upper - sheet.yahtzee_bonus, card.score}
    for cell in parsed.cells:
        if (
            cell.meaning not in ("upper bonus", "subtotal", "total")
            or not cell.text
            or cells.marks(cell.text)
        ):
            continue
        written = cells.points(cell.text)
        if cell.meaning == "upper bonus":
            right, instead = {card.upper_bonus}, f"the boxes earn {card.upper_bonus}"
        elif cell is total:
            right, instead = {card.score}, f"the boxes make {card.score}"
        else:
            right = subtotals
            instead = f"the upper boxes make {card.upper} and the lower {card.score - upper}"
        if written in right:
            continue
        wrong = f"the {cell.meaning} is written as {quoted(cell.text)}"
        remark = f"{_place(parsed, cell.row)}: {wrong}, but {instead}"
        reader.plan.remarks.append(remark)
        if cell.meaning == "upper bonus" and written not in (None, 0, rules.upper_bonus):
            question = f"{remark}, so these are other rules than {rules.name}"
            reader.offer("totals", question, "let the boxes count", "--rules with the right ones")
