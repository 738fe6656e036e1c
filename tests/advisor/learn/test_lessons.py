"""What the teacher says and asks never contradicts the advice, nor what it has taught."""

import re
from random import Random

import pytest

from advisor import Card, Hold, Position, Score
from advisor.advice.moves import for_points
from advisor.advice.phrases import move_as_object
from advisor.advice.reasons import risk_of
from advisor.bots.pocket.pages import pocket_page
from advisor.learn.drills import Puzzle, sibling_of, skill_puzzle
from advisor.learn.lessons import teach
from advisor.learn.mistakes import skill_in
from advisor.learn.review import review
from advisor.learn.rules_of_thumb import quoted_rule, rule_of
from advisor.learn.skills import skills_under
from advisor.learn.temptations import move_without
from advisor.rules.dice import ordered
from advisor.rules.rule_sets import YAHTZEE, read_rules
from tests.support.games import YATZY, all_but, new, study
from tests.support.learners import knowing_steps, lacking, like_bot, play_as


def mistakes(rules, games):
    players = like_bot("casual"), like_bot("club"), knowing_steps(1), lacking("made"), lacking("three-alike")
    for seed in range(games):
        game = play_as(players[seed % len(players)], new(rules=rules, seed=str(seed)))
        yield from review(game).players[0].costliest()


def names_in(text, boxes):
    return [box.label for box in boxes if re.search(rf"\b{box.label}\b", text, re.IGNORECASE)]


@pytest.mark.parametrize("name", ["yahtzee", "yatzy"])
def test_a_rule_that_is_quoted_gives_the_advised_move_and_names_only_open_boxes(name, thorough):
    rules, quoted = read_rules(name), set()
    for decision in mistakes(rules, 100 if thorough else 10):
        if sentence := quoted_rule(decision.position, decision.tried):
            quoted.add(skill_in(decision))
            assert rule_of(skill_in(decision), rules).follow(decision.position) == decision.best
            assert not names_in(sentence, decision.position.card.filled_boxes)
            assert "par" not in sentence.split()
    assert len(quoted) >= 8


@pytest.mark.parametrize(
    ("dice", "rolls_left", "card", "tried", "words"),
    [
        ("23455", 2, {}, Hold((5, 5)), "^Keep a full house, or four or five in a row"),
        ("23455", 2, {"filled": "fh"}, Hold((5, 5)), "^Keep four or five in a row"),
        ("16666", 0, {}, Score("four-of-a-kind"), "in its upper box"),
        ("14555", 2, {"open": "4k,4s", "upper": 50}, Hold((1,)), "^If Four of a kind is open, keep three"),
        ("22233", 2, {}, Score("full-house"), "^$"),  # The page's rule leaves out 2s.
    ],
)
def test_the_rule_that_is_quoted(dice, rolls_left, card, tried, words):
    position = Position.of(dice, rolls_left=rolls_left, card=Card.of(**card))
    assert re.search(words, quoted_rule(position, tried))


def test_what_a_move_risks_gives_no_better_move_away():
    for decision in mistakes(YAHTZEE, 10):
        position, best = decision.position, decision.best
        risk = risk_of(position, decision.tried)
        assert re.fullmatch(r"[A-Z].{20,170}\.", risk)
        assert move_as_object(best, position) not in risk
        if isinstance(best, Score) and isinstance(decision.tried, Score):
            assert YAHTZEE.box(best.box).label not in risk


def test_a_box_is_not_said_to_wait_if_the_best_move_plays_for_it_too():
    position = Position.of("25555")
    assert for_points(position).moves[0].move == Hold((5, 5, 5, 5))
    assert "wait" not in risk_of(position, Hold((5, 5, 5))) + risk_of(Position.of("12233"), Hold((3,)))


def test_the_risk_of_a_short_score_is_the_bonus():
    position = Position.of("12466", rolls_left=0, card=Card.of(open="6s,4k,y", upper=45))
    assert re.fullmatch(
        r"It spends Sixes on only two 6s. That loses the upper bonus, which is still \d+% likely.",
        risk_of(position, Score("sixes")),
    )


@pytest.mark.slow
@pytest.mark.parametrize("rules", [YAHTZEE, YATZY], ids=lambda rules: rules.name)
def test_a_lesson_is_passed_by_its_rule_and_failed_without_its_skill(rules, thorough):
    skills = list(skills_under(rules))
    for at, skill in list(enumerate(skills))[:: 1 if thorough or rules == YAHTZEE else 4]:
        taught = {*skills[: at + 1]}
        lesson = teach(skill, rules, taught - {skill}, Random(at))
        rule = rule_of(skill, rules)
        assert (len(lesson.own), len(lesson.mixed)) == (2, 4)
        for puzzle in (lesson.example, lesson.with_the_rule, *(lesson.mixed[each] for each in lesson.own)):
            assert puzzle.mark(move_without(skill, puzzle.advice()), taught) == "wrong", skill
            assert rule is None or puzzle.mark(rule.follow(puzzle.position), taught) == "right", skill


def test_nothing_is_wrong_for_less_than_a_point_nor_for_following_the_course():
    taught, marks = {"made", "pars", "open-face"}, set()
    page = pocket_page(YAHTZEE, 3)
    game = play_as(knowing_steps(3), new(seed="4"))
    for before, _ in game.steps():
        if before.dice:
            puzzle = Puzzle(
                study(before.sheets[0].points, before.dice, before.rolls_left).setup.start, Hold(())
            )
            if (followed := page.follow(puzzle.position)).rule != page.keeping[-1]:
                marks.add(puzzle.mark(followed.move, taught))
            close = [ranked.move for ranked in for_points(puzzle.position).moves if ranked.cost < 1]
            assert {puzzle.mark(move) for move in close} == {"right"}
    assert marks == {"right", "by the course"}


def test_the_page_is_no_excuse_once_a_lesson_has_shown_where_it_falls_short():
    puzzle = Puzzle(study({}, (3, 4, 5, 6, 6), 2).setup.start, Hold((3, 4, 5, 6)))
    marks = [puzzle.mark(puzzle.tempting, taught) for taught in ((), {"made"}, {"made", "chasing-straights"})]
    assert marks == ["wrong", "by the course", "wrong"]


def test_the_pars_are_asked_through_a_choice_of_box():
    puzzle = skill_puzzle(YAHTZEE, "pars", Random(1))
    assert (puzzle.position.rolls_left, type(puzzle.tempting)) == (0, Score)


@pytest.mark.parametrize(
    ("card", "dice", "rolls_left", "tempting"),
    [
        ({}, (6, 6, 1, 6, 6), 0, Score("four-of-a-kind")),
        ({}, (5, 1, 5, 1, 2), 2, Hold((1, 1, 5, 5))),
        (all_but("sixes", "large-straight", "yahtzee"), (2, 4, 4, 6, 6), 0, Score("large-straight")),
    ],
)
def test_a_mistake_comes_back_with_another_card_other_dice_and_the_same_idea(
    card, dice, rolls_left, tempting
):
    mistake = Puzzle(study(card, dice, rolls_left).setup.start, tempting)
    siblings = [sibling_of(mistake, Random(seed)) for seed in range(3)]
    for each in siblings:
        assert ordered(each.start.dice) != ordered(dice)
        assert each.position.card.open != mistake.position.card.open
        assert (each.skill(), each.mark(each.tempting)) == (mistake.skill(), "wrong")
    assert len({each.position for each in siblings}) == 3


def test_nobody_is_tempted_by_the_six_beside_three_threes():
    assert move_without("high-dice", for_points(Position.of("13336"))) == Hold((3, 3, 3))
