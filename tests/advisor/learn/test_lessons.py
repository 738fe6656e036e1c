"""No lesson's answer contradicts the advice, or the page without saying so."""

from random import Random

import pytest

from advisor import Hold, Position, Score
from advisor.advice.moves import for_points
from advisor.advice.reasons import CLOSE_CALL
from advisor.bots.pocket.pages import pocket_page
from advisor.learn.course import course, lesson_on
from advisor.learn.drills import habit_puzzle, position_of, puzzle_at, similar_puzzle
from advisor.learn.habit_list import HABITS
from advisor.learn.habits import habit_of
from advisor.learn.ideas import THE_RACE, idea_worth
from advisor.learn.lessons import teach
from advisor.learn.remedies import remedy_for
from advisor.learn.temptations import habit_move
from advisor.rules.dice import ordered
from advisor.rules.rule_sets import YAHTZEE
from tests.support.games import YATZY, all_but, study

LESSONS = course(YAHTZEE)


def answers(teaching):
    """Each puzzle's position and best move, and whether it is an exception."""
    for at, puzzle in enumerate((teaching.example, *teaching.tries), -1):
        advice = puzzle.advice()
        assert puzzle.is_solved_by(advice.moves[0].move)
        assert not puzzle.is_solved_by(puzzle.tempting)
        yield puzzle, advice.position, advice.moves[0].move, at in teaching.exceptions


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "step"), [*((YAHTZEE, step) for step in range(1, 11)), (YATZY, 1), (YATZY, 6)], ids=str
)
def test_a_steps_answers_are_the_pages_and_the_advices(rules, step):
    teaching = teach(course(rules)[step - 1], rules, Random(step))
    assert (len(teaching.tries), len(teaching.exceptions)) == (5, 2)
    for puzzle, position, best, is_exception in answers(teaching):
        before, now, whole = (pocket_page(rules, at).follow(position).move for at in (step - 1, step, None))
        assert best == now == whole
        assert (before == now) == is_exception
        assert remedy_for(position, puzzle.tempting, step).taught


@pytest.mark.slow
@pytest.mark.parametrize("lesson", LESSONS[10:], ids=lambda lesson: lesson.key)
def test_an_idea_says_that_it_improves_on_the_page_and_does(lesson):
    teaching = teach(lesson, YAHTZEE, Random(1))
    assert "improves on the page" in teaching.worth
    worth = idea_worth(lesson.key, YAHTZEE)
    assert worth.mean > worth.error
    assert teaching.exceptions or lesson.key == THE_RACE
    for puzzle, position, best, is_exception in answers(teaching) if lesson.key != THE_RACE else ():
        assert (pocket_page(YAHTZEE).follow(position).move == best) == is_exception
        cure = remedy_for(position, puzzle.tempting)
        assert cure.taught if is_exception else cure.rule == f"Your page misses this. {lesson.rule}"


@pytest.mark.slow
@pytest.mark.parametrize("habit", sorted(HABITS.keys() - {lesson.key for lesson in LESSONS}))
def test_another_habits_lesson_agrees_with_the_page(habit):
    teaching = teach(lesson_on(habit, YAHTZEE), YAHTZEE, Random(1))
    for puzzle, position, best, is_exception in answers(teaching):
        assert pocket_page(YAHTZEE).follow(position).move == best
        moves = (puzzle.tempting, best) if is_exception else (best, puzzle.tempting)
        assert habit_of(position, *moves) == habit


@pytest.mark.parametrize(
    ("dice", "rolls_left", "tried", "step", "source", "words"),
    [
        ("23455", 2, Hold((5, 5)), 1, "your page, step 1", "five in a row"),
        ("23455", 2, Hold((5, 5)), None, "your page, step 1", "five in a row"),
        ("16666", 0, Score("four-of-a-kind"), 2, "your page, step 2", "Sixes is 2×24−37 = +11"),
        ("16666", 0, Score("four-of-a-kind"), 1, "to come, step 2", "Four of a kind is 25−20 = +5"),
        ("22233", 2, Score("full-house"), None, "beyond the page", "keep the three alike"),
        ("34566", 2, Hold((3, 4, 5, 6)), None, "beyond the page", "grow at one end only"),
    ],
)
def test_the_rule_that_would_have_found_the_move(dice, rolls_left, tried, step, source, words):
    position = Position.of(dice, rolls_left=rolls_left)
    cure = remedy_for(position, tried, step)
    assert for_points(position).of(tried).cost > CLOSE_CALL
    assert (cure.source, words in cure.rule) == (source, True)


@pytest.mark.parametrize(
    ("card", "dice", "rolls_left", "tempting"),
    [
        ({}, (6, 6, 1, 6, 6), 0, Score("four-of-a-kind")),
        ({}, (5, 1, 5, 1, 2), 2, Hold((1, 1, 5, 5))),
        (all_but("sixes", "large-straight", "yahtzee"), (2, 4, 4, 6, 6), 0, Score("large-straight")),
    ],
)
def test_a_mistake_comes_back_with_other_dice_and_the_same_idea(card, dice, rolls_left, tempting):
    mistake = puzzle_at(study(card, dice, rolls_left).setup.start, tempting)
    siblings = [similar_puzzle(mistake, Random(seed)) for seed in range(5)]
    for each in siblings:
        assert ordered(each.start.dice) != ordered(dice)
        assert (each.habit(), each.is_solved_by(each.tempting)) == (mistake.habit(), False)
    assert len({ordered(each.start.dice) for each in siblings}) > 1


@pytest.mark.parametrize("habit", ["early-house", "lower-section"])
def test_a_habits_drills_ask_its_exception_too(habit):
    rng = Random(1)
    puzzles = [habit_puzzle(YAHTZEE, habit, rng) for _ in range(8)]
    urged_is_right = [
        habit_of(position_of(each.start), each.tempting, each.advice().moves[0].move) == habit
        for each in puzzles
    ]
    assert set(urged_is_right) == {True, False}


def test_nobody_is_tempted_by_the_six_beside_three_threes():
    assert habit_move("high-dice", for_points(Position.of("13336"))) == Hold((3, 3, 3))
