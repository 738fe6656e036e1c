"""A page as a player, for many cards at once. A set of boxes is a number with a bit for each box."""

from functools import cache

import numpy as np

from ...odds.turn import Array
from ...rules.rule_sets import Rules
from ...solver.best_play import best_option
from ...solver.kernel import Solver
from ...solver.policy import Player, Policy
from ...solver.states import States, states_of
from .keeps import Keep
from .page import PocketPage, Rule
from .signs import bits

NO_FIT = -1


@cache
def _choices(keep: Keep, rules: Rules) -> Array:
    """Each choice's row and the boxes that it needs open, by rank, field and hand."""
    by_hand = [keep.choices(hand, rules) for hand in rules.cup.hands]
    table = np.zeros((max(map(len, by_hand)), 2, len(rules.cup.hands)), np.int32)
    table[:, 0] = NO_FIT
    for hand, choices in enumerate(by_hand):
        for rank, (hold, needed) in enumerate(choices):
            table[rank, :, hand] = rules.cup.hold_index[hold], bits(rules, needed)
    return table


def fits(rule: Rule, rules: Rules, hands: Array, opens: Array) -> Array:
    """The row of the hold that a rule names, or `NO_FIT`, for these hands and their open boxes."""
    rows = np.array(NO_FIT)
    for row, needed in _choices(rule.keep, rules)[::-1, :, hands]:
        rows = np.where(opens & needed == needed, row, rows)
    for sign in rule.when:
        rows = np.where(sign.seen(rules, opens), rows, NO_FIT)
    return rows


def holds(page: PocketPage, rules: Rules, opens: Array) -> dict[int, Array]:
    """The `holds` of a `Policy`, with a lane for each set of open boxes. Both rerolls are treated alike."""
    rows, hands = np.array(NO_FIT), np.arange(len(rules.cup.hands))[:, None]
    for rule in page.keeping:
        rows = np.where(rows == NO_FIT, fits(rule, rules, hands, opens), rows)
    return dict.fromkeys(range(1, rules.rolls), rows)


def margins(page: PocketPage, space: States, states: Array) -> Array:
    """The points by which an option beats its par, by option and lane. An illegal one falls far short."""
    options = space.options
    earned = space.earnings(states)
    # A page counts what is written in the box. A Yahtzee bonus may stay in, as every box would get it.
    np.subtract(earned, space.rules.upper_bonus, out=earned, where=space.earns_bonus(states))
    again = np.where(options.box < len(space.rules.upper), page.upper_weight - 1, 0) * options.points
    pars = np.array([page.par(box, space.rules) for box in space.rules.boxes])
    earned += (again - pars[options.box])[:, None]
    return earned


def page_player(page: PocketPage, rules: Rules) -> Player:
    space = states_of(rules)

    def player(states: Array, solver: Solver = "numpy") -> Policy:
        option = best_option(space.options, margins(page, space, states))
        return Policy(holds(page, rules, space.open_boxes(states)), option)

    return player
