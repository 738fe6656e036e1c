"""Random small rule sets, against the slow way."""

from fractions import Fraction
from functools import cache
from random import Random

import numpy as np
import pytest

from advisor import Card, Hold, Position, Score, advise, distribution
from advisor.advice.moves import expected_score, for_points, table_adviser
from advisor.progress import quiet
from advisor.solver.best_play import best_policy
from advisor.solver.distribution import spreads_from
from advisor.solver.goals import target_table
from advisor.solver.points import bonus_table, points_table
from advisor.solver.sampling import play_out, points_player
from advisor.solver.states import states_of
from tests.support.slow import SlowGame, slow_spread

from .house_rules import a_games_cards, small_rules

SEEDS = [*range(8), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(8, 36))]


@pytest.fixture(params=SEEDS)
def house(request, engine):
    with engine("numpy"):
        yield small_rules(request.param)


def positions(rules):
    rng = Random(1)
    for card in a_games_cards(rules, rng):
        for hands in (rules.cup.alike, rules.cup.hands):
            yield Position(card, rng.choice(hands), rng.randrange(rules.rolls))


def as_chances(card, to_come):
    return {card.score + points: chance for points, chance in enumerate(to_come) if chance}


def test_every_option_leads_where_the_card_says(house):
    space = states_of(house)
    for card in (card for seed in range(10) for card in a_games_cards(house, Random(seed))):
        state = np.array([space.of(card)])
        tables = (*space.transitions(state), space.earns_bonus(state), space.yahtzee_bonuses(state))
        for hand in (*house.cup.alike, *house.cup.hands[::7]):
            entries = card.entries(hand)
            for box, option in zip(
                house.boxes, space.options.by_hand[house.cup.hand_index[hand]], strict=True
            ):
                after, *earned = (table[option, 0] for table in tables)
                if entry := entries.get(box.name):
                    assert after == space.of(card.after(box, entry))
                    assert earned == [entry.total, entry.upper_bonus > 0, entry.yahtzee_bonus]
                else:
                    assert after == space.illegal


def test_points(house):
    slow = SlowGame(float)
    for position in positions(house):
        for ranked in advise(position).moves:
            assert ranked.value == pytest.approx(slow.move(position, ranked.move), abs=1e-8)


def test_a_target(house):
    points_table(house)
    empty = Card.of(house)
    target = round(expected_score(empty) * 1.2)
    slow, adviser = SlowGame(lambda score: float(score >= target)), table_adviser(target_table(empty, target))
    for position in positions(house):
        for ranked in (*adviser(position).moves, *advise(position, target=target).moves):
            assert ranked.value == pytest.approx(slow.move(position, ranked.move), abs=1e-6)


def test_an_exact_target(house):
    position = list(positions(house))[-1]
    target = round(advise(position).value) + 1
    slow = SlowGame(lambda score: Fraction(score >= target))
    for ranked in advise(position, target=target).moves:
        assert ranked.exact == slow.move(position, ranked.move)


def test_the_distribution(house):
    space, bonuses = states_of(house), bonus_table(house)
    slow = slow_spread(lambda *position: for_points(Position(*position)).moves[0].move)
    for card in a_games_cards(house, Random(2)):
        spread = distribution(card)
        assert spread.chances == pytest.approx(slow(card), abs=1e-6)
        if not card.upper_bonus:
            assert spread.upper_bonus == pytest.approx(bonuses[space.of(card)], abs=1e-4)
        spreads = spreads_from(card, 1, quiet)
        for name, entry in card.entries(house.cup.hands[-1]).items():
            after = card.after(house.box(name), entry)
            to_come = spreads.to_come(spreads.space.of(after))
            assert as_chances(after, to_come) == pytest.approx(slow(after), abs=1e-6)


def test_the_distribution_of_another_player(house):
    space, cup = states_of(house), house.cup

    def greedy(states, solver="numpy"):
        return best_policy(space.options, space.earnings(states), solver)

    policy_of = cache(lambda card: greedy(np.array([space.of(card)])))

    def choose(card, hand, left):
        policy, at = policy_of(card), cup.hand_index[hand]
        if left and (hold := cup.holds[policy.holds[left][at, 0]]) != hand:
            return Hold(hold)
        last_hand = space.options.last_hand(Position(card, hand, left))
        return Score(house.boxes[space.options.box[policy.option[last_hand, 0]]].name)

    slow = slow_spread(choose)
    for card in a_games_cards(house, Random(3)):
        spreads = spreads_from(card, 0, quiet, greedy, "greedy")
        to_come = spreads.to_come(spreads.space.of(card))
        assert as_chances(card, to_come) == pytest.approx(slow(card), abs=1e-6)


def test_played_games(house):
    empty = Card.of(house)
    sample = play_out(empty, points_player(house), 4000, np.random.default_rng(0))
    assert sample.scores.mean() == pytest.approx(expected_score(empty), abs=4 * sample.scores.std() / 63)
    extras = sample.scores.sum() - sample.box_totals.sum() - sample.upper_bonuses * house.upper_bonus
    assert extras % house.yahtzee_bonus == 0 if house.yahtzee_bonus else extras == 0
