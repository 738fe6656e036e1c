"""What a player's games add up to: their strength, and the skills that cost them most."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.widgets import Static

from advisor.bots.strength import Average
from advisor.learn.boxes import BoxAverages
from advisor.progress import Progress

from ...session.standing import PlayerLevel, bot_averages, player_level
from ...store.progress import Record, graded_records
from ...text.lines import heading, muted, wrap
from ...text.names import sentence, shown
from ...text.records import ENOUGH_GAMES, main_records, progress_report, record_titles, scores_report
from ...text.skills import bot_ladder, skill_rows, strength_lines
from ...view.model import KEY
from ..jobs import JobProgressed
from ..messages import ShowLesson
from ..page import Page, loading_bar
from ..reading import TAB_KEYS, ReportReader, Scroller, TabBar
from ..widgets.content import themed
from ..widgets.menu import Menu
from ..widgets.report import Report

_SKILLS_SHOWN = 3
_ROWS_BESIDE_THE_CHART = 17
_WORK = ("bots", "measuring the bots"), ("boxes", "working out where the points go")
_NO_STRENGTH = (
    "Your strength shows here once you finish a game in which every move is your own, and recorded."
)


class ProgressScreen(Page[None]):
    DEFAULT_CLASSES = "-loading"  # From the start, which saves styling it twice.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "1,enter",
            "lesson(0)",
            "Practise",
            key_display=f"1-{_SKILLS_SHOWN}",
            tooltip="Practise that skill",
        ),
        *(Binding(str(at + 1), f"lesson({at})", show=False) for at in range(1, _SKILLS_SHOWN)),
        Binding("d", "details", "Details", tooltip="See scores, every skill, the bots and head to head"),
        *TAB_KEYS,
        Binding("r", "rules", "Rules", tooltip="See this player's games under other rules"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._people: list[list[Record]] = []
        """Each person's records, the one that is shown first."""
        self._skills: list[str] = []

    def compose_body(self) -> ComposeResult:
        with Container(id="page"):
            yield Static(themed(heading("Progress")), id="title")
            yield loading_bar("Reviewing new games")
            with Scroller(classes="panel"):
                yield Report()
                skills = Menu()
                skills.can_focus = False
                yield skills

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
            self.query_one(Report).writer = partial(
                wrap, muted("Finish a game, and your progress shows here.")
            )

    @property
    def _own(self) -> list[Record]:
        return self._people[self.query_one(TabBar).index]

    def on_tabs_tab_activated(self) -> None:
        record, now = self._own[0], player_level(self._own[0])
        self.query_one(Scroller).border_title = Text(record_titles(self._own)[0])

        def write(width: int) -> list[Text]:
            if now is None:
                return [*scores_report(record), Text(), *wrap(muted(_NO_STRENGTH), width)]
            height = min(max(self.size.height - _ROWS_BESIDE_THE_CHART, 4), 12)
            return [*strength_lines(now.strength, record.own_games, width, height), Text()]

        self.query_one(Report).writer = write
        costs = now.skills[:_SKILLS_SHOWN] if now else []
        self._skills = [cost.skill for cost in costs]
        entries = [
            (Text.assemble((f"{at} " if at else "  ", KEY), row), f"lesson({at - 1})" if at else "")
            for at, row in enumerate(skill_rows(costs, record.rules))
        ]
        menu = self.query_one(Menu)
        menu.offer(entries)
        menu.highlighted, menu.display = None, bool(entries)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "lesson":
            return parameters[0] in range(len(self._skills))
        offered = {
            "details": bool(self._people),
            "turn": len(self._people) > 1,
            "rules": bool(self._people) and len(self._own) > 1,
        }
        return offered.get(action, True)

    def action_rules(self) -> None:
        self._own.append(self._own.pop(0))
        self.on_tabs_tab_activated()

    def action_turn(self, step: int) -> None:
        self.query_one(TabBar).turn(step)

    def action_lesson(self, at: int) -> None:
        record = self._own[0]
        self.post_message(ShowLesson(self._skills[at], record.name, record.rules))

    def action_details(self) -> None:
        self.app.push_screen(ProgressDetailsScreen(self._own[0], record_titles(self._own)[0]))


class ProgressDetailsScreen(Page[None]):
    """All the rest of one player's record. What is slow to work out is filled in when it comes."""

    def __init__(self, record: Record, title: str) -> None:
        super().__init__()
        self._record, self._title = record, title
        self._level: PlayerLevel | None = player_level(record)
        self._bots: dict[str, Average] = {}
        self._averages: BoxAverages | None = None

    def compose_body(self) -> ComposeResult:
        with Container(id="page"):
            yield Static(themed(heading("Progress  ") + Text(self._title)), id="title")
            yield ReportReader(classes="panel")

    def on_mount(self) -> None:
        if self._level and self._level.strength.games >= ENOUGH_GAMES:
            self.jobs.start("bots", partial(bot_averages, self._record.rules), self._on_bots)
        self.jobs.start("boxes", self._record.box_averages, self._on_averages)
        self._show()

    def _on_bots(self, bots: dict[str, Average]) -> None:
        self._bots = bots
        self._show()

    def _on_averages(self, averages: BoxAverages | None) -> None:
        self._averages = averages
        self._show()

    def _show(self) -> None:
        record, level = self._record, self._level

        def write(width: int) -> list[Text]:
            lines = scores_report(record)
            if level and self._bots:
                lines += [Text(), *bot_ladder(level.strength, self._bots)]
            if level and level.skills:
                lines += [Text(), *skill_rows(level.skills, record.rules)]
            return lines + progress_report(record, width, 6 if self.size.height < 28 else 10, self._averages)

        self.query_one(Report).writer = write
        self._show_work()

    @on(JobProgressed)
    def _show_work(self) -> None:
        doing = (f"{words} {self.jobs.percent_done(job):.0f}%" for job, words in _WORK if job in self.jobs)
        self.query_one(Scroller).border_subtitle = next(doing, None)
