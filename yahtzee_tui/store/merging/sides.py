"""The two databases of a merge, and the questions that it may raise."""

import sqlite3
from dataclasses import dataclass, field

from advisor.paper.plan import Doubt, ImportOptions, ImportPlan

from ..import_log import ImportLog

_CONFLICTS_NAMED = 3


def count_games(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT count(*) FROM games").fetchone()[0])


def ask_about_returns(plan: ImportPlan, options: ImportOptions, what: str) -> bool:
    """Return whether something that was deleted here is to come back."""
    answers = {"deleted": "Leave it deleted", "kept": "Bring it back"}
    remedy = "--yes to leave it deleted, or --undelete to bring it back"
    doubt = Doubt("deleted/here", f"the file has {what}, which you deleted", remedy, answers)
    return plan.choose(doubt, options) == "kept"


@dataclass
class Sides:
    """One merge's databases. Its doubts go in the plan, and meanwhile it takes the first answer to each."""

    here: sqlite3.Connection
    file: sqlite3.Connection
    """A copy of what comes in, which the merge is free to change."""
    is_whole: bool
    """Whether the file is all of a home, and not only some of its games."""
    tells_renamings: bool
    """Whether the file says how its players came by their names, as a single game does not."""
    options: ImportOptions
    plan: ImportPlan
    log: ImportLog
    conflicts: list[str] = field(default_factory=list)

    def ask_about_conflicts(self) -> None:
        if not self.conflicts:
            return
        named, more = self.conflicts[:_CONFLICTS_NAMED], len(self.conflicts) - _CONFLICTS_NAMED
        question = "; ".join([*named, f"and {more:,} more"] if more > 0 else named)
        answers = {"later": "Keep the later change", "mine": "Keep what is here", "theirs": "Take the file's"}
        remedy = "--yes to keep the later change, or --prefer mine, or --prefer theirs"
        self.plan.choose(
            Doubt("conflict", f"both sides changed the same thing: {question}", remedy, answers),
            self.options,
        )

    def ask_about_removals(self, what: str) -> bool:
        """Return whether to keep something that was deleted on the other side."""
        answers = {"deleted": "Delete it here too", "kept": "Keep it"}
        remedy = "--yes to delete it here too, or --undelete to keep it"
        doubt = Doubt("deleted/there", f"where the file was made, someone deleted {what}", remedy, answers)
        return self.plan.choose(doubt, self.options) == "kept"
