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
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Button, Checkbox, Label, Static

from advisor import IllegalError, MalformedError
from advisor.rules.boxes import Box
from advisor.rules.document import MAX_BOXES, NUMBERS, document_of, rules_from, without_idle_bonuses
from advisor.rules.rule_sets import Rules, built_in
from advisor.rules.rules import Joker, Order
from advisor.rules.sheet import alike_name

from ..widgets.fields import Choice, ClickOnly, TextField, field
from .house_box import BoxDialog, typed_number

_JOKERS: dict[Joker, str] = {
    "none": "None: it is an ordinary hand",
    "forced": "Forced: its own upper box first",
    "free": "Free: any open box",
    "maximum": "Kniffel's: the most a box allows",
}
_ORDERS: dict[Order, str] = {
    "free": "Any box",
    "top-down": "From the top down",
    "bottom-up": "From the bottom up",
}
_TYPED = {
    "upper_bonus": "the upper bonus",
    "upper_goal": "the total to reach",
    "yahtzee_bonus": "the extra bonus",
}
"""The keys whose numbers are typed, and what a message calls them."""
_COLUMNS = 3
_OWN = "own "

Entries = Mapping[str, Any]
"""What fields hold, by their key in a rule file.

Under `box NAME` is whether a box is kept, and under `own NAME` a box that replaces that one or is added.
"""


def _entries(base: Rules, rules: Rules) -> Entries:
    numbers = {key: str(getattr(rules, key) or "") for key in _TYPED}
    names = {box.name for box in rules.boxes}
    ticks = {f"box {box.name}": box.name in names for box in base.boxes}
    boxes = {_OWN + box.name: box for box in rules.boxes}
    return {"rolls": rules.rolls, "order": rules.order, "joker": rules.joker, **numbers, **ticks, **boxes}


def edits_between(base: Rules, rules: Rules) -> Entries:
    """Return the entries that make `rules` of `base`, whose order of boxes they must keep."""
    usual = _entries(base, base)
    return {key: entry for key, entry in _entries(base, rules).items() if entry != usual.get(key)}


class BoxTick(Checkbox, inherit_bindings=False):
    """A checkbox for one box, with a mark as well as a colour. `place` is the box's name in the entries."""

    BUTTON_LEFT = BUTTON_RIGHT = ""
    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "toggle_button", "In or out")]

    def __init__(self, place: str, box: Box, kept: bool) -> None:
        super().__init__(Text(box.label), kept, compact=True)
        self.place, self.box = place, box

    @property
    def BUTTON_INNER(self) -> str:  # type: ignore[override]
        return "✓" if self.value else "×"


class LowerBox(HorizontalGroup):
    """A lower box's tick, and what it pays. A click on that opens the box, as Enter does."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "open", "Change")]

    def __init__(self, tick: BoxTick) -> None:
        further = f" +{tick.box.first_roll}" if tick.box.first_roll else ""
        super().__init__(tick, ClickOnly(Text(f"{tick.box.pays}{further}"), compact=True))
        self._tick = tick

    @on(Button.Pressed)
    def action_open(self) -> None:
        self.query_ancestor(HouseFields).open_box(self._tick)


class BoxTicks(HorizontalGroup):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "across(1)", show=False),
        Binding("left", "across(-1)", show=False),
        Binding("enter", "refuse_to_open", show=False),
    ]

    def __init__(self, entries: Entries) -> None:
        super().__init__()
        boxes = {key.removeprefix(_OWN): box for key, box in entries.items() if key.startswith(_OWN)}
        self.ticks = [BoxTick(place, box, entries.get(f"box {place}", True)) for place, box in boxes.items()]
        self._add = Button("+ Add a box", compact=True, id="add-box")
        self._rows = ceil((len(self.ticks) + 1) / _COLUMNS)

    def compose(self) -> ComposeResult:
        cells = [*(tick if tick.box.face else LowerBox(tick) for tick in self.ticks), self._add]
        for top in range(0, len(cells), self._rows):
            yield VerticalGroup(*cells[top : top + self._rows])

    @property
    def kept(self) -> tuple[Box, ...]:
        return tuple(tick.box for tick in self.ticks if tick.value)

    def action_refuse_to_open(self) -> None:
        """Answer Enter on an upper box, which would otherwise save the form."""
        raise IllegalError("an upper box always scores its face; space leaves it out")

    def action_across(self, step: int) -> None:
        cells: list[Widget | None] = [*self.ticks, self._add]
        at = cells.index(self.screen.focused) + step * self._rows
        if at >= 0:
            self.screen.set_focus(cells[min(at, len(cells) - 1)])


class HouseFields(VerticalGroup):
    """The form's fields, which start as `base` with those of the `edits` that apply to it."""

    class BoxChanged(Message):
        """A box was changed or added, so the fields must be made anew with these edits."""

        def __init__(self, place: str, edits: Entries) -> None:
            super().__init__()
            self.place, self.edits = place, edits

    def __init__(self, base: Rules, edits: Entries) -> None:
        super().__init__()
        self.base, self._earlier = base, edits
        self._shown = shown = {**_entries(base, base), **edits}
        self._rolls: Choice[int] = Choice({count: str(count) for count in NUMBERS["rolls"]}, shown["rolls"])
        self._typed = {key: TextField(shown[key], "none").add_class("-number") for key in _TYPED}
        self._joker: Choice[Joker] = Choice(_JOKERS, shown["joker"])
        self._order: Choice[Order] = Choice(_ORDERS, shown["order"])
        self._boxes = BoxTicks(shown)
        self._listed = replace(base, boxes=tuple(tick.box for tick in self._boxes.ticks))
        """The rules with every box of the form, kept or not."""

    def compose(self) -> ComposeResult:
        bonus, goal, extra = self._typed.values()
        yield field("Rolls a turn", self._rolls)
        yield field("Order", self._order)
        if self._listed.upper:
            reaching = Static("for reaching", classes="-between")
            yield field("Upper bonus", bonus, reaching, goal, classes="-upper")
        if self._listed.all_alike:
            each = Static(Text(f"for each further {alike_name(self._listed)}"), classes="-between")
            yield field("Extra bonus", extra, each, classes="-alike")
            yield field("Joker", self._joker, classes="-alike")
        yield Label("Boxes on the card, and what they pay", id="boxes-title")
        yield self._boxes

    def on_mount(self) -> None:
        self._dim_what_does_not_apply()

    @on(Checkbox.Changed)
    def _dim_what_does_not_apply(self) -> None:
        card = replace(self.base, boxes=self._boxes.kept)
        self.query(".-upper").set(disabled=not card.upper)
        self.query(".-alike").set(disabled=not card.all_alike)

    def focus_box(self, place: str) -> None:
        self.screen.set_focus(next(tick for tick in self._boxes.ticks if tick.place == place))

    @on(Button.Pressed, "#add-box")
    def _add_box(self) -> None:
        self.open_box(None)

    def open_box(self, tick: BoxTick | None) -> None:
        """Open the form for a box, or for a new one."""

        def take(box: Box | None) -> None:
            if box:
                place = tick.place if tick else self._free_place(box.name)
                edits = {**self.edits, _OWN + place: box}
                edits.pop(f"box {place}", None)  # Whoever changes a box wants it on the card.
                self.post_message(self.BoxChanged(place, edits))

        others = [each.box for each in self._boxes.ticks if each is not tick]
        rules = replace(self._listed, rolls=self._rolls.chosen)
        self.app.push_screen(BoxDialog(rules, others, tick.box if tick else None), take)

    def _free_place(self, name: str) -> str:
        """Return a place for a new box. A box that was renamed still holds the place of its old name."""
        while _OWN + name in self._shown:
            name += "+"
        return name

    @property
    def edits(self) -> Entries:
        """The user's changes. One that was made under another base stands until its field is changed."""
        now = {
            "rolls": self._rolls.chosen,
            "order": self._order.chosen,
            "joker": self._joker.chosen if self._listed.all_alike else self._shown["joker"],
            **{key: each.value for key, each in self._typed.items()},
            **{f"box {tick.place}": tick.value for tick in self._boxes.ticks},
        }
        usual = _entries(self.base, self.base)
        changed = {key: entry for key, entry in now.items() if entry != self._shown.get(key, True)}
        earlier = {key: entry for key, entry in self._earlier.items() if key not in changed}
        return earlier | {key: entry for key, entry in changed.items() if entry != usual.get(key, True)}

    def rules(self) -> Rules:
        """Return the rules that the fields describe, still under the name of the base."""
        if not (boxes := self._boxes.kept):
            raise MalformedError("keep at least one box")
        if len(boxes) > MAX_BOXES:
            raise MalformedError(f"a card has {MAX_BOXES} boxes at most; space leaves one out")
        kept = {box.name for box in boxes}
        names = tuple((other, name) for other, name in self.base.names if name in kept)
        rules = replace(
            self.base, boxes=boxes, names=names, rolls=self._rolls.chosen, order=self._order.chosen
        )
        if rules.upper:
            bonus = self._number("upper_bonus")
            rules = replace(rules, upper_bonus=bonus, upper_goal=self._number("upper_goal") if bonus else 0)
        if rules.all_alike:
            rules = replace(rules, yahtzee_bonus=self._number("yahtzee_bonus"))
        rules = without_idle_bonuses(replace(rules, joker=self._joker.chosen if rules.all_alike else "none"))
        rules_from(rules.name, document_of(rules), built_in)  # What a file may not say is refused here too.
        return rules

    def _number(self, key: str) -> int:
        return typed_number(self._typed[key].value, _TYPED[key], NUMBERS[key])
