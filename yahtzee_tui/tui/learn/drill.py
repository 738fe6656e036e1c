"""Rounds of drills: siblings of a player's own mistakes when those are due, and fresh puzzles."""

from contextlib import suppress
from random import Random
from typing import NamedTuple

from textual.app import ComposeResult
from textual.widgets import Static

from advisor.advice.outlook import prepare_reasons
from advisor.advice.words import counted
from advisor.learn.drills import (
    DRILL_THEMES,
    Puzzle,
    check_theme,
    fresh_puzzle,
    habit_puzzle,
    similar_puzzle,
    themes_under,
)
from advisor.learn.themes import THEMES
from advisor.progress import Progress
from advisor.rules.rule_sets import Rules
from advisor.solver.limits import check_solve

from ...session import starting
from ...store import StoreError, deck, grading, learning
from ...store.pars import Par
from ...store.sitting import MOST_DUE, Due, Sitting
from ...text.names import shown
from ..form import Form
from ..page import Page, loading_bar
from ..question import QuestionDialog
from ..rules_choice import RulesChoice
from ..widgets.fields import Choice, field
from .par import ParDialog
from .puzzle import PosedPuzzle, PuzzleScreen


class PractiseDialog(Form[None]):
    AUTO_FOCUS = "#submit"
    heading = "Practise"

    def __init__(self, name: str | None = None) -> None:
        super().__init__()
        self._player = name

    def compose_body(self) -> ComposeResult:
        names = starting.known_people(self.app.store)
        name = self._player or deck.who_drills(self.app.store, names)
        names = names if name in names else [name, *names]
        due = self._due(name, None, self.rules)[0] or self._due(name, None, None)[0]
        yield field("Theme", Choice({"": "Any"} | {theme: THEMES[theme] for theme in DRILL_THEMES}, ""))
        yield field("Player", Choice({name: shown(name) for name in names}, name))
        yield field("Rules", RulesChoice(due.start.sheet.card.rules if due else self.rules))
        yield Static(id="due", classes="aside")
        yield self.submit_button("Start")

    def _due(self, name: str, theme: str | None, rules: Rules | None) -> tuple[Puzzle | None, int]:
        with suppress(StoreError):  # The first answer will name the trouble.
            return deck.due(self.app.store, name, theme, rules)
        return None, 0

    def on_select_changed(self) -> None:
        theme, name, rules = (choice.chosen for choice in self.query(Choice))
        _, due = self._due(name, theme or None, rules)
        now = f"{counted(due, 'is', 'are')} due now" if due else "None is due, so the puzzles are fresh"
        self.query_one("#due", Static).update(f"Your mistakes come back until you get them right.\n{now}.")

    def action_submit(self) -> None:
        theme, name, rules = (choice.chosen for choice in self.query(Choice))
        check_solve(rules)
        check_theme(rules, theme or None)
        self.app.switch_screen(DrillScreen(name, theme or None, rules))


class _Question(NamedTuple):
    asked: Due
    """What is put down as answered."""
    posed: PosedPuzzle | None = None
    """For a mistake that has come back, this is its sibling."""


class Round(Page[None]):
    """Questions one after another, and then how it went. It lies under each, and shows between them."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.player, self.rng = name, Random()
        self.results: list[bool] = []
        self._found: _Question | None = None

    def find(self, progress: Progress) -> _Question | None:
        """Return the next question, unless the round is over. This runs on a thread."""
        raise NotImplementedError

    def record(self, asked: Due, right: bool) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        self.app.call_later(self.app.run_action, "leave")

    def question(self, asked: Puzzle, puzzle: Puzzle, title: str, progress: Progress) -> _Question:
        rules = puzzle.start.sheet.card.rules
        prepare_reasons(rules, progress)
        return _Question(
            asked, PosedPuzzle(puzzle, title, learning.step_of(self.app.store, self.player, rules))
        )

    def compose_body(self) -> ComposeResult:
        yield loading_bar("Finding a puzzle")

    def on_mount(self) -> None:
        self.load(self.find, self._on_found)

    def _on_found(self, found: _Question | None) -> None:
        self._found = found
        if found:
            self.on_screen_resume()
        else:
            self.finish()

    def on_screen_resume(self) -> None:
        if self._found is None or not self.is_active:
            return
        (asked, posed), self._found = self._found, None

        def answered(right: bool) -> None:
            self.results.append(right)
            self.record(asked, right)

        if posed:
            self.app.push_screen(PuzzleScreen(posed, self.player, answered, self.tally), self.go_on)
        elif isinstance(asked, Par):
            self.app.push_screen(ParDialog(asked, answered), self.go_on)

    def tally(self) -> str:
        return f"{sum(self.results)} of {len(self.results)} right" if self.results else ""

    async def go_on(self, wanted: bool | None) -> None:
        if wanted:
            self.load(self.find, self._on_found)
        else:
            await self.run_action("app.leave")


class DueScreen(Round):
    """The day's share of what has come back."""

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting.name)
        self._sitting = sitting

    def find(self, progress: Progress) -> _Question | None:
        if not isinstance(due := self._sitting.next_due(), Puzzle):
            return due and _Question(due)
        title = f"{self._sitting.today().due} to go"
        return self.question(due, similar_puzzle(due, self.rng, progress), title, progress)

    def record(self, asked: Due, right: bool) -> None:
        self._sitting.answered(asked, right)


class DrillScreen(Round):
    """A round of drills: mistakes that are due, and then fresh puzzles."""

    def __init__(self, name: str, theme: str | None, rules: Rules | None, habit: str | None = None) -> None:
        super().__init__(name)
        self._drilled, self._rules, self._habit = theme, rules, habit

    @property
    def rules(self) -> Rules:
        return self._rules or super().rules

    def find(self, progress: Progress) -> _Question | None:
        store, puzzle, due = self.app.store, None, 0
        if len(self.results) == MOST_DUE:
            return None
        with suppress(StoreError):  # Fresh puzzles need no store, and the first answer will name the trouble.
            grading.catch_up(store, progress)
            puzzle, due = deck.due(store, self.player, self._drilled, self._rules, habit=self._habit)
        if puzzle:
            title = f"Your mistakes: {due} due"
            return self.question(puzzle, similar_puzzle(puzzle, self.rng, progress), title, progress)
        if self._habit:
            puzzle = habit_puzzle(self.rules, self._habit, self.rng, progress)
        else:
            theme = self._drilled or self.rng.choice(themes_under(self.rules))
            puzzle = fresh_puzzle(self.rules, theme, self.rng, progress)
        return self.question(puzzle, puzzle, "Drill" if self._habit else THEMES[puzzle.theme], progress)

    def record(self, asked: Due, right: bool) -> None:
        assert isinstance(asked, Puzzle)
        deck.answered(self.app.store, self.player, asked, right)

    def finish(self) -> None:
        question = QuestionDialog(f"{self.tally()}. Another {MOST_DUE}?")
        question.heading, self.results = "That is the round", []
        self.app.push_screen(question, self.go_on)
