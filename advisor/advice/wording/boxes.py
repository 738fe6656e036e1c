"""Why to score a box: the upper bonus, or what each box gives if it is kept for later."""

from ...odds.chances import box_odds, chances_with
from ...rules.boxes import Box
from ...rules.dice import Dice
from ...rules.position import Hold, Position, Score
from ..causes import HALF
from ..outlook import outlook, usual_points
from ..words import percent
from .duel import Duel, Said, amounts, capital, hand_for, of_face, percents

_SLIGHT = 0.03
_PACE = 3
"""Dice of each face that are just enough for the upper bonus."""


def for_scoring(duel: Duel, best: Score) -> Said:
    box, points = duel.entered(best)
    rules = duel.card.rules
    if duel.what_if.upper_bonus >= HALF:
        return by_bonus_chance(duel)
    if box == rules.five_alike and points:
        rare = f"{hand_for(box)} is too rare to pass up"
        further = rules.yahtzee_bonus and len(duel.card.open) > 1
        more = f", and any further one will earn a {rules.yahtzee_bonus}-point bonus" if further else ""
        return Said("take-it", (box,), [rare + more, rare])
    if isinstance(duel.other, Hold):
        return _over_rolling(duel, box, points, duel.other.dice)
    return _over_box(duel, box, points, *duel.entered(duel.other))


def by_bonus_chance(duel: Duel) -> Said:
    """The upper bonus as the cause, told by its chance after each move."""
    (box, count), (other, other_count) = (duel.upper_dice(move) for move in (duel.best, duel.other))
    chances = duel.bonus_chances()
    mine, theirs = percents(*chances)
    bonus, that = f"the {duel.card.rules.upper_bonus}-point upper bonus", duel.that
    if chances[0] <= chances[1]:
        cheaper = "the upper bonus will cost fewer points to chase"
        wordings = [f"{cheaper} than after {that}", f"this way {cheaper}"]
        if box and count >= _PACE:
            done = f"{of_face(count, box.face)} do their part for the upper bonus"
            wordings = [f"{done}, so no later turn goes on chasing {box.face}s", done]
    elif chances[0] == 1:
        otherwise = f"would leave its chance at {theirs}" if chances[1] else "would lose it for good"
        wordings = [f"this clinches {bonus}; {that} {otherwise}", f"this clinches {bonus}"]
    elif not chances[1]:
        wordings = [
            f"{that} would put {bonus} out of reach. This way it still comes {mine} of the time",
            f"this keeps the upper bonus in reach: its chance is {mine}",
        ]
    else:
        comes = f"comes {mine} of the time, against {theirs} {duel.with_that}"
        short = f"the upper bonus comes {mine} of the time instead of {theirs}"
        wordings = [f"this way the upper bonus {comes}", short]
        if chances[0] - chances[1] < _SLIGHT:
            wordings.insert(0, f"this way the upper bonus takes less chasing, and {comes}")
        elif other and other_count < _PACE:
            wordings[0] = f"{that} would cut your chance of the upper bonus from {mine} to {theirs}"
        elif box and count >= _PACE:
            pace = f"{of_face(count, box.face)} {'are ahead of' if count > _PACE else 'are right on'} pace"
            wordings = [f"{short}: {pace}, while {that} counts nothing towards it"] * (not other) + wordings
    return Said("upper-bonus", tuple(each for each in (box, other) if each), wordings)


def _over_box(duel: Duel, box: Box, points: int, other: Box, other_points: int) -> Said:
    """Each score is measured against its box's usual one, wherever that measure agrees with the advice."""
    usual, other_usual = usual_points(box), usual_points(other)
    digits = int(min(abs(usual - points), abs(other_usual - other_points), abs(usual - other_usual)) < 1)
    mine, theirs = f"{usual:.{digits}f}", f"{other_usual:.{digits}f}"
    this, that, boxes = box.label, other.label, (box, other)
    if isinstance(box.pays, int) and points:
        return Said("take-it", boxes, _hard_to_make(duel, box, other))
    if points - usual <= other_points - other_usual:
        return _by_later_turns(duel, box, points, other, other_points)
    if not points and not other_points:
        cheaper = f"{this} is the cheaper zero"
        spent = f"a turn spent on it averages {mine}"
        wordings = [f"{cheaper}: {spent}, and one spent on {that} {theirs}", f"{cheaper}: {spent}", cheaper]
        return Said("cheapest-zero", boxes, wordings)
    keep = f"keep {that}: a turn spent on it averages {theirs}"
    if points > usual:
        good = f"{points} is good for {this}: a turn spent on it averages {mine}"
        rest = (
            f"{other_points} is below the usual {theirs} for {that}" if other_points else f"{that} can wait"
        )
        if other_points > other_usual:
            rest = f"{other_points} in {that} beats its usual {theirs} by less"
        return Said("good-score", boxes, [f"{good}. {rest}", good, f"{points} is good for {this}"])
    if usual < other_usual:
        cheap = f"{this} is the cheaper place for a poor roll"
        spent = f"a turn spent on it averages only {mine}"
        if other_points:
            waste = f"{keep}, so {other_points} would waste it"
            return Said("save-box", boxes, [f"{waste}. {this} averages only {mine}", waste, keep])
        return Said("save-box", boxes, [f"{cheap}: {spent}, and {that} {theirs}", f"{cheap}: {spent}", cheap])
    near = f"a turn spent on {this} averages {mine}, so {points or 'a zero'} gives up less than {duel.that}"
    return Said("good-score", boxes, [f"{near}, which averages {theirs}", near, keep])


def _beside(usual: float, points: int) -> str:
    """A whole number, unless that would look the same as the score beside it."""
    return amounts(usual, points)[0]


def _hard_to_make(duel: Duel, box: Box, other: Box | None = None) -> list[str]:
    chance = percent(box_odds(Position(duel.card))[box.name].chance, 0)
    take = f"take {hand_for(box)} while you have it"
    hard = f"a whole turn spent on it gets one only {chance} of the time"
    wordings = [f"{take}: {hard}", f"take it: a turn spent on it gets one only {chance} of the time", take]
    if other and _takes_anything(other):
        wordings.insert(0, f"{wordings[0]}. {other.label} can wait, as any dice fit it")
    return wordings


def _takes_anything(box: Box) -> bool:
    return not (box.face or box.groups or box.runs)


def _by_later_turns(duel: Duel, box: Box, points: int, other: Box, other_points: int) -> Said:
    """A box can be worth more than one turn spent on it shows, as every turn left is a try at it."""
    first, second = (outlook(duel.position, move) for move in (duel.best, duel.other))
    later, now = first.later_points - second.later_points, second.turn_points - first.turn_points
    this, that, boxes = box.label, other.label, (box, other)
    if later <= 0:
        more = f"take the {-now:.0f} extra now"
        wordings = [
            f"{more}: saving {this} instead of {that} would win back only {_beside(-later, round(-now))}"
        ]
        return Said("good-score", boxes, [*wordings, f"{more}: saving {this} would win back less"])
    gain = _beside(later, round(max(now, 0)))
    why = "for a bad roll, as any dice fit it" if _takes_anything(other) else "for the turns to come"
    keep, brings = f"keep {that} {why}", f"it will bring about {gain} more than keeping {this}"
    price = f", for {now:.0f} given up now" if now > 0 else ""
    wordings = [f"{keep}: {brings}{price}", f"keep {that}: {brings}{price}", f"keep {that}: {brings}", keep]
    if not points and not other_points:
        cheaper = f"{this} is the cheaper zero"
        tries = f"{cheaper}: with the turns left, keeping {that} instead brings about {gain} more"
        return Said("cheapest-zero", boxes, [tries, wordings[2], cheaper])
    return Said("save-box", boxes, wordings)


def _over_rolling(duel: Duel, box: Box, points: int, hold: Dice) -> Said:
    position, that = duel.position, duel.that
    again = chances_with(position, hold)[box.name]
    if box.is_made(position.dice, points) and again < 1:
        sure = f"{points} in {box.label} is in hand"
        risk = f"gets it back only {percent(again, 0)} of the time"
        if isinstance(box.pays, int) or again < 0.5:
            return Said("take-it", (box,), [f"{sure}; {that} {risk}", f"take it: {that} {risk}", sure])
    average = outlook(position, duel.other).turn_points
    total = duel.card.entry(box, position.dice).total
    if average < total:
        figures = f"{that} averages {_beside(average, total)} this turn, against a sure {total}"
        return Said("take-it", (box,), [f"stop here: {figures}", figures])
    saves = f"filling {box.label} now keeps better boxes for later"
    return Said("save-box", (box,), [f"{saves}. {capital(that)} would tend to use one of them up", saves])
