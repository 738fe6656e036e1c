"""Why to score a box: the upper bonus, the points now, or the box that is kept for later."""

from ...rules.boxes import Box
from ...rules.card import good_count
from ...rules.position import Score
from ..outlook import usual_points
from ..rivals import made_boxes
from ..words import percent
from .duel import Duel, Said, amounts, backed, capital, of_face, percents, trade
from .names import hand_for, the_hand
from .stakes import bonus_points, by_bonus_chance, can_wait, turn_chance, winning_dice

_RARE, _HARD = 0.1, 0.7
"""The chances in a whole turn, below which a box is called so."""


def for_scoring(duel: Duel, best: Score) -> Said:
    said = _cause(duel, *duel.entered(best))
    if not duel.card.is_joker(duel.position.dice):
        return said
    most = "this joker scores the most that a box can hold"
    joker = most if duel.rules.joker == "maximum" else "this is a joker"
    return said._replace(wordings=[f"{joker}. {capital(said.wordings[0])}", *said.wordings])


def _cause(duel: Duel, box: Box, points: int) -> Said:
    other, other_points = duel.entered(duel.other) if isinstance(duel.other, Score) else (None, 0)
    boxes = (box, other) if other else (box,)
    if (won := winning_dice(duel)) and duel.bonus_chances[1] < 1:
        return Said("upper-bonus", boxes, _wins_the_bonus(duel, won))
    if box == duel.rules.all_alike and points and turn_chance(duel, box) < _RARE:
        rare = f"{hand_for(box)} is too rare to pass up"
        further = duel.rules.yahtzee_bonus * (len(duel.card.open) > 1)
        return Said(
            "take-it", (box,), [f"{rare}, and another would earn {further} more", rare][not further :]
        )
    to_beat = 0 if other and other.face else max(duel.more_now, 0)
    if duel.opposed and any(each.face for each in boxes) and bonus_points(duel) > to_beat:
        return _for_the_bonus(duel, box, other)
    if not duel.opposed and points:
        return Said("take-it", (box,), _plainly(duel, box, points))
    if other and bool(points) == bool(other_points) and (wordings := _by_rarity(duel, box, points, other)):
        return Said("take-it" if points else "cheapest-zero", boxes, wordings)
    if duel.explains(duel.more_now):
        return Said("take-it", boxes, _pays_more(duel, _take(duel, box, points), other))
    if other is None:
        return Said(
            "save-box", boxes, backed(f"{_take(duel, box, points)}, and save other boxes", trade(duel))
        )
    if not points and not other_points:
        return Said(
            "cheapest-zero", boxes, backed(f"{box.label} is a cheaper loss than {other.label}", trade(duel))
        )
    saving = backed(save(duel, other), trade(duel))
    if _keeps_pace(duel, box) and duel.bonus_chances[0] > duel.bonus_chances[1]:
        saving.insert(0, f"{_take_the_face(duel, box)}. {capital(saving[0])}")
    elif box in made_boxes(duel.position) and not box.formula:
        saving.insert(0, f"{_take(duel, box, points)}. {capital(saving[0])}")
    return Said("save-box", boxes, saving)


def _wins_the_bonus(duel: Duel, won: str) -> list[str]:
    wins, theirs = f"{won} the {duel.rules.upper_bonus}-point upper bonus", duel.bonus_chances[1]
    if not (bonus_points(duel) and duel.opposed):
        return [f"{wins}, so no later turn has to chase it", wins]
    otherwise = f"would leave its chance at {percent(theirs, 0)}" if theirs else "would lose it for good"
    return [f"{wins}. {capital(duel.that)} {otherwise}", wins]


def _keeps_pace(duel: Duel, box: Box) -> bool:
    return duel.position.dice.count(box.face) >= good_count(duel.rules)


def _take_the_face(duel: Duel, box: Box) -> str:
    return f"take the {of_face(duel.position.dice.count(box.face), box.face)} for the upper bonus"


def _for_the_bonus(duel: Duel, box: Box, other: Box | None) -> Said:
    lead = "this is better for the upper bonus"
    if _keeps_pace(duel, box):
        lead = _take_the_face(duel, box)
    elif other and other.face:
        lead = f"save {other.label} for the upper bonus"
    elif box.face and duel.position.dice.count(box.face):
        lead = "every point here counts towards the upper bonus"
    said = by_bonus_chance(duel, lead, (box, other) if other else (box,))
    if other and not other.face and other.formula and other.points(duel.position.dice):
        return said._replace(wordings=[f"{said.wordings[0]}. {capital(save(duel, other))}", *said.wordings])
    return said


def _by_rarity(duel: Duel, box: Box, points: int, other: Box) -> list[str]:
    """Of two hands, the rarer is the one to take when it comes, and the one to cross out."""
    if box.face or other.face or other.takes_any or (points and not box.points(duel.position.dice)):
        return []
    mine, theirs = turn_chance(duel, box), turn_chance(duel, other)
    if mine >= theirs or not duel.explains(float(1 - mine / theirs) * usual_points(other, duel.rules)):
        return []
    seldom, often = percents(mine, theirs)
    lead = f"take {the_hand(box)} while you have it" if points else f"cross out {box.label}"
    return backed(lead, f"it comes in {seldom} of tries, and {hand_for(other)} in {often}")


def _take(duel: Duel, box: Box, points: int) -> str:
    if not points:
        return f"cross out {box.label}"
    if not box.points(duel.position.dice):
        return f"let it fill {box.label}"
    if not box.face and turn_chance(duel, box) < _HARD:
        return f"take {the_hand(box)} while you have it"
    if points >= usual_points(box, duel.rules):
        return f"{points} is a good score for {box.label}"
    return f"take the {points} in {box.label}"


def _plainly(duel: Duel, box: Box, points: int) -> list[str]:
    """For a score that nothing rivals."""
    lead, chance = _take(duel, box, points), turn_chance(duel, box)
    if sum(bool(entry.points) for entry in duel.card.entries(duel.position.dice).values()) == 1:
        return [f"{lead}. No other box scores with these dice", lead]
    if _keeps_pace(duel, box) and duel.bonus_chances[0] > duel.bonus_chances[1]:
        return [_take_the_face(duel, box)]
    hard = not box.face and box.points(duel.position.dice) and chance < 1 / 2
    return backed(lead, f"it comes in only {percent(chance, 0)} of tries" if hard else "")


def _pays_more(duel: Duel, lead: str, other: Box | None) -> list[str]:
    if other:
        return backed(lead, f"it pays {round(duel.more_now)} more than {other.label} would")
    sure, average = amounts(*duel.turn_points)
    figures = f"averages {average} this turn, against a sure {sure}"
    return backed(lead, f"{duel.that} {figures}", f"rolling on {figures}")


def save(duel: Duel, box: Box) -> str:
    """What a box is kept for, instead of taking these dice."""
    dice = duel.position.dice
    if box.takes_any:
        return f"save {box.label} for a roll that fits nowhere else"
    if not box.points(dice):
        return f"{box.label} is too good to cross out yet"
    if box.face and dice.count(box.face) < good_count(duel.rules):
        return f"save {box.label} for more {box.face}s"
    if box.formula and not box.face and sum(dice) < 4 * len(dice):
        return f"save {box.label} for higher dice"
    easy = can_wait(duel, box) and turn_chance(duel, box) > 1 / 2
    return f"{box.label} is easy to fill another time" if easy else f"keep {box.label} open"
