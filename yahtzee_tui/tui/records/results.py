"""Keeping the league by hand: typing in a past result, and changing a stored one."""

from datetime import date

from textual.app import ComposeResult
from textual.suggester import SuggestFromList
from textual.widgets import Static

from advisor import MalformedError
from advisor.game.game import Game
from advisor.game.seats import MAX_SEATS
from advisor.paper.building import typed_result
from advisor.paper.cells import read_total
from advisor.paper.dates import read_day
from advisor.paper.plan import ImportOptions

from ...store import edits, importing, league, people
from ...store.saved import Saved
from ...text.importing import result_outcome
from ...text.names import shown
from ..form import Fields, Form
from ..rules_choice import RulesChoice
from ..widgets.fields import Choice, TextField, field
from .doubts import doubt_dialog


class AddResultDialog(Form[str]):
    """The form for a past result. Its result is a sentence that says what was added."""

    AUTO_FOCUS = ".-name"
    heading = "Add a past result"

    def compose_body(self) -> ComposeResult:
        known = SuggestFromList(list(map(shown, people.names(self.app.store))), case_sensitive=False)
        with Fields():
            yield field("Date", TextField(str(date.today()), id="date"))
            yield field(
                "Rules", RulesChoice(league.latest_rules(self.app.store) or self.rules), classes="-last"
            )
            for number in range(MAX_SEATS):
                name = TextField(placeholder="name").add_class("-name")
                name.suggester = known
                row = field(
                    f"Player {number + 1}",
                    name,
                    TextField(placeholder="total").add_class("-total"),
                    classes="-player",
                )
                row.display = number < 2
                yield row
        yield Static("Tab moves on, and → completes a name.", classes="aside")
        yield self.submit_button("Add")

    def _typed(self) -> list[tuple[str, str]]:
        names, totals = (self.query(kind).results(TextField) for kind in (".-name", ".-total"))
        return [(name.value.strip(), total.value.strip()) for name, total in zip(names, totals, strict=True)]

    def on_input_changed(self) -> None:
        """Keep one empty row below the last that is filled in."""
        last = max((at for at, typed in enumerate(self._typed()) if any(typed)), default=0)
        for at, row in enumerate(self.query(".-player")):
            row.display = at <= last + 1

    def action_submit(self) -> None:
        typed = [(name, total) for name, total in self._typed() if name or total]
        if lacking := [name for name, total in typed if not total]:
            raise MalformedError(f"type the total of {lacking[0]}")
        if not typed:
            raise MalformedError("type each player's name and total")
        day = read_day(self.query_one("#date", TextField).value)
        totals = [(name, read_total(total)) for name, total in typed]
        self._add(typed_result(self.query_one(RulesChoice).chosen, day, totals), ImportOptions())

    def _add(self, game: Game, options: ImportOptions) -> None:
        def answered(options: ImportOptions | None) -> None:
            with self.app.showing_refusals():
                if options:
                    self._add(game, options)

        found = importing.plan_result(self.app.store, game, options)
        if found.plan.doubts:
            self.app.push_screen(doubt_dialog(found.plan.doubts[0], options), answered)
        else:
            self.dismiss(result_outcome(found, importing.carry_out(self.app.store, found)))


class EditGameDialog(Form[bool]):
    """The form for a stored game's date, its totals and its place in the league."""

    def __init__(self, saved: Saved) -> None:
        super().__init__()
        assert saved.id
        self._game_id, self._game, self.heading = saved.id, saved.game, f"Game {saved.id}"

    def compose_body(self) -> ComposeResult:
        setup = self._game.setup
        with Fields():
            yield field(
                "Date", TextField(str(setup.started and setup.started.astimezone().date()), id="date")
            )
            for at, (seat, sheet) in enumerate(zip(setup.seats, self._game.sheets, strict=False)):
                if sheet.is_total_only:
                    yield field(shown(seat.name), TextField(str(sheet.card.score), id=f"total-{at}"))
            yield field("The league", Choice({True: "It counts", False: "It is left out"}, setup.in_league))
        yield self.submit_button("Save")

    def action_submit(self) -> None:
        totals = [card.score for card in self._game.cards]
        for at, sheet in enumerate(self._game.sheets):
            if sheet.is_total_only:
                totals[at] = read_total(self.query_one(f"#total-{at}", TextField).value)
        day = read_day(self.query_one("#date", TextField).value)
        edits.edit(self.app.store, self._game_id, day, self.query_one(Choice).chosen, totals)
        self.dismiss(True)
