"""Past games."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.widgets import DataTable, Static

from advisor import IllegalError
from advisor.advice.words import counted
from advisor.paper.cards import Paper

from ...session.session import Session
from ...store import edits, games
from ...store.history import Listing, list_games
from ...text.lines import heading, width_of, wrap
from ...text.names import shown, when
from ...text.records import import_outcome, remarks, standings
from ..host import Play
from ..page import Page, loading_bar
from ..question import ask_if
from ..table.corrections import cards_of
from ..table.sending import close
from ..widgets.content import themed
from .importing import ImportDialog, ImportNotes
from .players import FilterDialog, RenameDialog

_BATCH = 100
"""Rows are added as they are neared, since a table measures every cell that it is given."""
_GAPS = 9
"""Each of the four columns has a space on either side, and the scroll bar takes one."""
_ROOM_FOR_TIMES = 70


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
        self._scores_width = self._remarks_width = 0

    def list_games(self, listings: list[Listing]) -> None:
        """The cursor keeps its place."""
        row, self.listings = self.cursor_row, listings
        self._share_width()
        self.clear(columns=True).add_columns("Game", "Started", "Scores", "")
        self._add(row + _BATCH)
        self.move_cursor(row=row)
        if not listings:
            self.border_subtitle = None

    def _started(self, timestamp: float) -> str:
        return when(timestamp) if self.size.width >= _ROOM_FOR_TIMES else when(timestamp).split()[0]

    def _share_width(self) -> None:
        """Scores and remarks both wrap, so that neither pushes the other out of sight."""
        ids = max(len("Game"), len(str(max((game.id for game in self.listings), default=0))))
        room = self.size.width - ids - len(self._started(0)) - _GAPS
        kinds = {(game.rules_id, game.mode, game.finished, game.ended_early): game for game in self.listings}
        wanted = max((width_of(", ".join(remarks(game))) for game in kinds.values()), default=0)
        self._remarks_width = min(wanted, max(room // 3, len("ended early")))
        self._scores_width = max(room - self._remarks_width, len("Scores"))

    def on_resize(self) -> None:
        before = self._scores_width, self._remarks_width
        self._share_width()
        if self.listings and (self._scores_width, self._remarks_width) != before:
            self.list_games(self.listings)

    def _add(self, count: int) -> None:
        for game in self.listings[self.row_count : self.row_count + count]:
            scores = _packed(standings(game), self._scores_width)
            kind = _packed([(remark, "italic") for remark in remarks(game)], self._remarks_width)
            cells = (
                Text(str(game.id), justify="right"),
                Text(self._started(game.started)),
                Text("\n").join(scores),
                Text("\n").join(kind),
            )
            self.add_row(*cells, height=max(len(scores), len(kind)))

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


def _packed(items: list[tuple[str, str]], width: int) -> list[Text]:
    """Texts and their styles as a list with commas, whose lines break between items where they can."""
    lines: list[Text] = []
    for at, item in enumerate(items):
        words = Text.assemble(item, "," * (at + 1 < len(items)))
        if lines and lines[-1].cell_len + 1 + words.cell_len <= width:
            lines[-1].append(" ").append(words)
        else:
            lines += wrap(words, width)
    return lines


class HistoryScreen(Page[None]):
    DEFAULT_CLASSES = "-loading"  # From the start, which saves styling it twice.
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
            yield Static(themed(heading("History")), id="title")
            yield loading_bar("Reading")
            yield GameTable()

    def on_mount(self) -> None:
        self._read()

    def _read(self, _: object = None) -> None:
        store, player = self.app.store, self._player
        self.load(lambda _: list_games(store, player), self._list)

    def _list(self, listings: list[Listing]) -> None:
        count = counted(len(listings), "game") if listings else "No games yet"
        whose = f" of {shown(self._player)}" if self._player else ""
        self.query_one("#title", Static).update(themed(heading("History  ") + count + whose))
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
        from ..learn.review import ReviewScreen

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

        def closed(_: None) -> None:
            close(self.app, session)
            self._read()

        self.app.push_screen(cards_of(session), closed)

    def action_delete(self) -> None:
        store, game = self.app.store, self._listing
        scores = ", ".join(text for text, _ in standings(game))
        question = f"Delete game {game.id} ({scores}) for good, with its statistics and drills?"
        ask_if(self.app, question, lambda: self.load(partial(edits.delete, store, [game.id]), self._read))

    def action_filter(self) -> None:
        self.app.push_screen(FilterDialog(self._player), self._filter_by)

    def _filter_by(self, player: str | None) -> None:
        if player is not None:
            self._player = player or None
            self._read()

    def action_import(self) -> None:
        self.app.push_screen(ImportDialog(), self._imported)

    def _imported(self, outcome: tuple[Paper, list[int]] | None) -> None:
        self._read()
        if outcome:
            found, added = outcome
            if found.faults or found.remarks:
                self.app.push_screen(ImportNotes(found, added))
            else:
                self.say(import_outcome(added, found))

    def action_rename(self) -> None:
        self.app.push_screen(RenameDialog(self._player), self._renamed)

    def _renamed(self, name: str | None) -> None:
        self._player = self._player and (name or self._player)
        self._read()
