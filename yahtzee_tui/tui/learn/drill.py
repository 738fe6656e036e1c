"""Drills: a player's own mistakes when they are due, and fresh puzzles otherwise."""

from contextlib import suppress
from random import Random

from textual.app import ComposeResult
from textual.widgets import Static

from advisor.advice.outlook import prepare_reasons
from advisor.advice.words import counted
from advisor.learn.drills import DRILL_THEMES, Puzzle, check_theme, fresh_puzzle, habit_puzzle, themes_under
from advisor.learn.themes import THEMES
from advisor.rules.rule_sets import Rules
from advisor.solver.limits import check_solve
from advisor.solver.work import Progress

from ...session import starting
from ...store import StoreError, deck, grading
from ...text.names import shown
from ..form import Form
from ..page import Page, loading_bar
from ..setup.rules_choice import RulesChoice
from ..widgets.fields import Choice, field
from .puzzle import PuzzleScreen


class PractiseDialog(Form[None]):
    heading = "Practise"

    def compose_body(self) -> ComposeResult:
        names = starting.known_people(self.app.store)
        name = deck.who_drills(self.app.store, names)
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


class DrillScreen(Page[None]):
    """It lies under each puzzle, and shows only while the next is being found."""

    def __init__(self, name: str, theme: str | None, rules: Rules | None, habit: str | None = None) -> None:
        super().__init__()
        self._player, self._drilled, self._rules = name, theme, rules
        self._habit = habit
        self._rng = Random()
        self._results: list[bool] = []
        self._found: tuple[Puzzle, int] | None = None

    @property
    def rules(self) -> Rules:
        return self._rules or super().rules

    def compose_body(self) -> ComposeResult:
        yield loading_bar("Finding a puzzle")

    def on_mount(self) -> None:
        self.load(self._find, self._have_found)

    def _find(self, progress: Progress) -> tuple[Puzzle, int]:
        store, puzzle, due = self.app.store, None, 0
        with suppress(StoreError):  # Fresh puzzles need no store, and the first answer will name the trouble.
            grading.catch_up(store, progress)
            puzzle, due = deck.due(store, self._player, self._drilled, self._rules, habit=self._habit)
        if puzzle is None and self._habit:
            puzzle = habit_puzzle(self.rules, self._habit, self._rng, progress)
        elif puzzle is None:
            theme = self._drilled or self._rng.choice(themes_under(self.rules))
            puzzle = fresh_puzzle(self.rules, theme, self._rng, progress)
        prepare_reasons(puzzle.start.sheet.card.rules, progress)
        return puzzle, due

    def _have_found(self, found: tuple[Puzzle, int]) -> None:
        self._found = found
        self.on_screen_resume()

    def on_screen_resume(self) -> None:
        if self._found is None or not self.is_active:
            return
        (puzzle, due), self._found = self._found, None

        def answered(right: bool) -> None:
            self._results.append(right)
            deck.answered(self.app.store, self._player, puzzle, right)

        title = f"Your mistakes: {due} due" if due else "Drill" if self._habit else THEMES[puzzle.theme]
        self.app.push_screen(PuzzleScreen(puzzle, self._player, title, answered, self._tally), self._go_on)

    def _tally(self) -> str:
        return f"{sum(self._results)} of {len(self._results)} right" if self._results else ""

    async def _go_on(self, wanted: bool | None) -> None:
        if wanted:
            self.load(self._find, self._have_found)
        else:
            await self.run_action("app.leave")
