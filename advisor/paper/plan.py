"""What reading a file comes to, and what its owner can say to settle a doubt."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ..game.game import Game
from ..rules.rule_sets import YAHTZEE, Rules


@dataclass(frozen=True)
class ImportOptions:
    rules: Rules = YAHTZEE
    dates: str | None = None
    """The order of a date's numbers: dmy, mdy or ymd."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """What some headings mean."""
    player: str | None = None
    """Whose card it is, where the file does not say."""
    sheet: str | None = None
    encoding: str = "utf-8"
    accepted: frozenset[str] = frozenset()
    """The kinds of doubt for which the reading that is offered will do."""

    def after(self, answer: "Answer") -> "ImportOptions":
        changes = dict(answer.changes)
        columns, accepted = changes.pop("columns", {}), changes.pop("accepted", ())
        return replace(
            self, **changes, columns={**self.columns, **columns}, accepted=self.accepted.union(accepted)
        )


ACCEPTABLE = frozenset({"gaps", "seating", "totals", "sheets", "twice"})
"""The kinds of doubt that come with a reading to accept. The others need an answer."""


class Answer(NamedTuple):
    label: str
    changes: Mapping[str, Any]
    """The changes to the `ImportOptions`."""


class Doubt(NamedTuple):
    """Something that could change a game, a date or a winner, and that the file does not settle."""

    kind: str
    question: str
    remedy: str
    """The command's option that settles it."""
    answers: tuple[Answer, ...] = ()
    """The answers on offer. There are none where the answer is a name."""

    @classmethod
    def offering(cls, kind: str, question: str, reading: str, other_remedy: str = "") -> "Doubt":
        remedy = f"--yes to {reading}, or {other_remedy}" if other_remedy else f"--yes to {reading}"
        return cls(
            kind, question, remedy, (Answer(reading.capitalize()[0] + reading[1:], {"accepted": {kind}}),)
        )


@dataclass
class ImportPlan:
    """What a file would import, and what became of each row. Nothing is kept while there are doubts."""

    games: list[Game] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    """The first thing that is wrong with each of the other games."""
    remarks: list[str] = field(default_factory=list)
    """Written sums that disagree with their boxes."""
    doubts: list[Doubt] = field(default_factory=list)
    columns: dict[str, str | None] = field(default_factory=dict)
    """Each heading, and what it was taken for."""
    used: int = 0
    """The number of rows that hold headings, names, dates or scores."""
    passed: list[str] = field(default_factory=list)
    """Each row, column or sheet that is left out, and why."""

    def doubt(self, doubt: Doubt, options: ImportOptions) -> None:
        """Add a doubt, unless there is one of its kind, as an answer holds for the whole file."""
        if doubt.kind not in options.accepted and all(each.kind != doubt.kind for each in self.doubts):
            self.doubts.append(doubt)

    def skip_row(self, number: int, why: str) -> None:
        self.passed.append(f"row {number}: {why}")
