"""All that an app needs to show a table and its dialogs, with no way to anything else."""

from pathlib import Path
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.widgets import Input

from .base_app import BaseApp
from .keyboard import by_place
from .messages import ChooseCard, ShowDuel, ShowReview
from .page import Page
from .sizes import is_too_small
from .table.keys import HOLD_BY_PLACE, PICK_A_BOX, key_range
from .too_small import TooSmallScreen


class TableApp(BaseApp):
    TITLE = "Yahtzee"
    CSS_PATH = Path(__file__).with_name("app.tcss")
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("?,f1", "help", "Help", tooltip="Help and rules"),
        Binding("escape", "back", "Back", tooltip="Go back"),
    ]

    @property
    def has_way_back(self) -> bool:
        return len(self.screen_stack) > 2  # The first is Textual's own blank screen.

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "back" or self.has_way_back

    def on_resize(self) -> None:
        self.in_turn(self._check_size)

    def _check_size(self) -> None:
        if is_too_small(self.size) and not isinstance(self.screen, TooSmallScreen):
            self.push_screen(TooSmallScreen())
        elif not is_too_small(self.size) and isinstance(self.screen, TooSmallScreen):
            self.pop_screen()

    @property
    def is_loading(self) -> bool:
        return isinstance(self.screen, Page) and self.screen.is_loading

    def admit(self, event: events.Event) -> events.Event:
        if isinstance(page := self.screen, Page) and isinstance(event, events.Key | events.MouseDown):
            page.hide_notice()
            if isinstance(event, events.Key) and not isinstance(self.focused, Input):
                return by_place(event)
        return event

    def get_key_display(self, binding: Binding) -> str:
        if binding.id and binding.id in (HOLD_BY_PLACE, PICK_A_BOX):
            from .table.screen import TableScreen

            for screen in reversed(self.screen_stack):
                if isinstance(screen, TableScreen):
                    return key_range(binding.id, screen.view.rules)
        return super().get_key_display(binding)

    def action_help(self) -> None:
        from .help import HelpDialog

        if isinstance(page := self.screen, Page) and not isinstance(page, HelpDialog):
            self.push_screen(HelpDialog(page))

    def on_show_review(self, message: ShowReview) -> None:
        from .learn.review import ReviewScreen

        with self.showing_refusals():
            self.push_screen(ReviewScreen(message.game, message.own_seats))

    def on_show_duel(self, message: ShowDuel) -> None:
        from .friends.duel import DuelDialog

        self.push_screen(DuelDialog(message.duel))

    def on_choose_card(self, message: ChooseCard) -> None:
        from .records.naming import choose_card

        with self.showing_refusals():
            choose_card(self, message.cards, message.then)
