"""Plain mode's side of a session: it sends commands, waits for solves, and prints what has happened."""

from collections.abc import Callable
from functools import partial

from ..session.commands import Command, SetGoal
from ..session.permissions import UnconfirmedError
from ..session.runner import Runner
from ..session.session import Session
from ..session.solves import Purpose, Solve, SolvingError
from ..view.details import Details
from ..view.model import Happening, View
from .console import Console

SECONDS_TO_LISTEN = 0.2
"""How long to wait on the session's inbox at a time, so that Ctrl+C is noticed on every system."""


class Client:
    def __init__(self, session: Session, console: Console) -> None:
        self.session, self.console = session, console
        # A host's solves also serve its guests' pages, which cannot ask for them.
        self.runner = Runner(session, solves_ahead=session.view().is_host)
        self.runner.update()
        self._happenings_told = 0

    @property
    def view(self) -> View:
        return self.session.view()

    def details(self) -> Details:
        return self.session.details()

    def tell(self) -> None:
        """Print what has happened since the last time."""
        happenings = self.view.happened[self._happenings_told :]
        self._happenings_told += len(happenings)
        for happening in happenings:
            if happening.kind in ("notice", "warning"):
                self.console.warn(happening.text)
            elif not self._is_own_roll(happening):
                self.console.say(happening.text)

    def _is_own_roll(self, happening: Happening) -> bool:
        """Return whether a person at this keyboard rolled. Their dice are printed with the prompt instead."""
        if happening.kind != "roll" or happening.seat is None or self.view.seats[happening.seat].is_bot:
            return False
        return self.view.presence is None or happening.seat in self.view.presence.here

    def send(self, command: Command, typed: str = "") -> bool:
        """Send a command, and return whether it was carried out.

        If the session asks a question first, giving the line `typed` again counts as a yes.
        """
        try:
            self._with_solves(partial(self.session.send, command))
        except UnconfirmedError as question:
            if not self.console.agrees(str(question), typed):
                return False
            self.session.send(command, confirmed=True)
        while self.session.is_waiting:
            self.session.take_in(SECONDS_TO_LISTEN)
        return True

    def require(self, purpose: Purpose) -> None:
        """Wait until what serves this purpose has been solved."""
        self._with_solves(partial(self.session.require, purpose))

    def prepare_move(self) -> None:
        """Solve what the mover's advice, or a bot's choice, rests on. Ctrl+C gives up a person's goal."""
        while solve := self.session.solve_for_the_move:
            try:
                self._finish(solve)
            except KeyboardInterrupt:
                if self.view.is_bots_turn or solve.purpose != "plan":
                    raise
                self.send(SetGoal(None))
                self.console.say(f"Stopped. {self.view.goal.sentence}")

    def _with_solves(self, attempt: Callable[[], None]) -> None:
        """Make an attempt again and again, solving each time what it was waiting for."""
        while True:
            try:
                return attempt()
            except SolvingError as solving:
                self._finish(solving.solve)

    def _finish(self, solve: Solve) -> None:
        if solve.purpose == "points":
            self.console.warn("Solving the game, once.")
        self.runner.finish(solve, self.console.progress())
