"""Choosing what the advice aims for."""

from contextlib import suppress

from textual.app import ComposeResult
from textual.widgets import Button, Static

from advisor.advice.moves import read_target
from advisor.advice.plans import win_method
from advisor.game.events import Goal

from ...session.commands import SetGoal
from ...session.session import Session
from ...session.view import TOO_EARLY
from ...store import StoreError, games
from ..form import Form
from ..widgets.fields import TextField, field


class GoalDialog(Form[None]):
    heading = "Play for"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session

    def compose_body(self) -> ComposeResult:
        game, goal = self._session.view().game, self._session.view().goal
        yield field(
            "A score of at least", TextField(str(goal) if isinstance(goal, int) else "", "type a total")
        )
        with suppress(StoreError):
            if best := games.personal_best(self.app.store, game.seat.name, game.rules, game.setup.typed):
                yield self._offer(f"Your personal best, {best}", best)
        if game.rivals:
            yield self._offer("The win", "win")
        yield self._offer("The most points on average", None)
        told = (
            "The advice then goes for the best chance of getting there. You can play on while it is solved."
        )
        yield Static(f"You have {game.card.score}. {told}", classes="aside")
        if game.rivals:
            method = win_method(game)
            yield Static(f"The win: {method.sentence if method else TOO_EARLY}", classes="aside")

    def _offer(self, label: str, goal: Goal) -> Button:
        return Button(label, compact=True, classes="offer", action=f"screen.goal({goal!r})")

    def action_submit(self) -> None:
        self.action_goal(read_target(self.query_one(TextField).value))

    def action_goal(self, goal: Goal) -> None:
        self._session.send(SetGoal(goal))
        self.dismiss()
