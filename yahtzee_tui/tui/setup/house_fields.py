"""The common house rules as fields, and the rule set that they describe."""

from collections.abc import Mapping
from dataclasses import replace
from math import ceil
from typing import Any, ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.widgets import Checkbox, Label, Static

from advisor import MalformedError
from advisor.errors import quoted
from advisor.rules.boxes import Box
from advisor.rules.document import NUMBERS, without_idle_bonuses
from advisor.rules.rule_sets import Rules
from advisor.rules.rules import Joker, Order
from advisor.rules.sheet import alike_name
from advisor.rules.values import whole_number

from ..widgets.fields import Choice, TextField, field

_JOKERS: dict[Joker, str] = {
    "none": "None: it is an ordinary hand",
    "forced": "Forced: its own upper box first",
    "free": "Free: any open box",
    "maximum": "Kniffel's: the most a box allows",
}
_ORDERS: dict[Order, str] = {"free": "Any box", "top-down": "From the top down"}
_TYPED = {
    "upper_bonus": "the upper bonus",
    "upper_goal": "the total to reach",
    "yahtzee_bonus": "the extra bonus",
}
"""The keys whose numbers are typed, and what a message calls them."""
_COLUMNS = 3

Entries = Mapping[str, Any]
"""What fields hold, by their key in a rule file, and under `box NAME` whether a box is kept."""


def _entries(base: Rules, rules: Rules) -> Entries:
    numbers = {key: str(getattr(rules, key) or "") for key in _TYPED}
    ticks = {f"box {box.name}": box in rules.boxes for box in base.boxes}
    return {"rolls": rules.rolls, "order": rules.order, "joker": rules.joker, **numbers, **ticks}


def edits_between(base: Rules, rules: Rules) -> Entries:
    """Return the entries that make `rules` of `base`, which must have all their boxes."""
    usual = _entries(base, base)
    return {key: entry for key, entry in _entries(base, rules).items() if entry != usual[key]}


class BoxTick(Checkbox, inherit_bindings=False):
    """A checkbox for one box. It leaves Enter to its form, and has a mark as well as a colour."""

    BUTTON_LEFT = BUTTON_RIGHT = ""
    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "toggle_button", "Keep or leave out")]

    def __init__(self, box: Box, kept: bool) -> None:
        super().__init__(Text(box.label), kept, compact=True)
        self.box = box

    @property
    def BUTTON_INNER(self) -> str:  # type: ignore[override]
        return "✓" if self.value else "×"


class BoxTicks(HorizontalGroup):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "across(1)", show=False),
        Binding("left", "across(-1)", show=False),
    ]

    def __init__(self, base: Rules, entries: Entries) -> None:
        super().__init__()
        self._ticks = [BoxTick(box, entries[f"box {box.name}"]) for box in base.boxes]
        self._rows = ceil(len(self._ticks) / _COLUMNS)

    def compose(self) -> ComposeResult:
        for top in range(0, len(self._ticks), self._rows):
            yield VerticalGroup(*self._ticks[top : top + self._rows])

    @property
    def kept(self) -> tuple[Box, ...]:
        return tuple(tick.box for tick in self._ticks if tick.value)

    def action_across(self, step: int) -> None:
        at = (
            next(at for at, tick in enumerate(self._ticks) if tick is self.screen.focused) + step * self._rows
        )
        if at >= 0:
            self._ticks[min(at, len(self._ticks) - 1)].focus()


class HouseFields(VerticalGroup):
    """The form's fields, which start as `base` with those of the `edits` that apply to it."""

    def __init__(self, base: Rules, edits: Entries) -> None:
        super().__init__()
        self.base, self._earlier = base, edits
        self._shown = shown = {**_entries(base, base), **edits}
        self._rolls: Choice[int] = Choice({count: str(count) for count in NUMBERS["rolls"]}, shown["rolls"])
        self._typed = {key: TextField(shown[key], "none").add_class("-number") for key in _TYPED}
        self._joker: Choice[Joker] = Choice(_JOKERS, shown["joker"])
        self._order: Choice[Order] = Choice(_ORDERS, shown["order"])
        self._ticks = BoxTicks(base, shown)

    def compose(self) -> ComposeResult:
        bonus, goal, extra = self._typed.values()
        yield field("Rolls a turn", self._rolls)
        yield field("Order", self._order)
        if self.base.upper:
            reaching = Static("for reaching", classes="-between")
            yield field("Upper bonus", bonus, reaching, goal, classes="-upper")
        if self.base.all_alike:
            each = Static(Text(f"for each further {alike_name(self.base)}"), classes="-between")
            yield field("Extra bonus", extra, each, classes="-alike")
            yield field("Joker", self._joker, classes="-alike")
        yield Label("Boxes on the card", id="boxes-title")
        yield self._ticks

    def on_mount(self) -> None:
        self._dim_what_does_not_apply()

    @on(Checkbox.Changed)
    def _dim_what_does_not_apply(self) -> None:
        card = replace(self.base, boxes=self._ticks.kept)
        self.query(".-upper").set(disabled=not card.upper)
        self.query(".-alike").set(disabled=not card.all_alike)

    @property
    def edits(self) -> Entries:
        """The user's changes. One that was made under another base stands until its field is changed."""
        now = {
            "rolls": self._rolls.chosen,
            "order": self._order.chosen,
            "joker": self._joker.chosen if self.base.all_alike else self._shown["joker"],
            **{key: each.value for key, each in self._typed.items()},
            **{f"box {box.name}": box in self._ticks.kept for box in self.base.boxes},
        }
        usual = _entries(self.base, self.base)
        changed = {key: entry for key, entry in now.items() if entry != self._shown[key]}
        earlier = {key: entry for key, entry in self._earlier.items() if key not in changed}
        return earlier | {key: entry for key, entry in changed.items() if entry != usual[key]}

    def rules(self) -> Rules:
        """Return the rules that the fields describe, still under the name of the base."""
        if not self._ticks.kept:
            raise MalformedError("keep at least one box")
        rules = replace(self.base, boxes=self._ticks.kept, rolls=self._rolls.chosen, order=self._order.chosen)
        if rules.upper:
            bonus = self._number("upper_bonus")
            rules = replace(rules, upper_bonus=bonus, upper_goal=self._number("upper_goal") if bonus else 0)
        if rules.all_alike:
            rules = replace(rules, yahtzee_bonus=self._number("yahtzee_bonus"))
        return without_idle_bonuses(replace(rules, joker=self._joker.chosen if rules.all_alike else "none"))

    def _number(self, key: str) -> int:
        text, allowed = self._typed[key].value.strip(), NUMBERS[key]
        number = 0 if text.casefold() in ("", "none") else whole_number(text)
        if number is None or number not in allowed:
            wrong = f", not {quoted(text)}" if text else ""
            raise MalformedError(f"{_TYPED[key]} is a number from {allowed[0]} to {allowed[-1]:,}{wrong}")
        return number
