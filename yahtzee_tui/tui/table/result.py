"""The end of a game."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.widgets import Digits, Static

from advisor.bots.players import perfect_scores
from advisor.learn.review import Review, review
from advisor.rules.rule_sets import Rules
from advisor.solver.limits import can_solve
from advisor.solver.work import Progress

from ...session import starting
from ...session.session import Session
from ...store import StoreError, grading
from ...text.course import blunder_legend, course_chart
from ...text.lines import first_fitting, indented, muted, width_of, wrap
from ...text.result import cheer, result_report
from ...text.seats import player
from ...text.sharing import daily_text
from ..host import Play
from ..learn.review import ReviewScreen
from ..page import IN_EVERY_DIALOG, Dialog, loading_bar
from ..question import ask_if
from ..widgets.report import Plot, Report
from .corrections import cards_of
from .widgets.confetti import Confetti

_PLOTTED = 3


class ResultDialog(Dialog[None], inherit_bindings=False):
    """Enter, space and `a` do nothing here, so a doubled last move cannot skip the result."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("v", "review", "Review", tooltip="Review luck and mistakes"),
        Binding("n", "rematch", "Play again", tooltip="Play again"),
        Binding("c", "share", "Copy", tooltip="Copy the result for friends"),
        Binding("tab", "cards", "Cards", tooltip="See every card"),
        Binding("u", "undo", "Undo", tooltip="Undo the last box"),
        Binding("escape", "close", "Menu", tooltip="Leave this game"),
        *IN_EVERY_DIALOG,
    ]

    heading = "Game over"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._game = session, session.game
        self._for_friends = ""

    @property
    def rules(self) -> Rules:
        return self._game.rules

    def compose_body(self) -> ComposeResult:
        game = self._game
        if game.finished:
            yield Confetti(moving=self.app.settings.animation)
        with HorizontalGroup(id="winner"):
            yield Digits(str(max(game.cards[at].score for at in game.playing)))
            yield VerticalGroup(Static(Text(cheer(game))))
        yield Report(partial(self._summary, None))
        yield loading_bar("Reviewing")
        yield Plot()

    async def on_screen_resume(self) -> None:
        """The cards may have been corrected."""
        if self._game is not self._session.game:
            self._game = self._session.game
            await self.recompose()
            self.refresh_bindings()
            self.on_mount()

    def on_mount(self) -> None:
        saved, store = replace(self._session.saved), self.app.store

        def work(progress: Progress) -> tuple[Review, str]:
            reviewed = review(saved.game, progress)
            with suppress(StoreError):  # It stays ungraded, to be caught up with later.
                grading.keep_review(store, saved, reviewed)
            daily = saved.game.setup.mode == "daily"
            return reviewed, daily_text(saved, reviewed, perfect_scores(saved.game)) if daily else ""

        if can_solve(self.rules):
            self.load(work, self._reviewed)

    def _reviewed(self, result: tuple[Review, str]) -> None:
        reviewed, self._for_friends = result
        self.query_one(Report).writer = partial(self._summary, reviewed)
        if self._game.turns:
            self.query_one(Plot).drawer = partial(self._chart, reviewed)

    def _summary(self, reviewed: Review | None, width: int) -> list[Text]:
        lines = result_report(self._game, reviewed, starting.tally_after(self._session.saved), width)
        notes = [Text.styled(text, "info") for text in self._for_friends.splitlines()]
        if self._game.setup.seed == starting.GUIDED_SEED:
            notes.append(Text.styled("Now you can play. Learn, in the menu, has short lessons.", "info"))
        if failure := self._session.saver.failure:
            notes.append(Text.styled(f"Not saved: {failure}", "bad"))
        lines += [row for note in notes for row in wrap(note, width)]
        return indented(lines, (width - width_of(lines)) // 2)

    def _chart(self, reviewed: Review, width: int, height: int) -> list[Text]:
        game = self._game
        leaders = sorted(game.playing, key=lambda at: game.cards[at].score)[-_PLOTTED:]
        legend = Text("  ").join(player(game, at, 10) for at in reversed(leaders) if game.rivals)
        title = muted("Expected final score  ")
        return [
            first_fitting(width, [Text.assemble(title, legend, blunder_legend(reviewed, leaders)), title]),
            *course_chart(reviewed, leaders, width, height - 1),
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        offered = {"share": self._game.setup.mode == "daily", "review": can_solve(self.rules)}
        return offered.get(action, True)

    def on_click(self, event: events.Click) -> None:  # type: ignore[override]
        event.prevent_default()  # A doubled last click must not skip the result either.

    def action_review(self) -> None:
        self.app.push_screen(ReviewScreen(self._game))

    def action_rematch(self) -> None:
        self.post_message(Play(starting.rematch(self._session.saved)))

    def action_cards(self) -> None:
        self.app.push_screen(cards_of(self._session))

    def action_share(self) -> None:
        self.app.copy(self._for_friends)
        self.say("Copied. It is also printed when you quit.")

    def action_undo(self) -> None:
        def undo() -> None:
            self._session.undo()
            self.dismiss()

        ask_if(self.app, self._session.question_before("undo"), undo)

    def action_close(self) -> None:
        self.dismiss()
        self.app.call_later(self.app.run_action, "leave")
