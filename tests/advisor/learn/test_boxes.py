from dataclasses import replace
from statistics import stdev

import numpy as np
import pytest

from advisor import Card, distribution
from advisor.learn.boxes import best_means, box_averages
from advisor.rules.rule_sets import YAHTZEE
from advisor.solver.sampling import play_out, points_player

SHORT = replace(YAHTZEE, name="short", boxes=(*YAHTZEE.upper, YAHTZEE.box("fh"), YAHTZEE.all_alike))


@pytest.mark.slow
def test_best_plays_boxes_add_up_to_its_mean_and_agree_with_played_games():
    *boxes, yahtzee_bonus, upper_bonus = best_means(SHORT)
    spread = distribution(Card.of(SHORT))
    assert upper_bonus == pytest.approx(spread.upper_bonus, abs=1e-6)
    assert sum(boxes) + yahtzee_bonus + 35 * upper_bonus == pytest.approx(spread.mean, abs=1e-4)
    sample = play_out(Card.of(SHORT), points_player(SHORT), 40_000, np.random.default_rng(1))
    assert boxes == pytest.approx(sample.box_totals / 40_000, abs=0.4)


def test_averages_come_with_their_standard_error():
    cards = [[3, 6, 9, 12, 15, sixes, 25, 50, extra] for sixes, extra in ((18, 100), (12, 0), (24, 0))]
    averages = box_averages(SHORT, cards)
    assert averages.boxes["sixes"][:2] == pytest.approx((18, stdev((18, 12, 24)) / 3**0.5))
    assert (averages.upper_bonus.mean, averages.yahtzee_bonus.mean) == pytest.approx((2 / 3, 100 / 3))
    assert box_averages(SHORT, cards[:1]).upper_bonus.error is None
