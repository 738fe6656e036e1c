"""The first screen."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.widgets import Static

from advisor.advice.words import counted
from advisor.game.seats import person
from advisor.progress import Progress
from advisor.rules.rule_sets import YAHTZEE

from ..session import starting
from ..store import StoreError, games, league
from ..store.saved import Saved
from ..text.lines import first_fitting, left, muted
from ..text.names import sentence, shown
from ..view.model import KEY
from .messages import Play
from .page import Page
from .widgets.content import themed
from .widgets.die import DieFace
from .widgets.menu import Menu

_NAMES = 23
_ENTRIES = (
    ("t", "app.today", "Today", ""),
    ("c", "continue", "Continue", ""),
    ("n", "new", "New game", "alone, with friends or bots"),
    ("f", "app.join", "Join a friend", "by their link or challenge"),
    ("e", "position", "Set up a position", "study it and play on"),
    ("o", "calculator", "Odds calculator", "the chance of any dice"),
    ("h", "app.history", "History", "review, add, back up"),
    ("w", "app.league", "League", "who is ahead"),
    ("g", "app.progress", "Progress", "what costs you most"),
    ("s", "app.settings", "Settings", ""),
)


def _prompt(key: str, label: str, note: str) -> Text:
    return Text.assemble((f" {key}  ", KEY), left(label, 19), muted(note))


class MenuScreen(Page[None]):
    CSS_PATH = None  # Its styles are the app's own.
    DEFAULT_CLASSES = "-menu"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, action, show=False, tooltip=label) for key, action, label, _ in _ENTRIES),
        # Today lists these three, under the same keys.
        Binding("d", "daily", show=False, tooltip="The daily game"),
        Binding("l", "app.learn", show=False, tooltip="The course"),
        Binding("p", "practise", show=False, tooltip="Practise"),
        Binding("q", "app.quit", "Quit", tooltip="Quit"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._unfinished: Saved | None = None

    def compose_body(self) -> ComposeResult:
        with VerticalGroup(id="welcome"):
            yield HorizontalGroup(*(DieFace("medium", at + 2, f"seat{at}") for at in range(5)), id="logo")
            yield Static("Y A H T Z E E", id="name")
            yield Static("Play it, and learn to play it perfectly", id="motto")
            yield Menu()

    def on_screen_resume(self) -> None:
        has_league = False
        try:
            self._unfinished = games.to_resume(self.app.store)
            has_league = league.has_games(self.app.store)
        except StoreError as error:
            self.say(sentence(error), error=True)
        left_out = {"app.league": not has_league, "continue": not self._unfinished}
        entries = [
            (_prompt(key, label, self._progress_note() if action == "continue" else note), action)
            for key, action, label, note in _ENTRIES
            if not left_out.get(action)
        ]
        menu = self.query_one(Menu)
        menu.offer(
            entries, (menu.highlighted or 0) if menu.option_count == len(entries) else bool(self._unfinished)
        )
        self.jobs.start(
            "today",
            self._todays_note,
            lambda note: menu.replace_option_prompt_at_index(0, themed(_prompt("t", "Today", note))),
        )

    def _progress_note(self) -> str:
        if self._unfinished is None:
            return ""
        game = self._unfinished.game
        names = ", ".join(shown(seat.name) for seat in game.seats)
        return (
            f"turn {game.turn_number}: {first_fitting(_NAMES, [names, counted(len(game.seats), 'player')])}"
        )

    def _todays_note(self, _: Progress) -> str:
        """Return the note beside Today. It runs on a thread, as the course is slow to import."""
        from ..store.sitting import Sitting
        from ..text.today import menu_note

        store = self.app.store
        return menu_note(Sitting(store, starting.own_name(store)).today())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "continue" or self._unfinished is not None

    def action_continue(self) -> None:
        if saved := games.to_resume(self.app.store):  # Another copy may have played on.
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
