"""The one list of skills, and the sorting of mistakes under it."""

from collections import Counter
from random import Random

import pytest

from advisor import Card, Hold, IllegalError, Position, Score, advise
from advisor.bots.pocket.pages import steps_of
from advisor.game.events import Note, Rolled, Scored
from advisor.learn.drills import skill_puzzle
from advisor.learn.mistakes import lost_by_skill, skill_of
from advisor.learn.review import review
from advisor.learn.skills import SKILLS, THEMES, by_habit, habit_key, skills_under
from advisor.rules.rule_sets import YAHTZEE, read_rules
from tests.support.games import YATZY, new, played
from tests.support.learners import lacking, play_as

RELEASED_HABITS = (
    "lower-section short-upper early-chance stopping-early stray-die high-dice two-pairs filled-face"
    " missed-straight chasing-straights early-house wrong-zero dodging-zero"
)
# The pars settle every choice of box, a refused zero is mostly a spoilt bonus, and the rest are too rare.
SEEN_IN_GAMES = sorted(skills_under(YAHTZEE).keys() - {"pars", "dodging-zero", "jokers", "the-race"})


@pytest.mark.slow
@pytest.mark.parametrize("skill", SEEN_IN_GAMES)
def test_a_player_who_lacks_one_skill_is_told_of_it_first(skill):
    lost = Counter()
    for seed in range(12):
        lost.update(lost_by_skill(review(play_as(lacking(skill), new(seed=str(seed)))).players[0]))
    assert lost.most_common(1)[0][0] == skill


@pytest.mark.parametrize("bot", ["casual", "club"])
def test_skills_cover_most_points_lost_and_the_costliest_comes_first(bot):
    ledgers = [review(played(new(seed=str(seed)), bot)).players[0] for seed in range(6)]
    named = [list(lost_by_skill(ledger).values()) for ledger in ledgers]
    assert all(costs == sorted(costs, reverse=True) for costs in named)
    assert 0.85 < sum(map(sum, named)) / sum(ledger.lost for ledger in ledgers) < 1 + 1e-9


@pytest.mark.parametrize(
    ("dice", "rolls_left", "card", "played_move", "skill", "habit"),
    [
        ("66661", 0, {}, Score("four-of-a-kind"), "lower-section", "lower-section"),
        ("22555", 2, {}, Score("full-house"), "upper-triple", "early-house"),
        ("35566", 2, {}, Hold((5, 5, 6, 6)), "open-pair", "two-pairs"),
        ("23455", 2, {}, Hold((5, 5)), "made", "missed-straight"),
        ("12466", 0, {"open": "6s,4k,y", "upper": 45}, Score("sixes"), "close-bonus", "close-bonus"),
    ],
)
def test_a_mistake_has_one_skill_and_the_json_a_key_for_it(dice, rolls_left, card, played_move, skill, habit):
    position = Position.of(dice, rolls_left=rolls_left, card=Card.of(**card))
    assert skill_of(position, advise(position).moves[0].move, played_move) == skill
    assert habit_key(skill) == habit


def test_the_documented_habits_themes_and_steps_are_views_of_the_list():
    assert set(RELEASED_HABITS.split()) <= set(map(habit_key, SKILLS))
    assert {skill.theme for skill in SKILLS.values()} == set(THEMES)
    assert all(step.key in skills_under(rules) for rules in (YAHTZEE, YATZY) for step in steps_of(rules))
    assert by_habit({"made": 1, "large-draw": 2, "pars": 1}) == {"missed-straight": 3, "pars": 1}


def test_each_skill_has_a_short_name_of_its_own_and_the_bonus_comes_first():
    titles = [skill.title for skill in SKILLS.values()]
    assert (len(set(titles)), max(map(len, titles)) <= 19) == (len(titles), True)
    assert [skill.theme for skill in SKILLS.values()][:3] == ["upper-bonus"] * 3


def test_a_first_try_counts_towards_its_skill():
    game = new().play(Rolled((5, 5, 5, 2, 2)))
    game = game.play(Rolled((5,) * 5, (5, 5, 5), Note(first_try=Score("full-house"))))
    [ledger] = review(game.play(Scored("yahtzee"))).players
    assert lost_by_skill(ledger) == {"upper-triple": ledger.lost}


def test_kniffel_has_the_whole_course_and_rules_without_a_page_have_the_other_skills():
    assert list(skills_under(read_rules("kniffel"))) == list(skills_under(YAHTZEE))
    assert skills_under(YAHTZEE).keys() - skills_under(read_rules("yacht")).keys() == {
        *("pars", "high-pair", "jokers")
    }
    with pytest.raises(IllegalError, match="Jokers"):
        skill_puzzle(YATZY, "jokers", Random(1))


def test_the_search_for_a_drill_can_be_cancelled():
    def cancel(share):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        skill_puzzle(YAHTZEE, "open-pair", Random(1), progress=cancel)
