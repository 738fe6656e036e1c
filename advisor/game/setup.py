"""What is settled before a game's first roll: its rules, its seats, its dice and what kind of game it is."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from hashlib import sha256

from ..errors import IllegalError
from ..rules.dice import Dice
from ..rules.position import Position
from ..rules.rule_sets import Rules
from ..rules.sheet import Sheet
from .seats import Seat


@dataclass(frozen=True)
class GameKind:
    """What a kind of game allows."""

    has_real_dice: bool = False
    """People roll their own dice, so the program knows only what they tell it."""
    scorepad: bool = False
    """People write down their points, and need not tell their dice."""
    paper: bool = False
    """The cards were copied whole, so there are no turns."""
    daily: bool = False
    """Everyone has the same dice today. Advice stays off, and only a first attempt counts."""
    study: bool = False
    """One person plays on from a position, and it stays out of the records."""
    rematch: str = "ordinary"
    """The mode of the game that follows."""


KINDS = {
    "ordinary": GameKind(),
    "seeded": GameKind(),
    "daily": GameKind(daily=True),
    "challenge": GameKind(),
    "real-dice": GameKind(has_real_dice=True, rematch="real-dice"),
    "study": GameKind(study=True, rematch="study"),
    "scorepad": GameKind(has_real_dice=True, scorepad=True, rematch="scorepad"),
    "paper": GameKind(has_real_dice=True, paper=True, rematch="scorepad"),
}
"""Each kind by its mode, which is its name in exports and in the database."""


@dataclass(frozen=True)
class Start:
    """A position that was set up rather than played to."""

    sheet: Sheet
    dice: Dice
    rolls_left: int

    @classmethod
    def of(cls, sheet: Sheet, dice: Dice, rolls_left: int) -> "Start":
        if not sheet.card.open:
            raise IllegalError("every box is filled, so there is nothing left to play")
        position = Position.of(dice or None, rolls_left=rolls_left, card=sheet.card)
        return cls(sheet, dice, position.rolls_left)


Edits = Mapping[str, tuple[int, ...]]
"""The times at which each of a game's facts was changed. `copies` explains them."""


@dataclass(frozen=True)
class Setup:
    """A game's rules, seats and dice; and, from `uuid` on, what the records know of it besides its moves."""

    rules: Rules
    seats: tuple[Seat, ...]
    seed: str
    mode: str = "ordinary"
    start: Start | None = None
    rematch: int = 0
    """How many games this table has played before; the seats have moved round once for each."""
    late: int = 0
    """How many of the seats, at the end, are empty at the start."""
    guided: bool = False
    """Whether it is a newcomer's first game, in which the table says what to do."""
    dice_of: int = 0
    """Which seat's dice, of those that the seed gives, go to the first seat.

    A challenge may take any seat's.
    """
    uuid: str = field(default="", compare=False)
    """The game's own id, the same on every machine. A game gets it, and its date, when it is first kept."""
    started: datetime | None = field(default=None, compare=False)
    other_ids: frozenset[str] = field(default=frozenset(), compare=False)
    """The ids that it was known by before two copies turned out to be one, as after mending a sheet."""
    edits: Edits = field(default_factory=dict, compare=False)
    in_league: bool = field(default=True, compare=False)
    practice: frozenset[int] = field(default=frozenset(), compare=False)
    """The seats of people who may have seen these dice in another game."""
    challengers: frozenset[int] = field(default=frozenset(), compare=False)
    """The seats whose cards are in a challenge, against other cards on the same dice."""
    is_card: bool = field(default=False, compare=False)
    """Whether it is one seat's card from a challenge's code, which gives way to the game that it is from."""

    @property
    def kind(self) -> GameKind:
        return KINDS[self.mode]

    @property
    def has_real_dice(self) -> bool:
        return self.kind.has_real_dice


def seeded_faces(seed: str, seat: int, turn: int, roll: int, dice: int) -> Dice:
    """Return the faces waiting for a roll, of which it takes as many as it needs from the front.

    They follow from the seed and the moment alone, so quitting or undoing never buys new dice.
    """
    number = int.from_bytes(sha256(f"{seed}/{seat}/{turn}/{roll}".encode()).digest(), "big")
    return tuple(number // 6**place % 6 + 1 for place in range(dice))
