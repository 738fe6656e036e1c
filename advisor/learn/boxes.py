"""What full cards alone can teach: each box's average, beside best play's."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..odds.turn import Array
from ..progress import Progress, quiet
from ..rules.card import Card
from ..rules.rule_sets import Rules
from .forecast import forecast


class BoxAverage(NamedTuple):
    mean: float
    error: float | None
    """The mean's standard error, which takes two cards."""
    best: float
    """The mean under best play for points: computed, not sampled."""


class BoxAverages(NamedTuple):
    cards: int
    boxes: dict[str, BoxAverage]
    yahtzee_bonus: BoxAverage
    upper_bonus: BoxAverage
    """The share of cards that earn it."""


def box_averages(rules: Rules, cards: Sequence[Sequence[int]], progress: Progress = quiet) -> BoxAverages:
    """Return each box's average.

    A card is each box's points in the rules' order, and then its Yahtzee bonus.
    """
    points, count = np.array(cards, float), len(cards)
    earned = points[:, [bool(box.face) for box in rules.boxes] + [False]].sum(axis=1) >= rules.upper_goal
    values = np.column_stack([points, earned])
    errors: list[float | None] = [None] * values.shape[1]
    if count > 1:
        errors = (values.std(axis=0, ddof=1) / count**0.5).tolist()
    *boxes, yahtzee_bonus, upper_bonus = map(
        BoxAverage, values.mean(axis=0).tolist(), errors, best_means(rules, progress).tolist()
    )
    by_name = {box.name: figure for box, figure in zip(rules.boxes, boxes, strict=True)}
    return BoxAverages(count, by_name, yahtzee_bonus, upper_bonus)


def best_means(rules: Rules, progress: Progress = quiet) -> Array:
    """Return best play's mean for each box and for the Yahtzee bonus, and its chance of the upper bonus."""
    best = forecast(Card.of(rules), progress)
    return np.array([*(box.mean for box in best.boxes.values()), best.yahtzee_bonus, best.upper_bonus])
