"""Plain mode at a table between machines. A line is read only when it is this keyboard's turn."""

import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace

from advisor import AdvisorError, IllegalError
from advisor.rules.spelling import listed

from ..remote.host import NEW_LINK, HostSession
from ..remote.protocol import RefusedError
from ..session.session import Session
from ..view.model import Presence
from .client import SECONDS_TO_LISTEN
from .console import Console
from .game import PlainGame

_SECONDS_FOR_THE_RESULT = 15
"""How long a host waits for a guest who has dropped out at the very end."""


class _MovedOnError(Exception):
    """The game has changed while a line was awaited."""


class SharedGame(PlainGame):
    def __init__(self, session: Session, console: Console) -> None:
        super().__init__(session, replace(console, read=self._read_line))
        self._source = console.source
        self._line: Future[str] | None = None
        """A line that has been asked for. If the turn passes meanwhile, it serves the next prompt."""
        self._changes.by_name |= {"remove": self._remove, "invite": self._invite}

    @property
    def _presence(self) -> Presence:
        assert self._view.presence
        return self._view.presence

    def run(self) -> None:
        if link := self._presence.invitation:
            self._say(f"To join, a friend opens this link in a browser, or runs: yahtzee join {link}")
        if isinstance(self._session, HostSession):
            self._say(
                *(f"On another of this machine's networks, it is {each}" for each in self._session.links[1:])
            )
            if self._session.has_new_link:
                self._say(NEW_LINK)
        try:
            super().run()
        except RefusedError:
            self._session.close()
            raise

    def _say_goodbye(self) -> None:
        saved = self._session.saved
        if saved.invitation and not self._view.is_over:
            self._say(f"Your seat is waiting. Take it again with: yahtzee join {saved.invitation} --plain")
        elif saved.invitation:
            self._say("If the host starts a rematch, join again with the same link.")
        elif missing := [self._view.seats[seat].person for seat in saved.awaiting_the_result]:
            self._say(
                f"{listed(missing)} left before the end. To pass it on: yahtzee resume {saved.id} --plain"
            )
        elif self._presence.started or self._presence.vacant != self._presence.guests:
            super()._say_goodbye()

    def _listen(self, seconds: float = SECONDS_TO_LISTEN) -> None:
        """Wait a moment for the network, and tell what has happened."""
        self._session.take_in(seconds)
        self._client.tell()
        if self._presence.is_shut_out and not self._view.is_over:
            raise RefusedError(self._presence.trouble)

    def _read_line(self) -> str:
        """Read a line while the game goes on elsewhere. Give up once the prompt no longer fits the game."""

        def read(line: Future[str]) -> None:
            try:
                line.set_result(self._source.readline())
            except (OSError, ValueError):
                line.set_result("")
            self._session.inbox.put(lambda: None)  # This ends the wait for the network.

        def occasion() -> object:
            return self._view.moment, self._presence.started, self._view.is_elsewhere and self._presence.away

        asked_at = occasion()
        if self._line is None:
            self._line = Future()
            threading.Thread(target=read, args=(self._line,), daemon=True).start()
        while not self._line.done():
            self._listen()
            if occasion() != asked_at:
                raise _MovedOnError
        line, self._line = self._line, None
        return line.result()

    def _wait_for_the_turn(self) -> None:
        self._listen(0)
        while self._session.inbox:
            self._listen()
        if self._view.is_elsewhere:
            self._wait_for_the_others()

    def _wait_for_the_others(self) -> None:
        if not self._presence.started:
            self._say("Waiting for friends." if self._view.is_host else "Waiting for the others.")
        elif not self._view.has_dice:
            self._say(f"Waiting for {self._view.seat.name}.")
        while self._view.is_elsewhere:
            try:
                self._wait_a_moment()
            except _MovedOnError:
                pass
            except AdvisorError as error:
                self._explain(error)
        if self._view.is_own_turn and self._console.out.isatty():
            self._console.out.write("\a")

    def _wait_a_moment(self) -> None:
        """Listen to the network or, where the host has something to decide, ask for that."""
        session, presence, name = self._session, self._presence, self._view.seat.name
        if self._view.has_real_dice and presence.started and self._source.isatty():
            self._run_command(self._console.ask(f"{name}'s turn. Wait, or give a name, a box and its points"))
            self._client.tell()
        elif not isinstance(session, HostSession):
            self._listen()
        elif not (presence.started or session.hosting.starts_when_full) and presence.guests:
            self._console.ask("Enter to start")
            session.start()
        elif presence.started and self._view.mover in presence.away and self._source.isatty():
            # A pipe's lines are kept for its own turns.
            self._run_command(
                self._console.ask(f"{name} is away. Wait, or type skip, or leave {name} bot:club")
            )
            self._client.tell()
        else:
            self._listen()

    def _take_a_move(self) -> None:
        with suppress(_MovedOnError):
            super()._take_a_move()

    def _explain(self, error: AdvisorError) -> None:
        if isinstance(error, RefusedError):
            raise error
        super()._explain(error)

    def _after_the_game(self) -> None:
        """Stay until every guest who is still in the game has the result, but not for long."""
        deadline = time.monotonic() + _SECONDS_FOR_THE_RESULT
        gone = {seat for seat in self._presence.away if self._view.seats[seat].has_left}
        while set(self._session.saved.awaiting_the_result) - gone and time.monotonic() < deadline:
            self._session.take_in(SECONDS_TO_LISTEN)

    def _host(self) -> HostSession:
        if not isinstance(self._session, HostSession):
            raise IllegalError("only the host can do that")
        return self._session

    def _remove(self, text: str) -> None:
        self._host().remove(self._changes.split_required_name(text)[0])

    def _invite(self, text: str) -> None:
        self._host().invite(self._changes.split_required_name(text)[0] if text else None)
        self._say(f"The next to use the link takes that seat: {self._presence.invitation}")
