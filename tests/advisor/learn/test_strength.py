"""What a game tells of its player: their strength, and their losses against the page."""

from statistics import fmean

import numpy as np
import pytest
from msgspec import structs

from advisor import Score, advise
from advisor.bots.pocket.pages import pocket_page
from advisor.game.events import Note, Rolled, Scored
from advisor.learn.review import review
from advisor.learn.rules_of_thumb import lost_against
from advisor.learn.strength import per_game, strength, students_t
from advisor.rules.rule_sets import YAHTZEE
from tests.support.games import by_the_page, new, played
from tests.support.learners import knowing_steps, lacking, like_bot, play_as


def test_nobody_is_scolded_for_what_their_page_lacks():
    [ledger] = review(by_the_page(new(), 2)).players
    assert lost_against(pocket_page(YAHTZEE, 2), ledger) == 0
    assert 0 < lost_against(pocket_page(YAHTZEE), ledger) <= ledger.lost


def noted(game, note, count=1000):
    """With this note on the first so many decisions."""
    steps = [at for at, (before, _) in enumerate(game.steps()) if before.dice][:count]
    events = (
        structs.replace(event, note=note) if at in steps else event for at, event in enumerate(game.events)
    )
    return type(game).replay(game.setup, events)


def test_advised_moves_earn_no_strength():
    game = played(new(), "casual")
    assert review(game).own_loss(0) == pytest.approx(review(game).players[0].lost)
    assert review(played(new(advice="full"))).own_loss(0) is None
    assert review(noted(game, Note(hint=True))).own_loss(0) is None
    hinted = review(noted(game, Note(hint=True), 2))
    _, _, *own = decisions = hinted.players[0].decisions
    assert hinted.own_loss(0) == pytest.approx(fmean(each.lost for each in own) * len(decisions))


def test_a_first_try_counts_although_the_coach_then_showed_the_answer():
    game = new(advice="coach").play(Rolled((6,) * 5))
    reviewed = review(played(game.play(Scored("yahtzee", Note(True, Score("ones"))))))
    assert reviewed.own_loss(0) == pytest.approx(reviewed.players[0].decisions[0].lost)
    assert reviewed.own_loss(0) > 40


@pytest.mark.parametrize(
    ("typed", "counts"), [("every hold", True), ("the rolls", False), ("last dice", False)]
)
def test_only_real_dice_that_were_recorded_whole_count(typed, counts):
    game, copy = played(new(), "casual"), new(mode="real-dice")
    for before, event in game.steps():
        if isinstance(event, Scored):
            copy = copy if copy.dice else copy.play(Rolled(before.dice))
            copy = copy.play(event)
        elif typed != "last dice":
            copy = copy.play(
                structs.replace(event, kept=None) if typed == "the rolls" and before.dice else event
            )
    assert copy.cards == game.cards
    assert (review(copy).own_loss(0) is not None) == counts


STEADY_PLAYERS = [(56.4, 18.2), (19.0, 8.4), (7.3, 5.5), (20.2, 6.6), (38.6, 10.0)]
PLAYERS_WHO_BLUNDER = [(50.7, 20.4), (30.3, 17.4), (16.9, 12.6), (13.3, 9.4), (3.6, 6.9)]
SD_OF_A_SCORE = 59.6


@pytest.mark.parametrize(("mean", "sd"), STEADY_PLAYERS + PLAYERS_WHO_BLUNDER)
@pytest.mark.parametrize("games", [1, 2, 10])
def test_the_margin_holds_from_the_first_game_and_is_half_that_of_scores(mean, sd, games):
    samples = np.random.default_rng(1).gamma((mean / sd) ** 2, sd**2 / mean, (400, games))
    estimates = [per_game(sample.tolist()) for sample in samples]
    assert fmean(abs(each.mean - mean) <= each.error for each in estimates) > 0.88
    assert fmean(each.error for each in estimates) < 1.96 * SD_OF_A_SCORE / games**0.5 / 2


@pytest.mark.slow
@pytest.mark.parametrize(("bot", "mean"), [("casual", 196.6), ("club", 235.4)])
def test_strength_finds_a_bots_average(bot, mean):
    lost = [review(played(new(seed=str(seed)), bot)).players[0].lost for seed in range(25)]
    estimate = strength(YAHTZEE, lost)
    assert abs(estimate.mean - mean) < estimate.error < 12


def test_one_game_gives_a_margin_and_none_gives_no_strength():
    assert strength(YAHTZEE, []) is None
    assert strength(YAHTZEE, [10]) == pytest.approx(
        (advise(new().position).value - 10, 2.306 * 160**0.5, 1), rel=1e-3
    )


@pytest.mark.parametrize(("freedom", "published"), [(1, 12.706), (9, 2.262), (999, 1.962)])
def test_students_t_is_the_published_one(freedom, published):
    assert students_t(freedom) == pytest.approx(published, rel=1e-3)


def test_a_box_that_the_coach_saves_again_and_again_is_not_charged_in_full_each_time():
    game = new(advice="coach")
    for box in ("ones", "twos", "threes"):
        game = (
            game.play(Rolled((1, 2, 2, 3, 6)))
            .play(Rolled((1, 2, 2, 3, 6), ()))
            .play(Rolled((1, 2, 2, 3, 6), ()))
        )
        game = game.play(Scored(box, Note(True, Score("sixes"))))
    [ledger] = review(game).players
    shares = [lost / each.lost for each, lost in ledger.unaided_losses() if each.tried == Score("sixes")]
    assert shares == pytest.approx([1, 1 / 3, 1 / 9])


@pytest.mark.slow
def test_under_the_coach_true_averages_lie_within_the_margin_as_often_as_it_claims(thorough):
    players = [(like_bot("casual"), 196.6), (like_bot("club"), 235.4)]
    players += [
        (knowing_steps(step), mean) for step, mean in ((1, 202.3), (2, 223.8), (4, 237.1), (10, 246.1))
    ]
    for skill in ("short-upper", "lower-section", "stopping-early") if thorough else ():
        alone = [
            review(play_as(lacking(skill), new(seed=f"alone {at}"))).players[0].lost for at in range(400)
        ]
        players.append((lacking(skill), strength(YAHTZEE, alone).mean))
    within = []
    for player, mean in players:
        games = (
            play_as(player, new(seed=str(seed), advice="coach")) for seed in range(200 if thorough else 20)
        )
        lost = [review(game).own_loss(0) for game in games]
        for size in (1, 5, 20):
            estimates = (strength(YAHTZEE, lost[at : at + size], size) for at in range(0, len(lost), size))
            within.append(fmean(abs(each.mean - mean) <= each.error for each in estimates))
    assert fmean(within) >= 0.95, within
