"""The review of a game: each player's luck and mistakes."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.content import Content
from textual.widgets import Static

from advisor.advice.words import loss, signed
from advisor.game.game import Game
from advisor.learn.review import Decision, Ledger, Review, review
from advisor.rules.dice import ordered, spaced, without
from advisor.rules.rule_sets import Rules

from ...text import ledger as report
from ...text.course import BLUNDER, course_chart
from ...text.lines import Line, muted, wrap
from ...text.moves import move_done
from ...text.names import player
from ..widgets.content import MUTED, left, right, styled
from ..widgets.menu import Menu
from ..widgets.report import Plot, Report
from .page import Page, loading_bar
from .reading import TabBar
from .replay import ReplayScreen

_COSTLIEST, _ROLLS_EACH_WAY = 5, 2

Entry = tuple[Content, str]


class ReviewScreen(Page[None]):
    AUTO_FOCUS = "Menu"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "enter", "open", "On the table", key_display="⏎", priority=True, tooltip="See it on the table"
        ),
        Binding("r", "retry", "Retry", tooltip="Retry this decision"),
        Binding("right,tab,l", "turn(1)", "Player", key_display="←→", priority=True),
        Binding("left,shift+tab", "turn(-1)", show=False, priority=True),
    ]

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game = game
        self._review: Review | None = None

    @property
    def rules(self) -> Rules:
        return self._game.rules

    def compose_body(self) -> ComposeResult:
        game = self._game
        names = [styled(player(game, at, 12)) for at in range(len(game.seats))]
        with Container(id="page"):
            yield Static(
                Content.assemble(("Review  ", "bold $accent"), f"{report.outcome(game)}."), id="title"
            )
            yield TabBar(names, next((at for at, seat in enumerate(game.seats) if not seat.bot), 0))
            yield Report()
            yield loading_bar("Reviewing")
            with Container(id="panels"):
                plot = Plot(classes="panel")
                plot.border_title = "Expected final score"
                plot.border_subtitle = styled(BLUNDER) + " blunder"
                yield plot
                yield Menu()

    def on_mount(self) -> None:
        self.load(partial(review, self._game), self._reviewed)

    def _reviewed(self, reviewed: Review) -> None:
        self._review = reviewed
        self.on_tabs_tab_activated()

    def on_tabs_tab_activated(self) -> None:
        if reviewed := self._review:
            seat = self.query_one(TabBar).index
            self.query_one(Report).writer = partial(_summary, reviewed, seat)
            self.query_one(Plot).drawer = partial(course_chart, reviewed, [seat])
            self.query_one(Menu).offer(_entries(reviewed.players[seat]))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "turn" or bool(self._game.rivals)

    def action_turn(self, step: int) -> None:
        self.query_one(TabBar).turn(step)

    def action_open(self) -> None:
        self.query_one(Menu).action_select()

    def action_step(self, step: int, retry: bool = False) -> None:
        if self._review:
            self.app.push_screen(ReplayScreen(self._review, step, retry))

    async def action_retry(self) -> None:
        if action := self.query_one(Menu).action:
            await self.run_action(action.replace(")", ", True)"))


def _summary(reviewed: Review, seat: int, width: int) -> list[Line]:
    ledger = reviewed.players[seat]
    note = report.grading_note(ledger)
    return [
        *wrap(report.equation(ledger, reviewed.game.over), width),
        *(wrap(muted(note), width) if note else []),
    ]


def _entries(ledger: Ledger) -> list[Entry]:
    def section(title: str, entries: list[Entry]) -> list[Entry]:
        return [(Content(), ""), (Content.styled(title, "bold $accent"), ""), *entries]

    costliest = ledger.costliest()[:_COSTLIEST]
    entries = section("Costliest mistakes" if costliest else "No mistakes", [*map(_decision, costliest)])
    if ledger.decisions:
        entries += section("Luckiest and worst rolls", _rolls(ledger))
        entries += section("Every decision", [*map(_decision, ledger.decisions)])
    return entries[1:]


def _turn(number: int) -> Content:
    return Content.styled(f"Turn {number:<4}", MUTED)


def _decision(decision: Decision) -> Entry:
    """The best move stays hidden, to be retried."""
    position = decision.position
    played = move_done(decision.tried, position)
    notes = ["hint"] * decision.hint + ["first try"] * (decision.tried != decision.move)
    row = Content.assemble(
        _turn(decision.turn),
        f"{spaced(position.dice)}  ",
        left(played, 21),
        right(loss(decision.tried_cost) if decision.tried_cost else "", 6),
        " ",
        styled(report.grade(decision)),
        (f" ({', '.join(notes)})" if notes else "", MUTED),
    )
    return row, f"step({decision.step})"


def _rolls(ledger: Ledger) -> list[Entry]:
    ranked = sorted(ledger.rolls, key=lambda roll: -roll.luck)
    lucky = [roll for roll in ranked[:_ROLLS_EACH_WAY] if roll.luck > 0]
    entries = []
    for roll in lucky + [roll for roll in ranked[-_ROLLS_EACH_WAY:] if roll.luck < 0]:
        told = f"Rolled {spaced(ordered(roll.dice))}"
        if roll.kept:
            told = f"Held {spaced(roll.kept)}, rolled {spaced(without(roll.dice, roll.kept))}"
        luck = Content.styled(signed(roll.luck), "$success" if roll.luck > 0 else "$error")
        entries.append((_turn(roll.turn) + left(told, 32) + right(luck, 6), f"step({roll.step})"))
    return entries
