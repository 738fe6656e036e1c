"""Today's sitting: three things to do, and then a summary."""

from contextlib import suppress
from datetime import date
from functools import partial
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.widgets import Static

from advisor import IllegalError
from advisor.game.seats import name_key, person
from advisor.learn.strength import Estimate
from advisor.progress import Progress
from advisor.rules.rule_sets import Rules

from ...session import starting
from ...session.standing import strength_of
from ...store import StoreError, grading
from ...store.sitting import Sitting, Today
from ...text.lines import heading, left, muted
from ...text.names import shown
from ...text.today import streak_text, summary, tasks
from ...view.model import KEY
from ..messages import Play
from ..page import Page, loading_bar
from ..widgets.content import themed
from ..widgets.menu import Menu
from ..widgets.report import Report
from .course import CourseScreen
from .drill import DueScreen, PractiseDialog
from .lesson import LessonDialog

_MORE = (
    ("l", "course", "The course", "every skill, a page to print"),
    ("p", "practise", "Practise", "more drills"),
)


_CLOCK_CHECK = 30
"""The seconds between looks at the clock, for a new day."""


class _Loaded(NamedTuple):
    day: date
    today: Today
    strength: Estimate | None


class TodayScreen(Page[None]):
    DEFAULT_CLASSES = "-loading -keeps-its-games"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, action, show=False, tooltip=label) for key, action, label, _ in _MORE),
        Binding("d", "daily", show=False, tooltip="The daily game"),
        Binding("right,tab", "player(1)", "Player", key_display="←→", priority=True),
        Binding("left,shift+tab", "player(-1)", show=False, priority=True),
    ]

    def __init__(self, name: str | None = None) -> None:
        super().__init__()
        self._asked_for = name
        self._people = self._list_people()
        self._loaded: _Loaded | None = None

    def _list_people(self) -> list[str]:
        first = self._asked_for or starting.own_name(self.app.store)
        others = (each for each in starting.known_people(self.app.store) if name_key(each) != name_key(first))
        return [first, *others]

    @property
    def rules(self) -> Rules:
        return self._loaded.today.course.rules if self._loaded else super().rules

    @property
    def _sitting(self) -> Sitting:
        return Sitting(self.app.store, self._people[0])

    def compose_body(self) -> ComposeResult:
        with Container(id="page"):
            yield Static(themed(heading("Today")), id="title")
            yield Menu()
            yield Report()
            yield loading_bar("Reviewing new games")

    def on_mount(self) -> None:
        self.set_interval(_CLOCK_CHECK, self._follow_the_clock)

    def _follow_the_clock(self) -> None:
        if self.is_active and self._loaded and self._loaded.day != self._sitting.day:
            self.on_screen_resume()

    def on_screen_resume(self) -> None:
        if self._people[0] not in (listed := self._list_people()):  # They have been renamed meanwhile.
            self._people = listed
        store, name = self.app.store, self._people[0]

        def work(progress: Progress) -> _Loaded:
            with suppress(StoreError):  # The first answer will name the trouble.
                grading.catch_up(store, progress)
            sitting = Sitting(store, name)
            return _Loaded(sitting.day, sitting.today(), strength_of(store, name, sitting.rules, progress))

        self.load(work, self._show)

    def _show(self, loaded: _Loaded) -> None:
        self._loaded, today = loaded, loaded.today
        whose = f"{shown(self._people[0])}, {shown(today.course.rules.title)}"
        title = Text.assemble(heading("Today  "), whose, muted(f"  {streak_text(today.streak)}"))
        self.query_one("#title", Static).update(themed(title))
        listed = tasks(today)
        entries: list[tuple[Text, str]] = [
            (
                Text.assemble(
                    (" ✓ " if task.is_done else "   ", "good"),
                    left(task.title, 24),
                    muted(task.note),
                ),
                task.kind,
            )
            for task in listed
        ]
        entries.append((Text(), ""))
        for key, action, label, note in _MORE:
            entries.append((Text.assemble((f" {key} ", KEY), left(label, 24), muted(note)), action))
        undone = (at for at, task in enumerate(listed) if not task.is_done)
        self.query_one(Menu).offer(entries, next(undone, len(listed)))
        self.query_one(Report).writer = partial(summary, today, loaded.strength)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "player" or len(self._people) > 1

    def action_player(self, step: int) -> None:
        self._people = self._people[step:] + self._people[:step]
        self.on_screen_resume()

    def action_first_game(self) -> None:
        self.post_message(Play(starting.guided_game(self.app.store, self._people[0])))

    def action_lesson(self) -> None:
        if self._loaded and (skill := self._loaded.today.taken or self._loaded.today.lesson):
            self.app.push_screen(LessonDialog(skill.key, self._people[0], self.rules))

    def action_due(self) -> None:
        if not self._sitting.today().due:
            raise IllegalError("nothing more is due today; p has more drills")
        self.app.push_screen(DueScreen(self._sitting))

    def action_daily(self) -> None:
        self.post_message(
            Play(starting.daily_game(self.app.store, self._sitting.rules, (person(self._people[0]),)))
        )

    def action_course(self) -> None:
        self.app.push_screen(CourseScreen(self._people[0]))

    def action_practise(self) -> None:
        self.app.push_screen(PractiseDialog(self._people[0]))
