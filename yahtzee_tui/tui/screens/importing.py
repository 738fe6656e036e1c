"""Importing a friend's exported game, or paper cards."""

from functools import partial
from os.path import expanduser
from pathlib import Path

from textual.app import ComposeResult

from advisor import MalformedError
from advisor.advice.words import counted
from advisor.errors import quoted
from advisor.paper.cards import MAX_BYTES, Paper
from advisor.solver.work import Progress, stage

from ...store import importing
from ...text.lines import Line, Span, muted, shown, wrap
from ...text.records import import_outcome
from ..widgets.fields import Choice, TextField, field
from .form import Form
from .page import loading_bar
from .reading import Reader
from .rules_choice import RulesChoice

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


def _report(found: Paper, added: list[int] | None, width: int) -> list[Line]:
    if added is None:
        told = Span(
            f"Nothing was imported: {counted(len(found.faults), 'game has a fault', 'games have faults')}.",
            "bad",
        )
    else:
        told = Span(import_outcome(added, found), "good")
    notes = [*found.faults, *(f"The boxes count: {remark}" for remark in found.remarks)]
    more = [f"And {len(notes) - _LISTED:,} more"] * (len(notes) > _LISTED)
    return [
        *wrap(told, width),
        *(row for note in notes[:_LISTED] + more for row in wrap(muted(f"{shown(note)}."), width)),
    ]


class ImportDialog(Form[None]):
    heading = "Import a game, or paper cards"

    def compose_body(self) -> ComposeResult:
        yield field("File", TextField(placeholder="game.json or cards.csv"))
        yield field("The cards' rules", RulesChoice(self.rules))
        yield field("Dates", Choice(_DATES, "", id="dates"))
        yield field("If a game is wrong", Choice(_FAULTS, False, id="faults"), classes="-last")
        yield loading_bar("Importing")
        yield Reader(can_focus=False)
        yield self.submit_button("Import")

    def action_submit(self) -> None:
        store, path = self.app.store, self.query_one(TextField).value
        rules, dates, skip = (choice.chosen for choice in self.query(Choice))

        def work(progress: Progress) -> tuple[Paper, list[int] | None]:
            day_first = dates == "dmy" if dates else None
            found = importing.read(_contents(path), rules, day_first, stage(progress, 0, 0.5))
            if found.faults and not (skip and found.games):
                return found, None
            return found, importing.add(store, found.games, stage(progress, 0.5, 1))

        self.query_one(Reader).read(lambda width: [])
        self.load(work, lambda outcome: self.query_one(Reader).read(partial(_report, *outcome)))
