from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from advisor import Card, Hold, Position, Score, advise, distribution
from advisor.rules.rule_sets import RULES, read_rules
from advisor.solver import points
from advisor.solver.best_play import best_policy
from advisor.solver.points import bonus_table, option_worths, points_table
from advisor.solver.states import states_of
from tests.support.slow import SlowGame

OPTIMA = {
    "yahtzee": 254.5877287,
    "yahtzee-free-joker": 254.5896095,
    "yahtzee-plain": 245.8707745,
    "yatzy": 248.4399894,
    "kniffel": 250.7651092,
    "yacht": 191.7743692,
    "yacht-classic": 166.9550677,
    "yatzy-forced": 150.2167965,
    "crag": 149.8475932,
}
FULL_HOUSE = '[[box]]\nname = "Full house"\nneeds = "{}"\npays = "sum"\n'
TWO_PAIRS = '[[box]]\nname = "Two pairs"\nneeds = "AABB or AAAA"\npays = "matching"\n'


def best_average(rules):
    return advise(Position(Card.of(rules))).value


def from_text(folder, base, text):
    path = folder / "house.toml"
    path.write_text(f'based_on = "{base}"\n{text}')
    return read_rules(path)


@pytest.mark.parametrize("name", OPTIMA)
def test_the_best_average(name):
    assert best_average(RULES[name]) == pytest.approx(OPTIMA[name], abs=1e-6)


@pytest.mark.thorough
def test_maxi_yatzy_takes_one_solve_for_advice_and_reasons_alike(cold_cache):
    assert best_average(RULES["maxi-yatzy"]) == pytest.approx(394.5575068, abs=1e-6)
    assert bonus_table.ready(RULES["maxi-yatzy"])


@pytest.mark.parametrize("first_asked", [points_table, bonus_table], ids=["points", "bonus"])
def test_a_long_solve_brings_the_bonus_table_with_it(cold_cache, engine, monkeypatch, first_asked):
    """This is Maxi Yatzy's path, with its six dice and fewer of its boxes."""
    maxi = RULES["maxi-yatzy"]
    rules = replace(
        maxi, boxes=tuple(map(maxi.box, ("fives", "sixes", "three-pairs", "chance"))), upper_goal=40
    )
    monkeypatch.setattr(points, "_LONG_TURNS", 0)
    with engine("kernel"):
        first_asked(rules)
    assert (points_table.ready(rules), bonus_table.ready(rules)) == (True, True)
    card = Card.of(rules)
    spread = distribution(card)
    assert best_average(rules) == pytest.approx(spread.mean, abs=1e-6)
    assert bonus_table(rules)[states_of(rules).of(card)] == pytest.approx(spread.upper_bonus, abs=1e-5)


def test_results_belong_to_the_caller():
    space = states_of(RULES["yahtzee"])
    table, (first, second) = points_table(space.rules), np.split(space.layers()[3][-8:], 2)

    def results(states):
        worths = option_worths(space, table, states)
        policy = best_policy(space.options, worths)
        by_option = space.earnings(states), space.earns_bonus(states), *space.transitions(states)
        return worths, space.options.by_hands(worths), policy.option, *policy.holds.values(), *by_option

    for earlier, later in product(results(first), results(second)):
        assert not np.shares_memory(earlier, later)


@pytest.mark.parametrize(
    ("base", "text", "average"),
    [
        ("yahtzee-plain", "rolls = 4", 290.6199549),
        ("yahtzee-plain", "upper_bonus = 50", 256.8554423),
        ("yahtzee", 'joker = "none"', 253.9702412),
        ("yacht", FULL_HOUSE.format("AAABB"), 191.7608798),
        ("yatzy-forced", "upper_goal = 63", 122.5585274),
        ("yatzy", FULL_HOUSE.format("AAABB or AAAAA"), 248.4680909),
        ("yatzy", TWO_PAIRS, 248.6440589),
        ("yatzy", FULL_HOUSE.format("AAABB or AAAAA") + TWO_PAIRS, 248.6748827),
    ],
)
def test_the_best_average_under_a_rule_file(tmp_path, base, text, average):
    assert best_average(from_text(tmp_path, base, text)) == pytest.approx(average, abs=1e-6)


STRAIGHT = '[[box]]\nname = "Straight"\nneeds = "run5"\npays = 20\nfirst_roll = 5\n'
NO_GENERALA = 'without = ["straight", "full-house", "four-of-a-kind", "generala"]\n'


@pytest.mark.parametrize(
    ("base", "text", "average"),
    [
        ("generala", "", 151.8990),
        ("generala", STRAIGHT, 149.1133),
        ("generala", NO_GENERALA + '[[box]]\nname = "Low"\npays = "30-sum"', 80.5296),
        ("yahtzee-plain", 'order = "bottom-up"', 130.1811),
    ],
)
def test_first_rolls_low_sums_and_the_bottom_up_match_an_independent_solver(tmp_path, base, text, average):
    assert best_average(from_text(tmp_path, base, text)) == pytest.approx(average, abs=5e-5)


@pytest.mark.parametrize("left_out", ["ones", "fours", "sixes"])
def test_five_upper_boxes_match_the_slow_way(tmp_path, left_out):
    rules = from_text(tmp_path, "yahtzee", f'without = ["{left_out}"]\nupper_goal = 45\nrolls = 2')
    card = Card.of(rules, open="fives,full-house", upper=33, yahtzee_scored=True)
    slow = SlowGame(float)
    for position in (Position(card, hand, 1) for hand in rules.cup.alike):
        for ranked in advise(position).moves:
            assert ranked.value == pytest.approx(slow.move(position, ranked.move), abs=1e-8)


@pytest.mark.parametrize(
    ("dice", "left", "move", "value"),
    [
        ("11236", 2, Hold((6,)), 249.8285),
        ("11666", 2, Hold((6, 6, 6)), 265.1134),
        ("11346", 1, Hold((3, 4)), 245.1633),
        ("11111", 2, Score("yahtzee"), 320.8306),
        ("66666", 0, Score("yahtzee"), 320.8306),
    ],
)
def test_opening_moves(dice, left, move, value):
    best = advise(Position.of(dice, rolls_left=left)).moves[0]
    assert (best.move, best.value, best.cost) == (move, pytest.approx(value, abs=5e-5), 0)


def test_an_endgame_matches_the_slow_way(rules):
    position = Position.of(
        "44456", card=Card.of(rules, open="fours,large-straight", upper=50, yahtzee_scored=True)
    )
    slow = SlowGame(float)
    for ranked in advise(position).moves:
        assert ranked.value == pytest.approx(slow.move(position, ranked.move), abs=1e-8)


def test_every_hand_with_every_last_box_gets_every_legal_move_in_order(rules):
    for box in rules.boxes:
        card = Card.of(rules, open=[box.name])
        for at, hand in enumerate(rules.cup.hands):
            position = Position(card, hand, at % 3)
            moves = advise(position).moves
            assert {ranked.move for ranked in moves} == set(position.moves())
            assert [ranked.cost for ranked in moves] == sorted(ranked.cost for ranked in moves)


def test_equal_moves_cost_exactly_nothing():
    moves = advise(Position.of("12346", card=Card.of(open="yahtzee"))).moves
    assert {len(ranked.move.dice) for ranked in moves if not ranked.cost} == {0, 1}
    assert sum(not ranked.cost for ranked in moves) == 6
