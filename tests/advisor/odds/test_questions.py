from dataclasses import replace
from fractions import Fraction
from math import comb
from random import Random

import numpy as np
import pytest

from advisor import Card, Hold, MalformedError, Position, Score, pattern_odds
from advisor.odds.box_chances import box_odds, chances_with, face_chance, face_odds, mean_points
from advisor.odds.equations import solve_exactly
from advisor.odds.events import read_event
from advisor.odds.question import OddsQuestion, StartingDice
from advisor.odds.this_turn import turn_points
from advisor.odds.waiting import wait_for, wait_in_turns
from advisor.odds.working import is_complete
from advisor.rules.dice import cup_of
from advisor.rules.rule_sets import YAHTZEE
from tests.support.patterns import brute_force, holds_of, random_pattern, throws


def question(pattern, rolls, dice=5):
    return OddsQuestion(read_event(pattern, YAHTZEE, dice), rolls, StartingDice())


@pytest.mark.parametrize(
    ("pattern", "dice", "rolls", "fraction"),
    [
        ("AAABC", 5, 1, "25/162"),
        ("AAABC", 5, 3, "2344475/3779136"),
        ("AABBC", 5, 1, "25/108"),
        ("AABB", 5, 1, "175/648"),
        ("sum>=25", 5, 1, "7/216"),
        ("sum>=25", 5, 3, "255120229/612220032"),
        ("full-house or large-straight", 5, 1, "5/72"),
        ("full-house or large-straight", 5, 3, "3181819/7558272"),
        ("not 1x6", 5, 1, "3125/7776"),
        ("123456", 6, 1, "5/324"),
        ("AAAAAA", 6, 3, "33391127/1632586752"),
        ("AAAAAA", 5, 3, "0"),
    ],
)
def test_known_answers(pattern, dice, rolls, fraction):
    assert str(pattern_odds(pattern, dice_count=dice, rolls=rolls).chance) == fraction


def test_the_most_dice_and_rolls():
    assert pattern_odds("8x6", dice_count=8, rolls=200).chance == (1 - Fraction(5, 6) ** 200) ** 8
    with pytest.raises(MalformedError, match="1 to 8"):
        pattern_odds("AA", dice_count=9)


@pytest.mark.parametrize("seed", range(20))
def test_random_patterns_match_brute_force(seed):
    rng, dice = Random(seed), seed % 5 + 1
    (text, fits), rolls = random_pattern(rng, dice), rng.randint(1, 3)
    slow = brute_force(lambda hand: Fraction(fits(hand)), dice)
    assert pattern_odds(text, dice_count=dice, rolls=rolls).chance == slow((), rolls)
    hand = rng.choice(cup_of(dice).hands)
    best = pattern_odds(text, dice=hand, dice_count=dice, rolls=rolls)
    assert best.chance == slow(best.hold, rolls) == max(slow(hold, rolls) for hold in holds_of(hand))
    assert pattern_odds(text, dice=hand, hold=hand[1:], dice_count=dice, rolls=rolls).chance == slow(
        hand[1:], rolls
    )


@pytest.mark.parametrize("seed", range(16))
def test_the_working_of_any_pattern_adds_up(seed):
    dice = seed % 8 + 1
    asked = question(random_pattern(Random(seed), dice)[0], 3, dice)
    steps = list(asked.working())
    known = {(step.rolls, step.chance) for step in steps}
    assert (steps[0].chance, is_complete(steps)) == (asked.answer.chance, True)
    for step in steps:
        assert sum(Fraction(group.ways, group.of) * group.chance for group in step.groups) == step.chance
        assert all((step.rolls - 1, g.chance) in known for g in step.groups if 0 < g.chance < 1)


def test_a_very_long_working_stops_and_says_so():
    assert is_complete(list(question("full-house", 20).working()))
    steps = list(question("full-house", 21).working())
    assert (steps[-1].rolls, is_complete(steps)) == (19, False)


def test_rolls_until_a_yahtzee():
    wait = wait_for(read_event("yahtzee", YAHTZEE), StartingDice())
    assert (wait.mean, wait.needed["0.95"], wait.needed["0.99"]) == (Fraction(191283, 17248), 23, 32)
    by_roll = question("yahtzee", 32).by_roll
    assert [round(by_roll[rolls - 1], 6) for rolls in (23, 32)] == [0.951242, 0.990430]


def test_rolls_until_from_a_hand():
    yahtzee = read_event("yahtzee", YAHTZEE)
    wait = wait_for(yahtzee, StartingDice((1, 4, 4, 4, 4)))
    assert (wait.mean, wait.hold, wait.needed["0.5"]) == (6, (4, 4, 4, 4), 4)
    assert wait_for(yahtzee, StartingDice((1, 4, 4, 4, 4), ())).mean == Fraction(191283, 17248)
    assert wait_for(yahtzee, StartingDice((4,) * 5)).mean == 0
    assert wait_for(read_event("any", YAHTZEE), StartingDice()).mean == 1
    assert wait_for(read_event("sum>30", YAHTZEE), StartingDice()) is None


@pytest.mark.parametrize(
    "chance", [Fraction(1, 1296), Fraction(1, 2), Fraction(347897, 7558272), Fraction(1)]
)
def test_turns_until_a_level_are_the_fewest_that_reach_it(chance):
    for level, turns in wait_in_turns(chance).needed.items():
        assert (1 - chance) ** turns <= 1 - Fraction(level) < (1 - chance) ** (turns - 1)


def test_a_hold_needs_no_hand():
    straight, start = read_event("large-straight", YAHTZEE), StartingDice.read(None, "2345", 5)
    assert (OddsQuestion(straight, 2, start).answer.chance, wait_for(straight, start).mean) == (
        Fraction(5, 9),
        3,
    )
    assert wait_for(straight, StartingDice.read(None, "23456", 5)).mean == 0


def test_rolls_until_eight_sixes():
    """It is the longest of eight waits for a 6."""
    mean = sum((-1) ** (n + 1) * comb(8, n) / (1 - Fraction(5, 6) ** n) for n in range(1, 9))
    assert wait_for(read_event("8x6", YAHTZEE, 8), StartingDice()).mean == mean


@pytest.mark.parametrize("seed", range(12))
def test_rolls_until_random_patterns_cannot_be_bettered(seed):
    """Only the true means are each one roll more than the best that follows."""
    dice = seed % 2 + 2
    text, fits = random_pattern(Random(seed), dice)
    event, hands = read_event(text, YAHTZEE, dice), cup_of(dice).hands
    if not any(map(fits, hands)):
        assert wait_for(event, StartingDice()) is None
        return
    means = {hand: wait_for(event, StartingDice(hand)).mean for hand in hands}

    def after(hold):
        ways = throws(hold, dice)
        return 1 + sum(count * means[hand] for hand, count in ways.items()) / ways.total()

    assert wait_for(event, StartingDice()).mean == after(())
    assert means == {hand: 0 if fits(hand) else min(map(after, holds_of(hand))) for hand in hands}


def test_equations_with_long_solutions_are_solved_exactly():
    matrix = 10**6 * np.eye(60, dtype=np.int64) - np.random.default_rng(1).integers(0, 30_000, (60, 60))
    numerators, denominator = solve_exactly(matrix, np.full(60, 10**6))
    assert denominator.bit_length() > 1000
    assert set(matrix.astype(object) @ numerators) == {10**6 * denominator}


def test_so_many_of_so_many_turns():
    yahtzee, chance = question("yahtzee", 3), Fraction(347897, 7558272)
    assert round(float(yahtzee.in_turns(13, 1)), 6) == 0.458050
    assert yahtzee.in_turns(3, 3) == chance**3
    for times in range(1, 8):
        ways = (comb(7, count) * chance**count * (1 - chance) ** (7 - count) for count in range(times, 8))
        assert yahtzee.in_turns(7, times) == sum(ways)
        assert (question("any", 1).in_turns(7, times), question("sum<5", 1).in_turns(7, times)) == (1, 0)


def test_this_turn_alone():
    means = turn_points(Position.of("44455", rolls_left=1))
    assert next(iter(means.items())) == (Score("full-house"), 25)
    assert (means[Hold((4, 5))], means[Hold((4, 4, 4))]) == (Fraction(1639, 72), Fraction(745, 36))
    assert turn_points(Position.of()) == {Hold(()): Fraction(61958794435, 2176782336)}


def test_a_question_about_a_card_says_when_jokers_count():
    def words(card):
        return OddsQuestion.about_box(Position(card), YAHTZEE.box("fh")).event.words

    assert words(Card.of()).endswith("(five alike is not enough)")
    assert words(Card.of(open="full-house")).endswith("with this card's jokers")


ODD_RULES = {
    "one die, one roll": {"dice": 1, "rolls": 1},
    "ten rolls": {"dice": 3, "rolls": 10},
    "top-down": {"dice": 4, "rolls": 2, "order": "top-down"},
    "maximum joker": {"rolls": 2, "joker": "maximum"},
}


@pytest.mark.parametrize("changes", ODD_RULES.values(), ids=ODD_RULES)
def test_a_turn_under_other_rules_matches_brute_force(changes):
    rules = replace(YAHTZEE, **changes)
    card = Card(rules, frozenset({"twos", "fives", "three-of-a-kind", "chance"}), 58, rules.dice == 5)
    position, rolls, dice = Position(card), rules.rolls, rules.dice
    for box in card.open_boxes:

        def made(hand, box=box):
            entry = card.entries(hand).get(box.name)
            return Fraction(bool(entry) and entry.points >= max(1, card.count_wanted(box) * box.face))

        chance = brute_force(made, dice)((), rolls)
        assert box_odds(position)[box.name].chance == chances_with(position, ())[box.name] == chance
        assert OddsQuestion.about_box(position, box).answer.chance == chance
    every_six = (1 - Fraction(5, 6) ** rolls) ** dice
    assert face_odds(position)[6][-1] == face_chance((), rolls, 6, dice, dice) == every_six
    assert mean_points(position, rules.box("sixes")) == pytest.approx(6 * dice * (1 - (5 / 6) ** rolls))
    most = brute_force(lambda hand: Fraction(max(each.total for each in card.entries(hand).values())), dice)
    assert turn_points(position) == {Hold(()): most((), rolls)}
