from textwrap import wrap

import pytest

from advisor import Hold
from advisor.learn import lessons
from advisor.learn.course import LESSONS
from advisor.learn.drills import puzzle_at
from advisor.learn.habit_list import HABITS
from advisor.learn.habits import habit_of
from advisor.learn.record import dump_puzzle, load_puzzle
from advisor.rules.rule_sets import YAHTZEE
from tests.support.slow import SlowTurn

WIDTH, HEIGHT = 54, 12
# From carrying the chance of every card forward through a game of best play.
USUAL = dict(
    zip(
        (box.name for box in YAHTZEE.boxes),
        (1.88, 5.28, 8.57, 12.16, 15.69, 19.19, 21.66, 13.09, 22.59, 29.46, 32.71, 16.87, 22.01),
        strict=True,
    )
)

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.key)


def rule_prefers(lesson, position, first, second):
    dice = position.dice
    if lesson.key == "opening-holds":
        biggest = max((dice.count(face), face) for face in dice)
        runs = [run for run in YAHTZEE.box("small-straight").runs if set(run) <= set(dice)]
        return first == Hold(runs[0] if runs else (biggest[1],) * biggest[0])
    if lesson.key == "usual-scores":
        above = [YAHTZEE.box(move.box).points(dice) - USUAL[move.box] for move in (first, second)]
        return above[0] > above[1]
    return habit_of(position, first, second) == lesson.key


def test_every_habit_has_one_lesson():
    assert sorted(lesson.key for lesson in LESSONS) == sorted([*HABITS, "opening-holds", "usual-scores"])


@each_lesson
def test_the_rule_holds_in_the_positions_posed(lesson):
    for case in (lesson.example, *lesson.tries):
        puzzle = puzzle_at(case.start, case.tempting)
        advice = puzzle.advice()
        assert advice.of(case.tempting).cost >= 0.75
        assert rule_prefers(lesson, advice.position, advice.moves[0].move, case.tempting)
        assert load_puzzle(dump_puzzle(puzzle)) == puzzle


@each_lesson
def test_the_rule_fails_in_the_exception(lesson):
    by_the_rule = lesson.exception.tempting
    advice = puzzle_at(lesson.exception.start, by_the_rule).advice()
    assert advice.of(by_the_rule).cost >= 0.5
    assert rule_prefers(lesson, advice.position, by_the_rule, advice.moves[0].move)


@each_lesson
def test_pages_fit_a_dialog_and_state_the_computed_cost(lesson, monkeypatch):
    monkeypatch.setattr(lessons, "_GAMES", 3)
    monkeypatch.setattr(lessons, "best_means", lambda rules, progress: list(USUAL.values()))
    for page in lessons.teach(lesson).pages:
        lines = sum(len(wrap(paragraph, WIDTH)) + 1 for paragraph in page.paragraphs) - 1
        assert lines + len(page.table) + bool(page.table) <= HEIGHT
        assert sum(max(map(len, column)) + 2 for column in zip(*page.table, strict=True)) - 2 <= WIDTH
        if page.puzzle:
            cost = page.puzzle.advice().of(page.puzzle.tempting).cost
            assert f"by {cost:.1f} points" in " ".join(page.paragraphs)


@pytest.mark.slow
def test_the_lesson_gives_each_boxs_usual_score():
    [table] = [page.table for page in lessons.teach(LESSONS[1]).pages if page.table]
    shown = {label: points for row in table[1:] for label, *points in (row[:3], row[3:]) if label}
    assert shown == {
        box.label: [f"{USUAL[box.name]:.1f}", f"{SlowTurn(box.points).hold((), 3):.1f}"]
        for box in YAHTZEE.boxes
    }
