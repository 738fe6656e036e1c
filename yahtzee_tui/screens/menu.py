"""The first page."""

from datetime import date

from advisor.game.seats import person
from advisor.rules.rule_sets import YAHTZEE

from ..play import starting
from ..store import StoreError, games
from ..text.lines import Line, Span, fit, line, muted, shown
from ..text.names import sentence
from ..widgets import tray
from ..widgets.form import Row
from .drill import PractisePage
from .form_page import FormPage
from .new_game import NewGamePage
from .page import BACK, Key
from .position import PositionPage
from .records import HistoryPage, ProgressPage
from .settings import SettingsPage


class MenuPage(FormPage):
    width = 58

    def shown(self) -> None:
        self._entries = [
            ("n", "New game", "new", "alone, with friends or with bots"),
            ("d", "Daily game", "daily", f"everyone's dice for {date.today()}"),
            ("p", "Practise", "practise", "drills from your own mistakes"),
            ("e", "Set up a position", "position", "study it and play on"),
            ("h", "History", "history", "review your games"),
            ("g", "Progress", "progress", "what costs you most"),
            ("s", "Settings", "settings", ""),
        ]
        try:
            if saved := games.latest_unfinished(self.host.store):
                names = ", ".join(shown(seat.name) for seat in saved.game.seats)
                self._entries.insert(
                    0, ("c", "Continue", "continue", f"turn {saved.game.turn_number}: {names}")
                )
        except StoreError as error:
            self.notice = sentence(error)
        if len(self.rows) != len(self._entries):
            self.cursor = 0
        self.rows = [
            Row(line(Span(key, "accent"), f"  {label}"), action=action, note=note)
            for key, label, action, note in self._entries
        ]

    def own_keys(self) -> list[Key]:
        moving = [key for key in super().own_keys() if key != BACK]
        return moving + [Key(key, action, help=label) for key, label, action, _ in self._entries]

    def above(self, width: int, height: int) -> list[Line]:
        size = tray.MEDIUM
        dice = [tray.die(face, size, colour=f"seat{face - 2}") for face in range(2, 7)]
        title = [
            line(Span("Y A H T Z E E", "bold accent")),
            line(muted("Play it, and learn to play it perfectly")),
            [],
        ]
        return [
            fit(row, width, "^") for row in (*tray.row_of(dice, size), *([[]] if height > 12 else []), *title)
        ]

    def action_continue(self) -> None:
        if saved := games.latest_unfinished(self.host.store):
            self.host.play(saved)
        else:
            self.shown()

    def action_new(self) -> None:
        self.host.open(NewGamePage(self.host))

    def action_daily(self) -> None:
        self.host.play(
            starting.daily_game(self.host.store, YAHTZEE, (person(starting.own_name(self.host.store)),))
        )

    def action_practise(self) -> None:
        self.host.open(PractisePage(self.host))

    def action_position(self) -> None:
        self.host.open(PositionPage(self.host))

    def action_history(self) -> None:
        self.host.open(HistoryPage(self.host))

    def action_progress(self) -> None:
        self.host.open(ProgressPage(self.host))

    def action_settings(self) -> None:
        self.host.open(SettingsPage(self.host))
