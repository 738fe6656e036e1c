"""People who are skipped, come back, write out of turn, or have a head start."""

from random import Random

import pytest

from advisor import Hold, IllegalError, Score
from advisor.advice.plans import make_plan
from advisor.bots.players import play_bot
from advisor.bots.winning import current_matchup
from advisor.game.corrections import handed_over, moved
from advisor.game.events import Left, Passed, Skipped
from advisor.game.record import read_game, write_game
from advisor.game.seats import person
from advisor.game.table import handicapped, joined, passed
from advisor.learn.review import review
from advisor.solver.win.chances import TurnChances
from tests.support.games import new, played, turn, written


def order(game, turns):
    """Who plays each of the next turns."""
    for _ in range(turns):
        count = len(game.turns)
        while len(game.turns) == count:
            game = play_bot(game, "casual")
    return "".join(game.seats[turn.seat].name[0] for turn in game.turns[-turns:])


def test_someone_who_is_skipped_waits_a_round_and_catches_up():
    game = new("Ana,Ben,Cy").move(Hold(())).move(Score("chance")).play(Skipped())
    assert order(game, 7) == "CABBCAB"
    assert order(game.play(Skipped()), 6) == "ABCBCA"
    with pytest.raises(IllegalError, match="nobody else"):
        game.play(Skipped()).play(Skipped())
    begun = game.move(Hold(()))
    resumed = begun.play(Skipped()).move(Hold(())).move(Score("ones"))
    while resumed.to_move != begun.to_move:
        resumed = resumed.move(Hold(())).move(Score("twos"))
    assert (resumed.dice, resumed.rolls_left) == (begun.dice, 2)
    assert game.undone().to_move == 1


def test_any_comings_and_goings_end_with_full_cards_and_survive_an_export():
    for seed in range(25):
        rng, game = Random(seed), new("Ana,Ben,Cy,bot:club", mode=("scorepad", "ordinary")[seed % 2])
        while not game.over:
            at = rng.randrange(3)
            try:
                game = rng.choice(
                    [
                        lambda game, at: game.play(Skipped()),
                        lambda game, at: game.play(Left(at, rng.choice((None, "club")))),  # noqa: B023
                        lambda game, at: joined(game, person(game.setup.seats[at].name)),
                        passed,
                        *[lambda game, at: play_bot(game, "casual")] * 25,
                    ]
                )(game, at)
            except IllegalError:
                continue
        assert not any(game.cards[at].open for at in game.playing)
        assert read_game(write_game(game).encode()).cards == game.cards


def test_someone_who_left_takes_their_card_again_and_a_bots_moves_are_not_theirs():
    game = played(new("Ana,Ben"), "perfect", 11).play(Left(1, "casual"))
    back = joined(played(game, "casual", 6), person("BEN"))
    assert (len(back.seats), back.seats[1].name, back.seats[1].assisted, back.left) == (2, "Ben", True, {})
    ledger = review(played(back)).players[1]
    assert (ledger.lost, ledger.whole) == (0, False)
    assert ledger.par + ledger.luck == pytest.approx(ledger.score)


def test_a_wrong_box_can_be_moved_until_its_players_own_next_roll():
    game = new("Ana,Ben").move(Hold(())).move(Score("ones")).move(Hold(()))
    mended = moved(game, 0, "ones", "sixes")
    assert (mended.sheets[0].points, mended.dice, mended.to_move) == ({"sixes": 18}, game.dice, 1)
    game = game.move(Score("chance"))
    assert moved(game, 0, "ones", "sixes").cards[0].score == 18
    with pytest.raises(IllegalError, match="until their next roll"):
        moved(game.move(Hold(())), 0, "ones", "sixes")
    with pytest.raises(IllegalError, match="cannot be corrected"):
        moved(game, 0, "ones", "sixes", 30)


def test_the_scorepad_takes_scores_in_any_order():
    game = new("Ana,Ben,Cy", mode="scorepad")
    assert passed(passed(passed(game, 1), 2), 0) == game
    game = written(passed(written(passed(game, 2), ("sixes", 18)), 2), ("fives", 10))
    assert ([card.score for card in game.cards], game.to_move) == ([0, 0, 28], 0)
    assert game.undone().to_move == 2
    with pytest.raises(IllegalError, match="turns go in order"):
        new("Ana,Ben").play(Passed(1))


def test_a_score_on_the_wrong_card_moves_with_its_dice_and_later_ones_stay():
    game = written(
        turn(new("Ana,Ben,Cy", mode="scorepad"), "66612", "sixes"), ("ones", 3), ("sixes", 6), ("twos", 4)
    )
    assert [dict(sheet.points) for sheet in handed_over(game, 0, "sixes", 1).sheets] == [
        {"twos": 4},
        {"sixes": 18, "ones": 3},
        {"sixes": 6},
    ]
    swapped = handed_over(game, 0, "sixes", 2)
    assert ([card.score for card in swapped.cards], swapped.turns[0].dice) == ([10, 3, 18], (6, 6, 6, 1, 2))


@pytest.mark.parametrize("open_boxes", [6, 2])
def test_a_head_start_counts_for_the_standings_the_chances_and_the_advice_for_the_win(open_boxes):
    game = played(new("Ana,Ben", seed="5"), "club", open_boxes).move(Hold(()))

    def chances(game):
        shown = TurnChances(current_matchup(game, to_win=[0])).chances(game.position).chances[0]
        return shown, make_plan(game, "win").advise(game.position).value

    level, ahead, behind = (
        chances(each) for each in (game, handicapped(game, 0, 20), handicapped(game, 1, 20))
    )
    assert all(behind[at] < level[at] < ahead[at] for at in (0, 1))
    assert chances(handicapped(handicapped(game, 0, 20), 1, 20)) == pytest.approx(level)
    assert played(handicapped(game, 1, 900)).winners == (1,)
