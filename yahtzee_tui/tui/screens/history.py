"""Past games."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.content import Content
from textual.widgets import DataTable, Static

from advisor import IllegalError
from advisor.advice.words import counted

from ...play.session import Session
from ...store import games, tidying
from ...store.games import Listing
from ...text.lines import shown
from ...text.records import remarks, standings, when
from ..host import Play
from .corrections import cards_of
from .importing import ImportDialog
from .page import Page, loading_bar
from .question import ask_if
from .review import ReviewScreen
from .tidying import FilterDialog, RenameDialog

_BATCH = 100
"""Rows are added as they are neared, since a table measures every cell that it is given."""


class GameTable(DataTable[Text]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select_cursor", "Open", key_display="⏎", tooltip="Review the game, or resume it"),
        Binding("j", "cursor_down", show=False),
        Binding("k", "cursor_up", show=False),
        Binding("space", "page_down", show=False),
        Binding("home", "scroll_top", show=False),
        Binding("end", "oldest", show=False),
    ]

    def __init__(self) -> None:
        super().__init__(cursor_type="row", classes="panel")
        self.listings: list[Listing] = []

    def list_games(self, listings: list[Listing]) -> None:
        """The cursor keeps its place."""
        row, self.listings = self.cursor_row, listings
        self.clear(columns=True).add_columns("Game", "Started", "Scores", "")
        self._add(row + _BATCH)
        self.move_cursor(row=row)
        self.border_subtitle = None

    def _add(self, count: int) -> None:
        self.add_rows(map(_cells, self.listings[self.row_count : self.row_count + count]))

    def on_data_table_row_highlighted(self) -> None:
        self.border_subtitle = f"c: its cards · {self.cursor_row + 1:,} of {len(self.listings):,}"
        if self.cursor_row > self.row_count - _BATCH / 2:
            self._add(_BATCH)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        if new_value > old_value and new_value + self.size.height > self.row_count - _BATCH / 4:
            self._add(_BATCH)

    def action_oldest(self) -> None:
        self._add(len(self.listings))
        self.move_cursor(row=self.row_count - 1)


def _cells(game: Listing) -> tuple[Text, ...]:
    scores = Text(", ").join(Text(span.text, span.style) for span in standings(game))
    kind = Text(", ".join(remarks(game)), "italic")
    return Text(str(game.id), justify="right"), Text(when(game.started)), scores, kind


class HistoryScreen(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f", "filter", "Filter", tooltip="Show one player's games"),
        Binding("i", "import", "Import", tooltip="Import a friend's game, or paper cards"),
        Binding("r", "rename", "Rename", tooltip="Rename a player everywhere, or merge two"),
        Binding("x,delete", "delete", "Delete", tooltip="Delete this game"),
        Binding("c", "correct", show=False, tooltip="See this game's cards, and correct those of real dice"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._player: str | None = None

    def compose_body(self) -> ComposeResult:
        with Container(id="page"):
            yield Static(Content.styled("History", "bold $accent"), id="title")
            yield loading_bar("Reading")
            yield GameTable()

    def on_mount(self) -> None:
        self._read()

    def _read(self, _: object = None) -> None:
        store, player = self.app.store, self._player
        self.load(lambda _: games.history(store, player), self._list)

    def _list(self, listings: list[Listing]) -> None:
        count = counted(len(listings), "game") if listings else "No games yet"
        whose = f" of {shown(self._player)}" if self._player else ""
        self.query_one("#title", Static).update(Content.assemble(("History  ", "bold $accent"), count, whose))
        self.query_one(GameTable).list_games(listings)

    @property
    def _listing(self) -> Listing:
        table = self.query_one(GameTable)
        if not table.listings:
            raise IllegalError("there is no game here")
        return table.listings[table.cursor_row]

    async def on_data_table_row_selected(self) -> None:
        await self.run_action("open")

    def action_open(self) -> None:
        saved = games.load(self.app.store, self._listing.id)
        if saved.game.over and saved.game.turns:
            self.app.push_screen(ReviewScreen(saved.game))
        elif saved.game.over:
            self.action_correct()  # A paper card has no turns to review.
        else:
            self.post_message(Play(saved))

    def action_correct(self) -> None:
        store = self.app.store
        session = Session(store, games.load(store, self._listing.id), self.app.settings)
        self.app.push_screen(cards_of(session), self._read)

    def action_delete(self) -> None:
        store, game = self.app.store, self._listing
        scores = ", ".join(span.text for span in standings(game))
        question = f"Delete game {game.id} ({scores}) for good, with its statistics and drills?"
        ask_if(self.app, question, lambda: self.load(partial(tidying.delete, store, [game.id]), self._read))

    def action_filter(self) -> None:
        self.app.push_screen(FilterDialog(self._player), self._filter_by)

    def _filter_by(self, player: str | None) -> None:
        if player is not None:
            self._player = player or None
            self._read()

    def action_import(self) -> None:
        self.app.push_screen(ImportDialog(), self._read)

    def action_rename(self) -> None:
        self.app.push_screen(RenameDialog(self._player), self._renamed)

    def _renamed(self, name: str | None) -> None:
        self._player = self._player and (name or self._player)
        self._read()
