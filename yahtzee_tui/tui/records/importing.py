"""Importing a file: choosing it, settling its doubts, and seeing its plan before anything is kept."""

from dataclasses import replace
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.widgets import Button, Select, Static

from advisor import IllegalError, MalformedError
from advisor.advice.words import counted
from advisor.errors import quoted
from advisor.paper.cells import MEANINGS
from advisor.paper.plan import Doubt, ImportOptions
from advisor.progress import Progress
from advisor.rules.rule_sets import Rules

from ...store import importing
from ...store.importing import PlannedImport
from ...text.boxes import example
from ...text.importing import notes, outcome, plan_report
from ...text.lines import indented, muted, wrap
from ...text.names import sentence, shown
from ..form import Form
from ..page import Dialog, loading_bar
from ..reading import ReportReader
from ..rules_choice import RulesChoice
from ..widgets.fields import Choice, TextField, field, typed_path
from ..widgets.menu import Menu
from ..widgets.report import Report

_ENCODINGS = {"utf-8": "UTF-8", "cp1252": "Windows (Western)", "utf-16": "UTF-16", "mac-roman": "Old Mac"}


def _sample(rules: Rules, width: int) -> list[Text]:
    told = "It can be a friend's game, a backup, or a sheet of paper cards (CSV, .xlsx or .ods) such as:"
    rows = [Text("box,Ana,Ben")]
    for box in rules.boxes[:2]:
        points = box.points(sum(example(box, rules), ()))
        rows.append(Text(f"{box.name},{points},0"))
    rows[-1].append(muted("   and so on, a row for each box"))
    return [*wrap(muted(told), width), *indented(rows, 2)]


class ImportDialog(Form[str]):
    """The form that names a file to import. Its result is a sentence that says what was imported."""

    heading = "Import"

    def compose_body(self) -> ComposeResult:
        yield field("File", TextField(placeholder="cards.xlsx or game.json"))
        yield field("A sheet's rules", RulesChoice(self.rules))
        yield field("A CSV file's text", Choice(_ENCODINGS, "utf-8", id="encoding"), classes="-last")
        yield loading_bar("Reading")
        yield Report()
        yield self.submit_button("Read it")

    @on(Select.Changed, "#rules")
    def _show_sample(self) -> None:
        self.query_one(Report).writer = partial(_sample, self.query_one(RulesChoice).chosen)

    def action_submit(self) -> None:
        encoding = self.query_one("#encoding", Choice).chosen
        self._read(ImportOptions(self.query_one(RulesChoice).chosen, encoding=encoding))

    def _read(self, options: ImportOptions) -> None:
        store, path = self.app.store, typed_path(self.query_one(TextField).value)

        def work(progress: Progress) -> PlannedImport:
            try:
                with path.open("rb") as file:
                    data = importing.read_contents(file)
            except OSError as error:
                raise MalformedError(f"cannot read {quoted(str(path))}: {error.strerror}") from None
            return importing.plan_import(store, path.name, data, options, progress)

        self.load(work, partial(self._planned, options))

    def _planned(self, options: ImportOptions, found: PlannedImport) -> None:
        if self.is_active and found.plan.doubts:
            doubt = found.plan.doubts[0]
            self.app.push_screen(
                (DoubtDialog if doubt.answers else NameDoubtDialog)(doubt, options), self._answered
            )
        elif self.is_active:
            self.app.push_screen(PlanDialog(found, options), self._answered)

    def _answered(self, answer: ImportOptions | str | None) -> None:
        if isinstance(answer, ImportOptions):
            self._read(answer)
        elif answer:
            self.dismiss(answer)


class DoubtDialog(Dialog[ImportOptions]):
    heading = "One thing is not clear"

    def __init__(self, doubt: Doubt, options: ImportOptions) -> None:
        super().__init__()
        self._doubt, self._options = doubt, options

    def compose_body(self) -> ComposeResult:
        answers = [(Text(shown(each.label)), f"answer({at})") for at, each in enumerate(self._doubt.answers)]
        yield Static(Text(shown(sentence(self._doubt.question))), id="doubt")
        yield Menu([*answers, (Text("Go back"), "close")])

    def action_answer(self, at: int) -> None:
        self.dismiss(self._options.after(self._doubt.answers[at]))


class NameDoubtDialog(Form[ImportOptions]):
    heading = DoubtDialog.heading

    def __init__(self, doubt: Doubt, options: ImportOptions) -> None:
        super().__init__()
        self._doubt, self._options = doubt, options

    def compose_body(self) -> ComposeResult:
        yield Static(Text(sentence(self._doubt.question)), id="doubt")
        yield field("Name", TextField())
        yield self.submit_button("Go on")

    def action_submit(self) -> None:
        self.dismiss(replace(self._options, player=self.query_one(TextField).value.strip()))


class ColumnDialog(Form[ImportOptions]):
    heading = "What a column means"

    def __init__(self, found: PlannedImport, options: ImportOptions) -> None:
        super().__init__()
        self._columns, self._options = found.plan.columns, options

    def compose_body(self) -> ComposeResult:
        taken = {text: f"{shown(text)} ({meaning or 'left out'})" for text, meaning in self._columns.items()}
        meanings = {each: each.capitalize() for each in MEANINGS} | {
            box.name: box.label for box in self._options.rules.boxes
        }
        yield field("The column", Choice(taken, next(iter(taken)), id="column"))
        yield field("Holds", Choice(meanings | {"ignore": "Nothing that counts"}, "ignore", id="meaning"))
        yield self.submit_button("Read it again")

    def action_submit(self) -> None:
        column, meaning = (self.query_one(name, Choice).chosen for name in ("#column", "#meaning"))
        self.dismiss(replace(self._options, columns={**self._options.columns, column: meaning}))


class PlanDialog(Dialog[ImportOptions | str]):
    """What a file holds, before it is imported.

    Its result says what was imported, or is other options to read the file with.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "import", "Import", key_display="⏎"),
        Binding("c", "columns", "Columns", tooltip="Say what a column means"),
    ]

    heading = "This is what the file holds"

    def __init__(self, found: PlannedImport, options: ImportOptions) -> None:
        super().__init__()
        self._found, self._options = found, options

    def compose_body(self) -> ComposeResult:
        plan = self._found.plan
        label = f"Import the {counted(len(plan.games), 'sound game')}" if plan.faults else "Import"
        yield ReportReader()
        yield loading_bar("Importing")
        yield HorizontalGroup(
            Button(f"⏎ {label}", compact=True, id="submit", action="screen.import"), id="buttons"
        )

    def on_mount(self) -> None:
        def write(width: int) -> list[Text]:
            told = [row for note in notes(self._found) for row in wrap(muted(note), width)]
            return [*plan_report(self._found, width), *([Text(), *told] if told else [])]

        self.query_one(ReportReader).read(write)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "columns" or bool(self._found.plan.columns)

    def action_columns(self) -> None:
        def told(options: ImportOptions | None) -> None:
            if options:
                self.dismiss(options)

        self.app.push_screen(ColumnDialog(self._found, self._options), told)

    def action_import(self) -> None:
        found = self._found
        if not (found.plan.games or found.backup):
            raise IllegalError("no game is sound; mend the file, and read it again")
        self.load(
            partial(importing.carry_out, self.app.store, found),
            lambda added: self.dismiss(outcome(found, added)),
        )
