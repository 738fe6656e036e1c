"""Two moves side by side, and the phrases that every kind of reason shares."""

from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from ...progress import Progress
from ...rules.boxes import Box
from ...rules.card import Card
from ...rules.dice import Dice, in_words
from ...rules.position import Hold, Move, Position, Score
from ...rules.rule_sets import Rules
from ..moves import CLOSE_CALL
from ..outlook import bonus_chance, outlook
from ..phrases import move_as_object
from ..words import counted, percent

LONG_SHOT = 0.15
"""A hand with less chance than this is a long shot."""
TELLING = 1 / 3
"""The share of the gap between two moves that a figure must account for, to be given as the reason."""


class Draft(NamedTuple):
    """A reason that is still being put together."""

    kind: str
    boxes: tuple[Box, ...]
    wordings: list[str]
    """The wordings, the fullest first, each still without its capital and its full stop."""


class Comparison(Struct, frozen=True, dict=True):
    """The best move beside the one that it is explained against."""

    position: Position
    best: Move
    other: Move
    is_tempting: bool
    """Whether anyone would make the other move. If not, the reason need not speak of it."""
    progress: Progress

    @property
    def card(self) -> Card:
        return self.position.card

    @property
    def rules(self) -> Rules:
        return self.card.rules

    @cached_property
    def gap(self) -> float:
        """The gap between the two moves, in points."""
        return outlook(self.position, self.best).worth - outlook(self.position, self.other).worth

    def explains(self, points: float) -> bool:
        """Return whether so many points account for enough of the gap to be given as the reason."""
        return points >= TELLING * self.gap

    @cached_property
    def turn_points(self) -> tuple[float, float]:
        """What each move scores this turn on average. The upper bonus is no one turn's work."""
        mine, theirs = (outlook(self.position, move) for move in (self.best, self.other))
        return mine.turn_points - mine.bonus_points, theirs.turn_points - theirs.bonus_points

    @property
    def more_now(self) -> float:
        """How many more points the best move scores this turn, on average."""
        return self.turn_points[0] - self.turn_points[1]

    @cached_property
    def bonus_chances(self) -> tuple[float, float]:
        mine, theirs = (bonus_chance(self.position, move, self.progress) for move in (self.best, self.other))
        return mine, theirs

    def entered(self, move: Score) -> tuple[Box, int]:
        """Return the box that a move fills, and its points."""
        box = self.rules.box(move.box)
        return box, self.position.entry(box).points

    @property
    def that(self) -> str:
        """The other move in words, such as `holding 3 3`."""
        return move_as_object(self.other, self.position)

    @property
    def with_that(self) -> str:
        """The words that follow the other move's figure."""
        return self.that if isinstance(self.other, Hold) else f"after {self.that}"


def trade(pair: Comparison) -> str:
    """Put the whole gap in words, for a move that pays later. It is empty if whole points cannot show it."""
    now, later = round(-pair.more_now), round(pair.gap - pair.more_now)
    if later <= max(now, 0) or pair.gap < CLOSE_CALL:
        return ""
    if now > 0:
        return f"you give up {now} now and get {later} back later, on average"
    return f"you gain {counted(later, 'point')} later, on average"


def with_figures(lead: str, *figures: str) -> list[str]:
    """Return a lead with ever shorter figures behind it, and then alone."""
    return [*(f"{lead}: {figure}" for figure in figures if figure), lead]


def capital(text: str) -> str:
    return text[0].upper() + text[1:]


def of_face(count: int, face: int) -> str:
    return f"{in_words(count)} {face}{'' if count == 1 else 's'}"


def verb(count: int, one: str, many: str) -> str:
    return one if count == 1 else many


def only_face(dice: Dice) -> int:
    """Return the face that all of these dice show, or 0."""
    return dice[0] if len(set(dice)) == 1 else 0


def percents(mine: float | Fraction, theirs: float | Fraction) -> tuple[str, str]:
    """Return two chances as percentages, with as few digits as tell them apart."""
    pairs = [(percent(mine, digits), percent(theirs, digits)) for digits in range(4)]
    return next(((first, second) for first, second in pairs if first != second), pairs[0])


def amounts(mine: float, theirs: float) -> tuple[str, str]:
    """Return two amounts, in whole numbers unless that would blur the difference."""
    digits = 0 if abs(mine - theirs) >= 2 else 1
    return f"{mine:.{digits}f}".removesuffix(".0"), f"{theirs:.{digits}f}".removesuffix(".0")
