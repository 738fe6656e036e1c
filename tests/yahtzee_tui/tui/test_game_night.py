"""The scorepad, corrections, changes of players and the history's tools, by keys and by mouse."""

import json

import pytest

from advisor import Hold
from advisor.game.events import Written
from advisor.game.record import dump_game
from advisor.rules.rule_sets import YAHTZEE, read_rules
from tests.support.driving import playing
from tests.support.games import new, played, turn
from yahtzee_tui.store import games
from yahtzee_tui.store.history import list_games
from yahtzee_tui.store.saved import Saved

pytestmark = pytest.mark.slow

CARD = (2, 8, 6, 8, 15, 18, 19, 24, 25, 30, 40, 0, 24)
HEADER = ",".join(("player", *(box.name for box in YAHTZEE.boxes)))


def pad(players="Ana,Ben", *entries):
    game = new(players, mode="scorepad")
    for box, points in entries:
        game = game.play(Written(box, points))
    return game


def scores(player):
    return [card.score for card in player.game.cards]


async def test_a_whole_card_takes_two_or_three_keys_a_box():
    async with playing() as player:
        await player.press("n", "up", "up", "up", "left", "down", "enter")
        for key, points in zip("123456abcdefg", CARD, strict=True):
            await player.press(key, *str(points))
        await player.see("points for Player")
        assert scores(player) == [219]


async def test_only_possible_scores_are_offered_and_a_stray_enter_writes_nothing():
    async with playing(pad()) as player:
        await player.press("5")
        assert player.inside("Grid") == "0 5 10 15 20 25"
        await player.press("1", "2")
        assert "No dice score 12 here" in player.inside("#frame")
        await player.press("1", "5", "enter", "enter", "c", "enter", "5")
        assert scores(player) == [15, 25]
        assert "already filled" in player.text


@pytest.mark.parametrize("keys", ["5 1 5 enter", "3 1 0 enter", "a 4 enter", "g 3 enter", "1 2 backspace"])
async def test_a_slip_on_the_pad_writes_no_score_that_was_not_typed(keys):
    async with playing(pad("Ana", ("fives", 15), ("ones", 2))) as player:
        await player.press(*keys.split())
        assert scores(player) == [17]


async def test_the_undo_offer_names_what_it_takes_back():
    async with playing(pad("Ana,Ben", ("fives", 15))) as player:
        assert "Ana took 15 in Fives" in player.inside("PadNote")
        await player.press("p", "end", "up", "enter", "ctrl+u", *"Cy", "enter")
        assert "Cy joined" in player.inside("PadNote")


async def test_the_scorepad_by_mouse_with_a_further_yahtzee_and_a_correction():
    async with playing(pad("Ana", ("yahtzee", 50), ("fours", 12))) as player:
        await player.click("Full house")
        assert "With a further Yahtzee" in player.text
        await player.click_at(*player.app.screen.query("Button").last().region.offset)
        assert scores(player) == [187]
        await player.click("Fours")
        await player.click(" 16 ")
        assert scores(player) == [191]


async def test_the_scorepad_offers_a_first_rolls_score_and_says_so():
    async with playing(new("Ana", read_rules("generala"), mode="scorepad")) as player:
        await player.click("Full house")
        assert "A first roll pays 5 more." in player.text
        await player.press(*"35")
        assert scores(player) == [35]


async def test_a_click_on_the_panel_that_it_replaces_asks_for_the_dice():
    async with playing(pad()) as player:
        await player.click("Type dice")
        assert not player.app.screen.view.is_scorepad
        await player.press("slash")
        assert player.app.screen.view.is_scorepad


async def test_dice_can_be_told_for_one_turn_and_the_next_is_on_the_pad_again():
    async with playing(new("Ana,Ben", mode="scorepad", advice="full")) as player:
        await player.press("space", *"66612")
        assert "▲ Hold 6 6 6" in player.text
        await player.press("up", "v", "2", "4", "6", "1", "8")
        assert [sheet.points for sheet in player.game.sheets] == [{"sixes": 24}, {"sixes": 18}]
        await player.see("Chance to win")


async def test_any_cell_can_be_corrected_or_moved_and_later_turns_stay():
    game = pad("Ana,Ben", ("fives", 15), ("ones", 3), ("chance", 20), ("twos", 4))
    async with playing(game) as player:
        await player.press("tab", "left", "down", "down", "down", "enter", "2", "0")
        assert scores(player) == [40, 7]
        await player.press("m", "down", "down", "enter", "9", "escape")
        assert player.game.sheets[0].points == {"threes": 9, "chance": 20}
        assert player.game.sheets[1].points == {"ones": 3, "twos": 4}


async def test_a_correction_that_spoils_a_later_entry_names_it():
    game = pad("Ana", ("yahtzee", 50), ("fours", 12))
    async with playing(turn(game, "44444", "full-house")) as player:
        await player.press("tab", *["up"] * 5, "m", "end", "enter")
        assert "Full house in turn 3" in player.inside("#frame")
        assert scores(player) == [187]


async def test_a_finished_game_can_be_corrected_from_its_result_and_from_the_history(store):
    entries = [(box.name, points) for box, points in zip(YAHTZEE.boxes, CARD, strict=True) for _ in "AB"]
    async with playing(pad("Ana,Ben", *entries)) as player:
        assert "share the win" in player.text
        await player.press("tab", "enter", "2", "5", "escape")
        await player.see("Ben wins!")
        await player.press("escape", "h", "c", "left", "enter", "3", "0", "escape")
        await player.see("Ana 225 won")


async def test_people_are_renamed_leave_come_late_and_end_early(store):
    async with playing(new("Ana,Bne,Cy").move(Hold(()))) as player:
        await player.press("enter", "p", "down", "enter", *"Ben", "enter")
        assert "Ben's turn" in player.text
        await player.press("p", "down", "enter", "down", "right", "up", "enter")
        assert "Cy's turn" in player.text
        assert "left" in player.row("Ben")
        await player.press("p", "down", "enter", "down", "right", "right", "up", "enter")
        assert (player.game.seat.name, len(player.game.turns)) == ("Ana", 2)
        await player.press("p")
        await player.click("Seat a latecomer")
        await player.press(*"Di", "enter")
        assert "Di's turn" in player.text
        await player.press("p", "end", "enter", "enter", "p")
        assert not player.game.over
        await player.click("End the game now")
        await player.click("Yes")
        await player.see("ended early")
        await player.press("escape", "h")
        await player.see("Ben 0 left")


async def test_a_latecomer_to_a_game_alone_gets_the_list_of_players():
    async with playing(new()) as player:
        await player.press("p", "down", "enter", *"Di", "enter")
        assert "Di" in player.inside("PlayersPanel")


@pytest.mark.parametrize("key", "ahe")
async def test_the_daily_game_asks_before_a_hint(key):
    async with playing() as player:
        await player.press("d", "space", key, "enter")
        assert (player.game.seat.assisted, len(player.game.events)) == (False, 1)
        await player.press(key, "y")
        assert player.game.seats[0].assisted


async def test_the_spread_asks_and_is_then_recorded_as_help():
    async with playing(played(new(), open_boxes=1)) as player:
        await player.press("g", "n")
        assert not player.game.seat.assisted
        await player.press("g", "y")
        await player.see("Mean")
        assert player.game.seat.assisted


async def test_a_spread_that_is_too_large_is_refused_and_is_no_help():
    async with playing(new(rules=read_rules("maxi-yatzy"))) as player:
        await player.press("g")
        assert ("Too many boxes are open" in player.prose, player.game.seat.assisted) == (True, False)


async def test_a_result_does_not_vanish_by_accident(store):
    async with playing(played(new())) as player:
        await player.press("u", "enter")
        assert list_games(store)[0].finished
        await player.press("u", "y")
        assert "turn 13 of 13" in player.text


async def test_the_history_filters_deletes_and_merges(store):
    for seed, players in enumerate(("Ana", "Ben", "Anna")):
        games.save(store, Saved(played(new(players, seed=str(seed)))))
    async with playing() as player:
        await player.press("h", "f", "down", "down", "enter")
        await player.see("1 game of Ben")
        await player.press("x", "enter")
        assert len(list_games(store)) == 3
        await player.press("delete", "y", "f", "home", "enter")
        await player.see("2 games")
        await player.press("r", "down", *"ana", "enter")
        assert "Merge 'Anna'" in player.inside("#frame")
        await player.press("y")
        await player.settle()
        assert {game.players[0][0] for game in list_games(store)} == {"ana", "Ana"}
        assert "Anna" not in player.text


async def test_the_history_imports_cards_and_a_friends_game(store, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sound = ",".join(map(str, CARD))
    (tmp_path / "c").write_text(f"game,{HEADER}\n1,Ana,{sound}\n2,Ben,{sound.replace('15', '12')}\n")
    (tmp_path / "g").write_text(json.dumps(dump_game(played(new("Cy")))))
    async with playing() as player:
        await player.press("h", "i", "x", "enter")
        await player.see("Cannot read 'x'")
        await player.press("backspace", "c", "enter")
        await player.see("1 new, 1 with a fault")
        assert "Fives" in player.inside("#findings")
        await player.click("Import 1 new game and skip the 1 with a fault")
        await player.see("Imported 1 game, as game 1; 1 skipped")
        await player.press("i")
        assert "date,Ana,Ben 2024-12-25,251,198" in player.inside("Report")
        await player.press("g", "enter", "enter")
        await player.see("2 games")
        assert ("Imported 1 game, as game 2" in player.prose, "File" in player.text) == (True, False)
        await player.press("down", "enter")
        assert "219" in player.row("Total")
        await player.press("escape", "escape", "g", "right", "d")
        await player.see("where the points go, on 1 card")
