"""The first screen."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.widgets import Static

from advisor.advice.words import counted
from advisor.game.seats import person
from advisor.rules.rule_sets import YAHTZEE

from ..session import starting
from ..store import StoreError, games, league
from ..store.saved import Saved
from ..text.lines import first_fitting, left, muted
from ..text.names import sentence, shown
from .host import Play
from .page import Page
from .table.widgets.dice import Die
from .widgets.content import KEY
from .widgets.menu import Menu

_NAMES = 23
_ENTRIES = (
    ("c", "continue", "Continue", ""),
    ("n", "new", "New game", "alone, with friends or bots"),
    ("d", "daily", "Daily game", "everyone has the same dice"),
    ("l", "app.learn", "Learn", "a guided game, and short lessons"),
    ("p", "practise", "Practise", "drills from your own mistakes"),
    ("e", "position", "Set up a position", "study it and play on"),
    ("o", "calculator", "Odds calculator", "the chance of any dice"),
    ("h", "app.history", "History", "review your games"),
    ("t", "app.league", "League", "who is ahead"),
    ("g", "app.progress", "Progress", "what costs you most"),
    ("s", "app.settings", "Settings", ""),
)


class MenuScreen(Page[None]):
    DEFAULT_CLASSES = "-menu"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, action, show=False, tooltip=label) for key, action, label, _ in _ENTRIES),
        Binding("q", "app.quit", "Quit", tooltip="Quit"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._unfinished: Saved | None = None

    def compose_body(self) -> ComposeResult:
        with VerticalGroup(id="welcome"):
            yield HorizontalGroup(*(Die("medium", at + 2, f"seat{at}") for at in range(5)), id="logo")
            yield Static("Y A H T Z E E", id="name")
            yield Static("Play it, and learn to play it perfectly", id="motto")
            yield Menu()

    def on_screen_resume(self) -> None:
        is_new = has_league = False
        try:
            self._unfinished = games.latest_unfinished(self.app.store)
            is_new = not (self._unfinished or games.latest(self.app.store))
            has_league = league.has_games(self.app.store)
        except StoreError as error:
            self.say(sentence(error), error=True)
        entries = []
        for key, action, label, note in sorted(_ENTRIES, key=lambda entry: not (is_new and entry[0] == "l")):
            if action == "app.league" and not has_league:
                continue
            if action == "continue":
                if self._unfinished is None:
                    continue
                game = self._unfinished.game
                names = ", ".join(shown(seat.name) for seat in game.seats)
                note = f"turn {game.turn_number}: " + first_fitting(
                    _NAMES, [names, counted(len(game.seats), "player")]
                )
            entries.append((Text.assemble((f" {key}  ", KEY), left(label, 19), muted(note)), action))
        menu = self.query_one(Menu)
        menu.offer(entries, (menu.highlighted or 0) if menu.option_count == len(entries) else 0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "continue" or self._unfinished is not None

    def action_continue(self) -> None:
        if saved := games.latest_unfinished(self.app.store):  # Another copy may have played on.
            self.post_message(Play(saved))

    def action_new(self) -> None:
        from .setup.new_game import NewGameDialog

        self.app.push_screen(NewGameDialog())

    def action_daily(self) -> None:
        store = self.app.store
        self.post_message(Play(starting.daily_game(store, YAHTZEE, (person(starting.own_name(store)),))))

    def action_practise(self) -> None:
        from .learn.drill import PractiseDialog

        self.app.push_screen(PractiseDialog())

    def action_position(self) -> None:
        from .setup.position import PositionDialog

        self.app.push_screen(PositionDialog())

    def action_calculator(self) -> None:
        from .calculator.screen import CalculatorScreen

        self.app.push_screen(CalculatorScreen())
