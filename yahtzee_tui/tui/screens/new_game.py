"""Setting up a game, as it was set up last time."""

from functools import partial
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.widgets import Button, Label, Select

from advisor.bots.players import STYLES
from advisor.bots.pocket.pages import has_pocket
from advisor.bots.strength import solo_average
from advisor.game.seats import BOTS, MAX_SEATS, Seat, person, seated
from advisor.rules.rule_sets import Rules
from advisor.solver.limits import can_solve
from advisor.solver.work import Progress

from ...play import starting
from ...store.house_rules import source_of
from ...text.habits import average_text
from ...text.lines import Line, columns, muted, shown, width_of
from ...text.names import seat_mark
from ..host import Play
from ..widgets.content import styled
from ..widgets.fields import Choice, TextField, field
from ..widgets.report import Report
from .form import Fields, Form
from .house_rules import HouseRulesDialog
from .level import LEVELS
from .rules_choice import RulesField

_KINDS = LEVELS | {bot: f"Bot: {bot}" for bot in BOTS}
_DICE = {"app": "Rolled here", "real": "Real dice, typed in", "pad": "Real dice, scores only (scorepad)"}


def _strengths(rules: Rules, progress: Progress) -> dict[str, str]:
    if not can_solve(rules):
        return {}
    bots = (bot for bot in BOTS if bot != "pocket" or has_pocket(rules))
    return {bot: average_text(solo_average(bot, rules, progress)) for bot in bots}


def _bot_table(strengths: dict[str, str], width: int) -> list[Line]:
    rows = [(bot, strengths.get(bot, ""), muted(STYLES[bot])) for bot in BOTS]
    table = columns(("Bot", "averages", ""), rows, "<><")
    return (
        table
        if width_of(table[0]) <= width
        else columns(("Bot", "averages"), [row[:2] for row in rows], "<>")
    )


class SeatRow(HorizontalGroup):
    def __init__(self, number: int, name: str, kind: str) -> None:
        super().__init__(classes="field")
        self._number = number
        self._typed_name = TextField(shown(name) or f"Player {number + 1}")
        self._kind = Choice(_KINDS, kind)

    def compose(self) -> ComposeResult:
        yield Label(styled(seat_mark(self._number)) + f" Seat {self._number + 1}")
        yield self._typed_name
        yield self._kind

    def on_select_changed(self) -> None:
        self._typed_name.visible = self._kind.chosen not in BOTS

    @property
    def seat(self) -> Seat:
        kind = self._kind.chosen
        return Seat("", kind) if kind in BOTS else person(self._typed_name.value, kind)


class NewGameDialog(Form[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("h", "house_rules", "House rules", tooltip="Change these rules, and save them as your own"),
        Binding("?,f1", "app.help", "Read the rules"),
    ]

    heading = "New game"

    @property
    def rules(self) -> Rules:
        return self.query_one(RulesField).chosen

    def compose_body(self) -> ComposeResult:
        last = self.app.settings
        counts = {count: str(count) for count in range(1, MAX_SEATS + 1)}
        dice = "pad" if last.scorepad else "real" if last.real_dice else "app"
        with Fields():
            yield field("Players", Choice(counts, len(last.players), id="count"))
            yield RulesField(self.app.usual_rules)
            yield field("Dice", Choice(_DICE, dice, id="dice"), classes="-last")
            for number in range(MAX_SEATS):
                name, kind = last.players[number] if number < len(last.players) else ("", "full")
                yield SeatRow(number, name, kind)
            yield Report()
        with HorizontalGroup(id="buttons"):
            yield Button("House rules…", compact=True, id="house", action="screen.house_rules")
            yield Button("⏎ Start", compact=True, id="submit")

    @on(Select.Changed, "#count")
    def _show_seats(self) -> None:
        for number, row in enumerate(self.query(SeatRow)):
            row.display = number < self.query_one("#count", Choice).chosen

    @on(Select.Changed, "#rules")
    def _measure_bots(self) -> None:
        def show(strengths: dict[str, str]) -> None:
            self.query_one(Report).writer = partial(_bot_table, strengths)

        show({})
        self.jobs.start("strengths", partial(_strengths, self.rules), show)

    def action_house_rules(self) -> None:
        self.app.push_screen(HouseRulesDialog(self.rules), self._choose_saved)

    async def _choose_saved(self, rules: Rules | None) -> None:
        if rules:
            await self.query_one(RulesField).offer(rules)
            self.app.change_settings(rules=source_of(rules))

    def action_submit(self) -> None:
        seats = seated(row.seat for row in self.query(SeatRow) if row.display)
        dice = self.query_one("#dice", Choice).chosen
        real_dice, scorepad = dice == "real", dice == "pad"
        players = [["" if seat.bot else seat.name, seat.bot or seat.advice] for seat in seats]
        self.app.change_settings(
            rules=source_of(self.rules), real_dice=real_dice, scorepad=scorepad, players=players
        )
        self.post_message(Play(starting.new_game(self.rules, seats, real_dice=real_dice, scorepad=scorepad)))
