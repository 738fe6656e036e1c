"""Settings, which take effect and are remembered as they change."""

from collections.abc import Mapping
from typing import Any

from textual.app import ComposeResult
from textual.widgets import Select

from ..store.settings import BOT_PAUSES, COACH_THRESHOLDS
from .form import Form
from .widgets.fields import Choice, field

_SETTINGS: dict[str, tuple[str, Mapping[Any, str]]] = {
    "theme": ("Theme", {"dark": "Dark", "light": "Light", "terminal": "The terminal's own colours"}),
    "animation": ("Animation", {True: "On", False: "Off"}),
    "bot_speed": ("Bot speed", {speed: speed.capitalize() for speed in BOT_PAUSES}),
    "coach_threshold": (
        "Coach stops moves",
        {cost: f"That cost over {cost:g} {'point' if cost == 1 else 'points'}" for cost in COACH_THRESHOLDS},
    ),
    "hold_by_face": (
        "Digits hold dice",
        {False: "By place: 1 holds the first", True: "By face: 33 holds two 3s"},
    ),
}


class SettingsDialog(Form[None]):
    heading = "Settings"

    def compose_body(self) -> ComposeResult:
        for name, (label, options) in _SETTINGS.items():
            yield field(label, Choice(options, getattr(self.app.settings, name), id=name))
        yield self.submit_button("Done")

    def on_select_changed(self, event: Select.Changed) -> None:
        name = event.select.id or ""
        if event.value != getattr(self.app.settings, name):
            self.app.change_settings(**{name: event.value})

    def action_submit(self) -> None:
        self.dismiss()
