"""The course: a guided first game, the lessons, and the pocket strategy."""

from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container
from textual.widgets import Static

from advisor.bots.pocket.mean import pocket_mean
from advisor.bots.pocket.pages import has_pocket
from advisor.learn.course import LESSONS
from advisor.learn.habit_list import plays_like_yahtzee
from advisor.rules.rule_sets import YAHTZEE

from ...session import starting
from ...text.lines import heading, muted
from ...text.pocket import pocket_lines
from ..host import Play
from ..page import Dialog, Page, loading_bar
from ..reading import Reader
from ..table import guide
from ..widgets.content import themed
from ..widgets.menu import Menu
from .lesson import LessonDialog

_COURSE = (
    (guide.KEY, "Your first game", "Never played? A guided game of a few minutes.", "first_game"),
    *((each.key, each.title, each.rule, f"lesson({each.key!r})") for each in LESSONS),
    (
        "",
        "The pocket strategy",
        "One page to take to a real table. To print it, run: yahtzee pocket",
        "pocket",
    ),
)


class LessonsScreen(Page[None]):
    def compose_body(self) -> ComposeResult:
        with Container(id="page"):
            yield Static(id="title")
            yield Menu()
            yield Static(id="about")

    def on_screen_resume(self) -> None:
        done, begun = self.app.settings.lessons_done, self.app.settings.lesson_steps
        entries = []
        for key, title, _, action in _COURSE:
            mark = Text.styled("✓ ", "good") if key in done else Text("  ")
            entries.append((Text.assemble(" ", mark, title, muted("  begun" * (key in begun))), action))
        menu = self.query_one(Menu)
        if menu.highlighted is None or _COURSE[menu.highlighted][0] in done:
            waiting = [at for at, (key, *_) in enumerate(_COURSE) if key in begun]
            waiting += [
                at
                for at, (key, *_) in enumerate(_COURSE)
                if key not in done and at >= (menu.highlighted or 0)
            ]
            menu.offer(entries, waiting[0])
        else:
            menu.offer(entries, menu.highlighted)
        count = f"{sum(key in done for key, *_ in _COURSE)} of {len(_COURSE) - 1} done"
        title = "Learn  " if plays_like_yahtzee(self.rules) else "Learn Yahtzee  "
        self.query_one("#title", Static).update(themed(heading(title) + count))

    def on_option_list_option_highlighted(self, event: Menu.OptionHighlighted) -> None:
        self.query_one("#about", Static).update(Text(_COURSE[event.option_index][2]))

    def action_first_game(self) -> None:
        self.post_message(Play(starting.guided_game(self.app.store)))

    def action_lesson(self, key: str) -> None:
        self.app.push_screen(LessonDialog(key, starting.own_name(self.app.store)))

    def action_pocket(self) -> None:
        self.app.push_screen(PocketDialog())


class PocketDialog(Dialog[None]):
    heading = "The pocket strategy"

    def compose_body(self) -> ComposeResult:
        yield loading_bar("Working out its average")
        yield Reader()

    def on_mount(self) -> None:
        rules = self.rules if has_pocket(self.rules) else YAHTZEE
        self.load(
            partial(pocket_mean, rules),
            lambda mean: self.query_one(Reader).read(partial(pocket_lines, rules, mean)),
        )
