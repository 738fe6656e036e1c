"""A person without full advice is shown the chance that someone of their strength really has."""

from functools import cache
from itertools import product

import numpy as np
import pytest

from advisor import Card
from advisor.advice.moves import expected_score
from advisor.bots.players import strategy_of
from advisor.bots.winning import current_matchup
from advisor.rules.rule_sets import YAHTZEE
from advisor.solver.best_play import best_policy
from advisor.solver.points import option_worths, points_table
from advisor.solver.sampling import play_out, points_player
from advisor.solver.states import states_of
from advisor.solver.win.chances import TurnChances
from tests.support.games import new, played

GAMES = 3000


def misjudging(by):
    """Someone who is wrong about the worth of each score by about so many points."""
    space, rng = states_of(YAHTZEE), np.random.default_rng(by)

    def player(states, solver="numpy"):
        worths = option_worths(space, points_table(YAHTZEE), states)
        noise = rng.normal(0, by, (len(YAHTZEE.boxes), len(states)))[space.options.box]
        return best_policy(space.options, np.where(worths < 0, worths, worths + noise + 10 * by), solver)

    return player


PLAYERS = {
    "strong": lambda: misjudging(3),
    "middling": lambda: strategy_of("club", YAHTZEE).player,
    "weak": lambda: misjudging(10),
    "casual": lambda: strategy_of("casual", YAHTZEE).player,
    "perfect": lambda: points_player(YAHTZEE),
}


@cache
def scores(who, card, seed):
    return play_out(
        card, PLAYERS[who](), GAMES if len(card.open) == 13 else GAMES // 6, np.random.default_rng(seed)
    ).scores


def shown(game, lost):
    return TurnChances(current_matchup(game, {0: lost})).chances(game.position)


@pytest.mark.slow
@pytest.mark.parametrize("who", ["strong", "middling", "weak", "casual"])
def test_the_chance_shown_is_within_its_margin_of_the_chance_in_play(who):
    lost = expected_score(Card.of()) - scores(who, Card.of(), 1).mean()
    for bot, open_boxes in product(("casual", "perfect"), (13, 7, 2)):
        seeds = range(1 if open_boxes == 13 else 16)
        games = [played(new(f"Ana,bot:{bot}", seed=str(seed)), "club", open_boxes) for seed in seeds]
        # Each card has dice of its own, or one run of luck would be in every game.
        leads = [
            scores(who, game.cards[0], 2 * at + 1) - scores(bot, game.cards[1], 2 * at + 2)
            for at, game in enumerate(games)
        ]
        chances = [shown(game, lost) for game in games]
        in_play, on_screen = np.mean((np.sign(leads) + 1) / 2), np.mean([each.chances[0] for each in chances])
        margin = 0.04 if open_boxes > 4 else 0.08
        assert {each.error for each in chances} == {margin}
        assert on_screen == pytest.approx(in_play, abs=margin), (bot, open_boxes)


@pytest.mark.parametrize("open_boxes", [4, 2])
def test_someone_unmeasured_is_counted_between_the_casual_bot_and_the_club_one(open_boxes):
    games = [
        played(new(f"{who},bot:pocket", seed="5"), "club", open_boxes)
        for who in ("Ana", "bot:casual", "bot:club")
    ]
    casual, club = (
        TurnChances(current_matchup(game)).chances(game.position).chances[0] for game in games[1:]
    )
    best, ordinary = shown(games[0], 0), shown(games[0], None)
    assert (best.error, ordinary.error) == (0, 0.08)
    assert ordinary.chances[0] == pytest.approx((2 * casual + club) / 3)
    assert casual < ordinary.chances[0] < best.chances[0]
    assert sum(ordinary.chances) == pytest.approx(1)
