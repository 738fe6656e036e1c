"""A player's days of practice, and their place in the course."""

import json
from datetime import date, datetime, timedelta, timezone
from random import Random

import pytest

from advisor.learn.course import course
from advisor.learn.drills import Puzzle
from advisor.rules.rule_sets import YAHTZEE
from tests.support.games import YATZY, by_the_page, new, played
from tests.support.sessions import sql
from tests.yahtzee_tui.store.test_migrations import restore
from yahtzee_tui.store import deck, games, grading, learning, players
from yahtzee_tui.store.pars import Par
from yahtzee_tui.store.saved import Saved
from yahtzee_tui.store.sitting import MOST_DUE, Sitting


def finish(store, game):
    games.save(store, Saved(game))
    grading.catch_up(store)


@pytest.mark.slow
def test_thirty_days_with_gaps_and_a_journey_keep_every_sitting_within_its_cap(store):
    rng, first, run, asked = Random(1), date.today(), 0, []
    for seed in range(4):
        finish(store, played(new(seed=str(seed)), "casual"))
    for number in range(30):
        if number in (4, 11, 12, 13, 20):
            run = 0
            continue
        day, zone = first + timedelta(number), timezone(timedelta(hours=1 if number < 16 else -8))
        now = datetime(day.year, day.month, day.day, rng.choice((0, 7, 23)), 30, tzinfo=zone)
        sitting = Sitting(store, "Ana", YAHTZEE, lambda now=now: now)
        before, today = sitting.today(), []
        assert (before.streak, before.is_done, before.answered) == (run, False, 0)
        if before.lesson:
            sitting.took(before.lesson, rng.random() < 0.7)
        promised = sitting.today().due
        while (due := sitting.next_due()) is not None:
            today.append(due)
            sitting.answered(due, rng.random() < 0.75)
        assert len(today) == len(set(map(repr, today))) == promised <= MOST_DUE
        game = new(seed=f"daily {day}", mode="daily")
        finish(store, by_the_page(game, before.step))
        while (due := sitting.next_due()) is not None:  # The daily game's own mistakes.
            today.append(due)
            sitting.answered(due, True)
        run, after = run + 1, sitting.today()
        assert (after.is_done, after.streak, len(today) <= MOST_DUE) == (True, run, True)
        asked += today
    assert {type(each) for each in asked} == {Par, Puzzle}
    assert {each.box for each in asked if isinstance(each, Par)} == set(YAHTZEE.boxes)
    assert after.lesson is None or after.lesson.kind == "idea"


def test_a_game_places_its_player_once_and_what_they_lack_is_offered(store):
    finish(store, played(new(advice="full")))
    assert not Sitting(store, "Ana", YAHTZEE).today().is_placed
    finish(store, by_the_page(new(seed="2"), 3))
    today = Sitting(store, "Ana", YAHTZEE).today()
    assert (today.is_placed, today.step, today.lesson.title) == (True, 4, "Three alike")
    finish(store, played(new(seed="3"), "casual"))
    assert learning.step_of(store, "ANA", YAHTZEE) == 4


def test_progress_belongs_to_a_player_and_a_page_and_follows_a_rename(store):
    finish(store, played(new(advice="full")))
    Sitting(store, "Ana", YAHTZEE).took(course(YAHTZEE)[0], True)
    players.rename(store, "Ana", "Anna")
    steps = [
        learning.step_of(store, *whose) for whose in (("Anna", YAHTZEE), ("Ana", YAHTZEE), ("Anna", YATZY))
    ]
    assert steps == [2, 1, 1]


def test_lessons_that_were_done_carry_over_to_whoever_took_them(store):
    restore(store, "database-2.sql")
    done = json.dumps(["first-game", "opening-holds", "usual-scores", "early-house"])
    sql(store, f"REPLACE INTO settings VALUES ('lessons_done', '{done}')")
    name = games.last_alone(store)
    assert learning.learnt(store, name, YAHTZEE) == {"first-game", "made", "pars", "early-house"}
    assert (learning.step_of(store, name, YAHTZEE), learning.step_of(store, "Zed", YAHTZEE)) == (3, 1)


def test_drills_take_one_mistake_of_a_turn_and_the_costliest_habit_first(store):
    finish(store, played(new(), "casual"))
    puzzles = [json.loads(text) for [text] in sql(store, "SELECT puzzle FROM drills")]
    assert len({len(each["start"]["boxes"]) for each in puzzles}) == len(puzzles) > 3
    [[habits]] = sql(store, "SELECT habits FROM seats")
    costs, drilled = json.loads(habits), {habit for [habit] in sql(store, "SELECT habit FROM drills")}
    assert deck.due(store, "Ana")[0].habit() == max(drilled - {None}, key=costs.get)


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
    with store.writing() as db:
        learning.start_at(db, "Ana", YAHTZEE, 3)
    [player] = yahtzee("review --json").json["players"]
    assert all(each["pocket"]["move"] == each["move"] for each in player["decisions"])
    assert {each["pocket"]["rule"] for each in player["decisions"]} <= {1, 2, 3, 5}
    assert (player["step"], player["against_page"]) == (3, 0)
    assert "0.0 against your page" in yahtzee("review").out
