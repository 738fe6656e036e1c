"""The sidebar says what is at stake, and only to those who may see it."""

import re

import pytest

from advisor import Hold, Position, Score
from advisor.advice.outlook import bonus_chance
from advisor.advice.words import percent
from advisor.bots.players import play_bot
from advisor.rules.rule_sets import YAHTZEE
from tests.support.driving import playing
from tests.support.games import all_but, begun, new, played, study
from yahtzee_tui.store import games, grading
from yahtzee_tui.store.mistakes import mistakes_in
from yahtzee_tui.store.saved import Saved
from yahtzee_tui.text.boxes import example
from yahtzee_tui.text.course import BLUNDER
from yahtzee_tui.text.palette import SEAT_MARKS

NEAR = all_but("twos", "threes") | {"ones": 3, "fours": 12, "fives": 25, "sixes": 18}
"""A card with 58 in its upper section."""


def shown(position, move=None):
    return f"{percent(bonus_chance(position, move), 0)} chance"


@pytest.mark.parametrize("size", [(60, 20), (80, 24), (120, 40)])
async def test_the_chance_of_the_bonus_is_there_from_the_start_and_follows_the_hold_and_the_cursor(size):
    async with playing(new(advice="odds"), size) as player:
        await player.see(shown(Position.of()))
    game = study({}, (6, 6, 1, 2, 4), advice="odds")
    async with playing(game, size) as player:
        figures = [shown(game.position, move) for move in (None, Hold((1,)), Score("ones"))]
        assert len(set(figures)) == 3
        for keys, figure in zip(([], ["3"], ["0", "down"]), figures, strict=True):
            await player.press(*keys)
            assert figure in player.text


async def test_an_upper_row_asks_for_what_wins_the_bonus_and_so_does_its_working():
    async with playing(study(NEAR, (1, 3, 4, 5, 6), 1)) as player:
        assert re.search("2 or more Threes [━╸]+ 52%", player.prose)
        assert "3 or more Twos" in player.text
        await player.click("2 or more Threes")
        await player.see("at least two 3s")
        assert "671/1296" in player.text


async def test_the_working_for_chance_has_the_hold_behind_its_average():
    async with playing(study({}, (3, 3, 4, 6, 6))) as player:
        assert "Chance averages 24.8" in player.prose
        await player.click("averages 24.8")
        await player.see("Any dice make Chance")
        assert re.search(r"average[ │]+6 6 24\.75", player.prose)


async def test_without_chances_it_has_what_anyone_could_add_up():
    async with playing(study(NEAR, (1, 3, 4, 5, 6), 1, advice="coach")) as player:
        stakes = player.inside("ChancesPanel")
        assert "5 more in the upper boxes wins the 35-point bonus. Twos 6 wins it Threes 6 wins it" in stakes
        assert "%" not in player.text
        assert "Play starts here, at turn 12." in player.text


async def test_with_no_rolls_left_the_footer_offers_no_roll_or_hold():
    async with playing(study({}, (6, 6, 6, 6, 1), 0)) as player:
        assert [word in player.rows[-1] for word in ("Roll", "Hold", "Score")] == [False, False, True]


@pytest.mark.parametrize(
    ("level", "words"), [("odds", "±8% for an ordinary player"), ("full", "play perfectly")]
)
async def test_only_someone_with_full_advice_is_counted_as_perfect(level, words):
    async with playing(played(new("Ana,bot:casual", advice=level), "club", 3)) as player:
        await player.see(words)
        assert ("≈" in player.inside("PlayersPanel")) == (level == "odds")


async def test_a_seat_with_no_advice_sees_no_chance_of_winning():
    game = played(new("Ana,Ben", advice="odds"), "club", 3)
    game = game.with_seat(1, new("Ben").seat)
    async with playing(game) as player:
        await player.see("≈")
        await player.press("space", "enter")
        await player.settle()
        assert "Ben's turn" in player.text
        assert "%" not in player.text


def test_a_strength_is_measured_from_three_games_without_full_advice(store):
    def after_a_game(advice, seed):
        games.save(
            store, Saved(played(new(advice=advice, seed=seed), "perfect" if advice == "full" else "casual"))
        )
        grading.catch_up(store)
        return mistakes_in(store, new("ana,Ben,bot:club", advice="odds"))

    *unknown, known = map(after_a_game, ("off", "full", "odds", "coach"), "1234")
    assert unknown == [{0: None, 1: None}] * 3
    assert (30 < known[0] < 90, known[1]) == (True, None)
    assert mistakes_in(store, new("Ana,Ben", advice="full")) == {}


async def test_ending_a_game_asks_in_one_dialog():
    async with playing(begun("Ana,Ben")) as player:
        await player.press("p")
        await player.click("End the game now")
        await player.see("Are you sure?")
        assert player.app.export_screenshot().count("╭") == 1


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_a_result_of_four_has_a_plot_only_where_all_can_be_told_apart(size):
    game = played(new("Ana,Ben,Cy,Di"), "club", 1)
    while not (game.to_move == 3 and game.dice):
        game = play_bot(game, "club")
    async with playing(game, size) as player:
        await player.press("enter")
        await player.see("Ben wins!")
        await player.settle()
        legend = [row for row in player.rows if "Expected final score" in row]
        assert [all(name in row for name in ("Ana", "Ben", "Cy", "Di")) for row in legend] == [True] * (
            size[0] > 80
        )


def test_the_mark_of_the_best_move_means_nothing_else():
    assert "▲" not in SEAT_MARKS + BLUNDER[0]


def test_an_example_fits_no_better_box():
    for box in YAHTZEE.lower:
        hand = tuple(sorted(sum(example(box, YAHTZEE), ())))
        assert box.points(hand) == max(each.points(hand) for each in YAHTZEE.lower)
