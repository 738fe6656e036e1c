from math import sqrt
from random import Random

import numpy as np
import pytest

from advisor import Hold
from advisor.advice.plans import make_plan
from advisor.bots.players import play_bot, strategy_of
from advisor.bots.shark import Arena
from advisor.bots.versus import versus
from advisor.bots.winning import current_matchup, strategies, win_history
from advisor.game import table
from advisor.game.events import Ended, Left
from advisor.game.seats import Seat
from advisor.progress import quiet
from advisor.rules.rule_sets import YAHTZEE, read_rules
from advisor.solver.best_play import endings
from advisor.solver.sampling import play_out, points_player
from advisor.solver.states import states_of
from advisor.solver.win import chances as win
from advisor.solver.win import prospects as win_prospects
from advisor.solver.win.chances import TurnChances
from advisor.solver.win.matchup import winning_policy
from advisor.solver.win.shares import shares_after
from tests.support.games import new, played, written
from tests.support.random_rules import random_rules

CRAG = read_rules("crag")


def shown(game, to_win=()):
    return TurnChances(current_matchup(game, to_win=to_win)).chances(game.position)


@pytest.mark.parametrize("bot", ["casual", "club", "pocket", "perfect"])
def test_the_chances_agree_with_games_played_on_by_each_bot(bot):
    game, games, rng = played(new(f"Ana,bot:{bot}", seed="5"), "club", 6), 20_000, np.random.default_rng(1)
    mine, theirs = (
        play_out(card, player or points_player(YAHTZEE), games, rng).scores
        for card, player in zip(game.cards, (None, strategy_of(bot, YAHTZEE).player), strict=True)
    )
    wins = (np.sign(mine - theirs) + 1) / 2
    assert 0.05 < wins.mean() < 0.95
    assert shown(game).chances[0] == pytest.approx(wins.mean(), abs=3 * wins.std() / sqrt(games))


@pytest.mark.slow
def test_best_play_beats_the_casual_bot_four_times_in_five():
    chances, match = shown(new("Ana,bot:casual")), versus("perfect", "casual", YAHTZEE, 20_000, seed=1)
    assert (chances.chances[0], chances.error) == (pytest.approx(0.804, abs=0.0005), 0)
    assert match.wins == pytest.approx(chances.chances[0], abs=3 * match.wins_error)


def test_the_sharks_games_are_within_the_margin_of_its_chance():
    chances, match = shown(new("Ana,bot:shark", CRAG)), versus("shark", "perfect", CRAG, 2000, seed=1)
    assert match.wins == pytest.approx(match.merit.mean, abs=3 * match.wins_error)
    assert 0.5 + 5 * match.merit.error < match.merit.mean < chances.chances[1] + chances.error


@pytest.mark.parametrize("open_boxes", [9, 3, 2])
def test_the_simulated_shark_plays_as_the_one_at_the_table(open_boxes):
    game, space = played(new("bot:shark,bot:club", CRAG), "club", open_boxes), states_of(CRAG)
    matchup = current_matchup(game)
    states, scores = np.array([(space.of(card), card.score) for card in game.cards]).T[:, :, None]
    simulated, _ = Arena(CRAG, matchup.strategies, quiet).turn(matchup.order, states, scores, quiet)
    worths = shares_after(matchup, False)[0, :, None]
    at_table = endings(space.options, winning_policy(CRAG, states[0], worths))
    best = make_plan(game, "win", strategies=strategies(game)).advise(game.position).value
    assert [(each * worths).sum() for each in (simulated, at_table)] == pytest.approx([best, best], abs=1e-4)


@pytest.mark.parametrize("players", ["Ana,bot:casual,Cy", "bot:casual,Ana"])
def test_a_chance_is_the_mean_of_those_after_the_next_roll_and_scoring_leaves_it_alone(players):
    game = played(new(players, CRAG), "club", 3)
    race, bot = TurnChances(current_matchup(game)), game.seat.bot or "perfect"
    rolls = [game.roll(frozenset(), fallen=tuple(1 + die for die in dice)) for dice in np.ndindex(6, 6, 6)]
    after = np.array([race.chances(each.position).chances for each in rolls])
    assert tuple(after.mean(axis=0)) == pytest.approx(race.chances(game.position).chances)
    assert np.ptp(after[:, 0]) > 0.05
    while (following := play_bot(game, bot)).to_move == game.to_move:
        game = following
    assert shown(following).chances == pytest.approx(race.chances(game.position).chances, abs=1e-6)


@pytest.mark.parametrize("seed", range(12))
def test_sharks_play_and_are_followed_under_random_rules(seed):
    rng = Random(seed)
    players = rng.choice(("bot:shark,bot:shark", "bot:casual,bot:shark", "bot:shark,bot:pocket,bot:club"))
    game = new(players, random_rules(rng, most_dice=4), str(seed))
    while not game.over:
        plan = make_plan(game, "win", strategies=strategies(game)) if game.seat.bot == "shark" else None
        if plan and game.dice:
            assert shown(game).chances[game.to_move] == pytest.approx(
                plan.advise(game.position).value, abs=1e-6
            )
        game = play_bot(game, game.seat.bot, plan)
    course = win_history(game)
    assert [moment.step for moment in course] == list(range(len(game.events) + 1))
    assert all(sum(moment.chances) == pytest.approx(1) for moment in course)
    assert course[-1].chances == pytest.approx(course[-2].chances)


def test_the_course_follows_a_scorepad_with_people_who_come_and_go():
    game = written(new("Ana,Ben,Cy", CRAG, mode="scorepad"), ("ones", 3), ("ones", 0), ("ones", 1))
    game = written(table.joined(game, Seat("Di")), ("sixes", 18)).play(Left(1)).play(Ended())
    start, *_, before_di, with_di, _, without_ben = (moment.chances for moment in win_history(game))
    assert start == pytest.approx((1 / 3, 1 / 3, 1 / 3, 0))
    assert before_di[0] > before_di[2] > before_di[1] > before_di[3] == 0
    assert min(with_di) > 0
    assert (without_ben[1], sum(without_ben)) == (0, pytest.approx(1))


def test_a_card_too_large_to_compute_is_sampled_and_says_so(monkeypatch):
    game = played(new("Ana,bot:casual", CRAG), "club", 11).move(Hold(()))
    computed = shown(game)
    for module in (win, win_prospects):
        monkeypatch.setattr(module, "can_solve_spread", lambda card: False)
    sampled = shown(game)
    assert (computed.error, sampled.error) == (0, 0.02)
    assert sampled.chances == pytest.approx(computed.chances, abs=sampled.error)
