"""The whole course: a guided first game, the page's steps, and the ideas above them."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.widgets import Static

from advisor import IllegalError
from advisor.bots.pocket.player import pocket_mean, step_means
from advisor.learn.course import FIRST_GAME, Lesson, course, course_rules
from advisor.rules.rule_sets import YAHTZEE, Rules

from ...session import starting
from ...store import learning
from ...text.lines import heading, left, muted
from ...text.names import shown
from ...text.pocket import pocket_lines
from ..messages import Play
from ..page import Dialog, Page, loading_bar
from ..reading import ReportReader
from ..widgets.content import themed
from ..widgets.menu import Menu
from .lesson import LessonDialog


class CourseScreen(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "start_here", "Start here", tooltip="Skip to this step, or go back to it"),
        Binding("p", "page", "Your page", tooltip="See the page as far as your step"),
    ]

    def __init__(self, name: str | None = None) -> None:
        super().__init__()
        self._player = name or starting.own_name(self.app.store)
        self._rules = course_rules(self.app.usual_rules)
        self._lessons, self._means = course(self._rules), list[float]()
        self._rows: list[Lesson | None] = []
        """What each row of the list stands for."""

    @property
    def rules(self) -> Rules:
        return self._rules

    def compose_body(self) -> ComposeResult:
        with Container(id="page"):
            yield Static(id="title")
            yield Menu()
            yield Static(id="about")

    def on_mount(self) -> None:
        def show(means: list[float]) -> None:
            self._means = means
            self.on_screen_resume()

        self.jobs.start("means", partial(step_means, self._rules), show)

    def on_screen_resume(self) -> None:
        store, rules = self.app.store, self._rules
        done = learning.learnt(store, self._player, rules)
        following = next((each for each in self._lessons if each.key not in done), None)
        has_played = FIRST_GAME in learning.learnt(store, self._player, YAHTZEE)
        entries = [(_row(has_played, "", "Your first game", "if you are new to it"), "first_game")]
        self._rows = [None]
        for at, lesson in enumerate(self._lessons):
            if not at or lesson.kind != self._lessons[at - 1].kind:
                title = "The page, step by step" if lesson.step else "Beyond the page"
                entries.append(
                    (heading(f" {title:<32}") + muted("you then average" if lesson.step else ""), "")
                )
                self._rows.append(None)
            mean = (f"{self._means[at]:.1f}" if self._means else "…") if lesson.step else ""
            row = _row(lesson.key in done, str(lesson.step or ""), lesson.title, mean)
            if lesson == following:
                row += Text.styled("  ◂ next", "accent")
            entries.append((row, f"lesson({at})"))
            self._rows.append(lesson)
        menu = self.query_one(Menu)
        is_new = not (done or has_played)
        menu.offer(entries, menu.highlighted or (0 if is_new else self._rows.index(following)))
        learnt = sum(each.key in done for each in self._lessons)
        count = f"{shown(self._player)}: {learnt} of {len(self._lessons)} learnt"
        self.query_one("#title", Static).update(themed(heading("The course  ") + Text(count)))

    def on_option_list_option_highlighted(self, event: Menu.OptionHighlighted) -> None:
        lesson = self._rows[event.option_index]
        about = lesson.rule if lesson else "A guided game of a few minutes, which spells out every key."
        self.query_one("#about", Static).update(Text(about))

    def action_first_game(self) -> None:
        self.post_message(Play(starting.guided_game(self.app.store, self._player)))

    def action_lesson(self, at: int) -> None:
        self.app.push_screen(LessonDialog(self._lessons[at], self._player, self._rules))

    def action_start_here(self) -> None:
        lesson = self._rows[self.query_one(Menu).highlighted or 0]
        if not (lesson and lesson.step):
            raise IllegalError("move to one of the page's steps first")
        with self.app.store.writing() as db:
            learning.start_at(db, self._player, self._rules, lesson.step)
        self.on_screen_resume()

    def action_page(self) -> None:
        self.app.push_screen(
            PocketDialog(self._rules, learning.step_of(self.app.store, self._player, self._rules))
        )


def _row(is_learnt: bool, number: str, title: str, note: str) -> Text:
    return Text.assemble(
        (" ✓" if is_learnt else "  ", "good"), muted(f"{number:>3} "), left(title, 27), muted(note)
    )


class PocketDialog(Dialog[None]):
    def __init__(self, rules: Rules, step: int | None) -> None:
        super().__init__()
        self._rules, self._step, self.heading = rules, step, "Your page"

    def compose_body(self) -> ComposeResult:
        yield loading_bar("Working out its average")
        yield ReportReader()

    def on_mount(self) -> None:
        rules = "" if self._rules == YAHTZEE else f" --rules {self._rules.name}"
        self.query_one("#frame").border_subtitle = Text(
            f"to print it: yahtzee pocket --step {self._step}{rules}"
        )
        self.load(
            partial(pocket_mean, self._rules, step=self._step),
            lambda mean: self.query_one(ReportReader).read(
                partial(pocket_lines, self._rules, mean, step=self._step)
            ),
        )
