from random import Random

import pytest
import yatzy_solver

from advisor import Card, Hold, Position, Score, advise
from advisor.rules.dice import HANDS
from tests.support.games import random_position
from tests.support.slow import SlowGame

OPTIMA = {
    "yahtzee": 254.5877287,
    "yahtzee-free-joker": 254.5896095,
    "yahtzee-plain": 245.8707745,
    "yatzy": 248.4399894,
}
PEER_RULES = {
    "yahtzee": "american+forced-joker",
    "yahtzee-free-joker": "american",
    "yahtzee-plain": "american+no-bonus",
    "yatzy": "yatzy-scandinavian",
}


def test_the_optimal_score(rules):
    assert advise(Position.of(card=Card.of(rules))).value == pytest.approx(OPTIMA[rules.name], abs=1e-6)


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


def peer_name(box):
    return {"yahtzee": "five_of_a_kind", "pair": "one_pair"}.get(box.name, box.name.replace("-", "_"))


def peer_situation(position):
    card = position.card
    filled = ",".join(map(peer_name, card.filled_boxes)) or "-"
    dice = " ".join(map(str, position.dice))
    text = f"dice {dice} | rolls {position.rolls_left} | upper {card.upper} | filled {filled}"
    if card.rules.yahtzee_bonus and "yahtzee" not in card.open:
        text += f" | five_of_a_kind {50 * card.yahtzee_scored}"
    return text


def peer_action(move, rules):
    if isinstance(move, Score):
        return f"score {peer_name(rules.box(move.box))}"
    return f"keep {' '.join(map(str, move.dice)) or '-'}"


def test_every_move_is_worth_what_an_independent_solver_says(rules):
    peer, rng = yatzy_solver.Solver.build(yatzy_solver.Variant(PEER_RULES[rules.name])), Random(11)
    for number in range(1500):
        position = random_position(rules, rng, five_alike=number % 2)
        ours = {peer_action(m.move, rules): m.value - position.card.score for m in advise(position).moves}
        assert ours == pytest.approx(dict(peer.option_values(peer_situation(position))), abs=1e-6)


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
        for at, hand in enumerate(HANDS):
            position = Position(card, hand, at % 3)
            moves = advise(position).moves
            assert {ranked.move for ranked in moves} == set(position.moves())
            assert [ranked.cost for ranked in moves] == sorted(ranked.cost for ranked in moves)


def test_equal_moves_cost_exactly_nothing():
    moves = advise(Position.of("12346", card=Card.of(open="yahtzee"))).moves
    assert {len(ranked.move.dice) for ranked in moves if not ranked.cost} == {0, 1}
    assert sum(not ranked.cost for ranked in moves) == 6
