"""Writing everything to one file."""

import os
from datetime import date
from pathlib import Path

from textual.app import ComposeResult
from textual.widgets import Static

from advisor.progress import Progress

from ...store import StoreError, backup
from ...store.files import write_whole
from ...text.names import shown
from ..form import Form
from ..page import loading_bar
from ..question import ask_if
from ..widgets.fields import TextField, field, typed_path


class BackupDialog(Form[str]):
    """The form that writes a backup. Its result is a sentence that says where."""

    heading = "Back up"

    def compose_body(self) -> ComposeResult:
        yield field("To the file", TextField(str(Path("~", f"yahtzee-{date.today()}.json"))))
        about = "It holds every game, drill, setting and rule file. Import it here or on another machine."
        yield Static(about, classes="aside")
        yield loading_bar("Writing")
        yield self.submit_button("Back up")

    def action_submit(self) -> None:
        store, path = self.app.store, typed_path(self.query_one(TextField).value)

        def work(progress: Progress) -> str:
            try:
                write_whole(path, backup.lines(store, progress))
            except OSError as error:
                raise StoreError(f"cannot write to {path}: {error.strerror}") from error
            return f"Backed up to {shown(str(path))}."

        if path.absolute() == store.path:
            raise StoreError("that file is the database itself")
        question = f"{shown(path.name)} exists. Replace it?" if os.path.lexists(path) else None
        ask_if(self.app, question, lambda: self.load(work, self.dismiss))
