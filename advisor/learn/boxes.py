"""What full cards alone can teach: each box's average, beside best play's."""

import threading
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from ..odds.turn import Array
from ..rules.rule_sets import Rules
from ..rules.sheet import Sheet
from ..solver.points import Solved, option_worths, points_table
from ..solver.policy import option_chances
from ..solver.states import states_of
from ..solver.work import Crew, Progress, quiet, stage


class Figure(NamedTuple):
    mean: float
    error: float | None
    """The mean's standard error, which takes two cards."""
    best: float
    """Under best play for points: computed, not sampled."""


class BoxAverages(NamedTuple):
    cards: int
    boxes: dict[str, Figure]
    yahtzee_bonus: Figure
    upper_bonus: Figure
    """The share of cards that earn it."""


def box_averages(rules: Rules, cards: Sequence[Sequence[int]], progress: Progress = quiet) -> BoxAverages:
    """A card is each box's points in the rules' order, and then its Yahtzee bonus."""
    points, count = np.array(cards, float), len(cards)
    earned = points[:, [bool(box.face) for box in rules.boxes] + [False]].sum(axis=1) >= rules.upper_goal
    values = np.column_stack([points, earned])
    errors: list[float | None] = [None] * values.shape[1]
    if count > 1:
        errors = (values.std(axis=0, ddof=1) / count**0.5).tolist()
    *boxes, yahtzee_bonus, upper_bonus = map(
        Figure, values.mean(axis=0).tolist(), errors, best_means(rules, progress).tolist()
    )
    by_name = {box.name: figure for box, figure in zip(rules.boxes, boxes, strict=True)}
    return BoxAverages(count, by_name, yahtzee_bonus, upper_bonus)


def _solve(rules: Rules, progress: Progress) -> Array:
    """Carries the chance of each card state forwards from the blank card, adding up what is scored."""
    space, table = states_of(rules), points_table(rules, stage(progress, 0, 0.3))
    options, layers = space.options, space.layers()[:0:-1]
    jokers = (np.arange(len(options.all)) >= options.first_joker)[:, None]
    reached = np.zeros(space.closed + 1)
    reached[space.of(Sheet.blank(rules).card)] = 1
    means, adding = np.zeros(len(rules.boxes) + 2), threading.Lock()

    def play_turn(layer: Array, chunk: slice) -> None:
        states = layer[chunk]
        chances = option_chances(options, option_worths(space, table, states)) * reached[states]
        after, gains = space.transitions(states)
        taken = chances > 0
        extra = (chances * jokers) @ space.lower_paying[states // space.uppers] * rules.yahtzee_bonus
        earned = (chances * space.earns_bonus(states)).sum(axis=1)
        points = (chances * gains).sum(axis=1) - extra - earned * rules.upper_bonus
        with adding:
            np.add.at(reached, after[taken], chances[taken])
            means[:] += [*np.bincount(options.box, points), extra.sum(), earned.sum()]

    for done, layer in enumerate(layers):
        live = layer[reached[layer] > 0]
        share = stage(stage(progress, 0.3, 1), done / len(layers), (done + 1) / len(layers))
        Crew(len(live), share).run(partial(play_turn, live), len(live))
    return means


best_means = Solved("box-means", _solve)
"""Best play's mean for each box and for the Yahtzee bonus, and then its chance of the upper bonus."""
