"""One lesson: its rule, an example on the table, and positions to show that it has been understood."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.widgets import Button

from advisor.bots.pocket.pages import pocket_page
from advisor.learn.drills import Mark
from advisor.learn.lessons import Lesson, rule_to_teach, teach
from advisor.learn.skills import PARS, skill_called
from advisor.rules.rule_sets import Rules

from ...store.sitting import Sitting
from ...text.lines import muted, wrap
from ...text.pocket import par_table
from ...text.skills import cost_sentence
from ...view.model import Crib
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
        Binding("d", "drills", "Drills", tooltip="Go straight to drills on this skill"),
    ]

    def __init__(self, skill: str, player: str, rules: Rules) -> None:
        super().__init__()
        self._skill, self._sitting = skill_called(skill, rules), Sitting(self.app.store, player, rules)
        self._course = self._sitting.course()
        self._rule = rule_to_teach(skill, rules, self._course.taught)
        self.heading = self._skill.title
        self._lesson: Lesson | None = None
        self._marks: list[Mark] = []
        """The answers so far: the try with the rule in sight, and then the mixed ones."""

    @property
    def rules(self) -> Rules:
        return self._sitting.rules

    @property
    def _is_over(self) -> bool:
        return bool(self._lesson and len(self._marks) > len(self._lesson.mixed))

    def compose_body(self) -> ComposeResult:
        yield loading_bar("Finding positions")
        yield ReportReader()
        button = Button("⏎ Show me", compact=True, id="submit", action="screen.forward")
        button.can_focus = False
        yield HorizontalGroup(button, id="buttons")

    def on_mount(self) -> None:
        self._show_the_rule()
        self._prepare(self._show_the_rule)

    def _prepare(self, then: Callable[[], None]) -> None:
        def begin(lesson: Lesson) -> None:
            self._lesson, self._marks = lesson, []
            then()

        self.load(partial(teach, self._skill.key, self.rules, self._course.taught, Random()), begin)

    def _show_the_rule(self) -> None:
        why, rule = Text(self._skill.why), Text.styled(self._rule, "bold")
        cost = Text.styled(cost_sentence(self._course.costs.get(self._skill.key)), "accent")

        def write(width: int) -> list[Text]:
            if self._skill.key != PARS:
                return _paragraphs([why, rule, cost], width)
            table = par_table(self.rules, pocket_page(self.rules))
            return [*wrap(why + " " + rule, width), Text(), *table[1:]]

        self._write(write, "Go on" if self._marks else "Show me")

    def _write(self, writer: Callable[[int], list[Text]], button: str) -> None:
        self.query_one(ReportReader).read(writer)
        self.query_one(Button).label = f"⏎ {button}"
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "again" or self._is_over

    def action_forward(self) -> None:
        if self._is_over or self._lesson is None:
            self.dismiss()
        elif self._marks:
            self._ask(True)
        else:
            example = PosedPuzzle(self._lesson.example, "An example", with_pars=self._skill.key == PARS)
            self.app.push_screen(ExampleScreen(example, self._sitting.name), self._ask)

    def _ask(self, wanted: bool | None) -> None:
        if not (wanted and self._lesson) or self._is_over:
            return
        lesson, asked, taught = self._lesson, len(self._marks), self._course.taught | {self._skill.key}
        if asked:
            posed = PosedPuzzle(lesson.mixed[asked - 1], f"Mixed: {asked} of {len(lesson.mixed)}", taught)
        else:
            crib = Crib(self._skill.title, (self._rule or self._skill.why,))
            posed = PosedPuzzle(lesson.with_the_rule, "Your turn", taught, crib, self._skill.key == PARS)
        self.app.push_screen(PuzzleScreen(posed, self._sitting.name, self._answered), self._ask)

    def _answered(self, mark: Mark) -> None:
        self._marks.append(mark)
        if not (self._lesson and self._is_over):
            return self._show_the_rule()
        own = [self._marks[1 + at] == "right" for at in self._lesson.own]
        score = f"{sum(own)} of {len(own)} right on this skill, without its rule in sight."
        self._write(partial(_paragraphs, [Text(score)]), "Done")  # This stays if the result cannot be saved.
        standing = self._sitting.took(self._skill.key, all(own))
        if standing.is_learnt:
            verdict, following = Text.styled("✓ Learnt. ", "bold good"), ""
        elif all(own):
            verdict, following = (
                Text.styled("✓ Passed. ", "bold good"),
                "Get it right on another day, and it is learnt.",
            )
        else:
            verdict, following = (
                Text.styled("Not yet. ", "bold accent"),
                "Press a for fresh ones, or wait: it will come back.",
            )
        return self._write(
            partial(_paragraphs, [Text.assemble(verdict, score), Text(self._rule), muted(following)]), "Done"
        )

    def action_again(self) -> None:
        def go_on() -> None:
            self._show_the_rule()
            self._ask(self.is_active)

        self._prepare(go_on)

    def action_drills(self) -> None:
        self.app.switch_screen(DrillScreen(self._sitting.name, None, self.rules, self._skill.key))
