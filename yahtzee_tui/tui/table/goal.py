"""Choosing what the advice aims for, and how much of it a player gets."""

from textual.app import ComposeResult
from textual.widgets import Button, Static

from advisor.game.events import Goal, read_target

from ...session import choices
from ...session.commands import SetGoal
from ...session.session import Session
from ...text.lines import left, muted
from ...text.names import LEVEL_MEANINGS, LEVELS
from ...view.model import SeatView
from ..form import Form
from ..page import Dialog
from ..widgets.fields import TextField, field
from ..widgets.menu import Menu


class GoalDialog(Form[None]):
    heading = "Play for"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._goals = session, choices.goals(session)

    def compose_body(self) -> ComposeResult:
        aim = self._session.view().goal.aim
        yield field(
            "A score of at least", TextField(str(aim) if isinstance(aim, int) else "", "type a total")
        )
        for label, goal in self._goals.offers:
            yield Button(label, compact=True, classes="offer", action=f"screen.goal({goal!r})")
        for note in self._goals.notes:
            yield Static(note, classes="aside")

    def action_submit(self) -> None:
        self.action_goal(read_target(self.query_one(TextField).value))

    def action_goal(self, goal: Goal) -> None:
        self._session.send(SetGoal(goal))
        self.dismiss()


class LevelDialog(Dialog[str]):
    """The choice of an advice level. It is asked, not toggled, as any advice marks the game for good."""

    heading = "Advice level"

    def __init__(self, seat: SeatView) -> None:
        super().__init__()
        self._seat = seat

    def compose_body(self) -> ComposeResult:
        entries = [
            (left(name, 15) + muted(LEVEL_MEANINGS[level]), f"level({level!r})")
            for level, name in LEVELS.items()
        ]
        yield Menu(entries, list(LEVELS).index(self._seat.level))
        if not self._seat.is_assisted:
            yield Static("With any advice, this game counts as assisted in your progress.", classes="aside")

    def action_level(self, level: str) -> None:
        self.dismiss(level)
