"""Importing a friend's exported game, or paper cards."""

from functools import partial
from os.path import expanduser
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Select

from advisor import MalformedError
from advisor.advice.words import counted
from advisor.errors import quoted
from advisor.paper.cards import MAX_BYTES, Paper
from advisor.rules.rule_sets import Rules
from advisor.solver.work import Progress, stage

from ...store import importing
from ...text.boxes import example
from ...text.lines import indented, muted, wrap
from ...text.names import shown
from ...text.records import import_outcome
from ..form import Form
from ..page import Dialog, loading_bar
from ..reading import Reader
from ..setup.rules_choice import RulesChoice
from ..widgets.fields import Choice, TextField, field

_DATES = {"": "As the file shows", "dmy": "Day first", "mdy": "Month first"}
_FAULTS = {False: "Import nothing", True: "Import the sound games"}
_LISTED = 200


def _contents(typed: str) -> bytes:
    """A terminal puts quotes around a file that is dropped on it."""
    path = typed.strip().strip("'\"")
    if not path:
        raise MalformedError("type the file's path")
    try:
        with Path(expanduser(path)).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise MalformedError(f"cannot read {quoted(path)}: {error.strerror}") from None


def _report(found: Paper, added: list[int] | None, width: int) -> list[Text]:
    if added is None:
        told = Text.styled(
            f"Nothing was imported: {counted(len(found.faults), 'game has a fault', 'games have faults')}.",
            "bad",
        )
    else:
        told = Text.styled(import_outcome(added, found), "good")
    notes = [*found.faults, *(f"The boxes count: {remark}" for remark in found.remarks)]
    more = [f"And {len(notes) - _LISTED:,} more"] * (len(notes) > _LISTED)
    return [
        *wrap(told, width),
        *(row for note in notes[:_LISTED] + more for row in wrap(muted(f"{shown(note)}."), width)),
    ]


def _sample(rules: Rules, width: int) -> list[Text]:
    told = "Paper cards are a sheet saved as CSV, such as:"
    rows = [Text("box,Ana,Ben")]
    for box in rules.boxes[:2]:
        points = box.points(sum(example(box, rules), ()))
        rows.append(Text(f"{box.name},{points},0"))
    rows[-1].append(muted("   and so on, a row for each box"))
    return [*wrap(muted(told), width), *indented(rows, 2)]


class ImportNotes(Dialog[None]):
    heading = "Imported, with remarks"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "close", show=False)]

    def __init__(self, found: Paper, added: list[int]) -> None:
        super().__init__()
        self._writer = partial(_report, found, added)

    def compose_body(self) -> ComposeResult:
        yield Reader()

    def on_mount(self) -> None:
        self.query_one(Reader).read(self._writer)


class ImportDialog(Form[tuple[Paper, list[int]]]):
    """It stays open until something is imported, and then gives what was found and the new games' ids."""

    heading = "Import a game, or paper cards"

    def compose_body(self) -> ComposeResult:
        yield field("File", TextField(placeholder="game.json or cards.csv"))
        yield field("The cards' rules", RulesChoice(self.rules))
        yield field("Dates", Choice(_DATES, "", id="dates"))
        yield field("If a game is wrong", Choice(_FAULTS, False, id="faults"), classes="-last")
        yield loading_bar("Importing")
        yield Reader(can_focus=False)
        yield self.submit_button("Import")

    @on(Select.Changed, "#rules")
    def _show_sample(self) -> None:
        self.query_one(Reader).read(partial(_sample, self.query_one(RulesChoice).chosen))

    def action_submit(self) -> None:
        store, path = self.app.store, self.query_one(TextField).value
        rules, dates, skip = (choice.chosen for choice in self.query(Choice))

        def work(progress: Progress) -> tuple[Paper, list[int] | None]:
            day_first = dates == "dmy" if dates else None
            found = importing.read(_contents(path), rules, day_first, stage(progress, 0, 0.5))
            if found.faults and not (skip and found.games):
                return found, None
            return found, importing.add(store, found.games, stage(progress, 0.5, 1))

        self._show_sample()
        self.load(work, lambda outcome: self._finish(*outcome))

    def _finish(self, found: Paper, added: list[int] | None) -> None:
        if added is not None and self.is_active:
            self.dismiss((found, added))
        else:
            self.query_one(Reader).read(partial(_report, found, added))
