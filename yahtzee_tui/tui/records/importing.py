"""Importing a file: choosing it and, unless it is a sheet, settling its doubts and seeing its plan."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.widgets import Button

from advisor import MalformedError
from advisor.errors import quoted
from advisor.paper.plan import ImportOptions
from advisor.progress import Progress

from ...store import importing, league
from ...store.importing import PlannedImport
from ...text.importing import import_label, notes, outcome, plan_report
from ...text.lines import indented, muted, with_gaps, wrap
from ..form import Form
from ..page import Dialog, loading_bar
from ..reading import ReportReader
from ..widgets.fields import TextField, field, typed_path
from ..widgets.report import Report
from .doubts import doubt_dialog
from .sheet_screen import SheetScreen

_Planner = Callable[[ImportOptions, Progress], PlannedImport]


def _sample(width: int) -> list[Text]:
    told = "It can be a friend's game, a backup, or a sheet (CSV, .xlsx or .ods) of whole cards or of totals:"
    rows = [Text("date,Ana,Ben"), Text("2024-12-25,251,198")]
    return [*wrap(muted(told), width), *indented(rows, 2)]


class ImportDialog(Form[str]):
    """The form that names a file to import. Its result is a sentence that says what was imported."""

    heading = "Import"

    def compose_body(self) -> ComposeResult:
        yield field("File", TextField(placeholder="cards.xlsx or game.json"))
        yield loading_bar("Reading")
        yield Report(_sample)
        yield self.submit_button("Read it")

    def action_submit(self) -> None:
        path = typed_path(self.query_one(TextField).value)

        def read(_: Progress) -> bytes:
            try:
                with path.open("rb") as file:
                    return importing.read_contents(file)
            except OSError as error:
                raise MalformedError(f"cannot read {quoted(str(path))}: {error.strerror}") from None

        self.load(read, partial(self._open, path.name))

    def _open(self, source: str, data: bytes) -> None:
        options = ImportOptions(league.latest_rules(self.app.store) or self.rules)
        if importing.is_a_sheet(data):
            self.app.push_screen(SheetScreen(source, data, options), self._imported)
        else:
            self._plan(partial(importing.plan_import, self.app.store, source, data), options)

    def _plan(self, plan: _Planner, options: ImportOptions | None) -> None:
        def show(found: PlannedImport) -> None:
            if self.is_active and found.plan.doubts:
                self.app.push_screen(
                    doubt_dialog(found.plan.doubts[0], found.options), partial(self._plan, plan)
                )
            elif self.is_active:
                self.app.push_screen(PlanDialog(found), self._imported)

        if options:
            self.load(partial(plan, options), show)

    def _imported(self, outcome: str | None) -> None:
        if outcome:
            self.dismiss(outcome)


class PlanDialog(Dialog[str]):
    """What a backup or an export holds, before it is imported. Its result says what was imported."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "import", "Import", key_display="⏎")]
    heading = "This is what the file holds"

    def __init__(self, found: PlannedImport) -> None:
        super().__init__()
        self._found = found

    def compose_body(self) -> ComposeResult:
        button = Button(f"⏎ {import_label(self._found)}", compact=True, id="submit", action="screen.import")
        yield ReportReader()
        yield loading_bar("Importing")
        yield HorizontalGroup(button, id="buttons")

    def on_mount(self) -> None:
        def write(width: int) -> list[Text]:
            remarks = [row for note in notes(self._found) for row in wrap(muted(note), width)]
            return with_gaps(filter(None, [plan_report(self._found, width), remarks]))

        self.query_one(ReportReader).read(write)

    def action_import(self) -> None:
        work = partial(importing.carry_out, self.app.store, self._found)
        self.load(work, lambda added: self.dismiss(outcome(self._found, added)))
