"""Sending a command to a session, and meeting its answers on the screen."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from advisor import IllegalError

from ...session.commands import Command
from ...session.permissions import BotsTurnError, UnconfirmedError
from ...session.session import Session
from ...session.solves import SolvingError
from ..base_app import BaseApp, NotYetError


@contextmanager
def refusals(session: Session) -> Iterator[None]:
    """Answer a session's refusals as the table does. Keys wait for a brief solve, but not a long one."""
    try:
        yield
    except BotsTurnError:
        raise IllegalError("a bot is playing; s skips to the next person") from None
    except SolvingError as solving:
        if not solving.brief:
            raise
        solve = solving.solve
        raise NotYetError(lambda: solve not in session.solves) from None


def send(app: BaseApp, session: Session, command: Command, then: Callable[[], object] = lambda: None) -> None:
    """Send a command, after asking the session's question if it has one, and then call `then`."""

    def carry_out(confirmed: bool) -> None:
        with refusals(session):
            session.send(command, confirmed=confirmed)
        then()

    try:
        carry_out(confirmed=False)
    except UnconfirmedError as question:
        from ..question import ask_if

        ask_if(app, str(question), lambda: carry_out(confirmed=True))


def close(app: BaseApp, session: Session) -> None:
    """Close a session, and keep what it says of a lost save for when the app has gone."""
    if words := session.close():
        app.lost_a_save = True
        app.exit_messages.append(words)
