"""Sending a command to a session, and meeting its answers on the screen."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from advisor import IllegalError

from ...session.commands import Command
from ...session.permissions import BotsTurnError, UnconfirmedError
from ...session.session import Session
from ...session.solves import SolvingError
from ..base_app import BaseApp, NotYetError

BOT_PLAYING = "a bot is playing; s skips to the next person"


@contextmanager
def waiting_for_solves(session: Session) -> Iterator[None]:
    """Keys wait for a solve that is brief, and never for a long one."""
    try:
        yield
    except SolvingError as solving:
        if not solving.brief:
            raise
        solve = solving.solve
        raise NotYetError(lambda: solve not in session.solves) from None


def send(app: BaseApp, session: Session, command: Command, then: Callable[[], object] = lambda: None) -> None:
    """Ask first if the session wants that. `then` follows once the command has been carried out."""

    def carry_out(confirmed: bool) -> None:
        with waiting_for_solves(session):
            session.send(command, confirmed=confirmed)
        then()

    try:
        carry_out(confirmed=False)
    except BotsTurnError:
        raise IllegalError(BOT_PLAYING) from None
    except UnconfirmedError as question:
        from ..question import ask_if

        ask_if(app, str(question), lambda: carry_out(confirmed=True))


def close(app: BaseApp, session: Session) -> None:
    if words := session.close():
        app.lost_a_save = True
        app.parting_words.append(words)
