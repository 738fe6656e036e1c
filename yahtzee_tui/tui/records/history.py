"""Past games."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.widgets import Static

from advisor import IllegalError
from advisor.advice.words import counted
from advisor.game.game import Game

from ...store import edits, games, import_log
from ...store.history import Listing, list_games
from ...text.lines import heading
from ...text.names import shown
from ...text.records import standings
from ..copying import copy_for_a_friend
from ..messages import Play, ShowCards, ShowReview
from ..page import Page, loading_bar
from ..question import ask_if
from ..widgets.content import themed
from .game_list import GameList
from .players import FilterDialog, PlayerDialog


class HistoryScreen(Page[None]):
    DEFAULT_CLASSES = "-loading"  # From the start, which saves styling it twice.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f", "filter", show=False, tooltip="Show one player's games"),
        Binding(
            "e", "edit", "Edit", tooltip="Change this game's date or totals, or leave it out of the league"
        ),
        Binding("a", "add", "Add a result", tooltip="Type in a past result"),
        Binding("i", "import", "Import", tooltip="Import paper cards, a friend's game or a backup"),
        Binding("b", "back_up", "Back up", tooltip="Write everything to one file"),
        Binding("r", "rename", show=False, tooltip="Rename, merge or delete a player"),
        Binding("x,delete", "delete", show=False, tooltip="Delete this game"),
        Binding("s", "share", show=False, tooltip="Copy this game as a challenge for a friend"),
        Binding("u", "undo", show=False, tooltip="Undo the latest import"),
        Binding("c", "correct", show=False, tooltip="See this game's cards, and correct those of real dice"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._player: str | None = None

    def compose_body(self) -> ComposeResult:
        with Container(id="page"):
            yield Static(themed(heading("History")), id="title")
            yield loading_bar("Reading")
            yield GameList()

    def on_mount(self) -> None:
        self._read()

    def _read(self, _: object = None) -> None:
        store, player = self.app.store, self._player
        self.load(lambda _: list_games(store, player), self._list)

    def _list(self, listings: list[Listing]) -> None:
        count = counted(len(listings), "game") if listings else "No games yet"
        whose = f" of {shown(self._player)}" if self._player else ""
        self.query_one("#title", Static).update(themed(heading("History  ") + count + whose))
        self.query_one(GameList).list_games(listings)

    @property
    def _listing(self) -> Listing:
        table = self.query_one(GameList)
        if not table.listings:
            raise IllegalError("there is no game here")
        return table.listings[table.cursor]

    def action_open(self) -> None:
        saved = games.load(self.app.store, self._listing.id)
        if saved.game.over and saved.game.turns:
            self.post_message(ShowReview(saved.game))
        elif saved.game.over:
            self.action_correct()  # A paper card has no turns to review.
        else:
            self.post_message(Play(saved))

    def action_correct(self) -> None:
        self.post_message(ShowCards(games.load(self.app.store, self._listing.id), self._read))

    def action_share(self) -> None:
        from advisor.game.challenge import solo_replay

        from ...session.challenges import challenge_line, seats_to_send
        from .naming import choose_card

        def copy(card: Game) -> None:
            line = challenge_line(card, is_reply=game.setup.mode == "challenge")
            copy_for_a_friend(self, line, "A friend who accepts it plays the same dice.")
            if card not in cards:  # Its player has just been given a name.
                self._filter_by("")

        game = games.load(self.app.store, self._listing.id).game
        cards = [solo_replay(game, seat) for seat in seats_to_send(game, self._player)]
        choose_card(self.app, cards, copy)

    def action_edit(self) -> None:
        from .results import EditGameDialog

        self.app.push_screen(EditGameDialog(games.load(self.app.store, self._listing.id)), self._read)

    def action_add(self) -> None:
        from .results import AddResultDialog

        self.app.push_screen(AddResultDialog(), self._added)

    def _added(self, outcome: str | None) -> None:
        if outcome:
            self._read()
            self.say(outcome)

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
        from .importing import ImportDialog

        self.app.push_screen(ImportDialog(), self._imported)

    def _imported(self, outcome: str | None) -> None:
        if outcome:
            self.app.reload_settings()
            self._read()
            self.say(f"{outcome} Press u to undo.")

    def action_undo(self) -> None:
        from ...text.importing import undo_question

        store = self.app.store
        done = import_log.latest(store)
        ask_if(
            self.app,
            undo_question(done),
            lambda: self.load(lambda _: import_log.undo(store, done), self._read),
        )

    def action_back_up(self) -> None:
        from .backing_up import BackupDialog

        self.app.push_screen(BackupDialog(), lambda told: self.say(told) if told else None)

    def action_rename(self) -> None:
        self.app.push_screen(PlayerDialog(self._player), self._renamed)

    def _renamed(self, name: str | None) -> None:
        """Keep the filter on a player who was renamed, and clear it if they were deleted."""
        if self._player and name is not None:
            self._player = name or None
        self._read()
