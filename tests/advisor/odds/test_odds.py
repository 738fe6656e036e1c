from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from advisor import Card, IllegalError, MalformedError, Position, advise, pattern_odds
from advisor.advice.words import loss, one_in, percent
from advisor.odds.box_chances import chances_with, face_odds
from advisor.odds.events import read_event
from advisor.odds.question import OddsQuestion, StartingDice
from advisor.rules.rule_sets import YAHTZEE
from tests.support.games import random_position
from tests.support.slow import SlowTurn

BY_ROLLS = {
    "yahtzee": ("1/1296", "221/17496", "347897/7558272"),
    "large-straight": ("5/162", "40861/314928", "319695199/1224440064"),
    "small-straight": ("25/162", "259367/629856", "753572225/1224440064"),
    "small-straight-only": ("10/81",),
    "full-house": ("25/648", "26765/139968", "5485535/15116544"),
    "four-of-a-kind": ("13/648", "9259/69984", "2197897/7558272"),
    "three-of-a-kind": ("23/108", "3157/5832", "234053/314928"),
    "fives": ("23/648", "1718321/10077696", "27807523471/78364164096"),
}


def working(pattern, rolls, dice=None, hold=None):
    return list(OddsQuestion(read_event(pattern, YAHTZEE), rolls, StartingDice.read(dice, hold, 5)).working())


@pytest.mark.parametrize(("pattern", "fractions"), BY_ROLLS.items())
def test_one_turn_fractions(pattern, fractions):
    assert tuple(str(pattern_odds(pattern, rolls=at + 1).chance) for at in range(len(fractions))) == fractions


@pytest.mark.parametrize(
    ("pattern", "rules", "rolls", "fraction"),
    [
        ("4x3", "yahtzee", 3, "12274918019/117546246144"),
        ("two pairs", "yatzy", 1, "175/648"),
        ("two pairs", "yatzy", 3, "22445605/30233088"),
        ("small straight", "yatzy", 1, "5/324"),
        ("small straight", "yatzy", 3, "3856086575/19591041024"),
        ("large straight", "yatzy", 3, "3856086575/19591041024"),
    ],
)
def test_other_patterns(pattern, rules, rolls, fraction):
    assert str(pattern_odds(pattern, rules=rules, rolls=rolls).chance) == fraction


@pytest.mark.parametrize(
    ("box", "fraction"),
    [
        ("full-house", "461237/1259712"),
        ("small-straight", "335238079/544195584"),
        ("large-straight", "1299466681/4897760256"),
    ],
)
def test_a_live_joker_makes_the_last_box(box, fraction):
    assert str(advise(Position.of(card=Card.of(open=box))).odds[box].chance) == fraction


def test_twenty_rolls_do_not_overflow():
    assert pattern_odds("5x6", rolls=20).chance == (1 - Fraction(5, 6) ** 20) ** 5


def test_box_odds_match_the_slow_way(rules):
    rng = Random(5)
    for five_alike in (False, True, True):
        position = random_position(rules, rng, five_alike)
        card, dice, left = position.card, position.dice, position.rolls_left
        for box in card.open_boxes:

            def made(hand, box=box, card=card):
                entry = card.entries(hand).get(box.name)
                return Fraction(bool(entry) and entry.points >= max(1, 3 * box.face))

            slow, odds = SlowTurn(made), advise(position).odds[box.name]
            assert odds.chance == slow.hand(dice, left)
            assert odds.chance == chances_with(position, odds.hold)[box.name]
            for hold in position.holds()[::5]:
                assert chances_with(position, hold)[box.name] == slow.hold(hold, left)


def test_face_odds_count_at_least_so_many():
    odds = face_odds(Position.of("33456", rolls_left=1))
    assert odds[3] == [1, 1, Fraction(91, 216), Fraction(16, 216), Fraction(1, 216)]


def test_the_working_for_a_small_straight_only():
    [step] = working("small-straight-only", 1)
    assert Counter(count for _, count in step.hands) == {120: 2, 60: 12}
    assert [(group.ways, group.of) for group in step.groups if group.chance] == [(960, 7776)]


def test_the_working_for_a_yahtzee():
    first, *later = working("yahtzee", 3)
    assert [(group.ways, str(group.chance)) for group in first.groups] == [
        (720, "221/17496"),
        (5400, "113/3888"),
        (1500, "121/1296"),
        (150, "11/36"),
        (6, "1"),
    ]
    chain = {len(step.hold): [group.ways for group in step.groups] for step in later if step.rolls == 2}
    assert (chain[2], chain[3], chain[4]) == ([120, 80, 15, 1], [25, 10, 1], [5, 1])


@pytest.mark.parametrize("pattern", [*BY_ROLLS, "2x6"])
def test_every_step_adds_up_and_every_chance_it_uses_is_worked_out(pattern):
    steps = working(pattern, 4, "12446", "4")
    known = {(step.rolls, step.chance) for step in steps}
    for step in steps:
        assert sum(Fraction(group.ways, group.of) * group.chance for group in step.groups) == step.chance
        assert all((step.rolls - 1, g.chance) in known for g in step.groups if 0 < g.chance < 1)


def test_bad_questions_are_refused():
    with pytest.raises(IllegalError, match="do not include 6 6"):
        pattern_odds("yahtzee", dice="12346", hold="66")
    with pytest.raises(MalformedError, match="1 to 200"):
        pattern_odds("yahtzee", rolls=201)
    with pytest.raises(MalformedError, match="face 1 to 6"):
        pattern_odds("3x7")


def test_only_what_is_so_rounds_to_nothing_or_everything():
    chances = (0, 1e-9, 0.5, 1 - 1e-9, Fraction(10**30 - 1, 10**30), 1)
    assert list(map(percent, chances)) == ["0%", "<0.1%", "50.0%", ">99.9%", ">99.9%", "100%"]
    assert [loss(cost) for cost in (0, 1e-5, 0.004, 0.04, 4)] == [
        "equal",
        "<0.001",
        "−0.004",
        "−0.04",
        "−4.0",
    ]
    assert one_in(0.0077598) == "1 in 129"
