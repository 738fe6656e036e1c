"""Sessions for tests, with no interface."""

import sqlite3
from contextlib import closing

from advisor import Hold, Score
from advisor.paper.plan import ImportOptions
from advisor.progress import quiet
from yahtzee_tui.session.commands import Attempt
from yahtzee_tui.session.session import Session
from yahtzee_tui.store import importing
from yahtzee_tui.store.saved import Saved
from yahtzee_tui.store.settings import Settings

ROLL = Attempt(Hold(()))


def fill(box):
    return Attempt(Score(box))


def sit(store, game, *commands):
    session = Session(store, game if isinstance(game, Saved) else Saved(game), Settings())
    for command in commands:
        session.send(command)
    return session


def run_jobs(session, skipped=()):
    """Solve and move bots until a person is to move, and nothing is pending but `skipped` purposes."""
    while (
        solves := [solve for solve in session.solves if solve.purpose not in skipped]
    ) or session.bot_is_due:
        if solves:
            session.solved(solves[0], solves[0].work(quiet))
        else:
            session.move_bot()


def sql(store, statement):
    with closing(sqlite3.connect(store.path)) as db, db:
        return db.execute(statement).fetchall()


def imported(store, text, source="cards.csv", **options):
    """The ids of the games that a file's text adds."""
    found = importing.plan_import(store, source, text.encode(), ImportOptions(**options))
    return importing.carry_out(store, found)
