"""Reviews, skills, drills and lessons under rules other than Yahtzee's."""

from contextlib import suppress
from random import Random

import pytest

from advisor.learn import drills
from advisor.learn.drills import NoPuzzleError, own_mistakes, skill_puzzle
from advisor.learn.lessons import rule_to_teach, teach
from advisor.learn.mistakes import lost_by_skill
from advisor.learn.record import dump_puzzle, load_puzzle
from advisor.learn.review import review
from advisor.learn.skills import THEMES, skills_under
from advisor.rules.rule_sets import read_rules
from tests.support.games import new, played_at_random
from tests.support.learners import lacking, play_as
from tests.support.random_rules import random_rules


@pytest.mark.parametrize("seed", range(20))
def test_a_review_adds_up_and_names_only_skills_that_the_rules_allow(seed):
    rng = Random(seed)
    rules = random_rules(rng, most_dice=5)
    reviewed = review(played_at_random(new(rules=rules, seed=str(seed)), rng))
    [ledger] = reviewed.players
    assert ledger.par + ledger.luck - ledger.mistakes == pytest.approx(ledger.score, abs=1e-6)
    assert lost_by_skill(ledger).keys() <= skills_under(rules).keys()
    for puzzle in own_mistakes(reviewed, 0):
        assert puzzle.mark(puzzle.tempting) == "wrong"
        assert load_puzzle(dump_puzzle(puzzle)) == puzzle


def test_a_drill_is_a_real_trap(monkeypatch):
    monkeypatch.setattr(drills, "_SEARCHED_STARTS", 20)
    rng, posed = Random(3), set()
    for rules in (random_rules(rng, most_dice=4) for _ in range(8)):
        for skill in skills_under(rules):
            with suppress(NoPuzzleError):  # A small rule set may hold no trap of a skill.
                puzzle = skill_puzzle(rules, skill, rng)
                assert (puzzle.skill(), puzzle.mark(puzzle.tempting)) == (skill, "wrong")
                posed.add(skill)
    assert len(posed) >= 6


@pytest.mark.parametrize(
    ("name", "skills", "themes"),
    [
        ("kniffel", "", ""),
        ("yacht-classic", "close-bonus drop-bonus", "jokers"),
        ("crag", "lower-section early-chance stray-die open-pair upper-triple", "jokers"),
        (
            "yatzy-forced",
            "lower-section short-upper chasing-straights wrong-zero",
            "upper-bonus give-up jokers",
        ),
    ],
)
def test_what_does_not_apply_is_absent(name, skills, themes):
    offered = skills_under(read_rules(name))
    assert offered.keys().isdisjoint(skills.split())
    assert set(THEMES) - {skill.theme for skill in offered.values()} == set(themes.split())


def test_in_a_fixed_order_a_player_who_collects_any_face_is_told_to_look_at_the_next_box():
    rules = read_rules("yatzy-forced")
    [ledger] = review(play_as(lacking("open-face"), new(rules=rules))).players
    assert lost_by_skill(ledger)["open-face"] > ledger.lost / 2
    assert "the next box" in skills_under(rules)["open-face"].why


@pytest.mark.slow
@pytest.mark.parametrize(("name", "skill"), [("crag", "open-face"), ("yatzy-forced", "stopping-early")])
def test_rules_without_a_page_have_lessons_with_their_own_positions_and_no_rule_of_thumb(name, skill):
    rules = read_rules(name)
    example = teach(skill, rules, (), Random(0)).example
    assert (example.rules, example.skill(), rule_to_teach(skill, rules, ())) == (rules, skill, "")
