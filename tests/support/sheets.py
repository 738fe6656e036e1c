"""Sheets of paper cards for tests: random games in every shape, with the usual mishaps, and as workbooks."""

import csv
import io
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from odfdo import Document, Table
from openpyxl import Workbook

from advisor.rules.boxes import points_by_hand
from advisor.rules.rule_sets import YAHTZEE
from advisor.rules.sheet import Sheet

NAMES = ["Ana", "Ben", "Zoë", "Max", "Mary Ann", "O'Neil", "李"]
DATE_LAYOUTS = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %b %Y", "%B %d, %Y", "%y-%m-%d"]
LABELS = [box.label for box in YAHTZEE.boxes]


class Played(NamedTuple):
    day: date
    sheets: dict[str, Sheet]


def random_sheet(rng):
    points = {box.name: rng.choice(points_by_hand(box, 5)) for box in YAHTZEE.boxes}
    points |= {"yahtzee": rng.choice((0, 50)), "large-straight": 40}
    return Sheet.of(YAHTZEE, points, rng.choice((0, 0, 100, 200)) if points["yahtzee"] else 0)


def random_games(rng, count):
    day, games = date(2021, 1, 1) + timedelta(rng.randrange(1000)), []
    for _ in range(count):
        # Unnumbered, three games of two on one day can be the very rows of two games of three.
        day += timedelta(gap := rng.choice((7, 9) if games[1:] and games[-2].day == day else (0, 7, 9)))
        names = rng.sample(NAMES, rng.choice((2, 2, 3, 4)))
        if games and not gap and games[-1].sheets.keys().isdisjoint(names):
            names[-1] = next(iter(games[-1].sheets))  # Or no reader could tell two games from one.
        games.append(Played(day, {name: random_sheet(rng) for name in names}))
    return games


class Habits:
    """How one person keeps their sheet."""

    def __init__(self, rng):
        self.layout, self.zero = rng.choice(DATE_LAYOUTS), rng.choice(("0", "0", "-", "x"))
        self.numbered, self.merged, self.totalled = (rng.random() < share for share in (0.7, 0.4, 0.6))
        self.extra = rng.choice((lambda n: str(100 * n), str, lambda n: "✓" * n, lambda n: "X" * n))
        self.labels = [*LABELS, "Yahtzee bonus", *["Total"] * self.totalled]

    def cells(self, sheet):
        points = [str(each) if each else self.zero for each in sheet.points.values()]
        return [*points, self.extra(sheet.yahtzee_bonus // 100), *[str(sheet.card.score)] * self.totalled]

    def placed(self, header, games, rows_of):
        """Each game's rows, after its number and its date."""
        rows, before = [[*["Game"] * self.numbered, "Date", *header]], None
        for number, game in enumerate(games, 1):
            for at, row in enumerate(rows_of(game)):
                day = (
                    ""
                    if self.merged and game.day == before and (at or self.numbered)
                    else game.day.strftime(self.layout)
                )
                rows.append([*["" if self.merged and at else str(number)] * self.numbered, day, *row])
                before = game.day
        return rows


def row_per_card(games, habits):
    def rows_of(game):
        return [[name, *habits.cells(sheet)] for name, sheet in game.sheets.items()]

    return habits.placed(["Player", *habits.labels], games, rows_of)


def row_per_box(games, habits):
    def rows_of(game):
        cards = game.sheets.items()
        return [
            [name, *pair]
            for name, sheet in cards
            for pair in zip(habits.labels, habits.cells(sheet), strict=True)
        ]

    return habits.placed(["Name", "Category", "Score"], games, rows_of)


def totals_long(games, habits):
    return habits.placed(
        ["Player", "Score"], games, lambda game: [[n, str(s.card.score)] for n, s in game.sheets.items()]
    )


def totals_wide(games, habits):
    def rows_of(game):
        return [[str(game.sheets[name].card.score) if name in game.sheets else "" for name in NAMES]]

    return habits.placed(NAMES, games, rows_of)


def blocks(games, habits):
    rows = []
    for game in games:
        columns = [habits.labels, *map(habits.cells, game.sheets.values())]
        rows += [
            [game.day.strftime(habits.layout)],
            ["", *game.sheets],
            *map(list, zip(*columns, strict=True)),
            [],
        ]
    return rows


def games_across(games, habits):
    columns = [["Game", "Date", "Player", *habits.labels]]
    for number, game in enumerate(games, 1):
        for at, (name, sheet) in enumerate(game.sheets.items()):
            heads = ["", ""] if habits.merged and at else [str(number), game.day.strftime(habits.layout)]
            columns.append([*heads, name, *habits.cells(sheet)])
    return list(map(list, zip(*columns, strict=True)))


SHAPES = [row_per_card, row_per_box, totals_long, totals_wide, blocks, games_across]


def with_mishaps(rows, rng):
    """None of these changes what was played."""
    rows = [list(row) for row in rows]
    widest = max(map(len, rows))
    if rng.random() < 0.3:
        rows = [
            [*row, *[""] * (widest - len(row)), "fun" * (rng.random() < 0.3)] if len(row) > 1 else row
            for row in rows
        ]
        next(row for row in rows if len(row) > 1)[-1] = "Notes"
    if rng.random() < 0.3:
        rows = [["Family Yahtzee, since 1998"], [], *rows]
    if rng.random() < 0.3:
        rows.append(["That was all"])
    for _ in range(rng.choice((0, 0, 3))):
        rows.insert(rng.randrange(len(rows)), rng.choice(([], [""] * widest)))
    if rng.random() < 0.2:
        rows = [
            [cell.upper() if cell in LABELS else f" {cell} " * bool(cell) for cell in row] for row in rows
        ]
    return [["", *row] for row in rows] if rng.random() < 0.2 else rows


def as_csv(rows, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue().encode()


def cells_of(csv_text):
    """With numbers and dates as such, as a spreadsheet has them."""

    def typed(cell):
        with suppress(ValueError):
            return int(cell)
        with suppress(ValueError):
            return date.fromisoformat(cell)
        return cell or None

    return [list(map(typed, row)) for row in csv.reader(io.StringIO(csv_text))]


def as_xlsx(sheets):
    """An empty cell under a date is merged with it."""
    book, out = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for number, row in enumerate(rows, 1):
            sheet.append(row)
            if (
                number > 1
                and row
                and row[0] is None
                and rows[number - 2][:1]
                and isinstance(rows[number - 2][0], date)
            ):
                sheet.merge_cells(start_row=number - 1, end_row=number, start_column=1, end_column=1)
    book.save(out)
    return out.getvalue()


def as_ods(sheets):
    book, out = Document("spreadsheet"), io.BytesIO()
    book.body.clear()
    for name, rows in sheets.items():
        book.body.append(sheet := Table(name))
        sheet.set_values([[None if value == "" else value for value in row] for row in rows])
    book.save(out)
    return out.getvalue()
