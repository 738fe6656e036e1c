"""A player's days of practice, and where they stand in the course."""

import json
from collections import defaultdict
from datetime import date, datetime, timedelta, timezone
from random import Random

import pytest

from advisor import Score
from advisor.game.events import Rolled, Scored
from advisor.learn.drills import Puzzle
from advisor.learn.lessons import teach
from advisor.learn.review import review
from advisor.learn.skills import skills_under
from advisor.rules.rule_sets import YAHTZEE, read_rules
from tests.support.games import YATZY, by_the_page, new, played
from tests.support.learners import lacking, like_bot, play_as
from tests.support.sessions import sql
from tests.yahtzee_tui.store.test_migrations import restore
from yahtzee_tui.store import Store, course, deck, games, grading, learning, people, players, settings
from yahtzee_tui.store.saved import Saved
from yahtzee_tui.store.sitting import MOST_DUE, Question, Sitting

LATER = datetime(2090, 3, 1, 12)
"""A time by which every new drill is due. It is fixed, since the date seeds the daily game."""


def finish(store, game, when=None):
    games.save(store, Saved(game.with_setup(started=when.astimezone()) if when else game))
    grading.catch_up(store)


def sitting_at(store, now):
    return Sitting(store, "Ana", clock=lambda: now)


def spend_the_day(store, now, player, rng):
    """Do all that Today lists, as this player would. Gives the questions and the lesson that was offered."""
    sitting, asked = sitting_at(store, now), []
    daily = new(seed=f"daily {now.date()}", mode="daily")
    if is_first_day := not sitting.today().has_started:
        finish(store, play_as(player, daily), now)
    while found := sitting.next_position(rng):
        question, puzzle = found
        asked.append(found)
        sitting.answered(question, puzzle.mark(player(puzzle.advice()), sitting.course().taught))
    if skill := sitting.today().lesson:
        lesson = teach(skill.key, sitting.rules, sitting.course().taught, rng)
        own = [lesson.mixed[at] for at in lesson.own]
        sitting.took(skill.key, all(each.mark(player(each.advice())) == "right" for each in own))
    if not is_first_day:
        finish(store, play_as(player, daily), now + timedelta(minutes=5))
    return asked, skill and skill.key


@pytest.mark.slow
def test_a_player_who_lacks_one_skill_is_not_passed_in_it_and_is_offered_it_within_three_days(
    tmp_path, thorough
):
    offered, skills = [], list(skills_under(YAHTZEE))
    for run in range(5 if thorough else 1):
        for skill in skills if thorough else skills[2::4]:
            store, rng = Store(tmp_path / f"{run}{skill}.db"), Random(run)
            days = [LATER + timedelta(10 * run + number) for number in range(3)]
            lessons = [spend_the_day(store, day, lacking(skill), rng)[1] for day in days]
            assert not course.load(store, "Ana", YAHTZEE).standings[skill].days_right, skill
            offered.append((skill, skill in lessons))
    missed = [skill for skill, was_offered in offered if not was_offered]
    assert len(missed) <= 0.1 * len(offered), missed


@pytest.mark.slow
def test_thirty_days_with_gaps_and_a_journey_repeat_no_card_and_keep_to_their_cap(store, thorough):
    rng, run, days_asked, last_game = Random(1), 0, defaultdict(list), None
    for number in range(30 if thorough else 12):
        if number in (4, 11, 12, 13, 20):
            run = 0
            continue
        zone = timezone(timedelta(hours=1 if number < 16 else -8))
        now = (LATER + timedelta(number)).replace(hour=rng.choice((5, 12, 23)), minute=30, tzinfo=zone)
        before = sitting_at(store, now).today()
        assert (before.streak, before.is_done, before.answered) == (run, False, 0)
        asked, _ = spend_the_day(store, now, like_bot("casual"), rng)
        assert 0 < len(asked) <= MOST_DUE
        if last_game:
            assert asked[0][1].position == review(last_game).players[0].costliest()[0].position
        for question, puzzle in asked:
            days_asked[puzzle.position].append(number)
            if isinstance(question.subject, Puzzle) and not question.is_from_last_game:
                days_asked[question.subject.position].append(number)
        run, last_game = run + 1, games.latest(store).game if number else None
        assert sitting_at(store, now).today().streak == run
    returning = [days for days in days_asked.values() if days[1:]]
    assert returning
    assert all(third - first >= 7 for days in returning for first, third in zip(days, days[2:], strict=False))


def test_the_last_games_costliest_mistake_comes_first_although_a_lesser_one_is_older(store):
    def game_that_opens_by_wasting_a_straight(seed):
        game = new(seed=seed).play(Rolled((1, 2, 3, 4, 6))).play(Scored("small_straight"))
        return game.play(Rolled((6,) * 5)).play(Scored("ones")) if seed == "last" else game

    finish(store, played(game_that_opens_by_wasting_a_straight("first")), LATER)
    sitting = sitting_at(store, LATER)
    sitting.answered(sitting.next_position(Random(1))[0], "right")
    finish(store, played(game_that_opens_by_wasting_a_straight("last")), LATER + timedelta(hours=1))
    question, puzzle = sitting.next_position(Random(1))
    assert (question.is_from_last_game, puzzle.tempting) == (True, Score("ones"))
    sitting.answered(question, "wrong")
    assert not sitting.next_position(Random(1))[0].is_from_last_game


def test_a_skill_is_learnt_on_a_second_day_and_comes_back_if_it_fails_in_games(store):
    def standing():
        return course.load(store, "Ana", YAHTZEE).standings["lower-section"]

    sitting_at(store, LATER).took("lower-section", is_passed=True)
    sitting_at(store, LATER).took("lower-section", is_passed=True)
    assert (standing().days_right, standing().is_learnt) == (1, False)
    later = sitting_at(store, LATER + timedelta(1))
    question, puzzle = later.next_position(Random(1))
    assert (question.subject, puzzle.skill()) == ("lower-section", "lower-section")
    later.answered(question, "right")
    finish(store, played(new(seed="before"), "casual"), LATER)
    assert standing().is_learnt
    finish(store, played(new(seed="after"), "casual"), LATER + timedelta(2))
    assert (standing().is_learnt, standing().is_missed) == (False, True)


def test_a_game_suggests_where_to_start_and_ticks_nothing(store):
    finish(store, play_as(lacking("stray-die"), new()))
    today = Sitting(store, "Ana").today()
    assert (today.lesson.key, today.course.learnt, today.course.step) == ("stray-die", frozenset(), 1)


def test_the_course_is_the_players_own_whatever_a_guest_plays(store):
    kniffel = read_rules("kniffel")
    finish(store, played(new(rules=kniffel)))
    finish(store, played(new("Guest", YATZY)))
    sql(store, """REPLACE INTO settings VALUES ('rules', '"yatzy"')""")
    assert settings.load(store).usual_rules() == YATZY
    assert [course.rules_of(store, name) for name in ("Ana", "Guest")] == [kniffel, YATZY]
    Sitting(store, "Ana").took("made", is_passed=True)
    for seed in "23":
        finish(store, played(new(rules=YATZY, seed=seed)))
    players.rename(store, "Ana", "Anna")
    assert course.rules_of(store, "Anna") == kniffel
    taught = [
        course.load(store, *whose).taught for whose in (("Anna", YAHTZEE), ("Ana", YAHTZEE), ("Anna", YATZY))
    ]
    assert taught == [{"made"}, set(), set()]


@pytest.mark.parametrize(
    ("times", "streak"),
    [
        ("1 23:30, 3 00:30", 2),
        ("1 23:30, 2 00:30", 2),
        ("1 23:30, 3 00:30, 4 20:00", 3),
        ("1 23:30, 3 09:00", 1),
        ("1 23:30, 4 00:30", 1),
    ],
)
@pytest.mark.parametrize("practice", ["a position", "the daily game"])
def test_practice_just_after_midnight_keeps_the_evening_befores_streak(store, practice, times, streak):
    for time in times.split(", "):
        sitting = sitting_at(store, now := datetime.fromisoformat(f"2026-03-0{time}"))
        if practice == "a position":
            sitting.answered(Question("made"), "right")
        else:
            finish(store, played(new(seed=f"daily {now.date()}", mode="daily")), now)
    assert sitting.today().streak == streak


def test_lessons_that_were_done_carry_over_to_whoever_took_them(store):
    restore(store, "database-2.sql")
    done = json.dumps(["first-game", "opening-holds", "usual-scores", "early-house"])
    sql(store, f"REPLACE INTO settings VALUES ('lessons_done', '{done}')")
    name = people.last_alone(store)
    grading.catch_up(store)
    now = course.load(store, name, YAHTZEE)
    assert (now.learnt, now.step) == ({"made", "pars", "upper-triple"}, 3)
    assert (learning.has_had_first_game(store, name), course.load(store, "Zed", YAHTZEE).step) == (True, 1)


def test_the_last_releases_skills_and_schedules_carry_over(store):
    restore(store, "database-3.sql")
    [[player]] = sql(store, "SELECT DISTINCT player FROM drills LIMIT 1")
    sql(store, """UPDATE drills SET memory = '{"card_id": 0}', due = 2e9 + id""")
    sql(store, f"DELETE FROM learning WHERE player = '{player}'")
    for key, value in (("made", "true"), ("filled-face", "true"), ("pars", "false")):
        sql(store, f"REPLACE INTO learning VALUES ('{player}', 'learnt/yahtzee/{key}', '{value}', 1)")
    schedules = sql(store, "SELECT id, memory, due FROM drills")
    assert course.load(store, player, YAHTZEE).learnt == {"made", "open-face"}
    sql(store, "UPDATE games SET graded = 0")
    grading.catch_up(store)
    assert schedules
    assert set(schedules) <= set(sql(store, "SELECT id, memory, due FROM drills"))


def test_drills_take_one_mistake_of_a_turn_and_the_costliest_skill_first(store):
    finish(store, played(new(), "casual"))
    puzzles = [json.loads(text) for [text] in sql(store, "SELECT puzzle FROM drills")]
    assert len({len(each["start"]["boxes"]) for each in puzzles}) == len(puzzles) > 3
    [[by_skill]] = sql(store, "SELECT habits FROM seats")
    costs, drilled = json.loads(by_skill), {skill for [skill] in sql(store, "SELECT habit FROM drills")}
    assert deck.due(store, "Ana")[0].skill() == max(drilled - {None}, key=costs.get)


def test_the_command_only_reports(store, yahtzee):
    empty = yahtzee("today --json").json
    assert [empty[key] for key in ("step", "due", "daily_done", "streak", "strength")] == [
        1,
        0,
        False,
        0,
        None,
    ]
    assert not store.path.exists()
    games.save(store, Saved(played(new(seed=f"daily {date.today()}", mode="daily"), "casual")))
    report = yahtzee("today --player ana --json").json
    assert (report["daily_done"], report["streak"], 0 < report["due"] <= MOST_DUE) == (True, 1, True)
    assert report["strength"] == yahtzee("stats --json").json[0]["strength"]
    assert yahtzee("today --player ben --json").json["strength"] is None


def test_a_review_gives_what_the_players_step_would_have_done(store, yahtzee):
    finish(store, by_the_page(new(seed="2"), 3))
    for skill in ("made", "pars"):
        course.keep_standing(
            store, "Ana", YAHTZEE, skill, course.SkillState(days_right=2, right_at=LATER.timestamp())
        )
    [player] = yahtzee("review --json").json["players"]
    assert all(each["pocket"]["move"] == each["move"] for each in player["decisions"])
    assert {each["pocket"]["rule"] for each in player["decisions"]} <= {1, 2, 3, 5}
    assert (player["step"], player["against_page"]) == (3, 0)
    assert "0.0 against your course so far" in yahtzee("review").out
