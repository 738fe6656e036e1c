"""What a move puts at risk. These words speak of that move alone, so they give no better one away."""

from ...rules.boxes import Box
from ...rules.card import good_count
from ...rules.dice import Dice, group_sizes
from ...rules.position import Hold, Score
from ..outlook import usual_points
from ..tempting import given_up, keeps
from ..words import counted, percent
from .aims import Aim, aim_of
from .comparison import Comparison, amounts, of_face, only_face, percents
from .names import hand_for
from .stakes import bonus_points, can_wait, turn_chance

_UNLIKELY = 0.5
_LOW_FACE = 3


def at_risk(pair: Comparison) -> str:
    """Say what the other move of a comparison puts at risk, in one or two sentences."""
    if isinstance(pair.other, Score):
        flaw = _of_scoring(pair, *pair.entered(pair.other))
    else:
        flaw = _of_holding(pair, pair.other.dice)
    if not bonus_points(pair):
        return f"{flaw}."
    before, after = percents(*pair.bonus_chances)
    if not pair.bonus_chances[1]:
        return f"{flaw}. That loses the upper bonus, which is still {before} likely."
    return f"{flaw}. That cuts your chance of the upper bonus from {before} to {after}."


def _of_scoring(pair: Comparison, box: Box, points: int) -> str:
    dice, rolls_left = pair.position.dice, pair.position.rolls_left
    if rolls_left and isinstance(pair.best, Hold):
        return f"It leaves {counted(rolls_left, 'roll')} unused, and these dice can still improve"
    if points and pair.explains(pair.more_now):
        return f"It takes only {points}, and these dice are worth more"
    if not points and pair.explains(pair.more_now):
        return f"It crosses out {box.label}, and you need not take a zero yet"
    if not points:
        usual = round(usual_points(box, pair.rules))
        return f"It gives up {box.label}, where a turn's try earns about {counted(usual, 'point')}"
    if box.takes_any:
        return f"It spends {box.label}, which could rescue a later turn"
    if box.face and dice.count(box.face) < good_count(pair.rules):
        return f"It spends {box.label} on only {of_face(dice.count(box.face), box.face)}"
    if box.likes_high_dice and not box.face and sum(dice) < 4 * len(dice):
        return f"It spends {box.label} on low dice"
    if _is_easy(pair, box):
        return f"It uses these dice on {box.label}, which is easy to fill another time"
    return f"It spends {box.label}, which you will want later"


def _is_easy(pair: Comparison, box: Box) -> bool:
    return not box.face and can_wait(pair, box) and turn_chance(pair, box) > _UNLIKELY


def _of_holding(pair: Comparison, hold: Dice) -> str:
    position = pair.position
    if isinstance(pair.best, Score) and position.is_first_roll:
        box, points = pair.entered(pair.best)
        if box.first_roll and points:
            return f"It gives up the {box.first_roll} further points that a first roll earns"
    for box in given_up(position, pair.other):
        if keeps(position, pair.best, box):
            return f"You already have {hand_for(box)}, and it breaks that up"
    if not hold:
        return "It throws away dice that are a good start"
    aim, face = aim_of(position, hold), only_face(hold)
    if aim is None:
        return "Those dice lead to none of your open boxes"
    if group_sizes(hold)[0] == len(hold) - 1 > 1 and not aim.box.runs and len(aim.box.groups) < 2:
        return f"Keeping the {min(hold, key=hold.count)} as well leaves one die fewer to roll"
    if pair.card.bonus_in_play and any(box.face == face > 0 for box in pair.card.filled_boxes):
        return f"Your {face}s have no upper box left to go in"
    if 0 < face <= _LOW_FACE and aim.box.likes_high_dice and not aim.box.face:
        return f"Those {face}s score little in {aim.box.label}"
    return _of_the_aim(pair, aim)


def _box_played_for(pair: Comparison) -> Box | None:
    """Return the box that the best move fills, or mainly plays for."""
    if isinstance(pair.best, Score):
        return pair.entered(pair.best)[0]
    aim = aim_of(pair.position, pair.best.dice)
    return aim.box if aim else None


def _of_the_aim(pair: Comparison, aim: Aim) -> str:
    """Say what is wrong with what a hold plays for: its chance, its points, or the box that it uses."""
    purpose = aim.box.label if aim.box.face or aim.box.takes_any else hand_for(aim.box)
    if not aim.face and not aim.box.takes_any and aim.chance < _UNLIKELY:
        chance = f"only {percent(aim.chance, 0)}".replace("only <", "under ")
        return f"It stakes the turn on {purpose}, which these dice make {chance} of the time"
    if pair.explains(pair.more_now):
        more, less = amounts(*pair.turn_points)
        return f"It plays for {purpose}, and the turn then averages {less} where it could average {more}"
    if pair.rules.sequence or _box_played_for(pair) == aim.box:  # The box is not what is wrong.
        return f"It plays for {purpose}, but does not make the most of these dice"
    if aim.box.takes_any:
        return f"It heads for {purpose}, which could rescue a later turn"
    if _is_easy(pair, aim.box):
        return f"It spends this turn on {purpose}, which is easy to get another time"
    return f"It plays for {purpose} now, and that box can wait for a better start"
