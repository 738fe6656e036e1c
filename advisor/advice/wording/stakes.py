"""What a reason never leaves unsaid: the upper bonus won, saved or given up, and a made box let go."""

from fractions import Fraction

from ...odds.box_chances import box_odds
from ...rules.boxes import Box
from ...rules.position import Hold, Position, Score
from ..outlook import bonus_chance
from ..tempting import given_up, keeps
from ..words import counted, percent
from .comparison import LONG_SHOT, Comparison, Draft, capital, of_face, percents, verb
from .names import the_hand

_EASY = 0.9
"""A box can wait if the turns left, played for it, would make it this often."""
_VISIBLE = 0.02
"""The least difference in the bonus's chance that is worth quoting."""


def turn_chance(pair: Comparison, box: Box) -> Fraction:
    """Return the chance of making a box in a whole turn that is played for it."""
    return box_odds(Position(pair.card))[box.name].chance


def can_wait(pair: Comparison, box: Box) -> bool:
    return 1 - (1 - turn_chance(pair, box)) ** (len(pair.card.open) - 1) >= _EASY


def bonus_points(pair: Comparison) -> float:
    """Return the part of the gap that lies in the bonus's chance, if that is enough to quote."""
    mine, theirs = pair.bonus_chances
    points = (mine - theirs) * pair.rules.upper_bonus
    return points if mine - theirs >= _VISIBLE and pair.explains(points) else 0


def by_bonus_chance(pair: Comparison, lead: str, boxes: tuple[Box, ...], that: str = "") -> Draft:
    """Give the upper bonus as the cause, by its chance after each move. The lead ends by naming it."""
    mine, theirs = percents(*pair.bonus_chances)
    if not pair.bonus_chances[1]:
        alive = f"{lead}, which is {mine} likely"
        return Draft(
            "upper-bonus", boxes, [f"{alive}. {capital(pair.that)} would lose it for good", alive, lead]
        )
    figures = f"its chance is {mine}, against {theirs}"
    short = f"the upper bonus is {mine} likely, not {theirs}"
    wordings = [
        f"{lead}: {figures} {that or pair.with_that}",
        f"{lead}: {figures}",
        f"{lead}: {mine}, not {theirs}",
    ]
    return Draft("upper-bonus", boxes, [*wordings, short])


def with_stakes(pair: Comparison, draft: Draft) -> Draft:
    """Return the same reason, with whatever is at stake added to any wording that leaves it out."""

    def add(note: str, text: str) -> str:
        first, second = (text, note) if isinstance(pair.best, Score) else (note, text)
        return f"{first}. {capital(second)}"

    for name, (full, brief) in (("upper bonus", _bonus_note(pair)), _made_box_note(pair)):
        if brief:
            first, *_ = wordings = draft.wordings
            told = [text if name in text.casefold() else add(brief, text) for text in wordings]
            fuller = [] if name in first.casefold() else [add(full, first)]
            draft = draft._replace(wordings=[*fuller, *told, *([] if told[-1] == wordings[-1] else [brief])])
    return draft


def _made_box_note(pair: Comparison) -> tuple[str, tuple[str, str]]:
    """Return the words by which a reason names a made box, and two lengths of why it is let go."""
    position, best = pair.position, pair.best
    box = next((box for box in given_up(position, best) if keeps(position, pair.other, box)), None)
    if box is None:
        return "", ("", "")
    if can_wait(pair, box):
        wait = f"{the_hand(box)} can wait"
        full = f"{wait}, with {counted(len(pair.card.open) - 1, 'turn')} left to get it again"
        return f"{box.label.casefold()} can" if isinstance(box.pays, int) else box.label.casefold(), (
            full,
            wait,
        )
    return box.label.casefold(), (f"it is worth giving up {the_hand(box)}", f"let {the_hand(box)} go")


def _bonus_note(pair: Comparison) -> tuple[str, str]:
    """Return two lengths of what the move does to the upper bonus. Both are empty if it does nothing."""
    card, position = pair.card, pair.position
    if not card.bonus_in_play:
        return "", ""
    if won := winning_dice(pair):
        return (f"{won} the upper bonus",) * 2
    mine, theirs = pair.bonus_chances
    if not mine:
        scores = (move for move in position.moves() if isinstance(move, Score) or move == Hold(()))
        most = max(theirs, *(bonus_chance(position, move) for move in scores))
        if not most:
            return "the upper bonus is lost whatever you do", "the bonus is lost anyway"
        if most < LONG_SHOT:
            return "this gives up the upper bonus, which is a long shot", "give up the bonus"
        return "it is worth giving up the upper bonus", "give up the bonus"
    if not theirs:
        return "this keeps the upper bonus alive", "this keeps the bonus alive"
    if theirs == 1:
        return f"the upper bonus can wait, as it stays {percent(mine, 0)} likely", "the bonus can wait"
    return "", ""


def winning_dice(pair: Comparison) -> str:
    """Return the words for a move that has the bonus in hand, such as `4 in Twos wins`."""
    card, best = pair.card, pair.best
    if isinstance(best, Score):
        box, points = pair.entered(best)
        return f"{points} in {box.label} wins" if card.earning(box, points).upper_bonus else ""
    for box in card.boxes_in_turn:
        held = best.dice.count(box.face)
        if held >= (card.count_for_bonus(box) or held + 1):
            return f"{of_face(held, box.face)} already {verb(held, 'wins', 'win')}"
    return ""
