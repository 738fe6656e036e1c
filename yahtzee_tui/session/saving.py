"""Keeping a game in the store while it is played. A save that fails never stops play."""

from contextlib import suppress

from advisor.game.game import Played

from ..store import Store, StoreError, games
from ..store.games import Saved

_PATIENCE, _PATIENCE_AFTER_FAILURE, _LAST_PATIENCE = 1.0, 0.02, 0.3
"""Seconds to wait for another copy that is writing."""


class Saver:
    def __init__(self, store: Store, saved: Saved) -> None:
        self._store, self._saved = store, saved
        self.failure: str | None = None
        """Why the last save failed."""
        self._told_failure: str | None = None
        self._forked = False
        if saved.id is None:
            self.save()
        elif not saved.game.over:
            with suppress(StoreError):  # The first save names the trouble.
                games.take_up(store, saved.id, _PATIENCE_AFTER_FAILURE)

    def save(self) -> None:
        self._save(_PATIENCE_AFTER_FAILURE if self.failure else _PATIENCE)

    def close(self) -> None:
        if self.failure:
            self._save(_LAST_PATIENCE)

    def _save(self, patience: float) -> None:
        saved, before = self._saved, self._saved.id
        if before is None and not (
            saved.game.dice or any(isinstance(event, Played) for event in saved.game.events)
        ):
            return  # A table that is opened and left is no game.
        try:
            games.save(self._store, saved, patience)
        except StoreError as error:
            self.failure = str(error)
        else:
            self.failure = None
            self._forked |= before not in (None, saved.id)

    def news_of_failure(self) -> str | None:
        """That saving fails, once for each cause."""
        told, self._told_failure = self._told_failure, self.failure
        return f"Not saved: {self.failure}." if self.failure and self.failure != told else None

    def news_of_fork(self) -> str | None:
        """That the game has a new id, once."""
        if not self._forked:
            return None
        self._forked = False
        return f"Another copy has played this game too; this one goes on as game {self._saved.id}."
