"""The league, imports, backups and an evening's allowances in the app, by keys and by mouse."""

import shutil
from pathlib import Path

import pytest

from advisor import Hold
from advisor.game.events import Left
from tests.advisor.paper.test_cards import COLUMNS
from tests.support.driving import playing
from tests.support.games import YATZY, new, played, written
from tests.support.homes import results
from tests.support.sessions import imported
from yahtzee_tui.store import Store, games
from yahtzee_tui.store.history import list_games
from yahtzee_tui.store.saved import Saved

pytestmark = pytest.mark.slow

CASES = Path(__file__).parents[2] / "advisor/paper/cases"
SEASONS = "date,Ana,Ben\n2023-05-01,250,200\n2024-05-01,180,220\n2024-06-01,190,230\n"


@pytest.fixture
def case(tmp_path, monkeypatch):
    """Puts a sheet where one key names it."""
    monkeypatch.chdir(tmp_path)
    return lambda name: shutil.copy(CASES / f"{name}.csv", "c")


async def test_the_league_opens_on_the_latest_season(store):
    imported(store, SEASONS)
    async with playing() as player:
        await player.click("League")
        await player.see("2024: 2 games")
        assert player.row("1  Ben").strip("│ ").split()[:7] == ["1", "Ben", "2", "2", "100%", "225.0", "230"]
        await player.press("right")
        assert "All time: 3 games" in player.text
        assert "Ben 2 – 1 Ana" in player.prose
        await player.click("2023")
        assert "1  Ana" in player.text


async def test_the_menu_has_no_league_until_two_people_have_played():
    async with playing() as player:
        assert "League" not in player.text


async def test_a_result_says_what_it_did_to_the_league():
    async with playing(played(new("Ana,Ben"), open_boxes=1)) as player:
        await player.press(*["space", "enter"] * 2)
        await player.see("takes the lead in the")


async def test_a_doubt_is_asked_and_the_plan_shown_before_anything_is_kept(store, case):
    case("short-years")
    async with playing() as player:
        await player.press("h", "i", "c", "enter")
        await player.see("reads two ways")
        await player.press("enter")
        await player.click("Year first")
        await player.see("2024-12-25")
        assert not list_games(store)
        await player.click("⏎ Import 2 new games")
        await player.see("Press u to undo")
        assert len(list_games(store)) == 2
        await player.press("u", "y")
        await player.see("No games yet")


async def test_a_card_with_no_name_asks_for_one(store, case):
    case("no-name")
    async with playing() as player:
        await player.press("h", "i", "c", "enter", "enter", *"Ana", "enter", "i")
        await player.see("Ana 235")


async def test_a_column_can_be_told_to_mean_nothing(store, case):
    case("totals-wide")
    async with playing() as player:
        await player.press("h", "i", "c", "enter")
        await player.see("Cleo 251, Ana 234")
        await player.click("D scores")
        player.app.screen.query_one("SheetGrid").focus()
        await player.press("right", "right", "right", "enter", "down", "right", "up", "enter")
        await player.see("D left out")
        assert "Cleo 251" not in player.text
        await player.press("u")
        await player.see("Cleo 251")


async def test_one_screen_offers_the_encoding_and_the_rules(store, case):
    case("kniffel")
    async with playing() as player:
        await player.press("h", "i", "c", "enter", "enter", "enter", "enter", "enter")
        await player.see("Jürgen 212, Ana 208, Oma 169")
        assert "--" not in player.text
        await player.press("i")
        await player.see("Imported 1 game")
    assert games.latest(store).game.rules.name == "kniffel"


@pytest.mark.parametrize(
    ("keys", "has_boxes"),
    [(("ctrl+u", "1", "5", "enter"), True), (("down", "right", "up", "enter"), False)],
    ids=["mended", "kept as totals"],
)
async def test_an_impossible_cell_is_put_right_in_the_grid(store, case, keys, has_boxes):
    Path("c").write_text(COLUMNS.replace("Fives,15", "Fives,14"))
    async with playing() as player:
        await player.press("h", "i", "c", "enter", "enter")
        assert "no dice score 14" in player.prose
        await player.press(*keys, "i")
        await player.see("Imported 1 game")
    [ana, _] = games.latest(store).game.sheets
    assert (ana.card.score, ana.is_total_only) == (290, not has_boxes)


async def test_a_new_name_is_matched_to_a_known_player(store, case):
    imported(store, SEASONS)
    Path("c").write_text("date,Anna,Ben\n2025-02-01,301,155\n")
    async with playing() as player:
        await player.press("h", "i", "c", "enter")
        await player.click("Anna is new here")
        await player.click("The same as Ana")
        await player.press("i")
        await player.see("Imported 1 game")
    assert results(store)[-1] == {"Ana": 301, "Ben": 155}


async def test_a_result_is_typed_in_changed_and_left_out_of_the_league(store):
    async with playing() as player:
        await player.press("h", "a", *"Ana", "tab", *"251", "tab", *"Ben", "tab", *"198", "enter")
        await player.see("Added as game 1")
        await player.press("e", *"3 May 2024", "down", *"215", "enter")
        await player.see("2024-05-03")
        assert results(store) == [{"Ana": 215, "Ben": 198}]
        for expected in (0, 1):
            await player.press("e", "down", "down", "down", "right", "up", "enter")
            assert len(results(store)) == expected


async def test_past_results_are_of_the_leagues_rules_and_not_of_those_last_tried_alone(store, case):
    imported(store, SEASONS)
    games.save(store, Saved(played(new("Ana", YATZY))))
    Path("c").write_text("date,Ana,Ben\n2024-07-01,300,100\n")
    async with playing(rules="yatzy") as player:
        await player.press("h", "a", *"Ana", "tab", *"251", "tab", *"Ben", "tab", *"198", "enter")
        await player.see("Added as game")
        await player.press("i", "c", "enter", "i")
        await player.see("Imported 1 game")
    assert [game.rules for game in list_games(store) if len(game.players) > 1] == ["yahtzee"] * 5


async def test_the_league_ranks_by_share_and_takes_any_dates(store):
    imported(store, "date,Ana,Ben,Cy\n2024-01-05,250,200,\n2024-02-05,251,201,\n2024-03-05,152,,260\n")
    async with playing() as player:
        await player.press("w")
        await player.see("1 Ana")
        await player.press("s")
        await player.see("1 Cy")
        await player.press("d", "down", *"2024-02-10", "enter")
        await player.see("2024-01-05 to 2024-02-10: 2 games")
        assert "Cy" not in player.text


async def test_enter_opens_a_list_and_a_refusal_is_seen_on_a_full_form():
    async with playing(
        players=[[name, "off"] for name in ("Ana", "Ben", "Cy", "Di")], own_dice=True
    ) as player:
        await player.press("n", "down", "enter")
        assert ("New game" in player.text, player.app.screen.query_one("#count").expanded) == (True, True)
        await player.press("escape", "down", "down", "down", *"Ben", "enter")
        assert "Two players are called" in player.text


async def test_a_backup_is_written_and_restores_another_home(store, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    games.save(store, Saved(played(new("Ana,Ben"))))
    async with playing() as player:
        await player.press("h", "b", "ctrl+u", "b", "enter")
        await player.see("Backed up to b")
    monkeypatch.setenv("YAHTZEE_HOME", str(tmp_path / "other"))
    async with playing() as player:
        await player.press("h", "i", "b", "enter", "enter")
        await player.see("Imported 1 game")
    assert games.latest(Store()).game == games.latest(store).game


async def test_a_player_is_deleted_after_a_question(store):
    games.save(store, Saved(played(new("Ana"))))
    async with playing() as player:
        await player.press("h", "r")
        await player.click("Delete")
        assert list_games(store)
        await player.press("y")
        await player.see("No games yet")


async def test_the_history_has_a_line_for_each_game_and_end_goes_to_the_oldest(store):
    rows = (f"2024-01-01,{100 + game},200,201,202" for game in range(100))
    imported(store, "\n".join(["date,Alexandra Alexandrovna,Benedict Benedictson,Cleopatra,Di", *rows]))
    async with playing() as player:
        await player.press("h")
        await player.see("1 of 100")
        assert sum("2024-01-01" in row for row in player.rows) >= 18
        await player.press("end")
        assert "100 of 100" in player.text


async def test_a_head_start_is_given_in_points_or_made_even():
    async with playing(players=[["Ana", "off"], ["", "casual"]]) as player:
        await player.press("n", "up", "up", "left", "up", "tab", *"30", "enter")
        assert [seat.handicap for seat in player.game.seats] == [0, 30]
        assert "Casual +30" in player.prose
        await player.press("escape", "n")
        assert "30" in player.row("Seat 2")
        await player.press("up", "up", "left", "down", "down", "enter")
        await player.see("Head start: Casual +")
        assert 5 < player.game.seats[1].handicap < 25


async def test_someone_is_skipped_and_someone_comes_back():
    async with playing(new("Ana,Ben,Cy").play(Left(2))) as player:
        await player.press("p")
        await player.click("Skip Ana")
        assert "Ben's turn" in player.text
        await player.press("p")
        await player.click("Cy is back")
        assert player.game.playing == (0, 1, 2)


async def test_undo_offers_to_move_a_box_once_the_next_player_has_rolled():
    async with playing(new("Ana,Ben").move(Hold(()))) as player:
        await player.press("enter", "space", "u")
        assert "Move Ana's" in player.text
        await player.press("home", "enter")
        assert (list(player.game.sheets[0].points), player.game.seat.name) == (["ones"], "Ben")


async def test_the_scorepad_takes_any_card_next_and_moves_a_score_between_cards():
    async with playing(written(new("Ana,Ben,Cy", mode="scorepad"), ("fives", 15))) as player:
        assert "Ana took 15 in Fives" in player.prose
        await player.press("right", "6", "1", "8")
        assert [card.score for card in player.game.cards] == [15, 0, 18]
        await player.press("tab", "m")
        await player.click("Ben's card")
        assert [card.score for card in player.game.cards] == [15, 18, 0]


def test_plain_mode_has_the_same_allowances(plain):
    lines = "skip", "fives 15", "Cy sixes 18", "move Cy sixes to Ana", "leave Cy", "join Cy", "cards"
    told = plain("play --scorepad --advice off --players Ana,Ben,Cy --handicap ben=30", *lines)
    for words in ("Head start: Ben +30", "Ana is skipped", "Ana now has Sixes 18", "Cy is back", "making 45"):
        assert words in told


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--handicap Ana=30", "takes a rival"),
        ("--players Ana,Ben --handicap Cy=30", "nobody called 'Cy'"),
        ("--players Ana,Ben --handicap Ben=lots", "0 to 999 points"),
        ("--players Ana,Ben --handicap 30", "NAME=POINTS or even"),
    ],
)
def test_a_wrong_head_start_is_refused(yahtzee, options, cause):
    assert yahtzee(f"play --plain {options}").refused(cause)
