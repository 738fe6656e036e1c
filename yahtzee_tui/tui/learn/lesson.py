"""One lesson: its pages, then its positions to try, and on to drills."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.widgets import Button

from advisor.learn.course import LESSONS
from advisor.learn.habit_list import HABITS, habits_under, plays_like_yahtzee
from advisor.learn.lessons import LessonPage, Teaching, teach, teach_habit
from advisor.rules.rule_sets import YAHTZEE, Rules

from ...text.lines import columns, heading, wrap
from ..page import Dialog, loading_bar
from ..reading import Reader
from .drill import DrillScreen
from .puzzle import PuzzleScreen


def _written(page: LessonPage, is_rule: bool, width: int) -> list[Text]:
    lines = [] if is_rule else [heading(page.title)]
    if page.puzzle:
        dice = (Text.styled(f" {face} ", "die") for face in sorted(page.puzzle.start.dice))
        lines[0].append("   ").append(Text(" ").join(dice))
    for at, paragraph in enumerate(page.paragraphs):
        lines += [
            *[Text()] * bool(lines),
            *wrap(Text.styled(paragraph, "bold" * (is_rule and not at)), width),
        ]
    if page.table:
        titles, *rows = page.table
        aligns = "".join(">" if cell.replace(".", "").isdecimal() else "<" for cell in rows[0])
        lines += [Text(), *columns(titles, rows, aligns, gap=3)]
    return lines


class LessonDialog(Dialog[None]):
    """A lesson, whose steps are its pages, the positions to try, and a last page. It opens where it was left.

    The course is about Yahtzee. Under other rules a habit gets a short stand-in, which is not ticked off.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,right,n", "forward", "Go on", show=False),  # The button says what comes next.
        Binding("left", "backward", "Back"),
        Binding("d", "drills", "Drills", tooltip="Go straight to drills on this habit"),
    ]

    def __init__(self, key: str, player: str, drill_rules: Rules = YAHTZEE) -> None:
        super().__init__()
        self._lesson = next(lesson for lesson in LESSONS if lesson.key == key)
        self._player, self._drill_rules = player, drill_rules
        self._in_course = plays_like_yahtzee(drill_rules)
        subject = self._lesson if self._in_course else habits_under(drill_rules).get(key, HABITS[key])
        self.heading, self._rule = subject.title, subject.rule
        self._teaching = Teaching((), ())
        self._step = self.app.settings.lesson_steps.get(key, 0) if self._in_course else 0

    @property
    def rules(self) -> Rules:
        return YAHTZEE if self._in_course else self._drill_rules

    @property
    def _last_step(self) -> int:
        return len(self._teaching.pages) + len(self._teaching.tries)

    def compose_body(self) -> ComposeResult:
        yield loading_bar("Working out the figures")
        yield Reader()
        button = Button("⏎ Next", compact=True, id="submit", action="screen.forward")
        button.can_focus = False
        yield HorizontalGroup(button, id="buttons")

    def on_mount(self) -> None:
        stand_in = partial(teach_habit, self._lesson.key, self._drill_rules)
        self.load(partial(teach, self._lesson) if self._in_course else stand_in, self._begin)

    def _begin(self, teaching: Teaching) -> None:
        self._teaching = teaching
        self._go_to(min(self._step, self._last_step))

    def _go_to(self, step: int) -> None:
        self._step, pages, key = step, self._teaching.pages, self._lesson.key
        if step == self._last_step:
            more = "Drills on this habit come next, your own mistakes first." if key in HABITS else ""
            page, label = (
                LessonPage("That is the lesson", (self._rule, more)),
                "Drills" if more else "Done",
            )
        elif step < len(pages):
            page, label = pages[step], "Next"
        else:
            told = f"Position {step - len(pages) + 1} of {len(self._teaching.tries)} is ready on the table."
            page, label = LessonPage("Your turn", (self._rule, told)), "Try it"
        if self._in_course and step == self._last_step:
            self.app.finish_lesson(key)
        elif self._in_course:
            self.app.change_settings(lesson_steps={**self.app.settings.lesson_steps, key: step})
        self.query_one(Reader).read(partial(_written, page, not step))
        self.query_one(Button).label = f"⏎ {label}"
        self.query_one("#frame").border_subtitle = Text(f"{step + 1} of {self._last_step + 1}")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "drills" or self._lesson.key in HABITS

    def action_backward(self) -> None:
        self._go_to(max(self._step - 1, 0))

    def action_forward(self) -> None:
        number, tries = self._step - len(self._teaching.pages), self._teaching.tries
        if number < 0:
            self._go_to(self._step + 1)
        elif number < len(tries):
            puzzle = PuzzleScreen(
                tries[number], self._player, "Try it", self._answered, lambda: f"{number + 1} of {len(tries)}"
            )
            self.app.push_screen(puzzle, self._tried)
        elif self._lesson.key in HABITS:
            self.action_drills()
        else:
            self.dismiss()

    def _answered(self, _: bool) -> None:
        self._go_to(self._step + 1)

    def _tried(self, wants_next: bool | None) -> None:
        if wants_next and self._step < self._last_step:
            self.action_forward()

    def action_drills(self) -> None:
        self.app.switch_screen(DrillScreen(self._player, None, self._drill_rules, self._lesson.key))
