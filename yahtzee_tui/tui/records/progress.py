"""What a player's games add up to."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.widgets import Static

from advisor.learn.boxes import BoxAverages
from advisor.progress import Progress

from ...session.standing import PlayerLevel, Yardsticks, player_level, yardsticks
from ...store.progress import Record, graded_records
from ...text.habits import habit_rows, strength_chart, strength_report
from ...text.lines import heading, muted, wrap
from ...text.names import sentence, shown
from ...text.records import ENOUGH_GAMES, main_records, progress_report, record_titles, scores_report
from ...view.model import KEY
from ..jobs import JobProgressed
from ..messages import ShowLesson
from ..page import Page, loading_bar
from ..reading import TAB_KEYS, Scroller, TabBar
from ..widgets.content import themed
from ..widgets.menu import Menu
from ..widgets.report import Report

_HABITS_SHOWN = 5
_WORK = ("bots", "measuring the bots and the steps"), ("boxes", "working out where the points go")


class ProgressScreen(Page[None]):
    DEFAULT_CLASSES = "-loading"  # From the start, which saves styling it twice.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "1,enter",
            "lesson(0)",
            "Lesson",
            key_display=f"1-{_HABITS_SHOWN}",
            tooltip="A habit's lesson and drills",
        ),
        *(Binding(str(at + 1), f"lesson({at})", show=False) for at in range(1, _HABITS_SHOWN)),
        *TAB_KEYS,
        Binding("r", "rules", "Rules", tooltip="See this player's games under other rules"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._people: list[list[Record]] = []
        """Each person's records, the one that is shown first."""
        self._habits: list[str] = []

    def compose_body(self) -> ComposeResult:
        with Container(id="page"):
            yield Static(themed(heading("Progress")), id="title")
            yield loading_bar("Reviewing new games")
            with Scroller(classes="panel"):
                yield Report(id="scores")
                yield Report(id="strength")
                habits = Menu()
                habits.can_focus = False
                yield habits
                yield Report(id="games")

    def on_mount(self) -> None:
        store = self.app.store

        def work(progress: Progress) -> tuple[list[Record], list[str]]:
            records, damaged = graded_records(store, None, progress)
            for record in records:  # Whatever has to be solved for it is solved here.
                player_level(record, progress)
            return records, damaged

        self.load(work, lambda result: self._loaded(*result))

    def _loaded(self, found: list[Record], damaged: list[str]) -> None:
        self._people = main_records(found)
        if damaged:
            self.say(sentence(damaged[0]), error=True)
        if found:
            names = [Text(shown(own[0].name)) for own in self._people]
            self.query_one("#page").mount(TabBar(names), after="#title")
        else:
            self.query_one("#games", Report).writer = partial(
                wrap, muted("Finish a game, and your progress shows here.")
            )

    @property
    def _own(self) -> list[Record]:
        return self._people[self.query_one(TabBar).index]

    def on_tabs_tab_activated(self) -> None:
        """Show the chosen player. What is slow to work out is filled in when it comes."""
        record, now = self._own[0], player_level(self._own[0])
        scroller = self.query_one(Scroller)
        scroller.border_title = Text(record_titles(self._own)[0])
        scroller.scroll_home(immediate=True)
        self.query_one("#scores", Report).writer = lambda _: scores_report(record)
        self._show_habits(now, record)
        self._show_strength(now, record, Yardsticks({}, []))
        self._show_games(record, None)
        self.jobs.cancel("bots")
        if now and now.strength.games >= ENOUGH_GAMES:
            self.jobs.start(
                "bots", partial(yardsticks, record.rules), partial(self._show_strength, now, record)
            )
        self.jobs.start("boxes", record.box_averages, partial(self._show_games, record))

    def _show_strength(self, now: PlayerLevel | None, record: Record, beside: Yardsticks) -> None:
        def write(width: int) -> list[Text]:
            lines = [Text(), *strength_report(now.strength, beside.bots, width), Text()] if now else []
            if beside.bots:
                lines += [
                    *strength_chart(beside.bots["perfect"].mean, record.own_lost, beside.steps, width, 7),
                    Text(),
                ]
            return lines

        self.query_one("#strength", Report).writer = write
        self._show_work()

    def _show_habits(self, now: PlayerLevel | None, record: Record) -> None:
        costs = now.habits[:_HABITS_SHOWN] if now else []
        self._habits = [cost.habit for cost in costs]
        entries = [
            (
                Text.assemble((f"{at} " if at else "  ", KEY), row),
                f"lesson({at - 1})" if at else "",
            )
            for at, row in enumerate(habit_rows(costs, record.rules))
        ]
        menu = self.query_one(Menu)
        menu.offer(entries)
        menu.highlighted, menu.display = None, bool(entries)
        self.refresh_bindings()

    def _show_games(self, record: Record, averages: BoxAverages | None) -> None:
        plot = 6 if self.size.height < 28 else 10
        self.query_one("#games", Report).writer = lambda width: progress_report(record, width, plot, averages)
        self._show_work()

    @on(JobProgressed)
    def _show_work(self) -> None:
        doing = (f"{words} {self.jobs.percent_done(job):.0f}%" for job, words in _WORK if job in self.jobs)
        self.query_one(Scroller).border_subtitle = next(doing, None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "lesson":
            return parameters[0] in range(len(self._habits))
        return {"turn": len(self._people) > 1, "rules": bool(self._people) and len(self._own) > 1}.get(
            action, True
        )

    def action_rules(self) -> None:
        self._own.append(self._own.pop(0))
        self.on_tabs_tab_activated()

    def action_turn(self, step: int) -> None:
        self.query_one(TabBar).turn(step)

    def action_lesson(self, at: int) -> None:
        record = self._own[0]
        self.post_message(ShowLesson(self._habits[at], record.name, record.rules))
