"""The history's dialogs about players."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.widgets import Button, Static

from advisor.errors import quoted

from ...session import starting
from ...store import people, players
from ...text.names import shown
from ...text.records import delete_question
from ..form import Form
from ..page import Dialog
from ..question import ask_if
from ..widgets.fields import Choice, TextField, field
from ..widgets.menu import Menu


class FilterDialog(Dialog[str]):
    """A list of players to choose from. Its result is a name, or an empty one for everyone."""

    heading = "Show the games of"

    def __init__(self, player: str | None) -> None:
        super().__init__()
        self._names = ["", *people.names(self.app.store)]
        self._first = self._names.index(player) if player in self._names else 0

    def compose_body(self) -> ComposeResult:
        entries = ((Text(shown(name) or "Everyone"), f"pick({at})") for at, name in enumerate(self._names))
        yield Menu(entries, self._first)

    def action_pick(self, at: int) -> None:
        self.dismiss(self._names[at])


class PlayerDialog(Form[str]):
    """The form that renames or deletes a player.

    Its result is the new name, or an empty one after a deletion.
    """

    heading = "Rename or delete a player"

    def __init__(self, player: str | None) -> None:
        super().__init__()
        self.player = player or ""

    def compose_body(self) -> ComposeResult:
        names = starting.known_people(self.app.store)
        yield field("Player", Choice({name: shown(name) for name in names}, self.player))
        yield field("New name", TextField())
        yield Static("In every game and drill. Give another player's name to merge the two.", classes="aside")
        with HorizontalGroup(id="buttons"):
            yield Button("Delete", compact=True, id="delete", action="screen.delete")
            yield Button("⏎ Rename", compact=True, id="submit")

    @property
    def chosen(self) -> str:
        name: str = self.query_one(Choice).chosen
        return name

    def action_delete(self) -> None:
        store, name = self.app.store, self.chosen

        def delete() -> None:
            players.delete_player(store, name)
            self.app.reload_settings()
            self.dismiss("")

        ask_if(self.app, delete_question(name, *players.games_of(store, name)), delete)

    def action_submit(self) -> None:
        store = self.app.store
        old = self.chosen
        new = self.query_one(TextField).value.strip()

        def rename() -> None:
            players.rename(store, old, new)
            self.app.reload_settings()
            self.dismiss(new)

        merging = f"{quoted(new)} has games already. Merge {quoted(old)} into that player, for good?"
        ask_if(self.app, merging if players.would_merge(store, old, new) else None, rename)
