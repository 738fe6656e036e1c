from collections import Counter
from random import Random

import pytest

from advisor import Card, Position, distribution
from advisor.advice.moves import for_points
from advisor.learn.forecast import forecast
from tests.advisor.solver.house_rules import a_games_cards, small_rules
from tests.support.slow import slow_endings


def best_move(*position):
    return for_points(Position(*position)).moves[0].move


def slow_forecast(start):
    cards, figures = {start: Counter({0: 1.0})}, Counter()
    for _ in start.open:
        before, cards = cards, {}
        for card, counts in before.items():
            for (hand, box, entry), chance in slow_endings(best_move, card).items():
                share = chance * counts.total()
                figures[box, "mean"] += share * entry.points
                figures[box, "zero"] += share * (not entry.points)
                figures["yahtzee_bonus"] += share * entry.yahtzee_bonus
                figures["upper_bonus"] += share * bool(entry.upper_bonus)
                after = card.after(card.rules.box(box), entry)
                later = cards.setdefault(
                    Card(card.rules, after.open, after.upper, after.yahtzee_scored), Counter()
                )
                later.update({n + (len(set(hand)) == 1): chance * each for n, each in counts.items()})
    return figures, [sum(counts[n] for counts in cards.values()) for n in range(len(start.open) + 1)]


@pytest.mark.parametrize(
    "seed", [*range(6), *(pytest.param(n, marks=pytest.mark.slow) for n in range(6, 24))]
)
def test_random_rules_against_the_slow_way(seed):
    rules = small_rules(seed)
    for card in list(a_games_cards(rules, Random(seed)))[:2]:
        best, (slow, yahtzees) = forecast(card), slow_forecast(card)
        assert list(best.boxes) == [box.name for box in card.open_boxes]
        for name, box in best.boxes.items():
            assert box == pytest.approx((slow[name, "mean"], slow[name, "zero"]), abs=1e-9)
        bonuses = slow["yahtzee_bonus"], slow["upper_bonus"]
        assert (best.yahtzee_bonus, best.upper_bonus) == pytest.approx(bonuses, abs=1e-9)
        assert best.yahtzees == pytest.approx(yahtzees if rules.all_alike else [], abs=1e-9)


def test_the_parts_add_up_to_the_mean_score():
    card = Card.of(open="fours, sixes, full house, chance", upper=33, yahtzee_scored=True)
    best = forecast(card)
    parts = sum(box.mean for box in best.boxes.values()) + best.yahtzee_bonus + 35 * best.upper_bonus
    assert parts == pytest.approx(distribution(card).mean)
    assert best.boxes["chance"].zero == 0


def test_a_full_card_has_nothing_to_come():
    best = forecast(Card.of(open=()))
    assert (best.boxes, best.yahtzees) == ({}, [1])


@pytest.mark.slow
def test_the_published_figures_for_the_free_joker():
    best = forecast(Card.of("yahtzee-free-joker"))
    assert 1 - best.boxes["yahtzee"].zero == pytest.approx(0.3374, abs=5e-5)
    # It hangs on the choice between equally good holds, which moves it from 63.18% to 63.29%.
    assert best.yahtzees[0] == pytest.approx(0.6327, abs=5e-4)
