"""Setting up a game, as it was set up last time."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.dom import DOMNode
from textual.widget import Widget
from textual.widgets import Button, Select

from advisor.bots.players import STYLES
from advisor.bots.strength import solo_average
from advisor.game.seats import BOTS, MAX_SEATS, Seat, person, seated
from advisor.progress import Progress
from advisor.rules.rule_sets import Rules
from advisor.solver.limits import can_solve

from ...session import starting
from ...store.house_rules import source_of
from ...text.lines import columns, muted
from ...text.skills import average_text
from ..form import Fields, Form
from ..messages import Notice, Play
from ..page import loading_bar
from ..rules_choice import RulesField
from ..widgets.fields import Choice, field
from ..widgets.report import Report
from ..widgets.seat_row import ROW_KEYS, SeatRow
from .house_rules import HouseRulesDialog

_DICE = {False: "Rolled here", True: "Your own"}
_HEAD_STARTS = {
    "none": "None",
    "even": "Even: worked out from past games",
    "own": "In points, beside each seat",
}
_COLUMNS = {"-kind", "-advice", "-head-start"}
_AVERAGES = len("≈171.2 ±1.0  ")


def _strengths(rules: Rules, progress: Progress) -> dict[str, str]:
    bots = starting.bots_under(rules) if can_solve(rules) else ()
    return {bot: average_text(solo_average(bot, rules, progress)) for bot in bots}


def _bot_table(bots: Sequence[str], strengths: dict[str, str] | None, width: int) -> list[Text]:
    """Return a table of the bots.

    The averages have their room before they come, so that nothing moves when they do.
    """
    names, styles = max(map(len, BOTS)) + 2, max(map(len, STYLES.values()))
    shows_averages = strengths != {} and names + _AVERAGES + styles <= width
    averages = _AVERAGES if shows_averages else 0
    rest = width - names - averages
    rows = [(muted("Bot"), muted(" averages"), Text())]
    for bot in bots:
        average = strengths[bot] if strengths else "…"
        rows.append(
            (Text(bot), Text(average if average.startswith("≈") else f" {average}"), muted(STYLES[bot]))
        )
    if not averages:
        return columns((), [row[::2] for row in rows], "<<", gap=0, widths=(names, rest))
    return columns((), rows, "<<<", gap=0, widths=(names, averages, rest))


class NewGameDialog(Form[None]):
    AUTO_FOCUS = "#submit"
    BINDINGS: ClassVar[list[BindingType]] = [
        *ROW_KEYS,
        Binding("j", "row(1)", show=False),
        Binding("k", "row(-1)", show=False),
        Binding("h", "house_rules", "House rules", tooltip="Change these rules, and save them as your own"),
        Binding("?,f1", "app.help", "Rules"),
    ]

    heading = "New game"

    @property
    def rules(self) -> Rules:
        return self.query_one(RulesField).chosen

    def compose_body(self) -> ComposeResult:
        last = self.app.settings
        counts = {count: str(count) for count in range(1, MAX_SEATS + 1)}
        seats, known = last.last_seats(), starting.known_people(self.app.store)
        with Fields():
            yield field("Players", Choice(counts, len(seats), id="count"))
            yield RulesField(self.app.usual_rules)
            yield field("Dice", Choice(_DICE, last.own_dice, id="dice"), classes="-last")
            for number in range(MAX_SEATS):
                seat = seats[number] if number < len(seats) else person("", "full")
                yield SeatRow(number, seat, known, may_be_elsewhere=True)
            yield field("Head start", Choice(_HEAD_STARTS, last.head_starts, id="head-starts"))
            yield Report()
            yield loading_bar("Working out head starts")
        with HorizontalGroup(id="buttons"):
            yield Button("House rules", compact=True, id="house", action="screen.house_rules")
            yield Button("⏎ Start", compact=True, id="submit")

    def on_mount(self) -> None:
        self._show_seats()  # Or else the first frame would have every seat.

    def action_row(self, step: int) -> None:
        """Move the focus by a row in the same column, so that names can be typed one below another."""
        rows: dict[DOMNode | None, list[Widget]] = {}
        for widget in self.focus_chain:
            rows.setdefault(widget.parent if isinstance(widget.parent, SeatRow) else widget, []).append(
                widget
            )
        here = self.focused.ancestors_with_self if self.focused else []
        at = next((at for at, row in enumerate(rows) if row in here), -1)
        there = list(rows.values())[(at + step) % len(rows)]
        column = self.focused.classes if self.focused else set()
        self.set_focus(next((each for each in there if each.classes & column & _COLUMNS), there[0]))

    @on(Select.Changed, "#count, #head-starts, .-kind")
    def _show_seats(self) -> None:
        rows, count = list(self.query(SeatRow)), self.query_one("#count", Choice).chosen
        head_starts = self.query_one("#head-starts", Choice)
        head_starts.query_ancestor(".field").display = count > 1
        for number, row in enumerate(rows):
            row.display = number < count
            row.head_start.display = count > 1 and head_starts.chosen == "own"
        if (bots := any(row.is_a_bot for row in rows[:count])) != self.query_one(Report).display:
            self.query_one(Report).display = bots
            self._measure_bots()

    @on(Select.Changed, "#rules")
    def _measure_bots(self) -> None:
        def show(strengths: dict[str, str] | None) -> None:
            self.query_one(Report).writer = partial(_bot_table, starting.bots_under(self.rules), strengths)

        show(None)
        if self.query_one(Report).display:
            self.jobs.start("strengths", partial(_strengths, self.rules), show)

    def action_house_rules(self) -> None:
        self.jobs.cancel("strengths")  # The form has its own solving to do.
        self.app.push_screen(HouseRulesDialog(self.rules), self._choose_saved)

    async def _choose_saved(self, rules: Rules | None) -> None:
        if rules:
            await self.query_one(RulesField).offer(rules)
            self.app.change_settings(rules=source_of(rules))
            self.query_one("#submit").focus()
        self._measure_bots()

    def action_submit(self) -> None:
        seats = seated(row.seat for row in self.query(SeatRow) if row.display)
        own_dice, head_starts = (self.query_one(each, Choice).chosen for each in ("#dice", "#head-starts"))
        rules, store, asks = self.rules, self.app.store, self.app.settings.asks_for_dice
        starting.check_seats(rules, seats)
        vacant = [at for at, row in enumerate(self.query(SeatRow)) if row.display and row.is_elsewhere]
        # The next game listens for nobody unless that is chosen again.
        own = (seat for at, seat in enumerate(seats) if at not in vacant)
        players = [
            ["" if seat.bot else seat.name, seat.bot or seat.advice, str(seat.handicap)] for seat in own
        ]
        self.app.change_settings(
            rules=source_of(rules), own_dice=own_dice, players=players, head_starts=head_starts
        )
        is_evened = len(seats) > 1 and head_starts == "even"

        def start(seats: tuple[Seat, ...]) -> None:
            real_dice, scorepad = own_dice and asks, own_dice and not asks
            if vacant:
                mode = starting.mode_for(real_dice, scorepad)
                game = starting.hosted_game(rules, seats, vacant, seats[vacant[0]].advice, mode=mode)
            else:
                game = starting.new_game(rules, seats, real_dice=real_dice, scorepad=scorepad)
            self.post_message(Play(game))
            if is_evened and not any(seat.handicap for seat in seats):
                self.app.post_message(Notice(starting.NO_HEAD_STARTS))

        if is_evened:
            self.load(partial(starting.with_even_handicaps, store, rules, seats), start)
        else:
            start(seats)
