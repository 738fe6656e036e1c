"""Preferences, and the last set-up."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from advisor import AdvisorError
from advisor.rules.rule_sets import YAHTZEE, Rules, read_rules

from .database import Store, StoreError, UnreadableError, entry

BOT_PAUSES = {"slow": 1.4, "normal": 0.7, "fast": 0.25, "instant": 0.0}
"""Seconds between a bot's moves."""

COACH_THRESHOLDS = (0.1, 0.25, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0)


@dataclass
class Settings:
    theme: str = "dark"
    animation: bool = True
    bot_speed: str = "normal"
    coach_threshold: float = 1.0
    hold_by_face: bool = False
    rules: str = "yahtzee"
    """A built-in name, or the path of a rule file."""
    real_dice: bool = False
    scorepad: bool = False
    players: list[list[str]] = field(default_factory=lambda: [["Player", "full"]])
    """For each seat, a name and then an advice level or a kind of bot."""
    guest_key: str = ""
    """A secret from which this home's token for any shared table follows."""

    def usual_rules(self) -> Rules:
        """Those last chosen for a new game, unless their file has gone or gone wrong."""
        try:
            return read_rules(self.rules)
        except AdvisorError:
            return YAHTZEE


def load(store: Store) -> Settings:
    """The defaults, if the store cannot be read: the first save will say why."""
    settings = Settings()
    with suppress(StoreError), store.reading() as db:
        for name, text in db.execute("SELECT name, value FROM settings"):
            with suppress(UnreadableError), entry(name):
                if name in vars(settings) and type(value := json.loads(text)) is type(
                    getattr(settings, name)
                ):
                    setattr(settings, name, value)
    return settings


def change(store: Store, settings: Settings, **changes: Any) -> None:
    """Only the changed values are written, so two copies do not undo each other's."""
    for name, value in changes.items():
        setattr(settings, name, value)
    with store.writing() as db:
        db.executemany(
            "REPLACE INTO settings VALUES (?, ?)", [(n, json.dumps(v)) for n, v in changes.items()]
        )
