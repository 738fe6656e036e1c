from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from advisor import IllegalError, Score, advise
from advisor.game.events import Note, Rolled, Scored
from advisor.learn import drills
from advisor.learn.drills import habit_puzzle
from advisor.learn.habit_list import HABITS, habits_under
from advisor.learn.habits import habit_of, lost_by_habit
from advisor.learn.review import review
from advisor.learn.strength import sample_mean, strength
from advisor.rules.rule_sets import YAHTZEE
from tests.support.games import YATZY, new, played
from tests.support.habits import habit_game


@pytest.mark.parametrize("habit", HABITS)
def test_a_player_with_one_bad_habit_is_told_of_it_first(habit):
    lost, rng = Counter(), Random(1)
    for _ in range(15):
        for advice, move in habit_game(habit, YAHTZEE, rng):
            lost[habit_of(advice.position, advice.moves[0].move, move)] += advice.of(move).cost
    assert lost[habit] > lost.total() / 2


@pytest.mark.parametrize("bot", ["casual", "club"])
def test_habits_cover_most_points_lost_and_the_costliest_comes_first(bot):
    ledgers = [review(played(new(seed=str(seed)), bot)).players[0] for seed in range(6)]
    named = [list(lost_by_habit(ledger).values()) for ledger in ledgers]
    assert all(costs == sorted(costs, reverse=True) for costs in named)
    assert 0.85 < sum(map(sum, named)) / sum(ledger.lost for ledger in ledgers) < 1 + 1e-9


def test_a_first_try_counts_towards_its_habit():
    game = (
        new()
        .play(Rolled((5, 5, 5, 2, 2)))
        .play(Rolled((5,) * 5, (5, 5, 5), Note(first_try=Score("full-house"))))
    )
    [ledger] = review(game.play(Scored("yahtzee"))).players
    assert lost_by_habit(ledger) == {"early-house": ledger.lost}


def test_titles_are_short():
    assert max(len(habit.title) for habit in HABITS.values()) <= 30


@pytest.mark.slow
def test_every_habit_has_drills_where_it_applies(rules, monkeypatch):
    monkeypatch.setattr(drills, "_EXCEPTIONS", 0)
    for habit in habits_under(rules):
        puzzle = habit_puzzle(rules, habit, Random(1))
        assert puzzle.habit() == habit
        assert puzzle.advice().of(puzzle.tempting).cost >= 1
        assert replace(puzzle, target=200).habit() is None


def test_keeping_two_pairs_is_no_habit_where_a_box_pays_for_them():
    assert set(HABITS) - set(habits_under(YATZY)) == {"two-pairs"}
    with pytest.raises(IllegalError, match="two-pairs"):
        habit_puzzle(YATZY, "two-pairs", Random(1))


def test_the_search_for_a_drill_can_be_cancelled():
    def cancel(share):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        habit_puzzle(YAHTZEE, "two-pairs", Random(1), cancel)


@pytest.mark.slow
@pytest.mark.parametrize(("bot", "mean"), [("casual", 196.6), ("club", 235.4)])
def test_strength_finds_a_bots_average(bot, mean):
    lost = [review(played(new(seed=str(seed)), bot)).players[0].lost for seed in range(25)]
    estimate = strength(YAHTZEE, lost)
    assert abs(estimate.mean - mean) < estimate.error < 12


def test_one_game_gives_a_margin_and_none_gives_no_strength():
    assert strength(YAHTZEE, []) is None
    assert strength(YAHTZEE, [10]) == pytest.approx(
        (advise(new().position).value - 10, 2.306 * 40**0.5, 1), rel=1e-3
    )


@pytest.mark.parametrize(("games", "published_t"), [(2, 12.706), (10, 2.262), (1000, 1.962)])
def test_the_error_follows_students_t(games, published_t):
    assert sample_mean([-1, 1] * (games // 2)).error == pytest.approx(
        published_t / (games - 1) ** 0.5, rel=1e-3
    )
