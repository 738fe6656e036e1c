"""Plain mode's hold on a session: asking its questions, and running its solves when they are needed."""

from collections.abc import Callable
from functools import partial

from ..session.commands import Command, SetGoal
from ..session.permissions import UnconfirmedError
from ..session.session import Session
from ..session.solves import Purpose, Solve, SolvingError
from ..session.view import View
from .console import Console


class Runner:
    def __init__(self, session: Session, console: Console) -> None:
        self.session, self.console = session, console
        self.wait: Callable[[], None] = lambda: None
        """It returns once a command has had its effect, which may take another machine."""

    @property
    def now(self) -> View:
        return self.session.view()

    def send(self, command: Command, typed: str = "") -> bool:
        """Whether it was carried out. If a question comes first, giving `typed` again is a yes."""
        try:
            self._solving(partial(self.session.send, command))
        except UnconfirmedError as question:
            if not self.console.agrees(str(question), typed):
                return False
            self.session.send(command, confirmed=True)
        self.wait()
        return True

    def require(self, purpose: Purpose) -> None:
        self._solving(partial(self.session.require, purpose))

    def prepare_move(self) -> None:
        """Solve what the mover's advice, or a bot's choice, rests on. Ctrl+C gives up a person's goal."""
        while solve := self.session.solve_for_the_move:
            try:
                self._run(solve)
            except KeyboardInterrupt:
                if self.now.bots_turn or solve.purpose != "plan":
                    raise
                self.send(SetGoal(None))
                self.console.say("Stopped. Playing for points.")

    def _solving(self, deed: Callable[[], None]) -> None:
        while True:
            try:
                return deed()
            except SolvingError as solving:
                self._run(solving.solve)

    def _run(self, solve: Solve) -> None:
        if solve.purpose == "points":
            self.console.warn("Solving the game, once.")
        self.session.solved(solve, solve.work(self.console.progress()))
