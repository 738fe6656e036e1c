"""The whole course: a guided first game, and every skill."""

from datetime import date
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.widgets import Static

from advisor.advice.words import estimate
from advisor.bots.pocket.pages import has_pocket
from advisor.bots.pocket.player import pocket_mean
from advisor.learn.skills import Skill, check_has_skills, skills_under
from advisor.rules.rule_sets import YAHTZEE, Rules
from advisor.solver.limits import check_solve

from ...session import starting
from ...store import course, learning
from ...store.course import SkillState
from ...text.lines import heading, left, muted, right
from ...text.names import shown
from ...text.pocket import pocket_lines
from ..form import Form
from ..messages import Play
from ..page import Dialog, Page, loading_bar
from ..reading import ReportReader
from ..rules_choice import RulesChoice
from ..widgets.content import themed
from ..widgets.fields import field
from ..widgets.menu import Menu
from .lesson import LessonDialog

_TITLE_WIDTH, _COST_WIDTH = 23, 12


class CourseScreen(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("p", "page", "The page", tooltip="See the one page of rules that you can print"),
        Binding("r", "rules", "Rules", tooltip="Choose the rules that your course follows"),
    ]

    def __init__(self, name: str | None = None) -> None:
        super().__init__()
        self._player = name or starting.own_name(self.app.store)
        self._rules = course.rules_of(self.app.store, self._player)
        self._rows: list[Skill | None] = []
        """The skill that each row of the list stands for."""

    @property
    def rules(self) -> Rules:
        return self._rules

    def compose_body(self) -> ComposeResult:
        with Container(id="page"):
            yield Static(id="title")
            yield Menu()
            yield Static(id="about")

    def on_screen_resume(self) -> None:
        store = self.app.store
        self._rules = rules = course.rules_of(store, self._player)
        now = course.load(store, self._player, rules)
        following = now.next_lesson(date.today())
        has_played = learning.has_had_first_game(store, self._player)
        costs_title = right("costs you a game", _COST_WIDTH + 10) if now.costs else ""
        entries = [
            (_row(has_played, "Your first game") + muted("if you are new to it"), "first_game"),
            (Text.assemble(heading(f"   {'Skills':<{_TITLE_WIDTH - 10}}"), muted(str(costs_title))), ""),
        ]
        self._rows = [None, None]
        for key, standing in now.standings.items():
            skill, cost = skills_under(rules)[key], now.costs.get(key)
            figure = right(muted(estimate(cost.mean, cost.error) if cost else ""), _COST_WIDTH)
            note = Text.styled("◂ next", "accent") if skill == following else muted(_note(standing))
            entries.append(
                (Text.assemble(_row(standing.is_learnt, skill.title), figure, "  ", note), f"lesson({key!r})")
            )
            self._rows.append(skill)
        menu = self.query_one(Menu)
        is_new = not (now.has_begun or now.costs or has_played)
        menu.offer(entries, menu.highlighted or (0 if is_new else self._rows.index(following)))
        whose = (
            f"{shown(self._player)}, {shown(rules.title)}: {len(now.learnt)} of {len(now.standings)} learnt"
        )
        self.query_one("#title", Static).update(themed(heading("The course  ") + Text(whose)))
        self.refresh_bindings()

    def on_option_list_option_highlighted(self, event: Menu.OptionHighlighted) -> None:
        skill = self._rows[event.option_index]
        about = skill.why if skill else "A guided game of a few minutes, which spells out every key."
        self.query_one("#about", Static).update(Text(about))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "page" or has_pocket(self._rules)

    def action_first_game(self) -> None:
        self.post_message(Play(starting.guided_game(self.app.store, self._player)))

    def action_lesson(self, skill: str) -> None:
        self.app.push_screen(LessonDialog(skill, self._player, self._rules))

    def action_page(self) -> None:
        self.app.push_screen(PocketDialog(self._rules))

    def action_rules(self) -> None:
        self.app.push_screen(CourseRulesDialog(self._player, self._rules))


def _row(is_learnt: bool, title: str) -> Text:
    return Text.assemble((" ✓ " if is_learnt else "   ", "good"), left(title, _TITLE_WIDTH))


def _note(standing: SkillState) -> str:
    if standing.is_missed:
        return "to practise"
    return "right once" if standing.days_right and not standing.is_learnt else ""


class CourseRulesDialog(Form[None]):
    heading = "The rules of your course"

    def __init__(self, player: str, rules: Rules) -> None:
        super().__init__()
        self._player, self._rules = player, rules

    def compose_body(self) -> ComposeResult:
        yield field("Rules", RulesChoice(self._rules))
        yield Static("What you have learnt under other rules is kept.", classes="aside")
        yield self.submit_button("Choose")

    def action_submit(self) -> None:
        rules = self.query_one(RulesChoice).chosen
        check_solve(rules)
        check_has_skills(rules)
        course.choose_rules(self.app.store, self._player, rules)
        self.dismiss()


class PocketDialog(Dialog[None]):
    heading = "The page"

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self._rules = rules

    def compose_body(self) -> ComposeResult:
        yield loading_bar("Working out its average")
        yield ReportReader()

    def on_mount(self) -> None:
        rules = "" if self._rules == YAHTZEE else f" --rules {self._rules.name}"
        self.query_one("#frame").border_subtitle = Text(f"to print it: yahtzee pocket{rules}")
        self.load(
            partial(pocket_mean, self._rules),
            lambda mean: self.query_one(ReportReader).read(partial(pocket_lines, self._rules, mean)),
        )
