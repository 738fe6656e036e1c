from math import sqrt
from random import Random
from statistics import fmean

import pytest

from advisor import Card, Position, advise
from advisor.advice.plans import make_plan
from advisor.bots.players import bot_move, perfect_scores, play_bot, simulate
from advisor.game.seats import BOTS
from advisor.rules.rule_sets import YAHTZEE
from tests.support.games import new, played, random_position


@pytest.mark.parametrize("bot", BOTS)
def test_every_bot_always_moves_legally(rules, bot):
    rng = Random(4)
    for number in range(200):
        position = random_position(rules, rng, five_alike=number % 2)
        assert bot_move(bot, position) in position.moves()


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["casual", "club", "perfect"])
def test_every_hand_with_every_last_box_gets_a_legal_move(bot):
    for box in YAHTZEE.boxes:
        for at, hand in enumerate(YAHTZEE.cup.hands):
            position = Position(Card.of(open=[box.name]), hand, at % 3)
            assert bot_move(bot, position) in position.moves()


def test_the_shark_moves_legally_and_for_the_win(rules):
    game = played(new("bot:shark,bot:shark", rules), "perfect", 4)
    while not game.over:
        plan, before = make_plan(game, "win"), game
        game = play_bot(game, "shark", plan)
        if before.dice:
            assert (
                game.events[-1]
                == before.move(plan.advise(before.position).moves[0].move, game.events[-1].note).events[-1]
            )


def test_the_perfect_bot_makes_the_advised_move(rules):
    rng = Random(6)
    for number in range(200):
        position = random_position(rules, rng, five_alike=number % 2)
        assert bot_move("perfect", position) == advise(position).moves[0].move


@pytest.mark.parametrize(("bot", "low", "high"), [("casual", 170, 200), ("club", 225, 240)])
def test_strengths(bot, low, high):
    assert low < simulate(bot, YAHTZEE, 20_000, seed=1).scores.mean() < high


def test_simulated_perfect_play_averages_the_optimum(rules):
    scores = simulate("perfect", rules, 20_000, seed=2).scores
    optimum = advise(Position(Card.of(rules))).value
    assert scores.mean() == pytest.approx(optimum, abs=3 * scores.std() / sqrt(len(scores)))


def test_a_simulation_accounts_for_every_point_and_repeats_with_its_seed():
    first, again = (simulate("club", Card.of("yatzy").rules, 500, seed=3) for _ in range(2))
    assert first.scores.sum() == first.box_totals.sum() + 50 * first.upper_bonuses
    assert first.scores.tolist() == again.scores.tolist()


def test_a_simulation_agrees_with_games_played_one_by_one():
    one_by_one = fmean(played(new(seed=str(seed)), "casual").card.score for seed in range(200))
    assert one_by_one == pytest.approx(simulate("casual", YAHTZEE, 20_000, seed=1).scores.mean(), abs=12)


def test_the_perfect_bots_score_is_on_the_same_dice():
    assert perfect_scores(played(new("A,B"), "casual")) == tuple(
        card.score for card in played(new("A,B")).cards
    )
