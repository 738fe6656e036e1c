from collections import Counter
from random import Random

import pytest

from advisor import AdvisorError, Card, Hold, IllegalError, Score
from advisor.game.events import Left, Rolled, Scored
from advisor.game.game import Game
from advisor.game.seats import read_players
from advisor.game.setup import seeded_faces
from tests.support.games import all_but, new, played, played_at_random, study, turn, written


def test_a_fourth_roll_a_filled_box_and_a_roll_after_the_end_are_refused():
    game = new().move(Hold(())).move(Hold(())).move(Hold(()))
    with pytest.raises(IllegalError, match="no rolls are left"):
        game.move(Hold(()))
    with pytest.raises(IllegalError, match="already filled"):
        turn(game.move(Score("chance")), "12345", "chance")
    with pytest.raises(IllegalError, match="game is over"):
        played(new()).move(Hold(()))


@pytest.mark.parametrize(
    "event",
    [Rolled((1, 2, 3, 4, 5), (6,)), Rolled((6, 6, 6, 6, 6), (1,)), Rolled((1, 2, 3, 4, 5), (1, 2, 3, 4, 5))],
)
def test_a_hold_must_fit_both_hands_and_leave_a_die_to_roll(event):
    with pytest.raises(IllegalError):
        new().play(Rolled((1, 2, 3, 4, 5))).play(event)


def test_the_last_box_takes_a_zero_and_ends_the_game():
    game = study(all_but("yahtzee"), (1, 2, 3, 4, 6), 0).play(Scored("yahtzee"))
    assert game.over
    assert game.sheets[0].points["yahtzee"] == 0


def test_an_undone_yahtzee_earns_no_bonus_later():
    game = turn(new(), "66666", "yahtzee").undone().play(Scored("chance"))
    assert turn(game, "55555", "fives").card.score == 30 + 25


def test_a_joker_scores_what_its_preview_said():
    game = turn(new(), "66666", "yahtzee").play(Rolled((4,) * 5))
    assert game.play(Scored("fours")).card.score - 50 == game.card.entries(game.dice)["fours"].total == 120


def test_tied_leaders_both_win():
    game = new("A,B,C")
    for box in game.rules.boxes:
        for dice in ("23456", "23456", "11246"):
            game = turn(game, dice, box.name)
    assert game.winners == (0, 1)


def test_undo_stops_at_a_persons_roll_but_takes_back_the_bots_turns():
    scored = new("Ana,bot:club").move(Hold(())).move(Score("chance"))
    after_bot = played(scored, "club", 12)
    assert after_bot.undone().events == scored.events[:1]
    with pytest.raises(IllegalError, match="roll cannot be undone"):
        after_bot.move(Hold(())).undone()
    with pytest.raises(IllegalError, match="nothing to undo"):
        new().undone()


def test_undoing_never_buys_new_dice():
    scored = new().move(Hold(())).move(Score("chance"))
    assert scored.undone().move(Score("ones")).move(Hold(())).dice == scored.move(Hold(())).dice


def test_the_dice_are_fair_and_no_two_seats_share_them():
    rolls = [seeded_faces("s", seat, number, 1, 5) for seat in range(2) for number in range(6000)]
    counts = Counter(face for roll in rolls for face in roll)
    assert sum((count - 10_000) ** 2 / 10_000 for count in counts.values()) < 15
    assert sum(a == b for a, b in zip(rolls[:6000], rolls[6000:], strict=True)) < 6


def test_replay_gives_the_same_game_and_every_card_on_the_way_can_occur(rules):
    rng = Random(3)
    for seed in range(5):
        game = played_at_random(new("A,B", rules, str(seed)), rng)
        assert Game.replay(game.setup, game.events).sheets == game.sheets
        for card in game.own_cards():
            stated = {"upper": card.upper, "yahtzee_scored": card.yahtzee_scored, "score": card.score}
            assert Card.of(rules, open=card.open, **stated) == card


def test_bots_get_names_that_are_free():
    seats = read_players("Club, BOT:club,bot: club", "full")
    assert [(seat.name, seat.bot) for seat in seats] == [
        ("Club", None),
        ("Club 2", "club"),
        ("Club 3", "club"),
    ]


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        ("Ana, ana ", "two players"),
        ("Ana,,Ben", "player 2 needs a name"),
        ("x" * 25, "longer than 24"),
        ("1,2,3,4,5,6,7,8,9", "not 9"),
        ("bot:best", "no bot"),
    ],
)
def test_bad_seats_are_refused(players, cause):
    with pytest.raises(AdvisorError, match=cause):
        read_players(players, "full")


@pytest.mark.parametrize("dice", [(9,) * 5, (0, 1, 2, 3, 4), (1, 2, 3, 4, -5)])
def test_only_dice_that_exist_can_be_rolled(dice):
    with pytest.raises(IllegalError, match="a die shows 1 to 6"):
        new().play(Rolled(dice))


def test_standings_share_places_and_put_an_empty_seat_last():
    game = written(new("A,B,C,D", mode="scorepad"), ("ones", 2), ("chance", 30), ("fives", 5), ("ones", 5))
    game = game.play(Left(1))
    assert game.standings() == [(2, 1, 5), (3, 1, 5), (0, 3, 2), (1, 4, 30)]
    assert (game.leaders, game.winners) == ((2, 3), ())
