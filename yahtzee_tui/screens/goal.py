"""Choosing what the advice aims for."""

from contextlib import suppress

from advisor.advice.moves import read_target
from advisor.solver.win import PLAY_TO_WIN_FROM

from ..play.session import Session
from ..store import StoreError, games
from ..text.lines import Line, muted, wrap
from ..widgets.form import Row
from .form_page import FormPage
from .page import Host


class GoalPage(FormPage):
    title = "Play for"
    submit = "Set target"
    width = 58

    def __init__(self, host: Host, session: Session) -> None:
        super().__init__(host)
        self._session, game = session, session.game
        present = str(session.goals.goal) if isinstance(session.goals.goal, int) else ""
        self.rows = [Row("A final score of", text=present, limit=14, note="or more")]
        with suppress(StoreError):
            if best := games.personal_best(host.store, game.seat.name, game.rules.name):
                self.rows.append(Row("Your personal best", action=f"goal {best}", note=str(best)))
        if game.rivals:
            self.rows.append(Row("The win", action="goal win", note=f"in your last {PLAY_TO_WIN_FROM} turns"))
        self.rows.append(Row("The most points", action="goal points", note="the best average"))
        self.rows[1].gap = True

    def below(self, width: int) -> list[Line]:
        text = "Moves are then ranked by their chance of getting there. A long solve runs in the background."
        return wrap(muted(f"You have {self._session.game.card.score}. {text}"), width)

    def action_submit(self) -> None:
        self._session.set_goal(read_target(self.row.text or ""))
        self.host.back()

    def action_goal(self, goal: str) -> None:
        self._session.set_goal("win" if goal == "win" else None if goal == "points" else int(goal))
        self.host.back()
