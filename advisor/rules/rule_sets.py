"""Rule sets, as data."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Literal

from ..errors import MalformedError, quoted
from .boxes import UPPER_BOXES, Box
from .dice import Cup, cup_of
from .patterns import ANYTHING, Faces, Run, Shape


@dataclass(frozen=True)
class Rules:
    """A rule set. Its upper boxes, of which there may be none to six, come first, by face."""

    name: str
    title: str
    boxes: tuple[Box, ...]
    upper_bonus: int
    upper_goal: int = 63
    yahtzee_bonus: int = 0
    joker: Literal["forced", "free", "maximum", "none"] = "none"
    dice: int = 5
    rolls: int = 3
    order: Literal["free", "top-down"] = "free"

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        # Rules key many caches, and hashing every box each time would show in the time of advice.
        return hash(tuple(getattr(self, field.name) for field in fields(self)))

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
    def all_alike(self) -> Box | None:
        """The box for all dice alike, on which jokers and the Yahtzee bonus hang."""
        return next((box for box in self.lower if box.groups == (self.dice,)), None)

    @cached_property
    def five_alike(self) -> Box:
        return next(box for box in self.boxes if box.groups == (5,))

    @cached_property
    def _spellings(self) -> dict[str, Box]:
        return {
            spelling: box
            for box in self.boxes
            for spelling in (box.name, squeezed(box.name), *_NICKNAMES.get(box.name, "").split())
        }

    def box(self, name: str) -> Box:
        """The box with this name or nickname, in any letter case and with any word separator."""
        box = self._spellings.get(name) or self._spellings.get(squeezed(name))
        if box is None:
            names = ", ".join(box.name for box in self.boxes)
            if squeezed(name) in YATZY._spellings:
                names = f"{YATZY.name} rules, or {names}"
            raise MalformedError(f"no box is called {quoted(name)} under {self.name} rules; try {names}")
        return box

    def read_boxes(self, names: str | Iterable[str]) -> frozenset[str]:
        """The proper names of a list of boxes, which may be one text such as `ones, full house`."""
        parts = re.split(r"[,;/|+\n]", names) if isinstance(names, str) else names
        return frozenset(box.name for part in parts for box in self._boxes_in(part))

    def _boxes_in(self, text: str) -> list[Box]:
        """Spaces may part boxes as well as the words of one, so the longest name that fits wins."""
        words, boxes = text.split(), []
        while words:
            fits = (n for n in range(4, 0, -1) if squeezed("".join(words[:n])) in self._spellings)
            length = next(fits, len(words))
            boxes.append(self.box(" ".join(words[:length])))
            del words[:length]
        return boxes


def squeezed(name: str) -> str:
    """A name without letter case or separators."""
    return re.sub(r"[\s_\-–.'’\[\]\"]", "", unicodedata.normalize("NFKC", name).casefold())  # noqa: RUF001


_NICKNAMES = {
    "ones": "one aces ace 1s 1",
    "twos": "two deuces 2s 2",
    "threes": "three treys 3s 3",
    "fours": "four 4s 4",
    "fives": "five 5s 5",
    "sixes": "six 6s 6",
    "pair": "onepair 1pair 1p 2k",
    "two-pairs": "twopair 2pairs 2pair 2p",
    "three-of-a-kind": "3k 3kind 3oak 3ofakind threekind trips",
    "four-of-a-kind": "4k 4kind 4oak 4ofakind fourkind quads",
    "full-house": "fh house full",
    "small-straight": "ss small smstraight",
    "large-straight": "ls large lgstraight bigstraight",
    "yahtzee": "yatzy y 5k 5kind 5ofakind fiveofakind",
    "yatzy": "yahtzee y 5k 5kind 5ofakind fiveofakind",
    "chance": "ch",
}

_CHANCE = Box("chance", "Chance", ANYTHING, "sum")

YAHTZEE = Rules(
    "yahtzee",
    "Yahtzee",
    (
        *UPPER_BOXES,
        Box("three-of-a-kind", "Three of a kind", Shape((3,)), "sum", "3 kind"),
        Box("four-of-a-kind", "Four of a kind", Shape((4,)), "sum", "4 kind"),
        Box("full-house", "Full house", Shape((3, 2)), 25, "House"),
        Box("small-straight", "Small straight", Run(4), 30, "Small"),
        Box("large-straight", "Large straight", Run(5), 40, "Large"),
        Box("yahtzee", "Yahtzee", Shape((5,)), 50),
        _CHANCE,
    ),
    upper_bonus=35,
    yahtzee_bonus=100,
    joker="forced",
)

YATZY = Rules(
    "yatzy",
    "Scandinavian Yatzy",
    (
        *UPPER_BOXES,
        Box("pair", "Pair", Shape((2,)), "matching"),
        Box("two-pairs", "Two pairs", Shape((2, 2)), "matching", "2 pairs"),
        Box("three-of-a-kind", "Three of a kind", Shape((3,)), "matching", "3 kind"),
        Box("four-of-a-kind", "Four of a kind", Shape((4,)), "matching", "4 kind"),
        Box("small-straight", "Small straight", Faces((1, 2, 3, 4, 5)), 15, "Small"),
        Box("large-straight", "Large straight", Faces((2, 3, 4, 5, 6)), 20, "Large"),
        Box("full-house", "Full house", Shape((3, 2)), "sum", "House"),
        _CHANCE,
        Box("yatzy", "Yatzy", Shape((5,)), 50),
    ),
    upper_bonus=50,
)

RULES = {
    rules.name: rules
    for rules in (
        YAHTZEE,
        replace(YAHTZEE, name="yahtzee-free-joker", title="Yahtzee, free joker", joker="free"),
        replace(YAHTZEE, name="yahtzee-plain", title="Yahtzee, no joker", joker="none", yahtzee_bonus=0),
        YATZY,
    )
}


def read_rules(name: str | Rules) -> Rules:
    if isinstance(name, Rules):
        return name
    for rules in RULES.values():
        if squeezed(rules.name) == squeezed(name):
            return rules
    raise MalformedError(f"no rule set is called {quoted(name)}; try {', '.join(RULES)}")
