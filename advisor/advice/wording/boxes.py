"""Why to score a box: the upper bonus, the points now, or the box that is kept for later."""

from ...rules.boxes import Box
from ...rules.card import good_count
from ...rules.position import Score
from ..outlook import usual_points
from ..tempting import made_boxes
from ..words import percent
from .comparison import Comparison, Draft, amounts, capital, of_face, trade, with_figures
from .names import hand_for, the_hand
from .stakes import bonus_points, by_bonus_chance, can_wait, turn_chance, winning_dice

_RARE, _HARD = 0.1, 0.7
"""The chances in a whole turn, below which a box is called so."""


def for_scoring(pair: Comparison, best: Score) -> Draft:
    draft = _scoring_cause(pair, *pair.entered(best))
    box, points = pair.entered(best)
    if box.first_roll and points and pair.position.is_first_roll and pair.rules.rolls > 1:
        at_once = f"made with the first roll, this pays {box.first_roll} more"
        draft = draft._replace(
            wordings=[*(f"{at_once}. {capital(text)}" for text in draft.wordings), at_once]
        )
    if not pair.card.is_joker(pair.position.dice):
        return draft
    most = "this joker scores the most that a box can hold"
    joker = most if pair.rules.joker == "maximum" else "this is a joker"
    return draft._replace(wordings=[f"{joker}. {capital(draft.wordings[0])}", *draft.wordings])


def _scoring_cause(pair: Comparison, box: Box, points: int) -> Draft:
    other, other_points = pair.entered(pair.other) if isinstance(pair.other, Score) else (None, 0)
    boxes = (box, other) if other else (box,)
    if (won := winning_dice(pair)) and pair.bonus_chances[1] < 1:
        return Draft("upper-bonus", boxes, _wins_the_bonus(pair, won))
    if box == pair.rules.all_alike and points and turn_chance(pair, box) < _RARE:
        rare = f"{hand_for(box)} is too rare to pass up"
        if (further := pair.rules.yahtzee_bonus) and len(pair.card.open) > 1:
            return Draft("take-it", (box,), [f"{rare}, and another would earn {further} more", rare])
        return Draft("take-it", (box,), [rare])
    to_beat = 0 if other and other.face else max(pair.more_now, 0)
    if pair.is_tempting and any(each.face for each in boxes) and bonus_points(pair) > to_beat:
        return _for_the_bonus(pair, box, other)
    if not pair.is_tempting and points:
        return Draft("take-it", (box,), _plainly(pair, box, points))
    if other and bool(points) == bool(other_points) and (wordings := _by_rarity(pair, box, points, other)):
        return Draft("take-it" if points else "cheapest-zero", boxes, wordings)
    if pair.explains(pair.more_now):
        return Draft("take-it", boxes, _pays_more(pair, _take(pair, box, points), other))
    if other is None:
        return Draft(
            "save-box", boxes, with_figures(f"{_take(pair, box, points)}, and save other boxes", trade(pair))
        )
    if not points and not other_points:
        return Draft(
            "cheapest-zero",
            boxes,
            with_figures(f"{box.label} is a cheaper loss than {other.label}", trade(pair)),
        )
    saving = with_figures(why_to_save(pair, other), trade(pair))
    if _keeps_pace(pair, box) and pair.bonus_chances[0] > pair.bonus_chances[1]:
        saving.insert(0, f"{_take_the_face(pair, box)}. {capital(saving[0])}")
    elif _keeps_pace(pair, box):
        saving.insert(0, f"take the {points} in {box.label}. {capital(saving[0])}")
    elif (box in made_boxes(pair.position) and not box.formula) or points >= usual_points(box, pair.rules):
        saving.insert(0, f"{_take(pair, box, points)}. {capital(saving[0])}")
    return Draft("save-box", boxes, saving)


def _wins_the_bonus(pair: Comparison, won: str) -> list[str]:
    wins = f"{won} the {pair.rules.upper_bonus}-point upper bonus"
    theirs = pair.bonus_chances[1]
    if not (bonus_points(pair) and pair.is_tempting):
        return [f"{wins}, so no later turn has to chase it", wins]
    otherwise = f"would leave its chance at {percent(theirs, 0)}" if theirs else "would lose it for good"
    return [f"{wins}. {capital(pair.that)} {otherwise}", wins]


def _keeps_pace(pair: Comparison, box: Box) -> bool:
    return pair.position.dice.count(box.face) >= good_count(pair.rules)


def _take_the_face(pair: Comparison, box: Box) -> str:
    return f"take the {of_face(pair.position.dice.count(box.face), box.face)} for the upper bonus"


def _for_the_bonus(pair: Comparison, box: Box, other: Box | None) -> Draft:
    lead = "this is better for the upper bonus"
    if _keeps_pace(pair, box):
        lead = _take_the_face(pair, box)
    elif other and other.face:
        lead = f"save {other.label} for the upper bonus"
    elif box.face and pair.position.dice.count(box.face):
        lead = "every point here counts towards the upper bonus"
    draft = by_bonus_chance(pair, lead, (box, other) if other else (box,))
    if other and not other.face and other.formula and other.points(pair.position.dice):
        return draft._replace(
            wordings=[f"{draft.wordings[0]}. {capital(why_to_save(pair, other))}", *draft.wordings]
        )
    return draft


def _by_rarity(pair: Comparison, box: Box, points: int, other: Box) -> list[str]:
    """Say that of two hands the rarer is the one to take when it comes, and the one to cross out."""
    if box.face or other.face or other.takes_any or (points and not box.points(pair.position.dice)):
        return []
    mine, theirs = turn_chance(pair, box), turn_chance(pair, other)
    if mine >= theirs or not pair.explains(float(1 - mine / theirs) * usual_points(other, pair.rules)):
        return []
    # The other's chance is not given beside this one, as the likelier hand usually pays less.
    seldom = f"it comes in only {percent(mine, 0)} of tries".replace("only <", "under ")
    if points:
        lead = f"take {the_hand(box)} while you have it"
        return with_figures(lead, f"{seldom}. {capital(hand_for(other))} is easier to get again", seldom)
    lead, usual = f"cross out {box.label}", [usual_points(each, pair.rules) for each in (box, other)]
    if usual[0] >= usual[1]:
        return []
    less, more = amounts(*usual)
    return with_figures(
        lead, f"{seldom}, so a try is worth {less} points, against {more} for {other.label}", seldom
    )


def _take(pair: Comparison, box: Box, points: int) -> str:
    if not points:
        return f"cross out {box.label}"
    if not box.points(pair.position.dice):
        return f"let it fill {box.label}"
    if not box.face and turn_chance(pair, box) < _HARD:
        return f"take {the_hand(box)} while you have it"
    if points >= usual_points(box, pair.rules):
        return f"{points} is a good score for {box.label}"
    return f"take the {points} in {box.label}"


def _plainly(pair: Comparison, box: Box, points: int) -> list[str]:
    """Give the reason for a score that nothing rivals."""
    lead, chance = _take(pair, box, points), turn_chance(pair, box)
    scoring = sum(bool(entry.points) for entry in pair.position.entries().values())
    if scoring == 1 and not pair.rules.sequence:
        return [f"{lead}. No other box scores with these dice", lead]
    if _keeps_pace(pair, box) and pair.bonus_chances[0] > pair.bonus_chances[1]:
        return [_take_the_face(pair, box)]
    hard = not box.face and box.points(pair.position.dice) and chance < 1 / 2
    return with_figures(lead, f"it comes in only {percent(chance, 0)} of tries" if hard else "")


def _pays_more(pair: Comparison, lead: str, other: Box | None) -> list[str]:
    if other and not pair.turn_points[1]:
        return with_figures(lead, f"there is no need to cross out {other.label} yet")
    if other:
        return with_figures(lead, f"it pays {round(pair.more_now)} more than {other.label} would")
    sure, average = amounts(*pair.turn_points)
    figures = f"averages {average} this turn, against a sure {sure}"
    return with_figures(lead, f"{pair.that} {figures}", f"rolling on {figures}")


def why_to_save(pair: Comparison, box: Box) -> str:
    """Say what a box is kept for, instead of taking these dice."""
    dice = pair.position.dice
    if box.takes_any:
        return f"save {box.label} for a roll that fits nowhere else"
    if not pair.position.entry(box).points:
        return f"{box.label} is too good to cross out yet"
    if box.face and dice.count(box.face) < good_count(pair.rules):
        return f"save {box.label} for more {box.face}s"
    if box.likes_high_dice and not box.face and sum(dice) < 4 * len(dice):
        return f"save {box.label} for higher dice"
    easy = can_wait(pair, box) and turn_chance(pair, box) > 1 / 2
    return f"{box.label} is easy to fill another time" if easy else f"keep {box.label} open"
