"""Preferences, and the last set-up."""

import json
from contextlib import suppress
from typing import Any

from msgspec import Struct, field, structs

from advisor import AdvisorError
from advisor.game.seats import BOTS, MAX_SEATS, Seat, person, read_handicap, with_handicap
from advisor.game.validation import validate
from advisor.rules.rule_sets import YAHTZEE, Rules, read_rules

from .database import Store, StoreError, UnreadableError, parsing

BOT_PAUSES = {"slow": 1.4, "normal": 0.7, "fast": 0.25, "instant": 0.0}
"""Seconds between a bot's moves."""

COACH_THRESHOLDS = (0.1, 0.25, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0)


class Settings(Struct):
    theme: str = "dark"
    animation: bool = True
    bot_speed: str = "normal"
    coach_threshold: float = 1.0
    hold_by_face: bool = False
    rules: str = "yahtzee"
    """A built-in name, or the path of a rule file."""
    own_dice: bool = False
    asks_for_dice: bool = False
    """Whether a game with one's own dice asks for their faces, or else only for each box's points."""
    players: list[list[str]] = field(default_factory=lambda: [["Player", "full"]])
    """For each seat: a name, then an advice level or a kind of bot, and then any head start."""
    head_starts: str = "none"
    guest_key: str = ""
    """A secret from which this home's token for any shared table follows."""

    def last_seats(self) -> list[Seat]:
        """Return the seats of the last set-up, as far as they can be read."""
        seats = []
        with suppress(ValueError):
            for name, kind, *points in self.players[:MAX_SEATS]:
                seat = Seat("", kind, "full") if kind in BOTS else person(name, kind)
                seats.append(with_handicap(seat, read_handicap(points[0])) if points else seat)
        return seats or [person("", "full")]

    def usual_rules(self) -> Rules:
        """Return the rules last chosen for a new game, unless their file has gone or gone wrong."""
        try:
            return read_rules(self.rules)
        except AdvisorError:
            return YAHTZEE


def load(store: Store) -> Settings:
    """Read the settings. If the store cannot be read they are the defaults, and the first save says why."""
    settings = Settings()
    types = {each.name: each.type for each in structs.fields(Settings)}
    with suppress(StoreError), store.reading() as db:
        for name, text in db.execute("SELECT name, value FROM settings"):
            with suppress(UnreadableError), parsing(name):  # A damaged or unknown one keeps its default.
                setattr(settings, name, validate(json.loads(text), types[name]))
    return settings


def change(store: Store, settings: Settings, **changes: Any) -> None:
    """Change some settings. Only those are written, so two running copies do not undo each other's."""
    for name, value in changes.items():
        setattr(settings, name, value)
    with store.writing() as db:
        db.executemany(
            "REPLACE INTO settings VALUES (?, ?)",
            [(name, json.dumps(value)) for name, value in changes.items()],
        )
