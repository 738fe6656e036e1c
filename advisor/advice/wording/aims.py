"""What a hold is for, and the chance of getting that."""

from fractions import Fraction

from msgspec import Struct

from ...odds.box_chances import chances_with, face_chance, means_by_hold
from ...rules.boxes import Box, points_by_hand
from ...rules.card import good_count
from ...rules.dice import FACES, Dice, contains, in_words, ordered
from ...rules.position import Hold, Position
from ...rules.spelling import listed
from ..outlook import outlook
from ..tempting import sure_points
from .comparison import LONG_SHOT, only_face
from .names import hand_for

_ORDINALS = ("a", "a second", "a third", "a fourth", "a fifth", "a sixth")


class Aim(Struct, frozen=True):
    """What a hold plays for: to make a box or, if there is a `face`, to get `count` of that."""

    position: Position
    hold: Dice
    box: Box
    face: int = 0
    count: int = 0

    def chance_from(self, hold: Dice) -> Fraction:
        """Return the chance if it is played for, as in the table of chances."""
        position = self.position
        if self.face:
            return face_chance(hold, position.rolls_left, self.face, self.count, len(position.dice))
        return chances_with(position, hold)[self.box.name]

    @property
    def chance(self) -> Fraction:
        return self.chance_from(self.hold)

    @property
    def event(self) -> str:
        """What is played for, in words such as `three or more 6s` or `a full house`."""
        if not self.face:
            return hand_for(self.box)
        if self.count == 1:
            return f"a {self.face}"
        if self.count == len(self.position.dice):
            return f"{in_words(self.count)} {self.face}s"
        return f"{in_words(self.count)} or more {self.face}s"

    @property
    def name(self) -> str:
        """The event as it looks from this hold, such as `a third 6`."""
        one_more = self.face and self.hold.count(self.face) == self.count - 1
        return f"{_ORDINALS[self.count - 1]} {self.face}" if one_more else self.event

    @property
    def wins_bonus(self) -> bool:
        return bool(self.face) and self.position.card.count_for_bonus(self.box) == self.count

    @property
    def prize(self) -> float:
        """The points that the box takes if the aim is met, on average and without any bonus."""
        if self.box.face:
            return self.face * self.count
        hands = [
            (self.box.points(hand), ways) for hand, ways in self.position.card.rules.cup.outcomes(self.hold)
        ]
        ways_to_score = sum(ways for points, ways in hands if points)
        if not ways_to_score:
            return max(points_by_hand(self.box, len(self.position.dice)))
        return sum(points * ways for points, ways in hands) / ways_to_score

    @property
    def stake(self) -> float:
        """A rough figure for what the aim pays."""
        if self.box.face:
            return self.face * self.count + (self.position.card.rules.upper_bonus if self.wins_bonus else 0)
        endings = outlook(self.position, Hold(self.hold)).endings
        paid = (
            end.points * end.chance / end.scoring for end in endings if end.box == self.box and end.scoring
        )
        return next(paid, 0)

    @property
    def outs(self) -> str:
        """The faces that would make a lower box, as in `a 1 or a 6`, if rolling one is the only way to it."""
        hold, dice = self.hold, len(self.position.dice)
        faces = [face for face in FACES if sure_points(ordered((*hold, face)), self.box, dice)]
        throws = (dice - len(hold)) * self.position.rolls_left
        chance_of_any = 1 - (1 - Fraction(len(faces), 6)) ** throws
        if self.face or not 0 < len(faces) <= 3 or self.chance != chance_of_any:
            return ""
        return (
            f"another {faces[0]}" if faces == [only_face(hold)] else listed((f"a {n}" for n in faces), "or")
        )


def aim_of(position: Position, hold: Dice) -> Aim | None:
    """Return what a hold mainly plays for: the box that it fits best, and then most often scores in."""
    shares = {end.box: end.scoring for end in outlook(position, Hold(hold)).endings}
    served = [box for box in position.card.boxes_in_turn if serves(position, hold, box)]
    served.sort(key=lambda box: (_fit(hold, box), shares.get(box, 0)), reverse=True)
    aims = [aim_at(position, hold, box) for box in served]
    if any(box.takes_any and shares.get(box, 0) > 1 / 2 for box in served):
        aims = [aim for aim in aims if aim.chance >= LONG_SHOT]  # Beside Chance, a long shot is only a hope.
    return next((aim for aim in aims if aim.chance < 1 or aim.box.takes_any), aims[0] if aims else None)


def _fit(hold: Dice, box: Box) -> int:
    """Rate from 0 to 3 how plainly dice are meant for a box, as two pairs are for a full house."""
    faces = len(set(hold))
    if box.face:
        return 3 if faces == 1 else 0
    if box.runs:
        return 2 if len(hold) > 1 and any(contains(run, hold) for run in box.runs) else 0
    if box.takes_any:
        return int(faces == len(hold))
    has_a_pair = faces < len(hold)
    is_near = has_a_pair and faces <= len(box.groups) and len(hold) >= sum(box.groups) - 2
    return 2 if is_near else int(faces == 1)


def serves(position: Position, hold: Dice, box: Box) -> bool:
    """Whether a hold is a better start on a box than fresh dice are."""
    if box.face:
        return hold.count(box.face) * 2 >= len(hold) > 0
    if box.groups and only_face(hold) and len(hold) > 1:
        return True
    rules = position.card.rules
    means = means_by_hold(box, rules.dice, rules.rolls)[position.rolls_left - 1][:, 0]  # By hold.
    return bool(means[rules.cup.hold_index[hold]] > means[rules.cup.hold_index[()]])


def aim_at(position: Position, hold: Dice, box: Box) -> Aim:
    """Return what a hold plays for in a box: the box itself, or so many of one face."""
    card = position.card
    face = box.face or only_face(hold)
    held, yahtzee_box = hold.count(face), card.rules.all_alike
    is_made_by_one_face = face and box.groups and sure_points(hold, box, card.rules.dice)
    if not (box.face or is_made_by_one_face):
        return Aim(position, hold, box)
    # From here on, the hold collects one face: for the bonus, for a Yahtzee, or else for a good count.
    for_bonus = card.count_for_bonus(box)
    count = max(good_count(card.rules), held + 1)
    last_upper = sum(bool(each.face) for each in card.open_boxes) == 1
    if for_bonus and for_bonus > held and (for_bonus <= count or last_upper):
        return Aim(position, hold, box, face, for_bonus)
    if held == card.rules.dice - 1 and yahtzee_box and yahtzee_box in card.boxes_in_turn:
        return Aim(position, hold, yahtzee_box)
    aim = Aim(position, hold, box, face, count)
    return aim if aim.chance >= LONG_SHOT else Aim(position, hold, box, face, held + 1)
