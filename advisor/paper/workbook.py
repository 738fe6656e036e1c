"""The sheets of an .xlsx or .ods file."""

import io
import re
import zlib
from datetime import date
from functools import reduce
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum

from ..errors import MalformedError
from .grid import Row, check_size, rows_of

MAX_UNPACKED = 200_000_000

_TOO_LARGE = "the workbook unpacks to over 200 MB; split it, and import each part"
_REFERENCE = re.compile(r"\$?([A-Z]{1,20})\$?([0-9]{1,20})")


def sheets_in(data: bytes) -> dict[str, list[Row]]:
    try:
        _check_extents(ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return {
            sheet.name: _rows(book, sheet.name)
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet
        }
    except (BadZipFile, CalamineError, expat.ExpatError, zlib.error, EOFError, RuntimeError) as error:
        raise MalformedError(f"not a workbook that can be read ({error}); save it as .xlsx or .ods") from None


def _rows(book: CalamineWorkbook, name: str) -> list[Row]:
    cells = book.get_sheet_by_name(name, load_merged_cells=False).to_python(
        skip_empty_area=False, preserve_errors=True
    )
    return rows_of(map(_text, row) for row in cells)


def _text(value: object) -> str:
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.isoformat() if isinstance(value, date) else str(value)


def _check_extents(archive: ZipFile) -> None:
    """Refuse what would exhaust the memory: Calamine makes room for every cell, and copies shared texts."""
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
        raise MalformedError(_TOO_LARGE)
    extent = _Extent()
    for name in sorted(archive.namelist(), key=lambda name: "sharedstrings" not in name.lower()):
        if name.lower().endswith(".xml") and archive.getinfo(name).file_size:
            extent.measure(archive.read(name))


class _Extent:
    """A reader of a workbook's XML, which refuses it as soon as a filled cell lies past a limit."""

    def __init__(self) -> None:
        self._row = self._column = self._rows = self._columns = self._earlier_cells = 0
        self._reference = ""
        self._shared: list[int] = []
        """The length of each text that the cells of an .xlsx file share."""
        self._reading = ""
        self._copies = self._row_copies = self._characters = 0

    def measure(self, xml: bytes) -> None:
        parser = expat.ParserCreate(namespace_separator=" ")
        parser.StartElementHandler = self._start
        parser.CharacterDataHandler = self._count
        parser.buffer_text = True
        parser.Parse(xml, True)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        """Note where a cell is. An .xlsx cell names its place, and an .ods one follows the one before."""
        match tag.rpartition(" ")[2]:
            case "sheetData" | "table":
                self._earlier_cells += self._rows * self._columns
                self._row = self._rows = self._columns = 0
            case "si":
                self._reading = "shared text"
                self._shared.append(0)
            case "c":
                self._reference = attributes.get("r", "").upper()
                self._reading = "index" if attributes.get("t") == "s" else ""
            case "v" | "is" if place := _REFERENCE.match(self._reference):
                self._reach(int(place[2]), reduce(lambda at, letter: at * 26 + ord(letter) - 64, place[1], 0))
            case "table-row":
                self._row_copies = _repeats(attributes, "rows")
                self._row, self._column = self._row + self._row_copies, 0
            case "table-cell" | "covered-table-cell":
                self._column += (copies := _repeats(attributes, "columns"))
                self._reading, self._copies = "repeated text", copies * self._row_copies
                if any(name.endswith(("value", "value-type")) for name in attributes):
                    self._reach(self._row, self._column)

    def _count(self, text: str) -> None:
        """Add up the text that the cells will hold, once each has a copy of its own."""
        if self._reading == "shared text":
            self._shared[-1] += len(text)
        elif self._reading == "repeated text":
            self._characters += len(text.strip()) * self._copies
        elif self._reading == "index" and text.isdecimal() and int(text[:18]) < len(self._shared):
            self._characters += self._shared[int(text[:18])]
        if self._characters > MAX_UNPACKED:
            raise MalformedError(_TOO_LARGE)

    def _reach(self, row: int, column: int) -> None:
        if row > self._rows or column > self._columns:
            self._rows, self._columns = max(self._rows, row), max(self._columns, column)
            check_size(self._rows, self._columns, self._earlier_cells)


def _repeats(attributes: dict[str, str], what: str) -> int:
    counts = (text for name, text in attributes.items() if name.endswith(f"number-{what}-repeated"))
    return next((int(text[:18]) for text in counts if text.isdecimal()), 1)
