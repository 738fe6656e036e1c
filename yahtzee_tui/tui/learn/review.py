"""The review of a game: each player's luck and mistakes."""

from collections.abc import Collection
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.widgets import Static

from advisor.advice.outlook import prepare_reasons
from advisor.advice.phrases import move_as_subject
from advisor.advice.words import loss
from advisor.bots.winning import Moment, has_win_history, win_history
from advisor.game.game import Game
from advisor.learn.mistakes import lost_by_skill, skill_in
from advisor.learn.review import Decision, Ledger, Review, Roll, review
from advisor.learn.skills import skills_under
from advisor.progress import Progress, stage
from advisor.rules.card import Card
from advisor.rules.dice import spaced
from advisor.rules.rule_sets import Rules
from advisor.solver.limits import can_solve_spread

from ...store.course import steps_in
from ...store.mistakes import mistakes_in
from ...text import ledger as report
from ...text.course import blunder_legend, course_chart
from ...text.lines import heading, left, muted, right
from ...text.plots import progress_bar
from ...text.seats import player
from ...text.winning import course_title, win_chart
from ...view.model import key_offer
from ..jobs import JobProgressed
from ..page import Page, loading_bar
from ..reading import TabBar
from ..sizes import HEIGHTS, REGULAR
from ..widgets.content import as_text, themed
from ..widgets.menu import Menu
from ..widgets.report import Plot, Report
from .lesson import LessonDialog
from .replay import ReplayScreen

Entry = tuple[Text, str]


class ReviewScreen(Page[None]):
    AUTO_FOCUS = "Menu"
    VERTICAL_BREAKPOINTS = HEIGHTS
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open", "Open", key_display="⏎", priority=True, tooltip="See it on the table"),
        Binding("r", "retry", "Retry", tooltip="Retry this decision"),
        Binding("p", "lesson", "Lesson", tooltip="Take the lesson that would have saved most"),
        Binding("w", "chart", show=False, tooltip="Chart the chance to win, or the expected score again"),
        Binding("right,tab,l", "turn(1)", "Player", key_display="←→", priority=True),
        Binding("left,shift+tab", "turn(-1)", show=False, priority=True),
    ]

    def __init__(self, game: Game, own: Collection[int] | None = None) -> None:
        """Open a game's review on the first person, or the first among the `own` seats."""
        super().__init__()
        people = (at for at, seat in enumerate(game.seats) if not seat.bot and (own is None or at in own))
        self._game, self._first = game, next(people, 0)
        self._review: Review | None = None
        self._costliest_skill: str | None = None
        self._steps: list[int | None] = []
        self._charting_the_win = has_win_history(game) and can_solve_spread(Card.of(game.rules))
        """At first, only if that chart would cover the whole game."""
        self._course: list[Moment] = []

    @property
    def rules(self) -> Rules:
        return self._game.rules

    def compose_body(self) -> ComposeResult:
        game = self._game
        names = [player(game, at, 12) for at in range(len(game.seats))]
        with Container(id="page"):
            yield Static(themed(heading("Review  ") + f"{report.outcome(game)}."), id="title")
            yield TabBar(names, self._first)
            yield Report()
            yield loading_bar("Reviewing")
            with Container(id="panels"):
                yield Plot(classes="panel")
                yield Menu()

    def on_mount(self) -> None:
        def work(progress: Progress) -> Review:
            prepare_reasons(self.rules, stage(progress, 0, 0.5))
            return review(self._game, stage(progress, 0.5, 1))

        self.load(work, self._reviewed)

    def _reviewed(self, reviewed: Review) -> None:
        self._review, self._steps = reviewed, steps_in(self.app.store, self._game)
        self.on_tabs_tab_activated()

    def on_tabs_tab_activated(self) -> None:
        if reviewed := self._review:
            seat = self.query_one(TabBar).index
            self.query_one(Report).writer = partial(report.summary, reviewed, seat, self._steps[seat])
            self._draw_chart()
            self._costliest_skill = next(iter(lost_by_skill(reviewed.players[seat])), None)
            self.refresh_bindings()
            self.query_one(Plot).display = len(reviewed.players[seat].course) > 2
            has_room = self.app.size.width >= REGULAR.width
            self.query_one(Menu).offer(_entries(reviewed.players[seat], has_room))

    @on(JobProgressed)
    def _draw_chart(self) -> None:
        if self._review is None:
            return
        plot = self.query_one(Plot)
        game = self._game
        seat = self.query_one(TabBar).index
        legend = blunder_legend(self._review, [seat])
        if not self._charting_the_win:
            plot.drawer = partial(course_chart, self._review, [seat])
            plot.border_title = "Expected final score"
        elif self._course:
            plot.drawer = partial(win_chart, self._review, self._course, seat)
            plot.border_title = Text(course_title(game, self._course, seat))
        else:
            if "win" not in self.jobs:
                self.jobs.start(
                    "win", partial(win_history, game, mistakes_in(self.app.store, game)), self._on_win_history
                )
            share = self.jobs.percent_done("win") / 100
            plot.drawer = lambda width, _: [Text(), progress_bar("Working it out", share, width)]
            plot.border_title = "Chance to win"
        captions = [legend] if legend else []
        if has_win_history(game):
            other_chart = "expected score" if self._charting_the_win else "chance to win"
            captions.append(as_text(*key_offer("w", other_chart, "chart")))
        plot.border_subtitle = themed(Text("  ").join(captions))

    def _on_win_history(self, course: list[Moment]) -> None:
        self._course = course
        self._draw_chart()

    def action_chart(self) -> None:
        self._charting_the_win = not self._charting_the_win
        self._draw_chart()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        game = self._game
        offered = {
            "turn": len(game.seats) > 1,
            "lesson": self._costliest_skill is not None,
            "chart": has_win_history(game),
        }
        return offered.get(action, True)

    def action_lesson(self) -> None:
        if self._costliest_skill:
            name = self._game.setup.seats[self.query_one(TabBar).index].name
            self.app.push_screen(LessonDialog(self._costliest_skill, name, self.rules))

    def action_turn(self, step: int) -> None:
        self.query_one(TabBar).turn(step)

    def action_open(self) -> None:
        self.query_one(Menu).action_select()

    def action_step(self, step: int, retry: bool = False) -> None:
        if self._review:
            self.app.push_screen(ReplayScreen(self._review, step, retry))

    async def action_retry(self) -> None:
        if action := self.query_one(Menu).action:
            await self.run_action(action.replace(")", ", True)"))


def _entries(ledger: Ledger, with_skills: bool) -> list[Entry]:
    def section(title: str, entries: list[Entry]) -> list[Entry]:
        return [(Text(), ""), (heading(title), ""), *entries]

    mistakes = [_decision(each, skill_in(each) if with_skills else None) for each in ledger.costliest()]
    entries = section(report.mistakes_heading(ledger), mistakes)
    if ledger.decisions:
        entries += section("Luckiest and worst rolls", [*map(_roll, report.extreme_rolls(ledger))])
        entries += section("Every decision", [*map(_decision, ledger.decisions)])
    return entries[1:]


def _turn(number: int) -> Text:
    return muted(f"Turn {number:<3}")


def _decision(decision: Decision, skill: str | None = None) -> Entry:
    """Return a decision's row. The best move stays hidden, so that it can be retried."""
    position = decision.position
    played = move_as_subject(decision.tried, position)
    notes = ["hint"] if decision.hint else []
    if decision.tried != decision.move:
        notes.append("first try")
    row = Text.assemble(
        _turn(decision.turn),
        f"{spaced(position.dice)}  ",
        left(played, 21),
        right(loss(decision.tried_cost) if decision.tried_cost else "", 6),
        " ",
        Text.styled(skills_under(position.card.rules)[skill].title, "accent")
        if skill
        else report.grade(decision),
        (f" ({', '.join(notes)})" if notes and not skill else "", "muted"),
    )
    return row, f"step({decision.step})"


def _roll(roll: Roll) -> Entry:
    row = _turn(roll.turn) + left(report.roll_text(roll), 32) + right(report.luck_of(roll), 6)
    return row, f"step({roll.step})"
