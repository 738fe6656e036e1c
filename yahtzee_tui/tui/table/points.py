"""Writing down a box's points, from among those that dice can make."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid
from textual.widgets import Button, Static

from advisor import IllegalError
from advisor.rules.rule_sets import Rules
from advisor.rules.sheet import alike_name

from ...session.choices import PointsChoice
from ..page import Dialog

_COLUMNS = 7


class PointsDialog(Dialog[None]):
    """The choice of a box's points. Typed digits are taken as soon as they can mean nothing else."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("0", "digit(0)", "Type the points", key_display="0-9"),
        *(Binding(str(digit), f"digit({digit})", show=False) for digit in range(1, 10)),
        Binding("backspace", "erase", show=False),
        Binding("enter", "unfinished", show=False),
        Binding("right", "step(1)", "Pick", key_display="←→ ⏎"),
        Binding("left", "step(-1)", show=False),
        Binding("down,j", f"step({_COLUMNS})", show=False),
        Binding("up,k", f"step({-_COLUMNS})", show=False),
    ]

    def __init__(
        self,
        rules: Rules,
        choice: PointsChoice,
        write: Callable[[int, bool], None],
        present: int | None = None,
    ) -> None:
        """Ask for the points. `write` gets them, and whether they were a further Yahtzee; it may refuse."""
        super().__init__()
        self.heading = f"{choice.player}: {choice.label}"
        self._choice, self._entries = choice, choice.options
        self._rules, self._write, self._typed = rules, write, ""
        ordinary = [entry.points for entry in self._entries if not entry.yahtzee_bonus]
        self._first = ordinary.index(present) if present in ordinary else len(ordinary) // 2

    @property
    def rules(self) -> Rules:
        return self._rules

    def compose_body(self) -> ComposeResult:
        for extra in sorted({entry.yahtzee_bonus for entry in self._entries}):
            if extra:
                yield Static(
                    f"With a further {alike_name(self.rules)}, for {extra} more:",
                    markup=False,
                    classes="aside",
                )
            with Grid():
                for at, entry in enumerate(self._entries):
                    if entry.yahtzee_bonus == extra:
                        yield Button(str(entry.points), compact=True, action=f"screen.pick({at})")
        if self._choice.note:
            yield Static(self._choice.note, classes="aside")

    def on_mount(self) -> None:
        self._focus_on(self._first)

    def _focus_on(self, at: int) -> None:
        self.set_focus(self.query(Button)[at])

    def action_step(self, step: int) -> None:
        at = next((at for at, button in enumerate(self.query(Button)) if button is self.focused), 0)
        self._focus_on(max(0, min(at + step, len(self._entries) - 1)))
        self._show_typed("")

    def action_digit(self, digit: int) -> None:
        typed = f"{self._typed}{digit}"
        self.set_focus(None)  # Or else enter would write a number other than the one typed.
        fitting = [at for at, entry in enumerate(self._entries) if str(entry.points).startswith(typed)]
        if not fitting:
            self._show_typed("")
            raise IllegalError(f"no dice score {typed} here; it takes {self._choice.in_words}")
        self._show_typed(typed)
        if str(self._entries[fitting[0]].points) == typed:
            self._focus_on(fitting[0])
        if all(str(self._entries[at].points) == typed for at in fitting):
            self.action_pick(fitting[0])

    def action_erase(self) -> None:
        self.set_focus(None)
        self._show_typed(self._typed[:-1])

    def action_unfinished(self) -> None:
        raise IllegalError(f"{self._choice.label} takes {self._choice.in_words}")

    def _show_typed(self, typed: str) -> None:
        self._typed = typed
        self.query_one("#frame").border_subtitle = Text(f"{typed}_") if typed else None

    def action_pick(self, at: int) -> None:
        self._show_typed("")
        entry = self._entries[at]
        self._write(entry.points, bool(entry.yahtzee_bonus))
        self.dismiss()
