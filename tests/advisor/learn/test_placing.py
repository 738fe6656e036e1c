"""What a game tells of its player: their step, their strength, and their losses against the page."""

from statistics import fmean

import numpy as np
import pytest
from msgspec import structs

from advisor import Score
from advisor.bots.pocket.pages import pocket_page
from advisor.game.events import Note, Rolled, Scored
from advisor.learn.placing import steps_shown
from advisor.learn.remedies import lost_against
from advisor.learn.review import review
from advisor.learn.strength import per_game
from advisor.rules.rule_sets import YAHTZEE
from tests.support.games import by_the_page, new, played


def shown(game):
    return steps_shown(review(game).players[0], YAHTZEE)


@pytest.mark.slow
@pytest.mark.parametrize("known", range(11))
def test_someone_who_knows_some_steps_is_mostly_placed_within_one_of_them(known):
    placed = [shown(by_the_page(new(seed=f"{known}/{seed}"), known)) for seed in range(20)]
    assert fmean(abs(each - known) <= 1 for each in placed) > 0.5, placed


@pytest.mark.parametrize(("bot", "steps"), [("casual", range(3)), ("perfect", range(7, 11))])
def test_so_are_players_who_follow_no_page(bot, steps):
    assert all(shown(played(new(seed=str(seed)), bot)) in steps for seed in range(3))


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


@pytest.mark.parametrize(("mean", "sd"), [(56.4, 18.2), (19.0, 8.4), (7.3, 5.5), (20.2, 6.6), (38.6, 10.0)])
@pytest.mark.parametrize("games", [1, 2, 10])
def test_the_margin_is_of_use_from_the_first_game(mean, sd, games):
    samples = np.random.default_rng(1).gamma((mean / sd) ** 2, sd**2 / mean, (400, games))
    estimates = [per_game(sample.tolist()) for sample in samples]
    assert fmean(abs(each.mean - mean) <= each.error for each in estimates) > 0.88
    assert fmean(each.error for each in estimates) < 3.3 * sd / games**0.5
