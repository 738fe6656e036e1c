from random import Random

import pytest

from advisor import (
    AdvisorError,
    Bot,
    Card,
    Hold,
    IllegalError,
    MalformedError,
    Position,
    Score,
    SoloGame,
    advise,
    simulate,
)
from advisor.bots.trial.grading import mistakes_in
from advisor.rules.rule_sets import YAHTZEE
from tests.support.games import new
from tests.support.random_rules import random_rules


def first_box(position):
    return position.moves()[0]


def choices_at_random(rules, seed):
    game, rng = SoloGame.of(rules, seed=seed), Random(seed)
    while not game.over:
        move = rng.choice(game.position.moves())
        yield game.position, move
        game = game.play(move)


def test_a_solo_game_is_the_game_of_the_same_seed(rules):
    game = new(rules=rules, seed="4")
    for position, move in choices_at_random(rules, 4):
        game = game if game.dice else game.move(Hold(()))
        assert position == game.position
        game = game.move(move)
    assert game.finished


def test_a_solo_game_refuses_what_the_rules_do():
    game = SoloGame.of(seed=1)
    with pytest.raises(IllegalError, match="holding all five dice"):
        game.play(Hold(game.position.dice))
    while not game.over:
        game = game.play(first_box(game.position))
    with pytest.raises(IllegalError, match="over"):
        game.play(Score("chance"))


def assert_graded_as_advised(rules):
    games = [list(choices_at_random(rules, seed)) for seed in range(3)]
    for game, found in zip(games, mistakes_in(rules, games), strict=True):
        ranked = [(position, advise(position).of(move), advise(position).moves[0]) for position, move in game]
        assert found == [
            (position, played.move, best.move, pytest.approx(played.cost, abs=1e-6))
            for position, played, best in ranked
            if played.cost
        ]


def test_grading_in_bulk_agrees_with_the_advice(rules):
    assert_graded_as_advised(rules)


@pytest.mark.parametrize("seed", range(12))
def test_any_rules_are_played_and_graded(seed):
    rules = random_rules(Random(seed), most_dice=5)
    assert_graded_as_advised(rules)
    casual, par = (
        simulate(Bot("casual"), games=400, rules=rules, seed=1),
        advise(Position(Card.of(rules))).value,
    )
    assert casual.mean + casual.lost == pytest.approx(par, abs=5 * (casual.error + casual.lost_error) + 1e-3)
    assert simulate(lambda position: advise(position).moves[0].move, games=2, rules=rules).lost == 0


def test_lost_is_the_mean_cost_of_a_games_moves():
    costs = []

    def counting(position):
        costs.append(advise(position).of(first_box(position)).cost)
        return first_box(position)

    result = simulate(counting, games=60, seed=1)
    assert (result.games, result.lost) == (60, pytest.approx(sum(costs) / 60))
    assert result.error == pytest.approx(result.sd / 60**0.5)
    assert simulate(first_box, games=60, seed=1) == result != simulate(first_box, games=60, seed=2)


def test_best_play_loses_nothing():
    assert simulate(lambda position: advise(position).moves[0].move, games=3, rules="yatzy").lost == 0
    assert simulate(Bot("Perfect"), games=3).lost == 0
    assert simulate(Bot("club"), games=20, rules="yatzy-forced", seed=1).lost < 0.01


@pytest.mark.parametrize(("bot", "mean"), [("casual", 196.6), ("club", 235.4)])
def test_a_built_in_bot_loses_what_parts_its_average_from_the_best(bot, mean):
    result = simulate(Bot(bot), games=1000, seed=1)
    assert advise(Position(Card.of())).value - result.lost == pytest.approx(
        mean, abs=3 * result.lost_error + 0.3
    )
    assert result.lost_error < result.error / 3


def test_an_exception_keeps_its_traceback():
    with pytest.raises(
        AdvisorError, match=r"test_simulation.py, line \d+: KeyError: 'six'. The dice were"
    ) as raised:
        simulate(lambda position: {}["six"], games=1)
    assert isinstance(raised.value.__cause__, KeyError)


@pytest.mark.parametrize(
    ("bot", "games"), [("club", 1), (first_box, 0), (first_box, 2.5), (first_box, 10**9)]
)
def test_what_is_no_bot_or_no_number_of_games_is_refused(bot, games):
    with pytest.raises(MalformedError):
        simulate(bot, games=games)


def test_progress_is_told_of_every_game_and_can_cancel():
    shares = []

    def progress(share):
        shares.append(share)
        if share > 0.5:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        simulate(first_box, games=20, rules=YAHTZEE, progress=progress)
    assert len(shares) >= 10
    assert shares == sorted(shares)
