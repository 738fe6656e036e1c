"""What all pages share: a table of keys, actions by name, a key bar and background jobs."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from advisor.rules.rule_sets import RULES, YAHTZEE, Rules

from ..jobs import Jobs
from ..store import Store
from ..store.games import Saved
from ..store.settings import Settings
from ..text.lines import Line, Part, Span, apart, joined, line, restyled, width_of, wrap

_KEY_NAMES = {"escape": "esc", "ctrl+p": "^p", "up": "↑", "down": "↓", "left": "←", "right": "→"}


class NotYetError(Exception):
    """Raised before changing anything, to have the same input offered again when something has happened."""


class Key(NamedTuple):
    keys: str
    """Alternatives, separated by spaces."""
    action: str
    label: str = ""
    """For the key bar, which shows as many as fit, in order."""
    help: str = ""
    """For the help page and the command palette."""
    caption: str = ""

    @property
    def name(self) -> str:
        first = self.keys.partition(" ")[0]
        return self.caption or _KEY_NAMES.get(first, first)


BACK = Key("escape", "back", "Back")
QUIT = Key("q", "quit", "Quit", "Quit; the game is saved")
HELP = Key("? f1", "help", "Help", "Help and rules")
COMMANDS = Key("ctrl+p :", "commands", "More")


class Host(Protocol):
    """The app, as pages see it."""

    store: Store
    settings: Settings
    parting_words: list[str]
    lost_a_save: bool

    def open(self, page: "Page") -> None: ...
    def back(self, steps: int = 1) -> None: ...
    def play(self, saved: Saved) -> None: ...
    def show_help(self) -> None: ...
    def show_commands(self) -> None: ...
    def post(self, function: Callable[[], None]) -> None: ...
    def after(self, seconds: float, function: Callable[[], None]) -> None: ...
    def warn(self, message: str) -> None: ...
    def change_settings(self, **changes: object) -> None: ...
    def copy(self, text: str) -> None: ...
    def first(self, deed: Callable[[], None]) -> None: ...
    def exit(self) -> None: ...

    @property
    def page(self) -> "Page": ...


class Page:
    always: tuple[Key, ...] = (HELP, COMMANDS)
    """Keys that keep their place at the right of the key bar."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.jobs = Jobs(host.post)
        self.notice = ""
        """The answer to the last input, if it needed one."""

    @property
    def rules(self) -> Rules:
        """The rules that the help explains."""
        return RULES.get(self.host.settings.rules, YAHTZEE)

    def own_keys(self) -> list[Key]:
        return [BACK]

    def all_keys(self) -> list[Key]:
        return [*self.own_keys(), QUIT, *self.always]

    def draw(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def shown(self) -> None:
        """Called whenever the page comes to the top."""

    def closed(self) -> None:
        self.jobs.cancel_all()

    def press(self, key: str, character: str | None) -> None:
        pressed = {key.lower(), (character or "").lower()}
        if match := next((each for each in self.all_keys() if pressed & set(each.keys.split())), None):
            self.run(match.action)

    def paste(self, text: str) -> None:
        """Pages without a text field ignore it: a stray paste must not play the game."""

    def wheel(self, step: int) -> None:
        self.press("down" if step > 0 else "up", None)

    def run(self, action: str) -> None:
        """Call `action_<name>`. Shared widgets offer clicks that only some pages have a use for."""
        name, *arguments = action.split(" ")
        if method := getattr(self, f"action_{name}", None):
            method(*arguments)

    def key_bar(self, width: int) -> Line:
        def entry(key: Key) -> Line:
            return restyled(line(Span(key.name, "accent bold"), f" {key.label}"), action=key.action)

        right = joined(map(entry, self.always), "  ")
        left: list[Line] = []
        for key in self.all_keys():
            if (
                key.label
                and key not in self.always
                and width_of(joined([*left, entry(key), right], "  ")) < width
            ):
                left.append(entry(key))
        bar = line(" ", joined(left, "  "))
        spare = width - width_of(bar) - width_of(right) > 2
        return restyled(apart(bar, line(right, " " * spare), width), "strip")

    def framed(self, title: Part, width: int, aside: Part = "") -> list[Line]:
        """A page's heading."""
        return [
            apart(line(" ", restyled(title, "bold accent")), line(aside, " "), width),
            line(Span("─" * width, "faint")),
        ]

    def notice_lines(self, width: int) -> list[Line]:
        return wrap(Span(self.notice, "accent bold"), width)[:4] if self.notice else []

    def action_back(self) -> None:
        self.host.back()

    def action_quit(self) -> None:
        self.host.exit()

    def action_help(self) -> None:
        self.host.show_help()

    def action_commands(self) -> None:
        self.host.show_commands()
