"""Checking a spreadsheet's cards, and seating them in games."""

import json
from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from hashlib import sha256

from ..errors import AdvisorError, IllegalError, MalformedError, quoted
from ..game.events import Copied
from ..game.game import Game
from ..game.seats import MAX_SEATS, name_key, person, seated
from ..game.setup import Setup
from ..rules.boxes import Box
from ..rules.rule_sets import RULES, Rules
from ..rules.sheet import Sheet, check_points
from ..rules.stored import rules_id
from ..solver.work import Progress, quiet
from . import cells
from .shapes import Cell, Jotting, jottings

MAX_BYTES = 20_000_000


@dataclass
class Paper:
    """What a file holds."""

    games: list[tuple[Game, date | None]] = field(default_factory=list)
    """The games that are sound, with their dates."""
    faults: list[str] = field(default_factory=list)
    """The first thing that is wrong with each of the other games."""
    remarks: list[str] = field(default_factory=list)
    """Written sums that disagree with their boxes."""


def read_paper(data: bytes, rules: Rules, day_first: bool | None = None, progress: Progress = quiet) -> Paper:
    """The games in a CSV file. `day_first` says how to read 01/02/2024, where its other dates do not."""
    if len(data) > MAX_BYTES:
        raise MalformedError("the file is over 20 MB; split it, and import each part")
    try:
        cards = jottings(data.decode("utf-8-sig"), rules)
    except UnicodeDecodeError as error:
        raise MalformedError(f"byte {error.start} is not UTF-8 text; save the sheet as CSV UTF-8") from None
    if not cards:
        raise MalformedError("there are no cards under the header")
    if day_first is None:
        day_first = cells.day_comes_first({card.date for card in cards})
    paper, tables, digests = Paper(), _tables(cards), Counter[str]()
    for done, table in enumerate(tables):
        progress(done / len(tables))
        try:
            sheets = [_sheet(card, rules) for card in table]
            setup, day = _setup(table, sheets, day_first, digests)
        except AdvisorError as error:
            paper.faults.append(str(error))
            continue
        paper.games.append((Game.replay(setup, map(Copied, sheets)), day))
        for card, sheet in zip(table, sheets, strict=True):
            paper.remarks += _disagreements(card, sheet)
    return paper


def _tables(cards: list[Jotting]) -> list[list[Jotting]]:
    """The cards by game. Those of one game number and date are one game, until a name comes again."""
    latest: dict[tuple[int, str, str], dict[str, Jotting]] = {}
    seatings: list[dict[str, Jotting]] = []
    for card in cards:
        key, player = (card.block, card.game, card.date), name_key(card.player)
        table = latest.get(key)
        if table is None or player in table or (len(table) == MAX_SEATS and not card.game):
            seatings.append(table := {})
            latest[key] = table
        table[player] = card
    return [list(table.values()) for table in seatings]


def _setup(
    table: list[Jotting], sheets: list[Sheet], day_first: bool | None, digests: Counter[str]
) -> tuple[Setup, date | None]:
    """A game's set-up and date. The seed is a digest, by which the game is known again in any shape."""
    first = table[0]
    try:
        seats = seated(person(card.player) for card in table)
        day = cells.day(first.date, day_first) if first.date else None
    except AdvisorError as error:
        raise type(error)(f"row {first.row}: {error}") from None
    rules = sheets[0].card.rules
    cards = sorted(
        (name_key(seat.name), [sheet.points[box.name] for box in rules.boxes], sheet.yahtzee_bonus)
        for seat, sheet in zip(seats, sheets, strict=True)
    )
    digest = sha256(json.dumps([rules_id(rules), str(day), cards]).encode()).hexdigest()[:32]
    digests[digest] += 1
    return Setup(rules, seats, f"paper {digest} {digests[digest]}", "paper"), day


def _place(card: Jotting, row: int) -> str:
    return f"row {row}, {quoted(card.player)}"


def _sheet(card: Jotting, rules: Rules) -> Sheet:
    points: dict[str, int] = {}
    yahtzee_bonus, row = 0, card.row
    try:
        for cell in card.cells:
            known = cell.heading
            if isinstance(known, Box):
                row = cell.row
                if known.name in points:
                    raise IllegalError(f"{known.label} is given twice")
                points[known.name] = _points(cell)
                check_points(known, points[known.name], rules)
            elif known is None and cell.text:
                row = cell.row
                if not cell.label:
                    raise MalformedError(f"no box is named beside {quoted(cell.text)}")
                if other := next((each for each in RULES.values() if each.find_box(cell.label)), None):
                    raise MalformedError(
                        f"{quoted(cell.label)} is no box under these rules; try {other.name} rules"
                    )
                rules.box(cell.label)  # It raises, and lists the boxes.
        row = card.row
        if missing := [box.label for box in rules.boxes if box.name not in points]:
            game = f" of game {quoted(card.game)}" if card.game else ""
            raise IllegalError(f"the card{game} has no {', '.join(missing)}")
        for cell in card.cells:
            if cell.text and cell.heading == "Yahtzee bonus":
                row = cell.row
                yahtzee_bonus += _points(cell)
        return Sheet.of(rules, points, yahtzee_bonus)
    except AdvisorError as error:
        raise type(error)(f"{_place(card, row)}: {error}") from None


def _points(cell: Cell) -> int:
    points = cells.points(cell.text)
    if points is None:
        what = cell.heading.label if isinstance(cell.heading, Box) else f"the {cell.heading}"
        wrong = f"{quoted(cell.text)} in {what} is not a score" if cell.text else f"{what} is empty"
        raise MalformedError(f"{wrong}; a zero is 0, a dash or an x")
    return points


def _disagreements(jotting: Jotting, sheet: Sheet) -> list[str]:
    """A remark for each wrong sum. Of several rows called Total, only the last must be the whole score."""
    card = sheet.card
    upper = card.upper + card.upper_bonus
    subtotals = {card.upper, upper, card.score - upper, card.score - upper - sheet.yahtzee_bonus, card.score}
    sums = [(cell.heading, cell) for cell in jotting.cells if isinstance(cell.heading, str) and cell.text]
    sums = [(kind, cell) for kind, cell in sums if kind in ("upper bonus", "subtotal", "total")]
    remarks = []
    for at, (kind, cell) in enumerate(sums, 1):
        if kind == "upper bonus":
            right, instead = {card.upper_bonus}, f"the boxes earn {card.upper_bonus}"
        elif kind == "total" and all(later != "total" for later, _ in sums[at:]):
            right, instead = {card.score}, f"the boxes make {card.score}"
        else:
            right, instead = (
                subtotals,
                f"the upper boxes make {card.upper} and the lower {card.score - upper}",
            )
        if cells.points(cell.text) not in right:
            remarks.append(
                f"{_place(jotting, cell.row)}: the {kind} is written as {quoted(cell.text)}, but {instead}"
            )
    return remarks
