"""Screens: what is on show, which keys it takes, and what they do.

As in `textual.widgets`, a name here is imported when it is first used, so the table opens without the rest.
"""

from importlib import import_module
from typing import TYPE_CHECKING

_MODULES = {
    "CalculatorScreen": "calculator",
    "CardsDialog": "cards",
    "DetailDialog": "detail",
    "GoalDialog": "goal",
    "HelpDialog": "help",
    "HistoryScreen": "history",
    "LessonDialog": "lesson",
    "LessonsScreen": "lessons",
    "LevelDialog": "level",
    "MenuScreen": "menu",
    "OwnDiceScreen": "own_dice",
    "PeopleDialog": "people",
    "PositionDialog": "position",
    "ProgressScreen": "progress",
    "ResultDialog": "result",
    "ReviewScreen": "review",
    "SettingsDialog": "settings",
    "SpreadDialog": "spread",
}

if TYPE_CHECKING:
    from .calculator import CalculatorScreen as CalculatorScreen
    from .cards import CardsDialog as CardsDialog
    from .detail import DetailDialog as DetailDialog
    from .goal import GoalDialog as GoalDialog
    from .help import HelpDialog as HelpDialog
    from .history import HistoryScreen as HistoryScreen
    from .lesson import LessonDialog as LessonDialog
    from .lessons import LessonsScreen as LessonsScreen
    from .level import LevelDialog as LevelDialog
    from .menu import MenuScreen as MenuScreen
    from .own_dice import OwnDiceScreen as OwnDiceScreen
    from .people import PeopleDialog as PeopleDialog
    from .position import PositionDialog as PositionDialog
    from .progress import ProgressScreen as ProgressScreen
    from .result import ResultDialog as ResultDialog
    from .review import ReviewScreen as ReviewScreen
    from .settings import SettingsDialog as SettingsDialog
    from .spread import SpreadDialog as SpreadDialog
else:

    def __getattr__(name: str) -> type:
        if name not in _MODULES:
            raise AttributeError(name)
        return getattr(import_module(f".{_MODULES[name]}", __name__), name)
