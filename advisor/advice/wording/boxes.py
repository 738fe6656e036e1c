"""Why to score a box: the upper bonus, or what each box gives if it is kept for later."""

from fractions import Fraction

from ...odds.chances import box_odds, chances_with
from ...rules.boxes import Box
from ...rules.card import par_dice
from ...rules.dice import Dice
from ...rules.position import Hold, Position, Score
from ..causes import HALF
from ..outlook import outlook, usual_points
from ..terms import good_count
from ..words import counted
from .duel import Duel, Said, amounts, capital, of_face, percents, seldom, verb
from .names import hand_for

_SLIGHT, _UNSEEN = 0.03, 0.005
"""Differences in the chance of the upper bonus."""
_TELLING = 0.25
"""The share of the gap that a comparison must show, to be given as its reason."""
_VISIBLE = 0.15
"""The least difference in points that cannot be lost in rounding."""
_RARE, _HARD = 0.2, 0.7
"""The chances in a whole turn, below which a box is called so."""


def for_scoring(duel: Duel, best: Score) -> Said:
    said = _cause(duel, *duel.entered(best))
    if not duel.card.is_joker(duel.position.dice) or "joker" in said.wordings[0]:
        return said
    joker = (
        "this joker scores the most that a box can hold"
        if duel.rules.joker == "maximum"
        else "this is a joker"
    )
    return said._replace(wordings=[f"{joker}. {capital(said.wordings[0])}", *said.wordings])


def _turn_chance(duel: Duel, box: Box) -> Fraction:
    return box_odds(Position(duel.card))[box.name].chance


def _cause(duel: Duel, box: Box, points: int) -> Said:
    rules = duel.rules
    if duel.what_if.upper_bonus >= HALF:
        return by_bonus_chance(duel)
    if box == rules.all_alike and points and _turn_chance(duel, box) < _RARE:
        rare = f"{hand_for(box)} is too rare to pass up"
        further = rules.yahtzee_bonus and len(duel.card.open) > 1
        more = f", and any further one will earn {rules.yahtzee_bonus} bonus points" if further else ""
        return Said("take-it", (box,), [rare + more, rare])
    if isinstance(duel.other, Hold):
        return _over_rolling(duel, box, points, duel.other.dice)
    return _over_box(duel, box, points, *duel.entered(duel.other))


def by_bonus_chance(duel: Duel) -> Said:
    """The upper bonus as the cause, told by its chance after each move."""
    (box, count), (other, other_count) = (duel.upper_dice(move) for move in (duel.best, duel.other))
    chances = duel.bonus_chances()
    mine, theirs = percents(*chances)
    bonus, that = f"the {duel.rules.upper_bonus}-point upper bonus", duel.that
    par = par_dice(duel.rules)
    likelier = chances[0] - chances[1]
    as_likely = likelier < _UNSEEN and likelier * duel.rules.upper_bonus < _TELLING * duel.gap
    if as_likely:
        cheaper = "the upper bonus will cost fewer points to chase"
        wordings = [f"{cheaper} than after {that}", f"this way {cheaper}"]
        if isinstance(duel.other, Score):
            kept = duel.entered(duel.other)[0].label
            wordings[0] = f"with {kept} still open, later turns give up fewer points to chase the upper bonus"
        if box and par and count >= par:
            done = (
                f"{of_face(count, box.face)} {verb(count, 'does its', 'do their')} part for the upper bonus"
            )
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
        if likelier < _SLIGHT and duel.rules.order == "free":
            wordings.insert(0, f"this way the upper bonus takes less chasing, and {comes}")
        elif other and other_count < good_count(duel.rules):
            wordings[0] = f"{that} would cut your chance of the upper bonus from {mine} to {theirs}"
        elif box and par and count >= par and not other and isinstance(duel.other, Score):
            pace = f"{verb(count, 'is', 'are')} {'ahead of' if count > par else 'right on'} pace"
            wordings.insert(
                0, f"{short}: {of_face(count, box.face)} {pace}, while {that} counts nothing towards it"
            )
    return Said("upper-bonus", tuple(each for each in (box, other) if each), wordings)


def _over_box(duel: Duel, box: Box, points: int, other: Box, other_points: int) -> Said:
    """Each score is set beside a turn spent on its box, wherever that accounts for the advice."""
    this, that, boxes = box.label, other.label, (box, other)
    if isinstance(box.pays, int) and points and _is_the_harder(duel, box, other, other_points):
        return Said("take-it", boxes, _hard_to_make(duel, box, other))
    mean, other_mean = usual_points(box, duel.rules), usual_points(other, duel.rules)
    margin = (points - mean) - (other_points - other_mean)
    if margin < max(_TELLING * duel.gap, _VISIBLE):
        return _by_later_turns(duel, box, points, other, other_points)
    digits = int(
        min(abs(mean - points), abs(other_mean - other_points), abs(mean - other_mean), margin / 2) < 1
    )
    mine, theirs = f"{mean:.{digits}f}", f"{other_mean:.{digits}f}"
    if not points and not other_points:
        cheaper = f"{this} is the cheaper zero"
        spent = f"a turn spent on it averages {mine}"
        wordings = [f"{cheaper}: {spent}, and one spent on {that} {theirs}", f"{cheaper}: {spent}", cheaper]
        return Said("cheapest-zero", boxes, wordings)
    keep = f"keep {that}: a turn spent on it averages {theirs}"
    if points > mean + _VISIBLE:
        good = f"{points} is good for {this}: a turn spent on it averages {mine}"
        rest = f"one spent on {that} averages {theirs}, so {other_points} there is "
        rest += (
            "poor"
            if other_points < other_mean - 1
            else "less of a gain"
            if other_points > other_mean + 1
            else "nothing special"
        )
        rest = capital(rest) if other_points else f"{that} can wait"
        return Said("good-score", boxes, [f"{good}. {rest}", good, f"{points} is good for {this}"])
    if mean < other_mean:
        cheap = f"{this} is the cheaper place for a poor roll"
        spent = f"a turn spent on it averages only {mine}"
        if other_points:
            waste = f"{keep}, so {other_points} would waste it"
            return Said("save-box", boxes, [f"{waste}. {this} averages only {mine}", waste, keep])
        return Said("save-box", boxes, [f"{cheap}: {spent}, and {that} {theirs}", f"{cheap}: {spent}", cheap])
    near = f"{points or 'a zero'} in {this} wastes less: a turn spent on it averages {mine}"
    gets = f"only {other_points}" if other_points else "nothing"
    far = f"One spent on {that} averages {theirs}, and it would get {gets}"
    return Said("good-score", boxes, [f"{near}. {far}", near, f"this wastes less than {duel.that}"])


def _beside(usual: float, points: int) -> str:
    """A whole number, unless that would look the same as the score beside it."""
    return amounts(usual, points)[0]


def _is_the_harder(duel: Duel, box: Box, other: Box, other_points: int) -> bool:
    both_fixed = isinstance(other.pays, int) and other_points
    return _turn_chance(duel, box) < min(_HARD, _turn_chance(duel, other) if both_fixed else 1)


def _hard_to_make(duel: Duel, box: Box, other: Box) -> list[str]:
    hard = f"spent on it gets it {seldom(_turn_chance(duel, box))}"
    take = f"take {hand_for(box)} while you have it"
    if not box.points(duel.position.dice):
        take = f"let this joker fill {box.label}"
    wordings = [f"{take}: a whole turn {hard}", f"take it: a turn {hard}", take]
    if other.takes_any:
        wordings.insert(0, f"{wordings[0]}. {other.label} can wait, as any dice fit it")
    return wordings


def _by_later_turns(duel: Duel, box: Box, points: int, other: Box, other_points: int) -> Said:
    """The reason for a box that is worth more than one turn shows, as every turn left is a try at it."""
    first, second = (outlook(duel.position, move) for move in (duel.best, duel.other))
    later, now = first.later_points - second.later_points, second.turn_points - first.turn_points
    this, that, boxes = box.label, other.label, (box, other)
    if later <= 0:
        more = f"take the {counted(round(-now), 'extra point')} now"
        back = f"only {_beside(-later, round(-now))}" if later - now > _VISIBLE else "not quite as much"
        full = f"{more}: with {this} open instead of {that}, later turns would win back {back}"
        return Said("good-score", boxes, [full, f"{more}: saving {this} would win back less"])
    gain = _beside(later, round(max(now, 0)))
    brings = f"later turns average {gain} {'point' if gain == '1' else 'points'} more"
    if not points and not other_points:
        cheaper = f"{this} is the cheaper zero"
        wordings = [f"{cheaper}: with {that} open instead, {brings}", f"keep {that} open: {brings}", cheaper]
        return Said("cheapest-zero", boxes, wordings)
    save = f"save {that} for {'a bad roll, as any dice fit it' if other.takes_any else 'later'}"
    repays, price = (
        (f", which repays the {now:.0f} given up now", f", for {now:.0f} less now") if now > 0 else ("", "")
    )
    full = f"{save}. With it open instead of {this}, {brings}{repays}"
    return Said("save-box", boxes, [full, f"save {that}: {brings}{price}", save])


def _over_rolling(duel: Duel, box: Box, points: int, hold: Dice) -> Said:
    position, that = duel.position, duel.that
    again = chances_with(position, hold)[box.name]
    if box.is_made(position.dice, points) and again < 1:
        sure = f"{points} in {box.label} is in hand"
        risk = f"gets it back {seldom(again)}"
        if isinstance(box.pays, int) or again < 0.5:
            return Said("take-it", (box,), [f"{sure}; {that} {risk}", f"take it: {that} {risk}", sure])
    average = outlook(position, duel.other).turn_points
    total = duel.card.entry(box, position.dice).total
    if average < total:
        figures = f"{that} averages {_beside(average, total)} this turn, against a sure {total}"
        return Said("take-it", (box,), [f"stop here: {figures}", figures])
    saves = f"filling {box.label} now keeps better boxes for later"
    return Said("save-box", (box,), [f"{saves}. {capital(that)} would tend to use one of them up", saves])
