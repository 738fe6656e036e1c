"""Plain mode at a table between machines. A line is read only when it is this keyboard's turn."""

import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from typing import Any

from advisor import AdvisorError, IllegalError
from advisor.game.events import Rolled, Scored
from advisor.rules.spelling import listed

from ..remote.host import HostSession
from ..remote.news import changes
from ..remote.protocol import RefusedError
from ..remote.session import SharedSession
from ..session.view import Company
from ..text.names import sentence, shown
from .console import Console
from .game import PlainGame

_SECONDS_FOR_THE_RESULT = 15
"""How long a host waits for a guest who has dropped out at the very end."""


class _MovedOnError(Exception):
    """The game has changed while a line was awaited."""


class SharedGame(PlainGame):
    def __init__(self, session: SharedSession[Any], console: Console) -> None:
        super().__init__(session, replace(console, read=self._read_line))
        self._shared, self._source = session, console.source
        self._runner.wait = self._wait_for_the_answer
        self._line: Future[str] | None = None
        """One that has been asked for. If the turn passes meanwhile, it serves the next prompt."""
        self._told = self._now
        self._mishaps.by_name |= {"remove": self._remove, "invite": self._invite}

    @property
    def _company(self) -> Company:
        assert self._now.company
        return self._now.company

    def run(self) -> None:
        if link := self._company.invitation:
            self.say(f"To join, a friend opens this link in a browser, or runs: yahtzee join {link}")
        try:
            super().run()
        except RefusedError:
            self._session.close()
            raise

    def _goodbye(self) -> None:
        saved = self._session.saved
        if saved.invitation and not saved.game.over:
            self.say(f"Your seat is waiting. Take it again with: yahtzee join {saved.invitation} --plain")
        elif saved.invitation:
            self.say("If the host starts a rematch, join again with the same link.")
        elif missing := [shown(saved.game.setup.seats[at].name) for at in saved.awaiting_the_result]:
            self.say(
                f"{listed(missing)} left before the end. To pass it on: yahtzee resume {saved.id} --plain"
            )
        elif self._company.started or self._company.vacant != self._company.guests:
            super()._goodbye()

    def _take_in(self) -> None:
        """Wait a moment for the network, and tell what has happened."""
        self._shared.take_in(0.2)
        self._tell()

    def _tell(self) -> None:
        before, now = self._told, self._now
        self._told = now
        for line in changes(before, now):
            self.say(line)
        game, known = before.game, len(before.game.events)
        if now.game.events[:known] == game.events and now.game.setup.uuid == game.setup.uuid:
            game = replace(game, setup=now.game.setup)
            for event in now.game.events[known:]:
                game, earlier = game.play(event), game
                if isinstance(event, Rolled | Scored) and earlier.to_move not in self._company.here:
                    self._narrator.moved(earlier, game)
        for news in self._session.news():
            self._console.warn(news.text)
        if self._company.is_shut_out and not now.game.over:
            raise RefusedError(self._company.trouble)

    def _wait_for_the_answer(self) -> None:
        self._told = self._now if self._told.game.events != self._now.game.events else self._told
        while self._shared.is_waiting:
            self._take_in()

    def _read_line(self) -> str:
        def read(line: Future[str]) -> None:
            try:
                line.set_result(self._source.readline())
            except (OSError, ValueError):
                line.set_result("")
            self._shared.inbox.put(None)

        moment = (
            self._now.game.events,
            self._company.started,
            self._company.away if self._now.is_elsewhere else None,
        )
        if self._line is None:
            self._line = Future()
            threading.Thread(target=read, args=(self._line,), daemon=True).start()
        while not self._line.done():
            self._take_in()
            if moment != (
                self._now.game.events,
                self._company.started,
                self._company.away if self._now.is_elsewhere else None,
            ):
                raise _MovedOnError
        line, self._line = self._line, None
        return line.result()

    def _before_a_move(self) -> None:
        """Wait until it is this keyboard's turn, or the game is over."""
        while self._shared.inbox:
            self._take_in()
        self._tell()
        if not self._now.is_elsewhere:
            return
        session = self._session
        if not self._company.started:
            self.say(
                "Waiting for the others." if not isinstance(session, HostSession) else "Waiting for friends."
            )
        elif not self._now.game.dice:
            self.say(f"Waiting for {shown(self._now.game.seat.name)}.")
        while self._now.is_elsewhere:
            with suppress(_MovedOnError):
                self._while_waiting()
        if not (self._now.game.over or self._now.bots_turn) and self._console.out.isatty():
            self._console.out.write("\a")

    def _while_waiting(self) -> None:
        session, company, game = self._session, self._company, self._now.game
        try:
            if not isinstance(session, HostSession):
                self._take_in()
            elif not (company.started or session.hosting.starts_when_full) and company.guests:
                self._console.ask("Enter to start")
                session.start()
            elif company.started and game.to_move in company.away and self._source.isatty():
                name = shown(game.seat.name)  # A pipe's lines are kept for its own turns.
                self._obey(self._console.ask(f"{name} is away. Wait, or type skip, or leave {name} bot:club"))
            else:
                self._take_in()
        except RefusedError:
            raise
        except AdvisorError as error:
            self.say(sentence(error))

    def _move(self) -> None:
        with suppress(_MovedOnError):
            super()._move()

    def _explain(self, error: AdvisorError) -> None:
        if isinstance(error, RefusedError):
            raise error
        super()._explain(error)

    def _after_the_game(self) -> None:
        deadline = time.monotonic() + _SECONDS_FOR_THE_RESULT
        gone = self._now.game.left.keys() & self._company.away
        while set(self._session.saved.awaiting_the_result) - gone and time.monotonic() < deadline:
            self._shared.take_in(0.2)

    def _host(self) -> HostSession:
        if not isinstance(self._session, HostSession):
            raise IllegalError("only the host can do that")
        return self._session

    def _remove(self, text: str) -> None:
        self._host().remove(self._mishaps.player(text)[0])
        self._tell()

    def _invite(self, text: str) -> None:
        self._host().invite(self._mishaps.player(text)[0] if text else None)
        self.say(f"The next to use the link takes that seat: {self._company.invitation}")
