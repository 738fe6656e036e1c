"""What reading a file comes to, and what its owner can say to settle a doubt."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from ..errors import MalformedError, quoted
from ..game.copies import Preference
from ..game.game import Game
from ..rules.rule_sets import RULES, YAHTZEE, Rules
from .grid import Row


class Place(NamedTuple):
    """A cell. Its row counts from 1, as a spreadsheet shows it, and its column from 0."""

    sheet: str
    row: int
    column: int

    @property
    def name(self) -> str:
        """The cell as a spreadsheet calls it, such as D2."""
        return f"{column_letters(self.column)}{self.row}"


def column_letters(column: int) -> str:
    rest, letter = divmod(column, 26)
    return (column_letters(rest - 1) if rest else "") + chr(ord("A") + letter)


class Doubt(NamedTuple):
    """Something that could change a game, a date or a winner, and that the file does not settle."""

    kind: str
    """A topic, such as `dates`; or a topic and its subject, such as `column/Week`."""
    question: str
    remedy: str
    """How to settle it on the command line."""
    answers: Mapping[str, str] = {}
    """The answers on offer, each with its label. There are none where the answer is to be typed."""


@dataclass(frozen=True)
class ImportOptions:
    rules: Rules = YAHTZEE
    dates: str | None = None
    """The order of a date's numbers: dmy, mdy or ymd."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """What some headings mean."""
    player: str | None = None
    """Whose card it is, where the file does not say."""
    sheet: str | None = None
    """The one sheet of a workbook to read."""
    encoding: str = "utf-8"
    year: int | None = None
    """The year of games whose dates, and whose sheet's name, give none."""
    names: Mapping[str, str] = field(default_factory=dict)
    """The players whom some of the file's names stand for."""
    answers: Mapping[str, str] = field(default_factory=dict)
    """The answers to other doubts, by their kinds or by their topics."""
    takes_offers: bool = False
    """Whether the first answer will do for any doubt that offers a reading."""
    # What is said in the grid
    years: Mapping[str, int | None] = field(default_factory=dict)
    sheets_wanted: Mapping[str, bool] = field(default_factory=dict)
    rows: Mapping[tuple[str, int], Literal["ignore", "scores"]] = field(default_factory=dict)
    cells: Mapping[Place, str] = field(default_factory=dict)
    as_totals: frozenset[Place] = frozenset()
    """The places of faults whose games are to be kept as totals alone."""

    @property
    def preference(self) -> Preference:
        """Which side stands where two edits conflict."""
        answer = self.answers.get("conflict")
        return "mine" if answer == "mine" else "theirs" if answer == "theirs" else "later"

    def plus(self, name: str, key: Any, value: Any) -> "ImportOptions":
        """Return the options with one more entry in the mapping of this name."""
        changes: dict[str, Any] = {name: {**getattr(self, name), key: value}}
        return replace(self, **changes)

    def after(self, doubt: Doubt, answer: str) -> "ImportOptions":
        topic, _, subject = doubt.kind.partition("/")
        match topic:
            case "column":
                return self.plus("columns", subject, answer)
            case "dates":
                return replace(self, dates=answer)
            case "player":
                return replace(self, player=answer)
            case "encoding":
                return replace(self, encoding=answer)
            case "year":
                return self.plus("years", subject, read_year(answer))
            case "rules" if answer in RULES:
                return replace(self, rules=RULES[answer])
            case "sheets" if answer.startswith("only "):
                return replace(self, sheet=answer.removeprefix("only "))
        return self.plus("answers", doubt.kind, answer)


def read_year(text: str) -> int:
    if not (text.strip().isdecimal() and len(text) < 10 and 1970 < int(text) < 2999):
        raise MalformedError(f"a year is a number such as 2024, not {quoted(text)}")
    return int(text)


class Fault(NamedTuple):
    """The first thing that is wrong with a game."""

    message: str
    place: Place
    has_boxes: bool = False
    """Whether the fault is in a card's boxes, so that the game could be kept as totals."""


@dataclass
class SheetPlan:
    """One sheet, with what each of its rows and columns was taken for."""

    name: str
    rows: list[Row]
    year: int | None = None
    left_out: str = ""
    """Why the whole sheet gives no games, if it gives none."""
    header: int = 0
    """The number of the row that has the headings, or 0 if none has."""
    label_column: int | None = None
    """The column that names each row's box, as on a printed pad."""
    row_roles: dict[int, str] = field(default_factory=dict)
    """What each row that is used holds."""
    column_roles: dict[int, str] = field(default_factory=dict)


@dataclass
class ImportPlan:
    """What a file would import, and what became of each row. Nothing is kept while there are doubts."""

    games: list[Game] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """Written sums that disagree with their boxes."""
    doubts: list[Doubt] = field(default_factory=list)
    columns: dict[str, str | None] = field(default_factory=dict)
    """Each heading, and what it was taken for."""
    passed: list[str] = field(default_factory=list)
    """Each row, column or sheet that is left out, and why."""
    notes: list[str] = field(default_factory=list)
    """Names that are changed, and why."""
    sheets: list[SheetPlan] = field(default_factory=list)

    def ask(self, doubt: Doubt) -> None:
        """Add a doubt, unless there is one of its kind, as an answer holds for the whole file."""
        if all(each.kind != doubt.kind for each in self.doubts):
            self.doubts.append(doubt)

    def choose(self, doubt: Doubt, options: ImportOptions) -> str:
        """Return the answer to a doubt that offers a reading. Until there is one, ask, and take the first."""
        for key in (doubt.kind, doubt.kind.partition("/")[0]):
            if options.answers.get(key) in doubt.answers:
                return options.answers[key]
        if not options.takes_offers:
            self.ask(doubt)
        return next(iter(doubt.answers))

    def offer(
        self, kind: str, question: str, reading: str, other_remedy: str, options: ImportOptions
    ) -> None:
        """Ask whether one reading will do."""
        answers = {"yes": reading[0].upper() + reading[1:]}
        self.choose(Doubt(kind, question, f"--yes to {reading}, or {other_remedy}", answers), options)


class UnreadSheetError(MalformedError):
    """A file gives no games as it is read now. Its plan still has its sheets, to be shown and explained."""

    def __init__(self, message: str, plan: ImportPlan) -> None:
        super().__init__(message)
        self.plan = plan
