"""Settings, which take effect and are remembered as they change."""

from collections.abc import Mapping
from typing import Any

from ..store.settings import BOT_PAUSES, COACH_THRESHOLDS
from ..text.palette import THEMES
from ..widgets.form import Row
from .form_page import FormPage
from .page import Host


class SettingsPage(FormPage):
    title = "Settings"
    submit = "Done"
    width = 58

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        options: dict[str, tuple[str, Mapping[Any, str]]] = {
            "theme": ("Theme", THEMES),
            "animation": ("Animation", {True: "On", False: "Off"}),
            "bot_speed": ("Bot speed", {speed: speed.capitalize() for speed in BOT_PAUSES}),
            "coach_threshold": (
                "Coach stops moves",
                {cost: f"that cost over {cost:g} point{'s' * (cost != 1)}" for cost in COACH_THRESHOLDS},
            ),
            "hold_by_face": (
                "Digits hold dice",
                {False: "By position: 1 to 5", True: "By face: 33 holds two 3s"},
            ),
        }
        self._values = [
            (name, {str(value): value for value in values}) for name, (_, values) in options.items()
        ]
        self.rows = [
            Row(
                label,
                choices={str(value): text for value, text in values.items()},
                choice=str(getattr(host.settings, name)),
            )
            for name, (label, values) in options.items()
        ]

    def changed(self, row: Row) -> None:
        name, values = self._values[self.cursor]
        self.host.change_settings(**{name: values[row.choice]})

    def action_submit(self) -> None:
        self.host.back()
