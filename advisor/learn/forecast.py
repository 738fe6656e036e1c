"""What best play for points will write on a card, box by box: computed, not sampled.

The chance of each card state is carried forwards a turn at a time, adding up what is scored on the way.
"""

import threading
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from ..odds.turn import Array
from ..progress import Progress, quiet, stage
from ..rules.card import Card
from ..solver.best_play import best_policy, final_hands, policy_solver
from ..solver.kernel import Solver
from ..solver.limits import check_spread
from ..solver.points import RulesTable, option_worths, points_table
from ..solver.states import states_after, states_of
from ..solver.work import in_chunks


class BoxForecast(NamedTuple):
    mean: float
    zero: float
    """The chance that it takes no points."""


@dataclass(frozen=True)
class Forecast:
    """What the turns to come will bring."""

    boxes: dict[str, BoxForecast]
    """The forecast for each open box."""
    yahtzee_bonus: float
    """The mean of the Yahtzee bonuses to come."""
    upper_bonus: float
    """The chance that one of these turns earns it."""
    yahtzees: list[float]
    """The chances that 0, 1, 2... turns end with all dice alike. Empty if no box is for that."""


def forecast(card: Card, progress: Progress = quiet) -> Forecast:
    rules = card.rules
    check_spread(card)
    figures = _play_out(card, progress) if card.filled_boxes else _from_blank(rules, progress)
    means, zeros, bonuses, yahtzees = np.split(figures, np.cumsum([len(rules.boxes)] * 2 + [2]))
    boxes = zip(rules.boxes, map(BoxForecast, means.tolist(), zeros.tolist()), strict=True)
    yahtzee_bonus, upper_bonus = bonuses.tolist()
    open_boxes = {box.name: figure for box, figure in boxes if box.name in card.open}
    return Forecast(open_boxes, yahtzee_bonus, upper_bonus, yahtzees.tolist())


_from_blank = RulesTable("forecast", lambda rules, progress: _play_out(Card.of(rules), progress))


def _play_out(card: Card, progress: Progress) -> Array:
    """Return a forecast's figures end to end, as the cache keeps them."""
    games = _Games(card, points_table(card.rules, stage(progress, 0, 0.2)))
    solver = policy_solver(games.space.options, games.space.count, stage(progress, 0.2, 0.2))
    last, *layers = games.space.layers()
    done, total = 0, max(sum(map(len, layers)), 1)
    for turn, layer in enumerate(reversed(layers)):
        live = layer[games.reached[: turn + 1, layer].any(axis=0)]
        share = stage(stage(progress, 0.2, 1), done / total, (done + len(layer)) / total)
        in_chunks(partial(games.play, turn, solver), [live], share)
        done += len(layer)
    counts = games.reached[:, last].sum(axis=1)
    # As shares of their own totals, so that rounding leaves what is certain at exactly 1.
    zeros = np.divide(games.zeros, games.zeros + games.scores, out=games.zeros, where=games.zeros > 0)
    yahtzees = counts / counts.sum() if games.counting else []
    return np.concatenate([games.points, zeros, [games.yahtzee_bonus, games.upper_bonus], yahtzees])


class _Games:
    """All the games that can follow a card, each weighted by its chance."""

    def __init__(self, card: Card, table: Array) -> None:
        self.rules = rules = card.rules
        self.table, self.space = table, states_after(card)
        self.counting = rules.all_alike is not None
        is_counted = [self.counting and hand in rules.cup.alike for hand in rules.cup.hands]
        self.is_counted = np.resize(is_counted, len(self.space.options.by_hand))
        """Whether each last hand counts as a Yahtzee."""
        self.reached = np.zeros((len(card.open) + 1 if self.counting else 1, self.space.illegal))
        """The chance of reaching a state, by the number of Yahtzees so far and state."""
        self.reached[0, self.space.of(card)] = 1
        self.points, self.zeros, self.scores = np.zeros((3, len(rules.boxes)))
        """Each box's mean, its chance of a zero, and its chance of more."""
        self.yahtzee_bonus = self.upper_bonus = 0.0
        self._adding = threading.Lock()

    def play(self, turn: int, solver: Solver, states: Array) -> None:
        space = self.space
        before = self.reached[: turn + 1, states]
        endings = self._endings(states, solver)
        after, gains = space.transitions(states)
        extras, earns = space.yahtzee_bonuses(states), space.earns_bonus(states)
        points = gains - extras - earns * self.rules.upper_bonus
        chances = endings.sum(axis=0) * before.sum(axis=0)

        def by_box(values: Array) -> Array:
            return np.bincount(space.options.box, np.einsum("ol,ol->o", chances, values))

        with self._adding:
            self.points += by_box(points)
            self.zeros += by_box(points == 0)
            self.scores += by_box(points > 0)
            self.yahtzee_bonus += by_box(extras).sum()
            self.upper_bonus += by_box(earns).sum()
            for more, by_option in enumerate(endings):
                options, lanes = np.nonzero(by_option)
                targets, shares = after[options, lanes], by_option[options, lanes]
                for reached, so_far in zip(self.reached[more:], before, strict=False):
                    np.add.at(reached, targets, shares * so_far[lanes])

    def _endings(self, states: Array, solver: Solver) -> Array:
        """Return the chance of each end of a turn, by whether the last hand is counted, option and lane."""
        options, whole = self.space.options, states_of(self.rules)
        policy = best_policy(options, option_worths(whole, self.table, self.space.in_whole(states)), solver)
        rows, lanes = len(options.all), len(states)
        cells = (policy.option + rows * self.is_counted[:, None]) * lanes + np.arange(lanes)
        chances = np.bincount(cells.ravel(), final_hands(policy, solver=solver).ravel(), 2 * rows * lanes)
        return chances.reshape(2, rows, lanes)
