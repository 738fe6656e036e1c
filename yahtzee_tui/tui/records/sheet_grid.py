"""A sheet as a grid that shows what each row and column was taken for, and the form that changes that."""

from collections.abc import Collection
from dataclasses import replace

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import DataTable, Static

from advisor.paper.cells import MEANINGS
from advisor.paper.grid import Row
from advisor.paper.plan import Fault, ImportOptions, Place, SheetPlan, column_letters

from ...text.lines import left
from ...text.names import sentence, shown
from ..form import Form
from ..widgets.fields import Choice, TextField, field

_ROWS, _COLUMNS, _FAULTS, _CELL_WIDTH = 300, 60, 100, 14
"""A grid shows the first rows and the last few, and the rows of the first faults."""
_AS_READ = ""
_MEANINGS = {
    "ignore": "Nothing that counts",
    "scores": "One player's totals, or one game's",
    "player": "The players' names",
    "game": "Which game it is",
    "box": "The boxes' names",
    "points": "Each box's points",
    "handicap": "Head starts",
}


class SheetGrid(DataTable[Text]):
    """The cells of one sheet. What is left out is dim, and its heading says so."""

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self._sheet = SheetPlan("", [])
        self._rows: list[Row] = []

    def show_sheet(self, sheet: SheetPlan, faults: Collection[Fault]) -> None:
        cursor = self.cursor_coordinate if sheet.name == self._sheet.name else None
        wrong = {fault.place[1:] for fault in list(faults)[:_FAULTS] if fault.place.sheet == sheet.name}
        wanted = {number for number, _ in wrong} | {
            row.number for row in (*sheet.rows[:_ROWS], *sheet.rows[-5:])
        }
        self._sheet, self._rows = sheet, [row for row in sheet.rows if row.number in wanted]
        width = min(max((len(row.texts) for row in self._rows), default=0), _COLUMNS)
        self.clear(columns=True)
        for at in range(width):
            self.add_column(_heading(column_letters(at), sheet.column_roles.get(at)))
        for row in self._rows:
            role = sheet.row_roles.get(row.number)
            cells = [left(shown(row.text(at)), _CELL_WIDTH, pad=False) for at in range(width)]
            for at, cell in enumerate(cells):
                if (row.number, at) in wrong:
                    cells[at] = Text.assemble(("!", "bold reverse"), (cell.plain, "bold"))
                elif not (role and at in sheet.column_roles):
                    cell.stylize("dim")
            self.add_row(*cells, label=_heading(str(row.number), role))
        hidden = len(sheet.rows) - len(self._rows)
        if hidden:
            self.border_subtitle = f"{hidden:,} more rows are read alike"
        elif self._rows:
            self.border_subtitle = "⏎ on a cell changes how it is read"
        if cursor:
            self.move_cursor(row=cursor.row, column=cursor.column)

    @property
    def place(self) -> Place:
        return Place(self._sheet.name, self._rows[self.cursor_row].number, self.cursor_column)

    def go_to(self, place: Place) -> None:
        numbers = [row.number for row in self._rows]
        if place.row in numbers:
            self.move_cursor(row=numbers.index(place.row), column=place.column)


def _heading(name: str, role: str | None) -> Text:
    return Text.assemble(
        (f"{name} ", "dim"),
        (left(shown(role), _CELL_WIDTH + 1, pad=False).plain, "") if role else ("left out", "dim italic"),
    )


class CellDialog(Form[ImportOptions]):
    """The form that mends a cell, or says what its row or column holds. Its result is the new options."""

    def __init__(self, sheet: SheetPlan, place: Place, options: ImportOptions, fault: Fault | None) -> None:
        super().__init__()
        self._sheet, self._place, self._options, self._fault = sheet, place, options, fault
        rows = {row.number: row for row in sheet.rows}
        self._row = rows.get(place.row, Row(place.row, []))
        self._column_heading = rows.get(sheet.header, Row(0, [])).text(place.column)
        self.heading = f"Cell {place.name}"

    def compose_body(self) -> ComposeResult:
        sheet, (_, row, column) = self._sheet, self._place
        boxes = {box.name: box.label for box in self._options.rules.boxes}
        meanings = _MEANINGS | {each: f"The {each}" for each in MEANINGS if each not in _MEANINGS} | boxes
        if self._fault:
            yield Static(Text(shown(sentence(self._fault.message))), id="doubt")
        yield field("It says", TextField(shown(self._row.text(column)), id="text"))
        if self._fault and self._fault.has_boxes:
            yield field(
                "Its game",
                Choice({False: "Keep its boxes", True: "Keep only its totals"}, False, id="totals"),
            )
        if sheet.header:
            as_read = {_AS_READ: f"As now: {sheet.column_roles.get(column, 'left out')}"}
            yield field(
                f"Column {column_letters(column)} holds", Choice(as_read | meanings, _AS_READ, id="column")
            )
        roles = {
            _AS_READ: f"As now: {sheet.row_roles.get(row, 'left out')}",
            "ignore": _MEANINGS["ignore"],
            "scores": "Scores",
        }
        if sheet.label_column is not None:
            roles |= boxes | {each: meanings[each] for each in ("date", "game", "total", "yahtzee bonus")}
        yield field(f"Row {row} holds", Choice(roles, _AS_READ, id="row"))
        yield self.submit_button("Read it so")

    def _chosen(self, name: str) -> str:
        return next((str(choice.chosen or "") for choice in self.query(f"#{name}").results(Choice)), "")

    def action_submit(self) -> None:
        options, place, sheet = self._options, self._place, self._sheet
        if (text := self.query_one("#text", TextField).value) != shown(self._row.text(place.column)):
            options = options.plus("cells", place, text)
        if self._chosen("totals"):
            options = replace(options, as_totals=options.as_totals | {place})
        if meaning := self._chosen("column"):
            heading = self._column_heading or f"column {column_letters(place.column)}"
            options = options.plus("columns", heading, meaning)
            if not self._column_heading:
                options = options.plus("cells", place._replace(row=sheet.header), heading)
        if (role := self._chosen("row")) in ("ignore", "scores"):
            options = options.plus("rows", (sheet.name, place.row), role)
        elif role and sheet.label_column is not None:
            options = options.plus("cells", place._replace(column=sheet.label_column), role)
            options = options.plus("rows", (sheet.name, place.row), "scores")
        self.dismiss(options)
