"""Why one move is better than another, from where each of them leads."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..odds.turn import Array
from ..rules.card import Card
from ..rules.dice import HAND_INDEX, HANDS, HOLD_INDEX, spaced
from ..rules.position import Hold, Move, Position, Score
from ..rules.rule_sets import Box
from ..solver.distribution import bonus_table
from ..solver.points import points_table
from ..solver.policy import GRAIN, Policy, best_policy, final_hands
from ..solver.states import states_of
from .moves import points_turn
from .words import percent

CLOSE_CALL = 0.25
"""Moves within this many points of each other are a close call."""


@dataclass(frozen=True)
class Ending:
    box: Box
    chance: float
    points: float
    """The mean, with bonuses, of the turns that end here."""


@dataclass(frozen=True)
class Outlook:
    """Where the turn ends after a move, if the rest of it is played for points."""

    move: Move
    endings: tuple[Ending, ...]
    turn_points: float
    card_worth: float
    """The points to expect from the card that is left."""
    bonus_worth: float
    """The part of `card_worth` that is there because the upper bonus is in play."""
    bonus_chance: float | None
    """None until the table of bonus chances is solved."""
    made: dict[Box, float]
    """The chance that the turn ends by making each box."""
    made_worth: dict[Box, float]

    @property
    def worth(self) -> float:
        return self.turn_points + self.card_worth


@dataclass(frozen=True)
class Reason:
    better: Outlook
    other: Outlook
    wordings: tuple[str, ...]
    """One sentence at several lengths, the fullest first."""

    @property
    def cost(self) -> float:
        return self.better.worth - self.other.worth


@lru_cache(maxsize=8)
def _turn(card: Card) -> tuple[Policy, Array, Array]:
    space = states_of(card.rules)
    after, gains = space.transitions(np.array([space.of(card)]))
    return best_policy(space.options, points_turn(card).worths), after[:, 0], gains[:, 0]


def outlook(position: Position, move: Move) -> Outlook:
    card, rules = position.card, position.card.rules
    space, table = states_of(rules), points_table(rules)
    options = space.options
    policy, after, gains = _turn(card)
    if isinstance(move, Score):
        hand = HAND_INDEX[position.dice]
        chances = (np.arange(len(HANDS)) == hand).astype(float)
        chosen = options.by_hand[:, rules.boxes.index(rules.box(move.box))]
    else:
        chances = final_hands(policy, HOLD_INDEX[move.dice], position.rolls_left)[:, 0]
        chosen = policy.option[:, 0]
    [hands] = np.nonzero(chances)
    chances, chosen = chances[hands], chosen[hands]
    after, gains, boxes = after[chosen], gains[chosen], options.box[chosen]

    ends = np.bincount(boxes, chances)
    points = np.bincount(boxes, chances * gains)
    likeliest = [at for at in np.argsort(-ends, kind="stable") if ends[at]]
    single = len(likeliest) == 1
    endings = [
        Ending(rules.boxes[at], 1.0 if single else ends[at], points[at] / ends[at]) for at in likeliest
    ]

    made: dict[Box, float] = defaultdict(float)
    made_worth: dict[Box, float] = defaultdict(float)
    columns = hands, boxes, chances, options.points[chosen], gains + table[after]
    for hand, at, chance, plain, worth in zip(*(column.tolist() for column in columns), strict=True):
        if (box := rules.boxes[at]).is_made(HANDS[hand], plain):
            made[box] += chance
            made_worth[box] += chance * worth

    bonus_chance = None
    if not card.bonus_in_play:
        bonus_chance = float(card.upper_bonus > 0)
    elif bonus_table.ready(rules):
        earned = space.earns_bonus(np.array([space.of(card)]))[chosen, 0]
        bonus_chance = 1.0 if earned.all() else float(chances @ (earned + bonus_table(rules)[after]))
    card_worth = float(chances @ table[after])
    bonus_worth = card_worth - float(chances @ table[space.with_bonus_settled(after)])
    turn_points = float(chances @ gains)
    return Outlook(move, tuple(endings), turn_points, card_worth, bonus_worth, bonus_chance, made, made_worth)


def explain(position: Position, better: Move, other: Move) -> Reason:
    """Why `better` is expected to end with at least as many points as `other`."""
    first, second = outlook(position, better), outlook(position, other)
    rules, cost = position.card.rules, first.worth - second.worth

    def doing(move: Move) -> str:
        if isinstance(move, Hold):
            lone = "the " * (len(move.dice) == 1)
            return f"holding {lone}{spaced(move.dice)}" if move.dice else "rerolling all"
        box = rules.box(move.box)
        return f"{position.card.entry(box, position.dice).points or 'a zero'} in {box.label}"

    this, that = doing(better), doing(other)
    if cost < 2 / GRAIN:
        return Reason(first, second, (f"{_capital(this)} and {that} are worth the same.",))

    balance, gist = _balance(first, second)
    clauses, close = [balance, gist], cost < CLOSE_CALL
    lead = f"A close call: {this} edges {that}, as it" if close else f"{_capital(this)} beats {that}: it"
    terse = [f"Close call: {this} {gist}." if close else f"{_capital(this)} {gist}."]
    if box := _telling_box(first, second):
        name = f"3+ {box.label}" if box.face else box.label
        mine, theirs = (percent(min(each.made.get(box, 0), 1), 0) for each in (first, second))
        ends = f"ends in {name} more often ({mine} against {theirs})"
        clauses = [f"{ends}; it {balance}", f"{ends} and {gist}", ends]
        versus = f"Close call: {this} edges {that}" if close else f"{_capital(this)} beats {that}"
        terse = [f"{versus} ({what} {mine} to {theirs})." for what in (f"ends in {name}", name)]
    return Reason(first, second, (*(f"{lead} {clause}." for clause in clauses), *terse))


def _telling_box(first: Outlook, second: Outlook) -> Box | None:
    """The box whose greater chance under a hold accounts for most of the difference."""
    if not isinstance(first.move, Hold):
        return None

    def surplus(each: Outlook, box: Box) -> float:
        return each.made_worth.get(box, 0) - each.made.get(box, 0) * second.worth

    likelier = [box for box, chance in first.made.items() if chance - second.made.get(box, 0) >= 0.015]
    box = max(likelier, key=lambda box: surplus(first, box) - surplus(second, box), default=None)
    return box if box and surplus(first, box) > max(surplus(second, box), 0) else None


def _balance(first: Outlook, second: Outlook) -> tuple[str, str]:
    """The difference as points now and card left: in full, and its deciding part alone."""
    now, later = first.turn_points - second.turn_points, first.card_worth - second.card_worth
    digits = 1 if now + later >= 0.15 else 2 if now + later >= 0.015 else 4
    certain = isinstance(first.move, Score) and isinstance(second.move, Score)
    more = f"{abs(now):.{0 if certain else digits}f} {'more' if now > 0 else 'less'}"
    turn = f"{'scores' if certain else 'averages'} {more} this turn"
    card = f"leaves a card worth {abs(later):.{digits}f} {'more' if later > 0 else 'less'}"
    through_bonus = later > 0 and first.bonus_worth - second.bonus_worth > later / 2
    full_card = f"{card}, mainly for the upper bonus" if through_bonus else card
    if not round(later, digits):
        return turn, turn
    if not round(now, digits):
        return full_card, card
    joint = "and" if (now > 0) == (later > 0) else "but"
    if now > 0 > later:
        return f"{turn}, though it {card}", turn
    return f"{turn} {joint} {full_card}", turn if now > later else card


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
