"""Keeping a game while it is played. A save that fails never stops play, and never loses the game."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import gettempdir

from advisor import AdvisorError
from advisor.game.events import Played
from advisor.game.game import Game
from advisor.game.record import write_game

from ..store import Store, StoreError, games, learning
from ..store.files import write_whole
from ..store.saved import Saved
from ..view.model import Happening

_PATIENCE, _PATIENCE_AFTER_FAILURE = 0.3, 0.02
"""Seconds to wait for another copy that is writing."""


class Saver:
    """The part of a session that writes its game to the store, and tells of any trouble with that."""

    def __init__(self, store: Store, tell: Callable[[Happening], object]) -> None:
        self._store, self._tell = store, tell
        self.failure: str | None = None
        """Why the last save failed."""
        self._rescue: Path | None = None
        """The file that holds the game while the database does not."""

    def take_up(self, saved: Saved) -> Saved:
        """Save a new game, or mark a stored one as the latest to have been played."""
        if saved.row is None:
            return self.save(saved)
        if not saved.game.over:
            with suppress(StoreError):  # The first save names the trouble.
                games.take_up(self._store, saved.game, _PATIENCE_AFTER_FAILURE)
        return saved

    def save(self, saved: Saved, last_chance: bool = False) -> Saved:
        game = saved.game
        if not (
            saved.row or saved.hosting or game.dice or any(isinstance(event, Played) for event in game.events)
        ):
            return saved  # A table that is opened and left is no game.
        before = replace(saved, game=games.with_identity(game))
        self._store.linger()
        try:
            saved = games.save(
                self._store,
                before,
                _PATIENCE_AFTER_FAILURE if self.failure and not last_chance else _PATIENCE,
            )
        except StoreError as error:
            is_new, self.failure = str(error) != self.failure, str(error)
            self._rescue = self._rescued(before.game)
            if is_new:
                self._tell(Happening("warning", self.trouble or ""))
            return before
        if saved.challenge and game.finished:
            self._record_the_challenge(saved)
        if game.setup.guided and game.finished:
            self._tick_off_the_first_game(game)
        if self._rescue:
            with suppress(OSError):
                self._rescue.unlink()
        self.failure = self._rescue = None
        if before.row and saved.game.setup.uuid != before.game.setup.uuid:
            self._mention(f"Another copy has played this game too; this one goes on as game {saved.id}.")
        elif before.row and saved.row and saved.row[:2] != (before.id, before.row.revision + 1):
            self._mention(f"This game was deleted or moved away; it goes on as game {saved.id}.")
        return saved

    def _mention(self, text: str) -> None:
        self._tell(Happening("notice", text))

    def _tick_off_the_first_game(self, game: Game) -> None:
        with suppress(StoreError):
            learning.note_first_game(self._store, game.setup.seats[0].name)

    def _record_the_challenge(self, saved: Saved) -> None:
        from ..store import challenges  # Few games are challenges.

        try:
            challenges.settle(self._store, saved)
        except (StoreError, AdvisorError) as error:
            self._tell(Happening("warning", f"Your friend's game is not recorded: {error}. Accept it again."))

    def _rescued(self, game: Game) -> Path | None:
        """Write the game as an export: beside the database if that can be done, or else anywhere."""
        for folder in self._store.path.parent, Path(gettempdir()):
            path = folder / games.rescue_file_name(game)
            with suppress(OSError):
                write_whole(path, write_game(game))
                return path
        return None

    def close(self, saved: Saved) -> Saved:
        """Try once more to save a game whose last save failed, and let go of the database."""
        if self.failure:
            saved = self.save(saved, last_chance=True)
        self._store.stop_lingering()
        return saved

    @property
    def trouble(self) -> str | None:
        """What has become of the game, if it is not in the database."""
        kept = f" The game is safe in {self._rescue}, which `yahtzee import` reads." if self._rescue else ""
        return self.failure and f"Not saved: {self.failure}.{kept}"
