import json
from random import Random

import pytest

from advisor import Hold, IllegalError, Score
from advisor.bots.players import perfect_scores, play_bot
from advisor.game.corrections import choices, corrected, moved
from advisor.game.events import Ended, Left, Rolled, Scored, Written
from advisor.game.game import Game
from advisor.game.record import dump_game, read_game
from advisor.game.seats import Seat, person
from advisor.game.table import joined, renamed
from advisor.learn.drills import own_mistakes
from advisor.learn.review import review
from advisor.rules.sheet import Sheet, possible_entries, written_entry
from tests.support.games import new, played, random_position, turn, written


def pad(players="Ana", *entries):
    return written(new(players, mode="scorepad"), *entries)


def test_the_entries_on_offer_are_those_that_some_dice_earn(rules):
    rng = Random(1)
    for trial in range(12):
        card = random_position(rules, rng, five_alike=trial % 2).card
        by_hand = [card.entries(hand) for hand in rules.cup.hands]
        for box in card.open_boxes:
            offered = possible_entries(card, box)
            assert set(offered) == {entries[box.name] for entries in by_hand if box.name in entries}
            assert all(
                written_entry(card, box, each.points, bool(each.yahtzee_bonus)) == each for each in offered
            )


def test_a_sheet_from_its_boxes_is_the_sheet_that_was_played(rules):
    [sheet] = played(new(rules=rules), "casual").sheets
    assert Sheet.of(rules, sheet.points, sheet.yahtzee_bonus) == sheet


def test_further_yahtzees_earn_their_bonus_and_obey_the_joker():
    game = pad("Ana", ("yahtzee", 50))
    with pytest.raises(IllegalError, match=r"cannot score 40 in Large straight.*upper box"):
        written(game, ("large-straight", 40, True))
    with pytest.raises(IllegalError, match="must go in Fours"):
        written(game, ("chance", 20, True))
    assert written(game, ("fives", 25), ("large-straight", 40, True)).card.score == 50 + 125 + 140


def test_points_cannot_be_written_or_corrected_over_the_programs_dice():
    with pytest.raises(IllegalError, match="program rolls"):
        written(new(), ("chance", 30))
    with pytest.raises(IllegalError, match="cannot be corrected"):
        corrected(played(new(), "casual"), 0, "chance", 30)


def test_bonuses_follow_a_correction_and_later_turns_stay():
    game = pad("Ana", ("yahtzee", 0), ("sixes", 18), ("fives", 25), ("fours", 16))
    assert game.card.score == 59
    game = corrected(corrected(game, 0, "sixes", 24), 0, "yahtzee", 50)
    assert (game.card.score, len(game.turns)) == (65 + 35 + 50 + 100, 4)
    assert [entry.points for entry in choices(game, 0, "yahtzee")] == [0, 50]


def test_a_correction_that_makes_a_later_entry_impossible_says_which():
    game = turn(pad("Ana", ("yahtzee", 50), ("fives", 10)), "55555", "full-house")
    with pytest.raises(IllegalError, match=r"Full house in turn 3 of 'Ana' impossible: .* go in Fives"):
        moved(game, 0, "fives", "chance")


def test_a_moved_entry_takes_its_dice_or_points_along_and_swaps_with_a_filled_box():
    game = written(turn(pad(), "55533", "fives"), ("chance", 20))
    assert moved(game, 0, "fives", "full-house").sheets[0].points == {"full-house": 25, "chance": 20}
    assert moved(game, 0, "chance", "fives").sheets[0].points == {"chance": 21, "fives": 20}
    assert moved(game, 0, "chance", "sixes", 18).sheets[0].points == {"fives": 15, "sixes": 18}
    with pytest.raises(IllegalError, match="no dice score 20 in Sixes"):
        moved(game, 0, "chance", "sixes")


def test_a_latecomer_waits_for_the_turn_in_hand_and_then_catches_up():
    game = pad("Ana,Ben", *[("ones", 1)] * 2, *[("twos", 2)] * 2).play(Rolled((1, 2, 3, 4, 5)))
    game = joined(game, person("Cy")).play(Scored("chance"))
    game = written(game, ("ones", 1), ("twos", 2), ("threes", 3), ("threes", 3))
    assert [each.seat for each in game.turns[4:]] + [game.to_move] == [0, 2, 2, 1, 2, 0]
    assert len(game.own_cards()) == 4


def test_whoever_left_cannot_win_and_is_no_rival():
    game = pad("Ana,Ben", ("ones", 0), ("yahtzee", 50)).play(Left(1))
    assert (game.playing, game.rivals) == ((0,), ())
    with pytest.raises(IllegalError, match="end the game instead"):
        game.play(Left(0))
    game = written(game, *((box.name, 5 * (box.name == "chance")) for box in game.card.open_boxes))
    assert (game.finished, game.winners) == (True, (0,))


def test_a_bot_takes_over_in_mid_turn_and_its_rolls_cannot_be_taken_back():
    rolled = new("Ana,Ben").move(Hold(()))
    game = rolled.play(Left(0, "club"))
    assert (game.seat, game.dice, game.undone()) == (Seat("Ana (bot)", "club"), rolled.dice, rolled)
    with pytest.raises(IllegalError, match="roll cannot be undone"):
        game.move(Hold(())).undone()


def test_a_game_that_is_ended_early_has_no_winner():
    game = pad("Ana,Ben", ("chance", 20)).play(Ended())
    assert (game.over, game.finished, game.winners, review(game).played_best) == (True, False, (), ())
    assert not game.undone().over


def test_undoing_a_latecomer_frees_the_seat():
    assert joined(new("Ana"), person("Ben")).undone() == new("Ana")


def test_a_new_name_is_checked():
    assert renamed(new("Ana,Ben"), 1, " Benjamin ").seats[1].name == "Benjamin"
    with pytest.raises(IllegalError, match="two players"):
        renamed(new("Ana,Ben"), 1, "ana")


def test_the_perfect_bot_is_measured_in_a_latecomers_seat_too():
    assert perfect_scores(joined(new("Ana"), person("Ben"))) == perfect_scores(new("Ana,Ben"))


def test_typing_only_the_last_roll_is_not_graded_as_stopping_early():
    game = turn(new(mode="real-dice"), "12666", "sixes")
    [ledger] = review(game).players
    assert ([d.grade for d in ledger.decisions], ledger.whole) == (["best"], True)
    [puzzle] = own_mistakes(review(turn(game, "23456", "twos")), 0)
    assert puzzle.start.rolls_left == 0


def test_stopping_early_is_graded_after_a_hold_that_was_told():
    game = new(mode="real-dice").play(Rolled((1, 2, 6, 6, 6))).play(Rolled((1, 3, 6, 6, 6), (6, 6, 6)))
    assert review(game.move(Score("sixes"))).players[0].decisions[-1].best == Hold((6, 6, 6))


@pytest.mark.parametrize("seed", range(4))
def test_any_evening_replays_exports_and_adds_up(seed):
    rng, game = Random(seed), pad("Ana,Ben,Cy")
    while not game.over:
        chance, seat = rng.random(), rng.choice(game.playing)
        box = rng.choice(game.card.open_boxes)
        try:
            if chance < 0.02:
                game = joined(game, person(f"Guest {len(game.seats)}"))
            elif chance < 0.04:
                game = game.play(Left(seat, rng.choice((None, "casual"))))
            elif chance < 0.15:
                game = moved(game, seat, rng.choice(game.rules.boxes).name, box.name)
            elif chance < 0.6:
                entry = rng.choice(possible_entries(game.card, box))
                game = game.play(Written(box.name, entry.points, bool(entry.yahtzee_bonus)))
            else:
                game = play_bot(game, "casual")
        except IllegalError:
            continue
    again = read_game(json.dumps(dump_game(game)).encode())
    assert (again, again.sheets) == (game, Game.replay(game.setup, game.events).sheets)
    for ledger in review(game).players:
        assert ledger.par + ledger.luck - ledger.mistakes == pytest.approx(ledger.expected)
        assert not ledger.finished or ledger.expected == ledger.score
