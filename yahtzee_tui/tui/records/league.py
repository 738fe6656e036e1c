"""Who is ahead: for all time, and season by season."""

from datetime import date
from functools import partial
from itertools import groupby
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.widgets import Static

from advisor import MalformedError
from advisor.advice.words import counted
from advisor.progress import Progress

from ...store import league
from ...store.league import LeagueGame, Ranking
from ...text.league import league_report, rules_titles
from ...text.lines import heading
from ..form import Form
from ..page import Page, loading_bar
from ..reading import TAB_KEYS, ReportReader, TabBar
from ..widgets.content import themed
from ..widgets.fields import TextField, field


class LeagueScreen(Page[None]):
    DEFAULT_CLASSES = "-loading"  # From the start, which saves styling it twice.
    BINDINGS: ClassVar[list[BindingType]] = [
        *TAB_KEYS,
        Binding("s", "rank", "Rank by share", tooltip="Rank by the share of games won"),
        Binding("s", "rank_by_wins", "Rank by wins", tooltip="Rank by the number of games won"),
        Binding("d", "dates", "Dates", tooltip="Count the games between any two dates"),
        Binding("r", "rules", "Rules", tooltip="Count the games of one rule set, or of all"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._results: list[LeagueGame] = []
        self._titles: dict[str, str] = {}
        self._ranking: Ranking = "wins"
        self._seasons: dict[str, list[LeagueGame]] = {}
        self._rules: list[str | None] = [None]
        """The rule sets to go through, the one that is shown first. None is all of them."""

    def compose_body(self) -> ComposeResult:
        with Container(id="page"):
            yield Static(themed(heading("League")), id="title")
            yield loading_bar("Reading")
            yield ReportReader(classes="panel")

    def on_mount(self) -> None:
        store = self.app.store

        def work(progress: Progress) -> tuple[list[LeagueGame], dict[str, str]]:
            results = league.with_yahtzees(store, league.results(store), progress)
            return results, rules_titles(league.rule_sets(store, results))

        self.load(work, lambda found: self._loaded(*found))

    def _loaded(self, results: list[LeagueGame], titles: dict[str, str]) -> None:
        """Make a tab for each season, the latest first."""
        years = [(str(year), list(games)) for year, games in groupby(results, lambda result: result.day.year)]
        all_time = [] if len(years) == 1 else [("All time", results)]
        self._seasons = dict([*years[-1:], *all_time, *years[-2::-1]])
        self._results, self._titles = results, titles
        self._rules += titles
        self.query_one("#page").mount(TabBar(list(self._seasons)), after="#title")
        self.refresh_bindings()

    def on_tabs_tab_activated(self) -> None:
        season, results = list(self._seasons.items())[self.query_one(TabBar).index]
        rules = self._rules[0]
        table = league.league_of(
            [result for result in results if rules in (None, result.rules)], self._ranking
        )
        games = counted(len(table.results), "game") + (f" of {self._titles[rules]}" if rules else "")
        self.query_one("#title", Static).update(themed(heading("League  ") + Text(f"{season}: {games}")))
        self.query_one(ReportReader).read(partial(league_report, table, self._titles))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        offered = {
            "turn": len(self._seasons) > 1,
            "rules": len(self._rules) > 2,
            "rank": bool(self._results) and self._ranking == "wins",
            "rank_by_wins": self._ranking == "share",
            "dates": bool(self._results),
        }
        return offered.get(action, True)

    def action_rank(self) -> None:
        self._ranking = "share" if self._ranking == "wins" else "wins"
        self.on_tabs_tab_activated()
        self.refresh_bindings()

    action_rank_by_wins = action_rank

    def action_dates(self) -> None:
        self.app.push_screen(DatesDialog(self._results[0].day, self._results[-1].day), self._add_span)

    async def _add_span(self, span: tuple[date, date] | None) -> None:
        """Give a span of dates a tab of its own, before the seasons."""
        if span:
            games = [result for result in self._results if span[0] <= result.day <= span[1]]
            seasons = {name: each for name, each in self._seasons.items() if " to " not in name}
            self._seasons = {f"{span[0]} to {span[1]}": games, **seasons}
            await self.query_one(TabBar).remove()
            await self.query_one("#page").mount(TabBar(list(self._seasons)), after="#title")
            self.refresh_bindings()

    def action_turn(self, step: int) -> None:
        self.query_one(TabBar).turn(step)

    def action_rules(self) -> None:
        self._rules.append(self._rules.pop(0))
        self.on_tabs_tab_activated()


class DatesDialog(Form[tuple[date, date]]):
    heading = "Count the games"

    def __init__(self, first: date, last: date) -> None:
        super().__init__()
        self._span = first, last

    def compose_body(self) -> ComposeResult:
        for label, day in zip(("From", "Up to and including"), self._span, strict=True):
            yield field(label, TextField(str(day)))
        yield self.submit_button("Show")

    def action_submit(self) -> None:
        from advisor.paper.dates import read_day  # It is slow to import.

        first, last = (read_day(each.value) for each in self.query(TextField))
        if first > last:
            raise MalformedError(f"{first} is after {last}")
        self.dismiss((first, last))
