"""The chances ask for what matters in the position, and `advise` says what it does not know."""

from fractions import Fraction
from random import Random

import pytest

from advisor import Card, Position, advise, pattern_odds
from advisor.odds.box_chances import box_odds, chances_with
from advisor.odds.question import OddsQuestion
from advisor.rules.dice import sub_holds
from advisor.rules.rule_sets import read_rules
from tests.support.random_rules import position_in_play
from tests.support.slow import SlowTurn
from yahtzee_tui.text.sharing import advise_line


@pytest.mark.parametrize(
    ("rules", "card", "counts"),
    [
        ("yahtzee", {"open": "ones,twos,threes", "upper": 58}, [5, 3, 2]),
        ("yahtzee", {"open": "ones,sixes", "upper": 40}, [3, 4]),
        ("yahtzee", {"open": "ones", "upper": 20}, [3]),
        ("yahtzee", {"open": "sixes", "upper": 63}, [3]),
        ("maxi-yatzy", {"filled": "ones,twos,threes,fours"}, [4, 4]),
        ("yatzy-forced", {"filled": "ones", "upper": 2}, [2] * 5),
    ],
)
def test_an_upper_box_asks_for_what_wins_the_bonus_or_else_keeps_pace(rules, card, counts):
    card = Card.of(rules, **card)
    assert [card.count_wanted(box) for box in card.open_boxes if box.face] == counts


def test_a_rows_chance_its_hold_and_its_working_are_of_that_count():
    rng = Random(4)
    for _ in range(12):
        position = position_in_play(read_rules("yatzy"), rng)
        for box in filter(lambda box: box.face and position.rolls_left, position.card.open_boxes):
            count = position.card.count_wanted(box)
            slow = SlowTurn(lambda hand, face=box.face, count=count: Fraction(hand.count(face) >= count))
            odds = box_odds(position)[box.name]
            assert odds.chance == slow.hand(position.dice, position.rolls_left)
            assert odds.chance == chances_with(position, odds.hold)[box.name]
            assert odds == OddsQuestion.about_box(position, box).answer


def test_of_equal_holds_the_best_for_the_game_is_named():
    rng = Random(5)
    for _ in range(20):
        advice = advise(position := position_in_play(read_rules("yahtzee"), rng))
        for box in filter(lambda box: position.rolls_left and not box.takes_any, position.card.open_boxes):
            odds = box_odds(position, advice.preferred)[box.name]
            equal = [
                hold
                for hold in sub_holds(position.dice)
                if chances_with(position, hold)[box.name] == odds.chance
            ]
            values = [ranked.value for ranked in advice.moves if position.kept(ranked.move) in equal]
            assert max(values) in [
                each.value for each in advice.moves if position.kept(each.move) == odds.hold
            ]


def test_a_sure_small_straight_is_not_thrown_away_for_a_tie(yahtzee):
    assert yahtzee("advise 12346 --json").json["odds"]["large-straight"]["hold"] == [1, 2, 3, 4]
    assert yahtzee("odds large-straight --dice 12346 --json").json["hold"] == [1, 2, 3, 4]
    assert pattern_odds("large-straight", dice="12346").hold == (1, 2, 3, 4)


def test_the_json_has_the_aims_and_the_chance_of_the_bonus(yahtzee):
    answer = yahtzee("advise 13456 --rolls-left 1 --open twos,threes --upper 58 --json").json
    assert answer["aims"]["threes"] == {"count": 2, "chance": "671/1296", "hold": [3]}
    assert answer["odds"]["threes"]["chance"] == "19/144"
    assert answer["bonus_chance"] == answer["moves"][0]["bonus_chance"] > answer["moves"][-1]["bonus_chance"]
    assert "bonus_chance" not in yahtzee("advise 13456 --rules yacht-classic --json").out


def test_advise_asks_for_an_upper_total_that_decides_the_move(yahtzee):
    asked = "advise 44442 --open sixes,4k,fours --rolls-left 0"
    assert yahtzee(asked).refused("--upper")
    assert "Best: Score Four of a kind" in yahtzee(f"{asked} --upper 0").out
    assert "Best: Score Fours" in yahtzee(f"{asked} --upper 33").out


def test_otherwise_the_answer_says_what_it_assumed(yahtzee):
    asked = "advise 44444 --filled ones --rolls-left 0"
    assert yahtzee(asked).out.startswith("Assuming an upper total of 0")
    assert yahtzee(f"{asked} --json").json["assumed"] == ["an upper total of 0 (see --upper)"]
    assert "Assuming" not in yahtzee(f"{asked} --upper 0").out + yahtzee("advise 44444").out


def test_a_copied_position_states_an_upper_total_of_nothing():
    assert "--upper 0" in advise_line(Position.of("12345", card=Card.of(filled="ones")))
