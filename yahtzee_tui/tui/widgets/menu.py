"""A list of things to do."""

from collections.abc import Iterable
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from .content import themed


class Menu(OptionList):
    """A list in which choosing an entry runs its action on the screen."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select", "Choose", key_display="⏎"),
        Binding("j", "cursor_down", show=False),
        Binding("k", "cursor_up", show=False),
    ]

    def __init__(
        self, entries: Iterable[tuple[Text, str]] = (), highlighted: int = 0, id: str | None = None
    ) -> None:
        super().__init__(compact=True, id=id)
        self._actions: list[str] = []
        self.offer(entries, highlighted)

    def offer(self, entries: Iterable[tuple[Text, str]], highlighted: int = 0) -> None:
        """Show these prompts, each with its action. One with no action is a heading."""
        entries = list(entries)
        self._actions = [action for _, action in entries]
        self.set_options(Option(themed(prompt), disabled=not action) for prompt, action in entries)
        usable = [at for at, action in enumerate(self._actions) if action]
        self.highlighted = next((at for at in usable if at >= highlighted), usable[-1] if usable else None)

    @property
    def action(self) -> str | None:
        return None if self.highlighted is None else self._actions[self.highlighted]

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        await self.screen.run_action(self._actions[event.option_index])
