"""Reviews, habits, drills and lessons under rules other than Yahtzee's."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from advisor.learn import drills
from advisor.learn.course import lesson_on
from advisor.learn.drills import NoPuzzleError, fresh_puzzle, own_mistakes, themes_under
from advisor.learn.habit_list import HABITS, habits_under, plays_like_yahtzee
from advisor.learn.habits import habit_of, lost_by_habit
from advisor.learn.lessons import teach
from advisor.learn.record import dump_puzzle, load_puzzle
from advisor.learn.review import review
from advisor.rules.rule_sets import read_rules
from tests.support.games import new, played_at_random
from tests.support.habits import habit_game
from tests.support.random_rules import random_rules


@pytest.mark.parametrize("seed", range(20))
def test_a_review_adds_up_and_names_only_habits_that_the_rules_allow(seed):
    rng = Random(seed)
    rules = random_rules(rng, most_dice=5)
    reviewed = review(played_at_random(new(rules=rules, seed=str(seed)), rng))
    [ledger] = reviewed.players
    assert ledger.par + ledger.luck - ledger.mistakes == pytest.approx(ledger.score, abs=1e-6)
    assert lost_by_habit(ledger).keys() <= habits_under(rules).keys()
    for puzzle in own_mistakes(reviewed, 0):
        assert not puzzle.is_solved_by(puzzle.tempting)
        assert load_puzzle(dump_puzzle(puzzle)) == puzzle


def test_a_drill_is_a_real_trap(monkeypatch):
    monkeypatch.setattr(drills, "_SEARCHED_STARTS", 40)
    rng, posed = Random(3), set()
    for rules in (random_rules(rng, most_dice=4) for _ in range(12)):
        for theme in themes_under(rules):
            with suppress(NoPuzzleError):  # A small rule set may hold no trap of a theme.
                puzzle = fresh_puzzle(rules, theme, rng)
                assert puzzle.theme == theme
                assert not puzzle.is_solved_by(puzzle.tempting)
                posed.add(theme)
    assert len(posed) >= 5


@pytest.mark.parametrize(
    ("name", "habits", "themes"),
    [
        ("kniffel", "", ""),
        ("yacht-classic", "", "upper-bonus jokers"),
        ("crag", "lower-section early-chance stray-die two-pairs early-house", "upper-bonus jokers"),
        (
            "yatzy-forced",
            "lower-section short-upper early-chance two-pairs chasing-straights early-house wrong-zero"
            " dodging-zero",
            "give-up jokers",
        ),
    ],
)
def test_what_does_not_apply_is_absent(name, habits, themes):
    rules = read_rules(name)
    assert HABITS.keys() - habits_under(rules).keys() == set(habits.split())
    assert set(drills.DRILL_THEMES) - set(themes_under(rules)) == set(themes.split())
    assert plays_like_yahtzee(rules) == (name == "kniffel")


def test_in_a_fixed_order_a_player_who_collects_any_face_is_told_to_look_at_the_next_box():
    rules, lost = read_rules("yatzy-forced"), Counter()
    for advice, move in habit_game("filled-face", rules, Random(1)):
        lost[habit_of(advice.position, advice.moves[0].move, move)] += advice.of(move).cost
    assert lost["filled-face"] > lost.total() / 2
    assert habits_under(rules)["filled-face"].title == "Ignoring the next box"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["crag", "yatzy-forced"])
def test_each_habit_has_a_lesson_with_an_example_under_these_rules(name):
    rules = read_rules(name)
    for key, habit in habits_under(rules).items():
        if (name, key) == ("crag", "dodging-zero"):  # Possible, but too cheap there for an example.
            continue
        lesson = lesson_on(key, rules)
        example = teach(lesson, rules, Random(0)).example
        assert (lesson.title, lesson.rule) == (habit.title, habit.caution)
        assert (example.start.sheet.card.rules, example.habit()) == (rules, key)
