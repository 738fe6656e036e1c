"""What a hold is playing for, and its chance."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from ...odds.chances import chances_with, face_chance, means_by_hold
from ...rules.boxes import Box
from ...rules.dice import FACES, Dice, cup_of, in_words, ordered
from ...rules.position import Hold
from ...rules.spelling import listed
from ..terms import good_count, in_reach
from .duel import Duel, of_face, only_face, percents
from .names import hand_for


@dataclass(frozen=True)
class Aim:
    """A result for this turn. Its chances are those of playing for it, as in the table of odds."""

    duel: Duel
    name: str
    mine: Fraction
    theirs: Fraction | None
    """The other move's chance, or None if that move ends the turn."""
    shared: bool = True
    """Whether the other move could be meant for this too. If not, its chance tells nothing."""

    @property
    def likelier(self) -> bool:
        return (self.theirs or 0) < self.mine

    @property
    def figures(self) -> tuple[str, str, str]:
        """The chance in full, more briefly, and alone."""
        rolls = self.duel.position.rolls_left
        mine, theirs = percents(self.mine, self.theirs or 0)
        timed = f"{mine} in {in_words(rolls)} rolls" if rolls > 1 else f"{mine} on the last roll"
        if self.theirs is None or not self.shared:
            return timed, timed, mine
        if not self.theirs:
            return f"{timed}, and no chance {self.duel.that}", timed, mine
        against = f", against {theirs} {self.duel.that}"
        return timed + against, mine + against, mine

    def after(self, *leads: str) -> list[str]:
        """Wordings from ever shorter leads. The figures give way before a lead does."""
        return [f"{lead}: {figure}" for lead in leads for figure in self.figures]


def face_aim(duel: Duel, hold: Dice, face: int, count: int) -> Aim:
    rolls, other, dice = duel.position.rolls_left, duel.other, duel.rules.dice
    theirs = face_chance(other.dice, rolls, face, count, dice) if isinstance(other, Hold) else None
    name = f"a {face}" if count == 1 else of_face(count, face)
    if 1 < count < dice:
        name = f"{in_words(count)} or more {face}s"
    shared = isinstance(other, Hold) and (face in other.dice or not hold)
    return Aim(duel, name, face_chance(hold, rolls, face, count, dice), theirs, shared)


def next_count(duel: Duel, held: int) -> int:
    """The dice of a face to aim for: enough to fill its box well, or one more than are held."""
    return max(good_count(duel.rules), held + 1)


def box_aim(duel: Duel, hold: Dice, box: Box) -> Aim:
    if box.face:
        return face_aim(duel, hold, box.face, next_count(duel, hold.count(box.face)))
    position, other = duel.position, duel.other
    theirs = chances_with(position, other.dice)[box.name] if isinstance(other, Hold) else None
    return Aim(duel, hand_for(box), chances_with(position, hold)[box.name], theirs)


@lru_cache(maxsize=1024)
def sure_points(hold: Dice, box: Box, dice: int) -> int:
    """The least that a box can score, however the other dice fall."""
    return min(box.points(hand) for hand, _ in cup_of(dice).outcomes(hold))


def completing(hold: Dice, box: Box, dice: int) -> list[int]:
    """The faces of which any one would complete a lower box."""
    if sure_points(hold, box, dice):
        return []
    return [face for face in FACES if sure_points(ordered((*hold, face)), box, dice)]


def outs(hold: Dice, box: Box, dice: int) -> str:
    """Those faces in words, if there are any."""
    faces = completing(hold, box, dice)
    if faces == [only_face(hold)]:
        return f"one more {faces[0]}"
    if len(faces) > 3:
        return f"anything but {listed((f'a {face}' for face in FACES if face not in faces), 'or')}"
    return listed((f"a {face}" for face in faces), "or") if faces else ""


def averages(duel: Duel, hold: Dice, box: Box) -> tuple[float, float] | None:
    """What each move gives in a box if it is played for, jokers aside, provided that the hold gives more."""
    by_hold = means_by_hold(box, duel.rules.dice, duel.rules.rolls)
    means, other = by_hold[duel.position.rolls_left - 1][:, 0], duel.other
    rows = duel.rules.cup.hold_index
    theirs = means[rows[other.dice]] if isinstance(other, Hold) else box.points(duel.position.dice)
    mine = means[rows[hold]]
    return (float(mine), float(theirs)) if mine > theirs + 0.01 else None


def serves(duel: Duel, hold: Dice, box: Box) -> bool:
    """Whether the hold is the better way to a box, so that naming the box explains something."""
    if box not in in_reach(duel.card) or (box.face and hold and box.face not in hold):
        return False
    if averages(duel, hold, box):
        return True
    aim = box_aim(duel, hold, box)
    return aim.likelier and aim.mine < 1
