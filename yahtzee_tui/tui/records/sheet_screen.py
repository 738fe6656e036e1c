"""Importing a sheet: its cells, how they are read, and the games that follow, on one screen."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, HorizontalGroup
from textual.widgets import DataTable, Input, Select, Static

from advisor import IllegalError, MalformedError
from advisor.advice.words import counted
from advisor.game.seats import name_key
from advisor.paper.plan import ImportOptions, ImportPlan, Place, SheetPlan, UnreadSheetError, read_year
from advisor.paper.reading import ENCODINGS
from advisor.progress import Progress
from advisor.rules.rule_sets import Rules

from ...store import importing, people
from ...store.importing import PlannedImport
from ...text import importing as report
from ...text.lines import heading, muted
from ...text.names import sentence, shown
from ..page import Dialog, Page, loading_bar
from ..rules_choice import RulesChoice
from ..widgets.content import themed
from ..widgets.fields import Choice, TextField, field
from ..widgets.menu import Menu
from .doubts import doubt_dialog
from .sheet_grid import CellDialog, SheetGrid

_MOST_LISTED = 100


class SheetScreen(Page[str]):
    """A sheet that is being imported. Its result is a sentence that says what was imported."""

    AUTO_FOCUS = "#findings"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "app.focus_next", "Grid, list, settings"),
        Binding("i", "import", "Import", tooltip="Import the games as they are read now"),
        Binding("u", "take_back", "Undo", tooltip="Take back your last answer or change"),
        Binding("escape", "leave", "Cancel", tooltip="Import nothing"),
    ]

    def __init__(self, source: str, data: bytes, options: ImportOptions) -> None:
        super().__init__()
        self._source, self._data = source, data
        self._tried = [options]
        """The options as they were after each change, the present ones last."""
        self._found = PlannedImport(source, ImportPlan(), options)
        self._problem = ""
        """Why the file gives no games as it is read now."""
        self._tab = 0

    @property
    def _options(self) -> ImportOptions:
        return self._tried[-1]

    @property
    def rules(self) -> Rules:
        return self._options.rules

    @property
    def _sheet(self) -> SheetPlan:
        return next(iter(self._found.plan.sheets[self._tab :]), SheetPlan("", []))

    def compose_body(self) -> ComposeResult:
        with Container(id="page"):
            yield Static(themed(heading("Import  ") + shown(self._source)), id="title")
            yield HorizontalGroup(id="reading")
            yield SheetGrid()
            yield Menu(id="findings").add_class("panel")
            yield loading_bar("Reading")

    def on_mount(self) -> None:
        self._read()

    # Reading

    def _change(self, options: ImportOptions | None) -> None:
        if options and options != self._options:
            self._tried.append(options)
            self._read()

    def _read(self) -> None:
        store, options = self.app.store, self._options

        def work(progress: Progress) -> tuple[PlannedImport, str]:
            try:
                return importing.plan_import(store, self._source, self._data, options, progress), ""
            except UnreadSheetError as error:
                return PlannedImport(self._source, error.plan, options), str(error)
            except (MalformedError, IllegalError) as error:
                as_before = ImportPlan(sheets=self._found.plan.sheets)
                return PlannedImport(self._source, as_before, options), str(error)

        self.load(work, self._show)

    def _show(self, result: tuple[PlannedImport, str]) -> None:
        is_first = not self._found.plan.sheets
        self._found, self._problem = result
        if is_first:
            self._tab = next((at for at, each in enumerate(self._found.plan.sheets) if not each.left_out), 0)
        self._show_sheet()
        self.query_one(Menu).offer(self._findings())
        self.query_one(Menu).border_title = Text(self._summary())
        self.refresh_bindings()

    def _show_sheet(self) -> None:
        grid, sheet = self.query_one(SheetGrid), self._sheet
        grid.show_sheet(sheet, self._found.plan.faults)
        grid.border_title = Text(f"Left out: {sheet.left_out}") if sheet.left_out else None
        self._show_settings()

    def _show_settings(self) -> None:
        """Add the fields that this kind of file has, and have each show what is in force."""
        row, sheet, options = self.query_one("#reading"), self._sheet, self._options
        if not row.children:
            row.mount(field("Rules", RulesChoice(options.rules)))
            if tabs := {at: shown(each.name) for at, each in enumerate(self._found.plan.sheets) if each.name}:
                used = Choice({True: "Import it", False: "Leave it out"}, not sheet.left_out, id="wanted")
                row.mount(field("Tab", Choice(tabs, self._tab, id="tab"), used, classes="-tab"))
            else:
                row.mount(
                    field("Text", Choice({"utf-8": "UTF-8"} | ENCODINGS, options.encoding, id="encoding"))
                )
            row.mount(field("Year", TextField(str(sheet.year or ""), "none", id="year"), classes="-year"))
            return
        values = {
            "rules": options.rules,
            "encoding": options.encoding,
            "tab": self._tab,
            "wanted": not sheet.left_out,
        }
        with self.prevent(Select.Changed, Input.Changed):
            for choice in row.query(Choice):
                choice.value = values[choice.id or ""]
            if not (year := row.query_one(TextField)).has_focus:
                year.value = str(sheet.year or "")

    def _summary(self) -> str:
        plan = self._found.plan
        if plan.doubts:
            return f"{counted(len(plan.doubts), 'question')} first"
        return "No games yet" if self._problem else f"Games: {report.counts(self._found)}"

    def _findings(self) -> list[tuple[Text, str]]:
        """List what needs the user, then the way on, and then the games."""
        found, plan = self._found, self._found.plan

        def marked(mark: str, style: str, words: str) -> Text:
            return Text.assemble((f"{mark} ", f"bold {style}"), shown(sentence(words)))

        entries = [(marked("!", "bad", self._problem), "grid")] if self._problem else []
        entries += [
            (marked("?", "accent", each.question), f"doubt({at})")
            for at, each in enumerate(plan.doubts[:_MOST_LISTED])
        ]
        entries += [
            (marked("!", "bad", each.message), f"fault({at})")
            for at, each in enumerate(plan.faults[:_MOST_LISTED])
        ]
        if self._has_something and not plan.doubts:
            entries.append((Text.styled(f"⏎ {report.import_label(found)}", "bold accent"), "import"))
        for at, name in enumerate(found.new_names[:_MOST_LISTED]):
            entries.append(
                (
                    Text.assemble(
                        ("+ ", "bold info"), f"{shown(name)} is new here", muted(": or someone you know?")
                    ),
                    f"name({at})",
                )
            )
        for game, match in zip(plan.games[:_MOST_LISTED], found.matches, strict=False):
            status = {"new": "", "update": f"  updates game {match.stored}", "known": "  here already"}.get(
                match.kind, "  deleted"
            )
            entries.append((Text.assemble("  ", report.game_line(game), muted(status)), "grid"))
        notes = [note for note in report.notes(found) if not note.startswith("Skipped")]
        return entries + [(muted(f"  {note}"), "grid") for note in notes]

    @property
    def _has_something(self) -> bool:
        return bool(self._found.new or self._found.updates)

    # The user's changes

    @on(Select.Changed)
    def _setting_chosen(self, event: Select.Changed) -> None:
        options, sheet = self._options, self._sheet
        if event.select.id == "rules" and isinstance(event.value, Rules):
            self._change(replace(options, rules=event.value))
        elif event.select.id == "encoding":
            self._change(replace(options, encoding=str(event.value)))
        elif event.select.id == "wanted" and event.value == bool(sheet.left_out):
            self._change(options.plus("sheets_wanted", sheet.name, event.value))
        elif event.select.id == "tab" and isinstance(event.value, int) and event.value != self._tab:
            self._tab = event.value
            self._show_sheet()

    @on(Input.Changed, "#year")
    def _year_typed(self, event: Input.Changed) -> None:
        with suppress(MalformedError):  # It is still being typed.
            year = read_year(event.value) if event.value.strip() else None
            if year != self._sheet.year:
                self._change(self._options.plus("years", self._sheet.name, year))

    @on(DataTable.CellSelected)
    def _cell_selected(self) -> None:
        self._open_cell(self.query_one(SheetGrid).place)

    def _open_cell(self, place: Place) -> None:
        fault = next((each for each in self._found.plan.faults if each.place == place), None)
        self.app.push_screen(CellDialog(self._sheet, place, self._options, fault), self._change)

    def action_grid(self) -> None:
        self.query_one(SheetGrid).focus()

    def action_doubt(self, at: int) -> None:
        self.app.push_screen(doubt_dialog(self._found.plan.doubts[at], self._options), self._change)

    def action_fault(self, at: int) -> None:
        place = self._found.plan.faults[at].place
        self._tab = [sheet.name for sheet in self._found.plan.sheets].index(place.sheet)
        self._show_sheet()
        self.query_one(SheetGrid).go_to(place)
        self._open_cell(place)

    def action_name(self, at: int) -> None:
        name, plan = self._found.new_names[at], self._found.plan
        tables = ([seat.name for seat in game.seats] for game in plan.games)
        rivals = {
            name_key(other) for table in tables if name_key(name) in map(name_key, table) for other in table
        }
        everyone = [*people.names(self.app.store), *self._found.new_names]

        def matched(other: str | None) -> None:
            if other:
                names = {old: other if new == name else new for old, new in self._options.names.items()}
                self._change(replace(self._options, names={**names, name: other}))

        self.app.push_screen(
            MatchNameDialog(name, [each for each in everyone if name_key(each) not in rivals]), matched
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "take_back" or len(self._tried) > 1

    def action_take_back(self) -> None:
        self._tried.pop()
        self._read()

    def action_import(self) -> None:
        found = self._found
        if found.plan.doubts:
            return self.action_doubt(0)
        if not self._has_something:
            raise IllegalError("there is no new game to import")
        work = partial(importing.carry_out, self.app.store, found)
        return self.load(work, lambda added: self.dismiss(report.outcome(found, added)))

    def action_leave(self) -> None:
        self.dismiss()


class MatchNameDialog(Dialog[str]):
    """The choice of whom a name in a sheet stands for. Its result is that player's name."""

    def __init__(self, name: str, others: list[str]) -> None:
        super().__init__()
        self._others, self.heading = others, f"Who is {shown(name)}?"

    def compose_body(self) -> ComposeResult:
        known = ((Text(f"The same as {shown(name)}"), f"pick({at})") for at, name in enumerate(self._others))
        yield Menu([(Text("A new player"), "close"), *known])

    def action_pick(self, at: int) -> None:
        self.dismiss(self._others[at])
