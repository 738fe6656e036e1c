"""A page as a player of many cards at once, and its mean score. A set of boxes has a bit for each box."""

from functools import lru_cache

import numpy as np

from ...odds.turn import Array
from ...progress import Progress, quiet, stage
from ...rules.card import Card
from ...rules.rule_sets import Rules
from ...solver import cache
from ...solver.best_play import best_option, endings
from ...solver.kernel import Solver
from ...solver.points import blank_table, option_worths, sweep
from ...solver.policy import Policy, PolicyMaker
from ...solver.states import States, states_of
from ...solver.work import in_chunks
from .conditions import bits
from .keeps import Keep
from .page import PocketPage, Rule
from .pages import pocket_page, steps_of

NO_FIT = -1


@lru_cache(maxsize=256)
def _choices(keep: Keep, rules: Rules) -> Array:
    """Return each choice's row and the boxes that it needs open, by rank, field and hand."""
    by_hand = [keep.choices(hand, rules) for hand in rules.cup.hands]
    table = np.zeros((max(map(len, by_hand)), 2, len(rules.cup.hands)), np.int32)
    table[:, 0] = NO_FIT
    for hand, choices in enumerate(by_hand):
        for rank, (hold, needed) in enumerate(choices):
            table[rank, :, hand] = rules.cup.hold_index[hold], bits(rules, needed)
    return table


def fits(rule: Rule, rules: Rules, hands: Array, opens: Array) -> Array:
    """Return the row of the hold that a rule names, or `NO_FIT`, for these hands and their open boxes."""
    rows = np.array(NO_FIT)
    for row, needed in _choices(rule.keep, rules)[::-1, :, hands]:
        rows = np.where(opens & needed == needed, row, rows)
    for condition in rule.when:
        rows = np.where(condition.seen(rules, opens), rows, NO_FIT)
    return rows


def holds(page: PocketPage, rules: Rules, opens: Array) -> dict[int, Array]:
    """Return the `holds` of a `Policy`, with a lane for each set of open boxes.

    Both rerolls are treated alike.
    """
    rows, hands = np.array(NO_FIT), np.arange(len(rules.cup.hands))[:, None]
    for rule in page.keeping:
        rows = np.where(rows == NO_FIT, fits(rule, rules, hands, opens), rows)
    return dict.fromkeys(range(1, rules.rolls), rows)


def margins(page: PocketPage, space: States, states: Array) -> Array:
    """Return the points by which an option beats its par, by option and lane.

    An illegal one falls far short.
    """
    options = space.options
    earned = space.earnings(states)
    # A page counts what is written in the box. A Yahtzee bonus may stay in, as every box would get it.
    np.subtract(earned, space.rules.upper_bonus, out=earned, where=space.earns_bonus(states))
    again = np.where(options.box < len(space.rules.upper), page.upper_weight - 1, 0) * options.points
    pars = np.array([page.par(box, space.rules) for box in space.rules.boxes])
    earned += (again - pars[options.box])[:, None]
    return earned


def page_player(page: PocketPage, rules: Rules) -> PolicyMaker:
    space = states_of(rules)

    def player(states: Array, solver: Solver = "numpy") -> Policy:
        option = best_option(space.options, margins(page, space, states))
        return Policy(space.options.turn, holds(page, rules, space.open_boxes(states)), option)

    return player


def page_table(page: PocketPage, card: Card, progress: Progress = quiet) -> Array:
    """Return the mean of the points that the page still earns, for every state that can follow this card."""
    rules, space = card.rules, states_of(card.rules)
    table, layers = blank_table(space), space.layers(space.of(card))
    states, player = np.concatenate(layers[1:]), page_player(page, rules)
    # A page looks only at which boxes are open, so one state can stand for all that share those.
    _, firsts = np.unique(space.open_boxes(states), return_index=True)
    chances = np.zeros((2 ** len(rules.boxes), len(space.options.all)))

    def play(chunk: Array) -> None:
        chances[space.open_boxes(chunk)] = endings(space.options, player(chunk)).T

    def value(chunk: Array) -> Array:
        means: Array = np.einsum(
            "lo,ol->l", chances[space.open_boxes(chunk)], option_worths(space, table, chunk)
        )
        return means

    in_chunks(play, [states[firsts]], stage(progress, 0, 0.5))
    sweep(layers, table, value, stage(progress, 0.5, 1))
    return table


def pocket_mean(rules: Rules, progress: Progress = quiet, step: int | None = None) -> float:
    """Return the mean score of the whole page, or of the page as far as a step."""
    page, card = pocket_page(rules, step), Card.of(rules)

    def solve() -> Array:
        return page_table(page, card, progress)[[states_of(rules).of(card)]]

    return float(cache.table(cache.Key("pocket", rules, (page,)), float, solve, progress)[0])


def step_means(rules: Rules, progress: Progress = quiet) -> list[float]:
    """Return each step's mean, from the first."""
    count = len(steps_of(rules))
    return [pocket_mean(rules, stage(progress, at / count, (at + 1) / count), at + 1) for at in range(count)]
