"""What a page earns on average: computed over every card that can occur, not sampled."""

import zlib

import numpy as np

from ...odds.turn import Array
from ...rules.card import Card
from ...rules.rule_sets import Rules
from ...solver.points import RulesTable, blank_table, option_worths, sweep
from ...solver.policy import Policy, best_option, final_hands
from ...solver.states import states_of
from ...solver.work import Progress, in_chunks, quiet, stage
from .page import PocketPage
from .pages import PAGES, pocket_page
from .player import holds, margins


def _endings(page: PocketPage, rules: Rules, opens: Array, progress: Progress) -> Array:
    """The chance that a turn ends on a hand, by set of open boxes and hand. Nothing else bears on holds."""
    endings = np.zeros((2 ** len(rules.boxes), len(rules.cup.hands)))

    def fill(chunk: Array) -> None:
        unscored = np.zeros((len(rules.cup.hands), len(chunk)), np.intp)
        endings[chunk] = final_hands(Policy(holds(page, rules, chunk), unscored)).T

    in_chunks(fill, [opens], progress)
    return endings


def page_table(page: PocketPage, card: Card, progress: Progress = quiet) -> Array:
    """The mean of the points that the page still earns, for every state that can follow this card."""
    space = states_of(card.rules)
    table, layers = blank_table(space), space.layers(space.of(card))
    opens = np.unique(space.open_boxes(np.concatenate(layers)))
    endings = _endings(page, card.rules, opens, stage(progress, 0, 0.2))

    def value(states: Array) -> Array:
        option = best_option(space.options, margins(page, space, states))
        worths = np.take_along_axis(option_worths(space, table, states), option, axis=0)
        means: Array = np.einsum("lh,hl->l", endings[space.open_boxes(states)], worths)
        return means

    sweep(layers, table, value, stage(progress, 0.2, 1))
    return table


def _solve_mean(rules: Rules, progress: Progress) -> Array:
    card = Card.of(rules)
    return page_table(pocket_page(rules), card, progress)[[states_of(rules).of(card)]]


# The pages are part of the name, so a changed page never shows the mean of an old one.
_mean = RulesTable(f"pocket-{zlib.crc32(repr(PAGES).encode()):x}", _solve_mean)


def pocket_mean(rules: Rules, progress: Progress = quiet) -> float:
    return float(_mean(rules, progress)[0])
