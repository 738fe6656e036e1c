"""Drills: a player's own mistakes when they are due, and fresh puzzles otherwise."""

from contextlib import suppress
from random import Random

from advisor.learn.drills import DRILL_THEMES, Puzzle, check_theme, fresh_puzzle, themes_under
from advisor.learn.themes import THEMES
from advisor.rules.rule_sets import RULES, Rules
from advisor.solver.points import points_table
from advisor.solver.work import Progress

from ..play import starting
from ..store import Store, StoreError, deck, games, grading
from ..text.lines import Line, cut, line, muted, plain, shown, wrap
from ..widgets.form import Row
from .form_page import FormPage
from .new_game import RULE_TITLES
from .page import Host, NotYetError
from .pager import Pager
from .puzzle import PuzzlePage


def known_people(store: Store, fallback: str) -> list[str]:
    with suppress(StoreError):
        return games.people(store) or [fallback]
    return [fallback]


class PractisePage(FormPage):
    title = "Practise"
    submit = "Start"
    width = 58

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        names = known_people(host.store, starting.own_name(host.store))
        themes = {"": "Any"} | {theme: THEMES[theme] for theme in DRILL_THEMES}
        self.rows = [
            Row("Theme", choices=themes),
            Row("Player", choices={name: plain(cut(shown(name), 30)) for name in names}, choice=names[0]),
            Row("Rules", choices=RULE_TITLES, choice=self.rules.name),
            Row("Start", action="submit", gap=True),
        ]

    def below(self, width: int) -> list[Line]:
        return wrap(
            muted("Your mistakes come back until you get them right. If none is due, puzzles are fresh."),
            width,
        )

    def action_submit(self) -> None:
        theme, name, rules = (row.choice for row in self.rows[:3])
        self.host.open(DrillPage(self.host, name, theme or None, RULES[rules]))


class DrillPage(Pager):
    """It lies under each puzzle, and shows only while the next is being found."""

    title = "Drill"
    working = "Finding a puzzle"

    def __init__(self, host: Host, name: str, theme: str | None, rules: Rules | None) -> None:
        super().__init__(host)
        self._name, self._theme, self._rules = name, theme, rules
        self._rng = Random()
        self._results: list[bool] = []
        self._wanted = True
        check_theme(self.rules, theme)

    @property
    def rules(self) -> Rules:
        return self._rules or super().rules

    def content(self, width: int, height: int) -> list[Line]:
        return [line(muted("Setting up the table…"))]

    def press(self, key: str, character: str | None) -> None:
        if self.jobs.running and key not in ("escape", "q"):
            raise NotYetError
        super().press(key, character)

    def shown(self) -> None:
        if not self._wanted:
            self.host.back()
            return
        self._wanted = False
        self.jobs.start("puzzle", self._find, self._pose)

    def _find(self, progress: Progress) -> tuple[Puzzle, int]:
        store, puzzle, due = self.host.store, None, 0
        with suppress(StoreError):  # Fresh puzzles need no store, and the first answer will name the trouble.
            grading.catch_up(store, progress)
            puzzle, due = deck.due(store, self._name, self._theme, self._rules.name if self._rules else None)
        if puzzle is None:
            theme = self._theme or self._rng.choice(themes_under(self.rules))
            puzzle = fresh_puzzle(self.rules, theme, self._rng, progress)
        points_table(puzzle.start.sheet.card.rules, progress)
        return puzzle, due

    def _pose(self, found: tuple[Puzzle, int]) -> None:
        puzzle, due = found
        title = f"From your deck: {due} due" if due else THEMES[puzzle.theme]

        def answered(right: bool) -> None:
            self._results.append(right)
            page.tally = self._tally()
            deck.answered(self.host.store, self._name, puzzle, right)

        page = PuzzlePage(self.host, puzzle, self._name, title, answered, self._following)
        page.tally = self._tally()
        self.host.open(page)

    def _tally(self) -> str:
        return f"{sum(self._results)} of {len(self._results)} right" if self._results else ""

    def _following(self) -> None:
        self._wanted = True
        self.host.back()
