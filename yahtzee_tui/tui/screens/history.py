"""Past games."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.content import Content
from textual.widgets import DataTable, Static

from advisor.advice.words import counted

from ...store import games
from ...store.games import Listing
from ...text.lines import shown
from ...text.records import when
from ..host import Play
from .page import Page, loading_bar
from .review import ReviewScreen

_BATCH = 100
"""Rows are added as they are neared, since a table measures every cell that it is given."""
_MODES = {"daily": "daily", "real-dice": "real dice", "seeded": "seeded"}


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

    def on_mount(self) -> None:
        self.add_columns("Game", "Started", "Scores", "")

    def list_games(self, listings: list[Listing]) -> None:
        self.listings = listings
        self.clear()
        self._add(_BATCH)

    def _add(self, count: int) -> None:
        self.add_rows(map(_cells, self.listings[self.row_count : self.row_count + count]))

    def on_data_table_row_highlighted(self) -> None:
        self.border_subtitle = f"{self.cursor_row + 1:,} of {len(self.listings):,}"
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
    best = max(score for _, score, _ in game.players)
    won = game.finished and len(game.players) > 1
    scores = Text(", ").join(
        Text(f"{shown(name)} {score} won", "bold")
        if won and score == best
        else Text(f"{shown(name)} {score}")
        for name, score, _ in sorted(game.players, key=lambda player: -player[1])
    )
    tags = [
        game.rules * (game.rules != "yahtzee"),
        _MODES.get(game.mode, ""),
        "unfinished" * (not game.finished),
    ]
    kind = Text(", ".join(filter(None, tags)), "italic")
    return Text(str(game.id), justify="right"), Text(when(game.started)), scores, kind


class HistoryScreen(Page[None]):
    def compose_body(self) -> ComposeResult:
        with Container(id="page"):
            yield Static(Content.styled("History", "bold $accent"), id="title")
            yield loading_bar("Reading")
            yield GameTable()

    def on_mount(self) -> None:
        store = self.app.store
        self.load(lambda _: games.history(store), self._list)

    def _list(self, listings: list[Listing]) -> None:
        count = counted(len(listings), "game") if listings else "No games yet."
        self.query_one("#title", Static).update(Content.assemble(("History  ", "bold $accent"), count))
        self.query_one(GameTable).list_games(listings)

    async def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        await self.run_action(f"open({self.query_one(GameTable).listings[event.cursor_row].id})")

    def action_open(self, game_id: int) -> None:
        saved = games.load(self.app.store, game_id)
        if saved.game.over:
            self.app.push_screen(ReviewScreen(saved.game))
        else:
            self.post_message(Play(saved))
