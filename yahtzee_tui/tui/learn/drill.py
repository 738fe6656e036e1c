"""Rounds of positions: the day's share, and as many further drills as a player wants."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random
from typing import NamedTuple

from textual.app import ComposeResult
from textual.widgets import Static

from advisor.advice.outlook import prepare_reasons
from advisor.advice.words import counted
from advisor.learn.drills import Mark, NoPuzzleError, Puzzle, sibling_of, skill_puzzle
from advisor.learn.skills import SKILLS, check_has_skills, skill_called, skills_of_theme, skills_under
from advisor.progress import Progress
from advisor.rules.rule_sets import Rules
from advisor.solver.limits import check_solve

from ...session import starting
from ...store import StoreError, course, deck, grading
from ...store.sitting import MOST_DUE, Sitting
from ...text.names import shown
from ..form import Form
from ..page import Page, loading_bar
from ..question import QuestionDialog
from ..rules_choice import RulesChoice
from ..widgets.fields import Choice, field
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
        own_rules = course.rules_of(self.app.store, name)
        due = self._due(name, None, own_rules)[0] or self._due(name, None, None)[0]
        yield field("Skill", Choice({"": "Any"} | {key: skill.title for key, skill in SKILLS.items()}, ""))
        yield field("Player", Choice({name: shown(name) for name in names}, name))
        yield field("Rules", RulesChoice(due.rules if due else own_rules))
        yield Static(id="due", classes="aside")
        yield self.submit_button("Start")

    def _due(self, name: str, skill: str | None, rules: Rules | None) -> tuple[Puzzle | None, int]:
        with suppress(StoreError):  # The first answer will name the trouble.
            return deck.due(self.app.store, name, rules=rules, skill=skill)
        return None, 0

    def on_select_changed(self) -> None:
        skill, name, rules = (choice.chosen for choice in self.query(Choice))
        _, due = self._due(name, skill or None, rules)
        now = f"{counted(due, 'is', 'are')} due now" if due else "None is due, so the puzzles are fresh"
        self.query_one("#due", Static).update(f"Your mistakes come back until you get them right.\n{now}.")

    def action_submit(self) -> None:
        skill, name, rules = (choice.chosen for choice in self.query(Choice))
        check_solve(rules)
        check_has_skills(rules)
        if skill:
            skill_called(skill, rules)
        self.app.switch_screen(DrillScreen(name, None, rules, skill or None))


class _Found(NamedTuple):
    posed: PosedPuzzle
    record: Callable[[Mark], object]
    """The function that stores the answer."""


class Round(Page[None]):
    """Positions one after another, and then how it went. It lies under each, and shows between them."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.player, self.rng = name, Random()
        self.marks: list[Mark] = []
        self._found: _Found | None = None

    def find(self, progress: Progress) -> _Found | None:
        """Return the next position, unless the round is over. This runs on a thread."""
        raise NotImplementedError

    def finish(self) -> None:
        self.app.call_later(self.app.run_action, "leave")

    def taught_under(self, rules: Rules) -> frozenset[str]:
        return course.load(self.app.store, self.player, rules).taught

    def pose(self, puzzle: Puzzle, title: str, progress: Progress) -> PosedPuzzle:
        prepare_reasons(puzzle.rules, progress)
        return PosedPuzzle(puzzle, title, self.taught_under(puzzle.rules))

    def compose_body(self) -> ComposeResult:
        yield loading_bar("Finding a puzzle")

    def on_mount(self) -> None:
        self.load(self.find, self._on_found)

    def _on_found(self, found: _Found | None) -> None:
        self._found = found
        if found:
            self.on_screen_resume()
        else:
            self.finish()

    def on_screen_resume(self) -> None:
        if self._found is None or not self.is_active:
            return
        (posed, record), self._found = self._found, None

        def answered(mark: Mark) -> None:
            self.marks.append(mark)
            record(mark)

        self.app.push_screen(PuzzleScreen(posed, self.player, answered, self.tally), self.go_on)

    def tally(self) -> str:
        right = len(self.marks) - self.marks.count("wrong")
        return f"{right} of {len(self.marks)} right" if self.marks else ""

    async def go_on(self, wanted: bool | None) -> None:
        if wanted:
            self.load(self.find, self._on_found)
        else:
            await self.run_action("app.leave")


class DueScreen(Round):
    """The day's share of positions."""

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting.name)
        self._sitting = sitting

    def find(self, progress: Progress) -> _Found | None:
        sitting = self._sitting
        if (found := sitting.next_position(self.rng, progress)) is None:
            return None
        question, puzzle = found
        title = "From your last game" if question.is_from_last_game else f"{sitting.today().due} to go"
        return _Found(self.pose(puzzle, title, progress), partial(sitting.answered, question))


class DrillScreen(Round):
    """A round of drills: mistakes that are due, and then fresh puzzles."""

    def __init__(self, name: str, theme: str | None, rules: Rules | None, skill: str | None = None) -> None:
        super().__init__(name)
        self._wanted_theme, self._rules, self._skill = theme, rules, skill

    @property
    def rules(self) -> Rules:
        return self._rules or super().rules

    def find(self, progress: Progress) -> _Found | None:
        store, drill, due = self.app.store, None, 0
        if len(self.marks) == MOST_DUE:
            return None
        with suppress(StoreError):  # Fresh puzzles need no store, and the first answer will name the trouble.
            grading.catch_up(store, progress)
            drill, due = deck.due(store, self.player, self._wanted_theme, self._rules, skill=self._skill)
        if drill:
            sibling = sibling_of(drill, self.rng, self.taught_under(drill.rules), progress)
            return _Found(
                self.pose(sibling, f"Your mistakes: {due} due", progress), partial(self._record, drill)
            )
        fresh = self._fresh_puzzle(progress)
        title = skills_under(self.rules)[self._skill].title if self._skill else "Practice"
        return _Found(self.pose(fresh, title, progress), partial(self._record, fresh))

    def _fresh_puzzle(self, progress: Progress) -> Puzzle:
        """Find a puzzle on any of the round's skills. Under some rules, one of them may have none."""
        skills = [self._skill] if self._skill else skills_of_theme(self._wanted_theme, self.rules)
        *first, last = self.rng.sample(skills, len(skills))
        taught = self.taught_under(self.rules)
        for skill in first:
            with suppress(NoPuzzleError):
                return skill_puzzle(self.rules, skill, self.rng, taught, progress)
        return skill_puzzle(self.rules, last, self.rng, taught, progress)

    def _record(self, drill: Puzzle, mark: Mark) -> None:
        deck.answered(self.app.store, self.player, drill, mark != "wrong")

    def finish(self) -> None:
        question = QuestionDialog(f"{self.tally()}. Another {MOST_DUE}?")
        question.heading, self.marks = "That is the round", []
        self.app.push_screen(question, self.go_on)
