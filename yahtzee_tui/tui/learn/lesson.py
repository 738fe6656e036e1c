"""One lesson: its rule, an example on the table, fresh positions, and whether it is learnt."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.widgets import Button

from advisor.bots.pocket.pages import PARS, has_pocket, pocket_page
from advisor.learn.course import Lesson, among_the_others
from advisor.learn.habit_list import habits_under
from advisor.learn.lessons import Teaching, teach
from advisor.rules.rule_sets import Rules

from ...store.sitting import Sitting
from ...text.lines import muted, wrap
from ...text.pocket import par_table
from ..page import Dialog, loading_bar
from ..reading import ReportReader
from .drill import DrillScreen
from .puzzle import ExampleScreen, PosedPuzzle, PuzzleScreen


def _paragraphs(paragraphs: list[Text], width: int) -> list[Text]:
    return [row for paragraph in paragraphs if paragraph for row in (Text(), *wrap(paragraph, width))][1:]


class LessonDialog(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,right,n", "forward", "Go on", show=False),  # The button says what comes next.
        Binding("a", "again", "Again", tooltip="Try fresh positions"),
        Binding("d", "drills", "Drills", tooltip="Go straight to drills on this habit"),
    ]

    def __init__(self, lesson: Lesson, player: str, rules: Rules) -> None:
        super().__init__()
        self._lesson, self._player, self._rules, self.heading = lesson, player, rules, lesson.heading
        self._teaching: Teaching | None = None
        self._results: list[bool] = []

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def _is_over(self) -> bool:
        return bool(self._teaching and len(self._results) == len(self._teaching.tries))

    def compose_body(self) -> ComposeResult:
        yield loading_bar("Working out the figures")
        yield ReportReader()
        button = Button("⏎ Show me", compact=True, id="submit", action="screen.forward")
        button.can_focus = False
        yield HorizontalGroup(button, id="buttons")

    def on_mount(self) -> None:
        self._show_the_rule()
        self._prepare(self._show_the_rule)

    def _prepare(self, then: Callable[[], None]) -> None:
        def begin(teaching: Teaching) -> None:
            self._teaching, self._results = teaching, []
            then()

        self.load(partial(teach, self._lesson, self._rules, Random()), begin)

    def _show_the_rule(self) -> None:
        lesson = self._lesson
        worth = self._teaching.worth if self._teaching else ""
        rule = Text.styled(lesson.rule, "bold") + f" {among_the_others(lesson, self._rules)}"
        told = [rule, muted(lesson.why), Text.styled(worth, "good")]

        def write(width: int) -> list[Text]:
            if lesson.key != PARS:
                return _paragraphs(told, width)
            table = par_table(self._rules, pocket_page(self._rules))
            return [
                *wrap(Text(f"{lesson.why} ") + rule, width),
                Text(),
                *table[1:],
                *wrap(told[-1], width),
            ]

        self._write(write, "Go on" if self._results else "Show me")

    def _write(self, writer: Callable[[int], list[Text]], button: str) -> None:
        self.query_one(ReportReader).read(writer)
        self.query_one(Button).label = f"⏎ {button}"
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return {"drills": self._lesson.key in habits_under(self._rules), "again": self._is_over}.get(
            action, True
        )

    def action_forward(self) -> None:
        if self._is_over or self._teaching is None:
            self.dismiss()
        elif self._results:
            self._ask(True)
        else:
            self.app.push_screen(ExampleScreen(self._posed(self._teaching, None), self._player), self._ask)

    def _posed(self, teaching: Teaching, at: int | None) -> PosedPuzzle:
        """Return the example, or one of the tries."""
        lesson = self._lesson
        crib = tuple(filter(None, (lesson.title, lesson.rule, among_the_others(lesson, self._rules))))
        if at is None:
            return PosedPuzzle(teaching.example, "An example", lesson.step, crib, lesson.key == PARS)
        title = f"Your turn: {at + 1} of {len(teaching.tries)}"
        return PosedPuzzle(
            teaching.tries[at], title, lesson.step, crib, lesson.key == PARS, at in teaching.exceptions
        )

    def _ask(self, wanted: bool | None) -> None:
        if wanted and self._teaching and not self._is_over:
            posed = self._posed(self._teaching, len(self._results))
            self.app.push_screen(PuzzleScreen(posed, self._player, self._answered), self._ask)

    def _answered(self, right: bool) -> None:
        self._results.append(right)
        if not self._is_over:
            return self._show_the_rule()
        is_learnt = all(self._results)
        score = f"{sum(self._results)} of {len(self._results)} right."
        verdict = Text.styled(f"✓ Learnt: {score}", "bold good")
        following = ""
        if self._lesson.key == PARS:
            following = "The pars will now come back a few at a time, to be recalled."
        if not is_learnt:
            verdict = Text.styled(f"Not yet: {score}", "bold accent")
            following = (
                "It is learnt when they are all right. Press a for fresh ones, or leave it for tomorrow."
            )
        self._write(partial(_paragraphs, [verdict, Text(self._lesson.rule), muted(following)]), "Done")
        if has_pocket(self._rules):
            Sitting(self.app.store, self._player, self._rules).took(self._lesson, is_learnt)
        return None

    def action_again(self) -> None:
        def go_on() -> None:
            self._show_the_rule()
            self._ask(self.is_active)

        self._prepare(go_on)

    def action_drills(self) -> None:
        self.app.switch_screen(DrillScreen(self._player, None, self._rules, self._lesson.key))
