"""What a hold is playing for, and its chance."""

from dataclasses import dataclass
from fractions import Fraction

from ...odds.chances import chances_with, face_chance
from ...rules.boxes import Box
from ...rules.dice import DICE, FACES, HOLD_INDEX, Dice, ordered
from ...rules.position import Hold
from ..outlook import mean_points
from .duel import NUMBERS, Duel, amounts, hand_for, of_face, only_face, percents, series


@dataclass(frozen=True)
class Aim:
    """A result for this turn. Its chances are those of playing for it, as in the table of odds."""

    duel: Duel
    name: str
    mine: Fraction
    theirs: Fraction | None
    """None if the other move ends the turn."""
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
        timed = f"{mine} in {NUMBERS[rolls]} rolls" if rolls > 1 else f"{mine} on the last roll"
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
    rolls, other = duel.position.rolls_left, duel.other
    theirs = (
        face_chance(other.dice, rolls, face, count, duel.card.rules.dice) if isinstance(other, Hold) else None
    )
    name = of_face(count, face) if count == DICE else f"{NUMBERS[count]} or more {face}s"
    shared = isinstance(other, Hold) and (face in other.dice or not hold)
    return Aim(duel, name, face_chance(hold, rolls, face, count, duel.card.rules.dice), theirs, shared)


def box_aim(duel: Duel, hold: Dice, box: Box) -> Aim:
    """For an upper box: three of its face, or one more than is held."""
    if box.face:
        return face_aim(duel, hold, box.face, max(3, hold.count(box.face) + 1))
    position, other = duel.position, duel.other
    theirs = chances_with(position, other.dice)[box.name] if isinstance(other, Hold) else None
    return Aim(duel, hand_for(box), chances_with(position, hold)[box.name], theirs)


def outs(hold: Dice, box: Box) -> str:
    """The dice of which any one would complete a lower box, if there are any."""
    faces = [face for face in FACES if box.points(ordered((*hold, face)))]
    if not faces or box.points(hold):
        return ""
    if faces == [only_face(hold)]:
        return f"one more {faces[0]}"
    return series((f"a {face}" for face in faces), "or")


def averages(duel: Duel, hold: Dice, box: Box) -> tuple[str, str] | None:
    """What each move gives in a box if it is played for, jokers aside, provided that the hold gives more."""
    means, other = mean_points(box)[duel.position.rolls_left - 1][:, 0], duel.other
    theirs = means[HOLD_INDEX[other.dice]] if isinstance(other, Hold) else box.points(duel.position.dice)
    mine = means[HOLD_INDEX[hold]]
    return amounts(mine, theirs) if mine > theirs + 0.01 else None


def serves(duel: Duel, hold: Dice, box: Box) -> bool:
    """Whether the hold is the better way to a box, so that naming the box explains something."""
    if box.face and hold and box.face not in hold:
        return False
    if averages(duel, hold, box):
        return True
    aim = box_aim(duel, hold, box)
    return aim.likelier and aim.mine < 1
