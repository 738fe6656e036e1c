"""The end of a game."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.widgets import Digits, Static

from advisor.game.game import Game
from advisor.learn.review import Review
from advisor.rules.rule_sets import Rules

from ...session import challenges
from ...session.commands import Rename, Undo
from ...session.outcome import Outcome
from ...session.session import Session
from ...text.course import blunder_legend, course_chart
from ...text.duel import duel_headline
from ...text.lines import first_fitting, indented, muted, width_of, wrap
from ...text.result import cheer, result_report
from ...text.seats import player
from ..messages import AskForName, Play, ShowDuel, ShowReview
from ..page import IN_EVERY_DIALOG, Dialog, loading_bar
from ..widgets.report import Plot, Report
from .corrections import cards_of
from .sending import send
from .widgets.confetti import Confetti


class ResultDialog(Dialog[None], inherit_bindings=False):
    """Enter, space and `a` do nothing here, so a doubled last move cannot skip the result."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("v", "review", "Review", tooltip="Review luck and mistakes"),
        Binding("n", "rematch", "Play again", tooltip="Play again"),
        Binding("c", "duel", "Compare", tooltip="See both games, and copy your reply"),
        Binding("c", "share", "Challenge", tooltip="Copy a line that lets a friend play these dice"),
        Binding("tab", "cards", "Cards", tooltip="See every card"),
        Binding("u", "undo", "Undo", tooltip="Undo the last box"),
        Binding("escape", "close", "Menu", tooltip="Leave this game"),
        *IN_EVERY_DIALOG,
    ]

    heading = "Game over"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._game = session, session.view().game
        self._outcome: Outcome | None = None
        self._league_news = ""
        self._duel = challenges.duel_in(session.saved)

    @property
    def rules(self) -> Rules:
        return self._game.rules

    @property
    def _for_friends(self) -> str:
        return self._outcome.for_friends(self._session.saved) if self._outcome else ""

    def compose_body(self) -> ComposeResult:
        game = self._game
        self.set_class(len(game.playing) > 2, "-crowded")
        if self._session.is_a_triumph():
            yield Confetti(moving=self.app.settings.animation)
        with HorizontalGroup(id="winner"):
            yield Digits(str(game.standings()[0].score))
            yield VerticalGroup(Static(Text(cheer(game))))
        yield Report(partial(self._summary, None))
        yield loading_bar("Reviewing")
        yield Plot()

    async def on_screen_resume(self) -> None:
        """The cards may have been corrected."""
        game = self._session.view().game
        if not game.over and self._session.company and self.is_active:  # The host has begun a rematch.
            self.dismiss()
        elif game.over and game is not self._game:
            self._game, self._outcome = game, None
            await self.recompose()
            self.refresh_bindings()
            self.on_mount()

    def on_mount(self) -> None:
        self._league_news = duel_headline(*self._duel) if self._duel else self._session.league_news()
        self.query_one(Report).writer = partial(self._summary, None)
        if reviewer := self._session.reviewer():
            self.load(reviewer, self._reviewed)

    def _reviewed(self, outcome: Outcome) -> None:
        self._outcome, reviewed = outcome, outcome.review
        self.query_one(Report).writer = partial(self._summary, reviewed)
        self.refresh_bindings()
        if self._game.turns:
            self.query_one(Plot).drawer = partial(self._chart, reviewed)

    def _summary(self, reviewed: Review | None, width: int) -> list[Text]:
        lines = result_report(self._game, reviewed, self._session.view().tally, width)
        notes = [
            Text.styled(text, "info")
            for text in f"{self._league_news}\n{self._for_friends}".splitlines()
            if text
        ]
        if self._game.setup.guided:
            notes.append(Text.styled("Now you can play. Today, in the menu, takes you on from here.", "info"))
        if failure := self._session.view().unsaved:
            notes.append(Text.styled(f"Not saved: {failure}", "bad"))
        lines += [row for note in notes for row in wrap(note, width)]
        return indented(lines, (width - width_of(lines)) // 2)

    def _chart(self, reviewed: Review, width: int, height: int) -> list[Text]:
        game = self._game
        leaders = [each.seat for each in game.standings() if each.seat in game.playing][::-1]
        legend = Text("  ").join(player(game, at, 10) for at in reversed(leaders) if game.rivals)
        title = muted("Expected final score  ")
        return [
            first_fitting(width, [Text.assemble(title, legend, blunder_legend(reviewed, leaders)), title]),
            *course_chart(reviewed, leaders, width, height - 1),
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        game, saved, company = self._game, self._session.saved, self._session.company
        has_a_person = not all(seat.bot for seat in game.seats)
        offered = {
            "duel": self._duel is not None,
            "share": bool(self._for_friends)
            or (game.finished and has_a_person and not (game.setup.typed or game.setup.start)),
            "review": self._session.view().solvable,
            "rematch": company is None or bool(company.invitation),
            "undo": not (saved.hosting or saved.invitation),
            "close": not self.app.is_confined,
        }
        return offered.get(action, True)

    def on_click(self, event: events.Click) -> None:  # type: ignore[override]
        event.prevent_default()  # A doubled last click must not skip the result either.

    def action_review(self) -> None:
        company = self._session.company
        self.post_message(ShowReview(self._game, company.here if company else None))

    def action_rematch(self) -> None:
        if following := self._session.rematch():
            self.post_message(Play(following))

    def action_cards(self) -> None:
        self.app.push_screen(cards_of(self._session))

    def action_share(self) -> None:
        def copy(alone: Game | None) -> None:
            self.app.copy(challenges.shared_text(alone, self._for_friends))
            printed = " It is also printed when you quit." * (not self.app.is_confined)
            self.say(f"Copied. Paste it to a friend.{printed}")

        def copy_as_named(alone: Game) -> None:
            seat = alone.setup.dice_of - self._game.setup.dice_of
            if alone.seat.name != self._game.setup.seats[seat].name and not self._session.company:
                self._session.send(Rename(seat, alone.seat.name))  # For a rematch.
                self._game = self._session.view().game
            copy(alone)

        if alone := challenges.card_to_share(self._session):
            self.post_message(AskForName(alone, copy_as_named))
        else:
            copy(None)

    def action_duel(self) -> None:
        if self._duel:
            self.post_message(ShowDuel(self._duel))

    def action_undo(self) -> None:
        send(self.app, self._session, Undo(), self.dismiss)

    def action_close(self) -> None:
        self.dismiss()
        self.app.call_later(self.app.run_action, "leave")
