"""Bots' moves, at a pace that people can follow."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from textual.screen import Screen
from textual.worker import Worker

from ...session.session import Session
from ...store.settings import BOT_PAUSES, Settings
from ..order import HOLDS_KEYS
from .solving import Solving


class BotPace:
    def __init__(
        self,
        screen: Screen[None],
        session: Session,
        solving: Solving,
        settings: Settings,
        moved: Callable[[], None],
    ) -> None:
        self._screen, self._session, self._solving = screen, session, solving
        self._settings, self._moved = settings, moved
        self._hurried = asyncio.Event()
        self._worker: Worker[None] | None = None

    @property
    def playing(self) -> bool:
        game = self._session.game
        return bool(game.seat.bot) and not game.over

    @property
    def _may_move(self) -> bool:
        """Bots wait while a dialog hides the table."""
        return self.playing and self._solving.bot_is_ready and self._screen.is_active

    @property
    def _pause(self) -> float:
        return BOT_PAUSES.get(self._settings.bot_speed, 0)

    def hurry(self) -> None:
        """No more pauses, until it is a person's turn."""
        self._hurried.set()

    def update(self) -> None:
        if not self.playing:
            self._hurried.clear()
        elif self._may_move and (self._worker is None or self._worker.is_finished):
            self._worker = self._screen.run_worker(self._play(), group="bots" if self._pause else HOLDS_KEYS)

    async def _play(self) -> None:
        while self._may_move:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._hurried.wait(), self._pause)
            await asyncio.sleep(0)
            if self._may_move:
                self._session.play_bot()
                self._moved()
