"""Asking about one doubt of an import."""

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from advisor import MalformedError
from advisor.paper.plan import Doubt, ImportOptions

from ...text.names import sentence, shown
from ..form import Form
from ..page import Dialog
from ..widgets.fields import TextField, field
from ..widgets.menu import Menu


def doubt_dialog(doubt: Doubt, options: ImportOptions) -> Dialog[ImportOptions]:
    """Return the dialog for a doubt. Its result is the options with the answer in them."""
    return (DoubtDialog if doubt.answers else TypedDoubtDialog)(doubt, options)


class DoubtDialog(Dialog[ImportOptions]):
    heading = "One thing is not clear"

    def __init__(self, doubt: Doubt, options: ImportOptions) -> None:
        super().__init__()
        self.doubt, self.options = doubt, options

    def compose_body(self) -> ComposeResult:
        labels = enumerate(self.doubt.answers.values())
        yield Static(Text(shown(sentence(self.doubt.question))), id="doubt")
        yield Menu(
            [*((Text(shown(label)), f"answer({at})") for at, label in labels), (Text("Go back"), "close")]
        )

    def action_answer(self, at: int) -> None:
        self.dismiss(self.options.after(self.doubt, list(self.doubt.answers)[at]))


class TypedDoubtDialog(Form[ImportOptions], DoubtDialog):
    """A doubt whose answer is a name or a year."""

    def compose_body(self) -> ComposeResult:
        yield Static(Text(shown(sentence(self.doubt.question))), id="doubt")
        yield field("Name" if self.doubt.kind == "player" else "Year", TextField())
        yield self.submit_button("Go on")

    def action_submit(self) -> None:
        if not (answer := self.query_one(TextField).value.strip()):
            raise MalformedError("type the answer first")
        self.dismiss(self.options.after(self.doubt, answer))
