"""What a page earns on average: computed over every card that can occur, not sampled."""

import numpy as np

from ...odds.turn import Array
from ...progress import Progress, quiet, stage
from ...rules.card import Card
from ...rules.rule_sets import Rules
from ...solver import cache
from ...solver.best_play import endings
from ...solver.points import blank_table, option_worths, sweep
from ...solver.states import states_of
from ...solver.work import in_chunks
from .page import PocketPage
from .pages import pocket_page, steps_of
from .player import page_player


def page_table(page: PocketPage, card: Card, progress: Progress = quiet) -> Array:
    """The mean of the points that the page still earns, for every state that can follow this card."""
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
    """Of the whole page, or of the page as far as a step."""
    page, card = pocket_page(rules, step), Card.of(rules)

    def solve() -> Array:
        return page_table(page, card, progress)[[states_of(rules).of(card)]]

    return float(cache.table(cache.Key("pocket", rules, (page,)), float, solve, progress)[0])


def step_means(rules: Rules, progress: Progress = quiet) -> list[float]:
    """Each step's mean, from the first."""
    count = len(steps_of(rules))
    return [pocket_mean(rules, stage(progress, at / count, (at + 1) / count), at + 1) for at in range(count)]
