"""A rule set, as a value."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Literal

from ..errors import MalformedError, quoted
from .boxes import Box
from .dice import Cup, cup_of
from .spelling import LIST_MARKS, is_a_pair_box, spelling_key, spellings

Joker = Literal["forced", "free", "maximum", "none"]
Order = Literal["free", "top-down", "bottom-up"]

_LONGEST_NAME = 20
"""The most words in the name of a box."""


@dataclass(frozen=True)
class Rules:
    """A rule set. Its upper boxes, of which there may be none to six, come first, by face."""

    name: str
    title: str
    boxes: tuple[Box, ...]
    upper_bonus: int
    upper_goal: int = 63
    yahtzee_bonus: int = 0
    joker: Joker = "none"
    dice: int = 5
    rolls: int = 3
    order: Order = "free"
    about: str = field(default="", compare=False, repr=False)
    """A line to choose it by."""
    note: str = field(default="", compare=False, repr=False)
    """A remark on where it may differ from the game that people know by its title."""
    names: tuple[tuple[str, str], ...] = field(default=(), compare=False, repr=False)
    """Further names, as in another language, each with the name of its box."""
    base: "Rules | None" = field(default=None, compare=False, repr=False)
    """The rule set that its file is based on."""
    path: Path | None = field(default=None, compare=False, repr=False)
    """The user's file that it was read from. A stored game's rules have none."""

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        # Rules key many caches, and hashing every box each time would show in the time of advice.
        return hash(tuple(getattr(self, each.name) for each in fields(self) if each.compare))

    @property
    def cup(self) -> Cup:
        return cup_of(self.dice)

    @cached_property
    def upper(self) -> tuple[Box, ...]:
        return tuple(box for box in self.boxes if box.face)

    @property
    def lower(self) -> tuple[Box, ...]:
        return self.boxes[len(self.upper) :]

    @cached_property
    def sequence(self) -> tuple[Box, ...]:
        """The boxes in the order in which they must be filled. It is empty if the order is free."""
        return {"free": (), "top-down": self.boxes, "bottom-up": self.boxes[::-1]}[self.order]

    @property
    def direction(self) -> str:
        """Where a fixed order begins, in words."""
        return "from the bottom" if self.order == "bottom-up" else "from the top"

    @cached_property
    def pays_for_first_rolls(self) -> bool:
        return any(box.first_roll for box in self.boxes)

    @cached_property
    def all_alike(self) -> Box | None:
        """The first box for all dice alike and nothing else. Jokers and the Yahtzee bonus hang on it."""
        cup = self.cup
        for box in self.lower:
            only_alike = (box.needs.fits(hand) == (hand in cup.alike) for hand in (*cup.alike, *cup.hands))
            if not box.takes_any and all(only_alike):
                return box
        return None

    @cached_property
    def _spellings(self) -> dict[str, Box]:
        return spellings(self.boxes, self.all_alike, self.dice, self.names)

    def find_box(self, name: str) -> Box | None:
        """Return the box with this name or nickname, in any letter case and with any word separator."""
        return self._spellings.get(name) or self._spellings.get(spelling_key(name))

    def box(self, name: str) -> Box:
        """Return the box with this name or nickname, and refuse a name that is no box's."""
        if box := self.find_box(name):
            return box
        names = ", ".join(box.name for box in self.boxes)
        if is_a_pair_box(name):
            names = f"yatzy rules, or {names}"
        raise MalformedError(f"no box is called {quoted(name)} under {self.name} rules; try {names}")

    def read_boxes(self, names: str | Iterable[str]) -> frozenset[str]:
        """Return the proper names of a list of boxes, which may be one text such as `ones, full house`."""
        if isinstance(names, str):
            for box in self.lower:
                if re.search(f"[{LIST_MARKS}]", box.label):  # Or the list would be cut within its name.
                    whole = rf"(?i)(?<![\w-]){re.escape(box.label)}(?![\w-])"
                    names = box.name.join(re.split(whole, names))
            names = re.split(f"[{LIST_MARKS}]", names)
        return frozenset(box.name for part in names for box in self._boxes_in(part))

    def _boxes_in(self, text: str) -> list[Box]:
        """Return the boxes of a list with no commas. Names have spaces too, so the longest that fits wins."""
        words, boxes = text.split(), []
        while words:
            lengths = range(min(len(words), _LONGEST_NAME), 0, -1)
            length = next((n for n in lengths if self.find_box(" ".join(words[:n]))), len(words))
            boxes.append(self.box(" ".join(words[:length])))
            del words[:length]
        return boxes
