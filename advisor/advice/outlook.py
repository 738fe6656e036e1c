"""Where a move leads, if the rest of the game is played for points."""

from functools import lru_cache

import numpy as np
from msgspec import Struct

from ..odds.box_chances import means_by_hold
from ..odds.turn import Array
from ..progress import Progress, quiet, stage
from ..rules.boxes import Box
from ..rules.card import Card
from ..rules.position import Hold, Move, Position, Score
from ..rules.rule_sets import Rules
from ..solver.best_play import best_policy, final_hands
from ..solver.points import bonus_table, points_table
from ..solver.policy import Policy
from ..solver.states import states_of
from .moves import for_points, points_turn

_BARELY = 1e-9


class Ending(Struct, frozen=True):
    """A box that a turn can end in."""

    box: Box
    chance: float
    points: float
    """The mean, with bonuses, of the turns that end here."""
    scoring: float
    """The part of `chance` in which the box takes no zero."""


class Outlook(Struct, frozen=True):
    """What a move leads to on average, in this turn and after it."""

    endings: tuple[Ending, ...]
    """The boxes that the turn can end in, the likeliest first."""
    turn_points: float
    later_points: float
    bonus_points: float
    """The part of `turn_points` that is the upper bonus."""

    @property
    def worth(self) -> float:
        return self.turn_points + self.later_points


@lru_cache(maxsize=8)
def _policy(card: Card) -> Policy:
    return best_policy(states_of(card.rules).options, points_turn(card).worths)


@lru_cache(maxsize=8)
def transitions(card: Card) -> tuple[Array, Array]:
    """Return the state that each option leaves, and the points that it earns."""
    space = states_of(card.rules)
    after, gains = space.transitions(np.array([space.of(card)]))
    return after[:, 0], gains[:, 0]


def option_of(position: Position, move: Score) -> int:
    rules = position.card.rules
    options = states_of(rules).options
    by_box = options.by_hand[options.last_hand(position)]
    return int(by_box[rules.boxes.index(rules.box(move.box))])


@lru_cache(maxsize=64)
def final_options(position: Position, move: Move) -> tuple[Array, Array]:
    """Return the options that the turn can end in, and their chances."""
    if isinstance(move, Score):
        return np.array([option_of(position, move)]), np.ones(1)
    rules, policy = position.card.rules, _policy(position.card)
    chances = final_hands(policy, rules.cup.hold_index[move.dice], position.rolls_left)[:, 0]
    return policy.option[chances > 0, 0], chances[chances > 0]


@lru_cache(maxsize=8)
def _earns_bonus(card: Card) -> Array:
    """Whether each option wins the upper bonus."""
    space = states_of(card.rules)
    return space.earns_bonus(np.array([space.of(card)]))[:, 0]


@lru_cache(maxsize=64)
def outlook(position: Position, move: Move) -> Outlook:
    card, rules = position.card, position.card.rules
    chosen, chances = final_options(position, move)
    after, gains = (column[chosen] for column in transitions(card))
    bonuses = rules.upper_bonus * _earns_bonus(card)[chosen]
    boxes = states_of(rules).options.box[chosen]
    shares = np.bincount(boxes, chances)
    points = np.bincount(boxes, chances * gains)
    scoring = np.bincount(boxes, chances * (gains > 0))
    likeliest = [at for at in np.argsort(-shares, kind="stable") if shares[at]]
    single = len(likeliest) == 1
    endings = tuple(
        Ending(rules.boxes[at], 1.0 if single else shares[at], points[at] / shares[at], scoring[at])
        for at in likeliest
    )
    later = chances @ points_table(rules)[after]
    return Outlook(endings, float(chances @ gains), float(later), float(chances @ bonuses))


def bonus_chance(position: Position, move: Move | None = None, progress: Progress = quiet) -> float:
    """Return the chance of ending the game with the upper bonus, with best play after `move` if given.

    The first call may have to solve its table.
    """
    card, space = position.card, states_of(position.card.rules)
    if not card.bonus_in_play:
        return float(card.upper_bonus > 0)
    table = bonus_table(card.rules, progress)
    if move is None:
        move = for_points(position).moves[0].move if position.dice else Hold(())
    chosen, chances = final_options(position, move)
    after, earned = transitions(card)[0][chosen], _earns_bonus(card)[chosen]
    if earned.all():
        return 1.0
    undecided = after != space.with_bonus_settled(after)
    chance = float(chances @ (earned + np.where(undecided, table[after], 0)))
    return min(max(chance, _BARELY), 1 - _BARELY) if earned.any() or undecided.any() else 0.0


def usual_points(box: Box, rules: Rules) -> float:
    """Return the mean score of a whole turn that is spent on a box."""
    return float(means_by_hold(box, rules.dice, rules.rolls)[-1][rules.cup.hold_index[()], 0])


def prepare_reasons(rules: Rules, progress: Progress = quiet) -> None:
    """Solve whatever a reason may need, so that giving one does not have to."""
    points_table(rules, stage(progress, 0, 0.5))
    bonus_table(rules, stage(progress, 0.5, 1))
