"""Each skill's rule, as a sentence and as the move that it gives. The page's steps have the page's."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from ..advice.moves import for_points
from ..advice.outlook import usual_points
from ..advice.tempting import made_boxes, sure_points
from ..advice.words import signed
from ..bots.pocket.conditions import Open
from ..bots.pocket.keeps import Made
from ..bots.pocket.page import PocketPage, Rule
from ..bots.pocket.pages import has_pocket, pocket_page, steps_of
from ..rules.boxes import Box
from ..rules.card import Card, good_count
from ..rules.dice import sub_holds
from ..rules.position import Hold, Move, Position, Score
from ..rules.rule_sets import Rules
from .mistakes import is_bonus_near, skill_of
from .review import Ledger
from .skills import EARLY, HIGH_BOX, JOKERS, PARS
from .temptations import all_of, is_stuck

_LATE = 6
"""With at most this many boxes open, it is late in the game."""


class RuleOfThumb(NamedTuple):
    sentence: str
    follow: Callable[[Position], Move | None]
    """The move that the rule gives, or None where it does not apply."""


def _open_faces(position: Position) -> list[int]:
    """Return the faces among the dice whose upper box is open, the commonest first and then the highest."""
    faces = [box.face for box in position.card.boxes_in_turn if box.face in position.dice]
    return sorted(faces, key=lambda face: (position.dice.count(face), face), reverse=True)


def _upper_box_for_a_set(position: Position) -> Move | None:
    card = position.card
    full = (box for box in card.boxes_in_turn if position.dice.count(box.face) >= good_count(card.rules))
    box = next(full, None)
    return Score(box.name) if box and not position.rolls_left else None


def _lowest_upper_box(position: Position) -> Move | None:
    low = [box for box in position.card.boxes_in_turn if 0 < box.face < HIGH_BOX]
    return Score(low[0].name) if low and is_stuck(position) else None


def _lowest_upper_box_early(position: Position) -> Move | None:
    return _lowest_upper_box(position) if len(position.card.open) >= EARLY else None


def _faces_for_the_bonus(position: Position) -> Move | None:
    faces = _open_faces(position)
    is_wanted = faces and position.rolls_left and is_bonus_near(position.card)
    return all_of(faces[0], position.dice) if is_wanted else None


def _dice_that_score(position: Position) -> Move | None:
    """Keep the fewest dice that leave the best made box sure."""
    made, dice = made_boxes(position), position.dice
    if not (made and position.rolls_left):
        return None
    safe = [hold for hold in sub_holds(dice) if sure_points(hold, made[0], len(dice))]
    return Hold(min(safe, key=len)) if safe else None  # A joker's box is made by no dice.


def _usable_group(position: Position) -> Move | None:
    """Keep two or more of a face whose upper box is open, and nothing else."""
    faces = _open_faces(position)
    has_one = position.rolls_left and faces and position.dice.count(faces[0]) > 1
    return all_of(faces[0], position.dice) if has_one else None


def _least_promising_zero(position: Position) -> Move | None:
    card = position.card
    zeros = [box for box in card.boxes_in_turn if not box.points(position.dice)]
    if not (zeros and is_stuck(position)):
        return None
    return Score(min(zeros, key=lambda box: usual_points(box, card.rules)).name)


def _longest_shot(position: Position) -> Move | None:
    card = position.card
    zeros = [box for box in card.boxes_in_turn if not (box.face or box.points(position.dice))]
    if not (zeros and is_stuck(position) and len(card.open) <= _LATE):
        return None
    return Score(min(zeros, key=lambda box: usual_points(box, card.rules)).name)


def _best_paid_joker(position: Position) -> Move | None:
    entries = position.entries()
    is_joker = position.card.is_joker(position.dice)
    return Score(max(entries, key=lambda name: entries[name].points)) if is_joker else None


# These sentences name no box, so that they can be quoted on any card.
_OFF_THE_PAGE = {
    "lower-section": RuleOfThumb(
        "Score a good set of one face in its upper box, even if a lower box pays more.", _upper_box_for_a_set
    ),
    "close-bonus": RuleOfThumb(
        "With up to three upper boxes open and the bonus in reach, collect their faces first.",
        _faces_for_the_bonus,
    ),
    "early-chance": RuleOfThumb(
        "Early on, put a roll that fits nowhere in your lowest upper box, even for a zero.",
        _lowest_upper_box_early,
    ),
    "short-upper": RuleOfThumb(
        "Put a poor roll in your lowest upper box, and save the high ones for a good set.", _lowest_upper_box
    ),
    "stopping-early": RuleOfThumb(
        "While you have a roll left, keep just the dice that score, and roll the rest.", _dice_that_score
    ),
    "chasing-straights": RuleOfThumb(
        "Keep a pair whose upper box is open before you draw to a straight.", _usable_group
    ),
    "high-dice": RuleOfThumb(
        "Keep dice that match and whose upper box is open, even low ones, before one high die.", _usable_group
    ),
    "stray-die": RuleOfThumb(
        "When you collect a face for its upper box, roll every other die, however high.", _usable_group
    ),
    "dodging-zero": RuleOfThumb(
        "Late on, cross out your longest shot before you waste a good box on a few points.", _longest_shot
    ),
    "wrong-zero": RuleOfThumb(
        "When you must take a zero, give up the box that earns least in a usual turn.", _least_promising_zero
    ),
    JOKERS: RuleOfThumb("Put a joker in the allowed box where it pays most.", _best_paid_joker),
}


def rule_of(skill: str, rules: Rules) -> RuleOfThumb | None:
    """Return a skill's rule, if it has one under these rules."""
    if skill == PARS:
        page = pocket_page(rules)
        sentences = page.parts(rules)[1].sentences
        return RuleOfThumb(" ".join(sentences), lambda at: None if at.rolls_left else page.follow(at).move)
    if rule := _page_rule(skill, rules):
        return RuleOfThumb(rule.sentence(rules), lambda at: _by_the_rule(rule, at))
    return _OFF_THE_PAGE.get(skill)


def _page_rule(skill: str, rules: Rules) -> Rule | None:
    return (
        next((step.rule for step in steps_of(rules) if step.key == skill), None)
        if has_pocket(rules)
        else None
    )


def _by_the_rule(rule: Rule, position: Position) -> Move | None:
    """Return the move of one rule of the page. To keep every die is to score them."""
    hold = rule.hold(position.card, position.dice) if position.rolls_left else None
    if hold is None or len(hold) < len(position.dice):
        return None if hold is None else Hold(hold)
    return pocket_page(position.card.rules).follow(replace(position, rolls_left=0)).move


def quoted_rule(position: Position, played: Move) -> str:
    """Return the rule that leads from a mistake to the best move, or nothing if its skill's does not.

    The sentence names only open boxes. The pars' sums are left to their own lesson.
    """
    card, best = position.card, for_points(position).moves[0].move
    skill = skill_of(position, best, played)
    rule = rule_of(skill, card.rules) if skill and skill != PARS else None
    if skill is None or rule is None or rule.follow(position) != best:
        return ""
    page_rule = _page_rule(skill, card.rules)
    sentence = _on_this_card(page_rule, card).sentence(card.rules) if page_rule else rule.sentence
    filled = "|".join(re.escape(box.label) for box in card.filled_boxes)
    return "" if filled and re.search(rf"\b({filled})\b", sentence, re.IGNORECASE) else sentence


def _on_this_card(rule: Rule, card: Card) -> Rule:
    """Return a rule of the page without the boxes that this card has filled."""
    when = tuple(
        Open(tuple(box for box in each.boxes if box in card.open)) if isinstance(each, Open) else each
        for each in rule.when
    )
    has_a_house = any(box.groups == (3, 2) for box in card.open_boxes)
    return structs.replace(
        rule, when=when, keep=Made(has_a_house) if isinstance(rule.keep, Made) else rule.keep
    )


def page_of(taught: Collection[str], rules: Rules) -> PocketPage | None:
    """Return the page with only the steps that have been taught, if there are any."""
    steps = [step.rule for step in steps_of(rules) if step.key in taught] if has_pocket(rules) else []
    return pocket_page(rules).with_only(steps) if steps else None


def follows_the_course(position: Position, move: Move, taught: Collection[str]) -> bool:
    """Return whether a move is what the lessons so far say to do.

    The page says so only until a lesson has shown where it falls short.
    """
    if any(rule.follow(position) == move for key, rule in _OFF_THE_PAGE.items() if key in taught):
        return True
    page = page_of(taught, position.card.rules)
    if page is None or not _is_by_a_taught_step(page, position, move):
        return False
    best = for_points(position).moves[0].move
    skill = skill_of(position, best, move)
    if skill is None or skill not in taught or _page_rule(skill, position.card.rules) or skill == PARS:
        return True
    return skill in _OFF_THE_PAGE and _OFF_THE_PAGE[skill].follow(position) != best


def _is_by_a_taught_step(page: PocketPage, position: Position, move: Move) -> bool:
    """Whether a page makes this move by one of its steps, and not for want of any."""
    followed = page.follow(position)
    return followed.move == move and (
        followed.rule in page.keeping[:-1] or bool(page.pars and not followed.rule)
    )


def par_working(page: PocketPage, position: Position, best: Box, other: Box) -> str:
    """Return the page's sum for two boxes."""
    card, dice = position.card, position.dice

    def working(box: Box) -> str:
        points = card.entry(box, dice).points
        times = f"{page.upper_weight}×" if box.face else ""
        over = signed(page.over_par(card, box, dice), 0)
        return f"{box.label} is {times}{points}−{page.par(box, card.rules)} = {over}"

    return f"Against par, {working(best)} and {working(other)}."


def lost_against(page: PocketPage, ledger: Ledger) -> float:
    """Return the part of the points lost that the page's own moves would have saved."""
    saved = 0.0
    for decision in ledger.decisions:
        if decision.lost:
            by_the_page = for_points(decision.position).of(page.follow(decision.position).move)
            saved += max(decision.lost - by_the_page.cost, 0)
    return saved
