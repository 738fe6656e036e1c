"""The table, driven by keys and by mouse."""

import re
import threading
from dataclasses import replace

import pytest
from rich.cells import cell_len
from textual import events
from textual.widgets import Tooltip

from advisor import Position, advise
from advisor.game.events import Rolled
from advisor.odds.box_chances import mean_points
from advisor.rules.rule_sets import RULES, YAHTZEE
from tests.support.driving import key_event, playing
from tests.support.games import all_but, new, played, study, turn
from yahtzee_tui.session import solves
from yahtzee_tui.store import games
from yahtzee_tui.store.history import list_games
from yahtzee_tui.store.saved import Saved

SKETCH = {"ones": 3, "fives": 20, "full-house": 25, "chance": 22}


def rolled(dice, game=None):
    return (game or new(advice="full")).play(Rolled(tuple(map(int, dice))))


async def test_a_whole_game_by_keys(store):
    expected = played(new(advice="full"))
    async with playing(new(advice="full")) as player:
        await player.press(*"a" * (len(expected.events) + 3), "enter", "space")
        await player.see("points for Ana")
        assert player.game.events == expected.events
        assert player.app.screen.query_one("Digits").value == str(expected.card.score)
    assert [game.finished for game in list_games(store)] == [True]


@pytest.mark.slow
@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_a_whole_game_by_mouse_from_the_menu(size):
    async with playing(size=size) as player:
        await player.click("New game")
        await player.click("Start")
        while not player.game.over:
            await player.click("Press space to roll")
            await player.click("[2]")
            kept = player.game.dice[1]
            await player.click("space Roll")
            assert (player.game.dice[1], player.game.rolls_left) == (kept, 1)
            label = player.game.card.legal_boxes(player.game.dice)[0].label
            y, row = next((y, row) for y, row in enumerate(player.rows) if y > 6 and label in row[:46])
            await player.click_at(row.index(label), y)
        await player.see("points for Player")
        await player.click("Play again")
        assert "turn 1 of 13" in player.text


async def test_the_sidebar_follows_the_hold():
    async with playing(study(SKETCH, (4, 2, 5, 4, 3))) as player:
        assert "▲ Hold 2 3 4 5" in player.text
        assert player.inside("Tray").count("▲") == 4
        assert "Chances this turn" in player.text
        assert "Large straight ━━━━ 56%" in player.prose
        await player.press("1", "4")
        assert "Holding 4 4 costs 4.1 points." in player.text
        assert "expected final score 247.6" in player.text
        assert "Chances, holding 4 4" in player.text
        assert "3 or more Fours ━━━━╸ 67%" in player.prose
        assert re.search("Small straight ━━━╌+ 39%", player.prose)
        assert player.inside("Tray").endswith("held ▲ [2] ▲ [3] ▲ held [5] ▲")
        assert "23 of 63" in player.text
        assert "% chance, 5 ahead" in player.text
        await player.press("h")
        assert not any(sign in player.text for sign in "%▲")


async def test_a_click_on_the_advice_lays_it_out():
    async with playing(study(SKETCH, (4, 2, 5, 4, 3))) as player:
        await player.click("Hold 2 3 4 5")
        assert player.table.view.held == {0, 1, 2, 4}
        assert "Yours is the best move" in player.text


async def test_the_sidebar_works_before_the_first_roll():
    async with playing(new(advice="full")) as player:
        assert "expected final score 254.6" in player.text
        assert "Large straight ━━ 26%" in player.prose
        assert "Chance averages 23.3" in player.prose


def test_a_box_that_cannot_fail_has_the_mean_of_playing_for_it():
    chance = YAHTZEE.box("chance")
    assert mean_points(Position.of("12456", rolls_left=1), chance) == pytest.approx(15 + 2 * 3.5)
    assert mean_points(Position.of("12456"), chance, (6,)) == pytest.approx(6 + 4 * 4.25)


async def test_with_no_rolls_left_each_box_shows_its_cost():
    game = study({}, (6, 6, 6, 6, 1), 0)
    async with playing(game) as player:
        costs = {ranked.move.box: ranked.cost for ranked in advise(game.position).moves}
        assert "▲ Score 24 in Sixes" in player.text
        assert "Sixes ▲ best" in player.inside("ChancesPanel")
        assert f"Four of a kind costs {costs['four-of-a-kind']:.1f}" in player.inside("ChancesPanel")
        assert "%" not in player.inside("ChancesPanel")


async def test_the_box_under_the_cursor_says_what_it_takes_and_what_to_hold():
    async with playing(study(SKETCH, (4, 2, 5, 4, 3))) as player:
        await player.press("down")
        assert "▸Large straight" in player.text
        assert "5 in a row: 40 points · hold 2 3 4 5" in player.text
        await player.press("left")
        assert "▸Fours" in player.text


async def test_a_box_answers_the_mouse_with_a_tip():
    async with playing(new()) as player:
        await player.hover("Full house")
        await player.until(lambda: player.app.screen.query_one(Tooltip).display)
        assert "Full house takes 3 + 2 alike" in player.text


@pytest.mark.parametrize("level", ["odds", "coach", "off"])
async def test_no_advice_level_leaves_the_sidebar_blank(level):
    async with playing(rolled("66612", new(advice=level))) as player:
        assert "Hold dice with 1-5" in player.text
        assert ("Fours 12 keeps pace" in player.prose) == (level != "odds")


async def test_behind_the_notice_of_a_tiny_terminal_only_quitting_works():
    async with playing(new()) as player:
        await player.resize(50, 15)
        await player.press("space", "enter", "space", "ctrl+p", "a", "enter", "escape")
        assert "needs 60×20" in player.prose
        assert not player.game.events
        await player.resize(80, 24)
        await player.press("space")
        assert "2 rolls left" in player.text


async def test_the_cursor_starts_on_the_most_points_and_a_barred_box_says_why():
    async with playing(rolled("66612")) as player:
        assert "▸Three of a kind" in player.text
    async with playing(study({"yahtzee": 50}, (4,) * 5)) as player:
        assert "YAHTZEE!" in player.text
        assert "+120" in player.row("▸")
        assert "20 points and a bonus of 100" in player.text
        await player.press("down")
        assert "must go in Fours" in player.text
        await player.press("enter")
        assert "as that box is open" in player.text
        assert not player.game.events


@pytest.mark.slow
async def test_dialogs_lie_over_the_table_leave_the_game_alone_and_buy_no_roll():
    async with playing(new(advice="full"), (120, 40)) as player:
        await player.press("space", "r", "space")
        before = player.game
        for opening in (["?"], ["d"], ["t"], ["l"], ["tab"], ["ctrl+p", *"settings", "enter"]):
            await player.press(*opening)
            assert player.app.screen.is_modal
            assert "no rolls left" in player.text
            await player.press("escape", "space")
            assert "No rolls are left" in player.text
        assert player.game == before


async def test_undo_and_a_doubled_key():
    async with playing(new("Ana,Ben", advice="full")) as player:
        await player.press("space", "enter", "enter")
        assert len(player.game.turns) == 1
        assert "Ben's turn" in player.text
        assert f"Ana took {player.game.cards[0].score} in" in player.text
        await player.press("u")
        assert (player.game.turns, player.game.rolls_left) == ((), 2)
        await player.press("enter", "space", "enter", "space", "u", "escape", "enter", "space", "space")
        assert len(player.game.turns) == 3
    async with playing(new()) as player:
        await player.press("space", "enter", "space", "u")
        assert "A roll cannot be undone" in player.text


async def test_keys_typed_during_the_first_solve_wait_their_turn(monkeypatch):
    release = threading.Event()

    def slow_table(rules, progress):
        while not release.wait(0.01):
            progress(0.4)

    slow_table.ready = lambda rules: False
    monkeypatch.setattr(solves, "points_table", slow_table)
    async with playing(new(advice="full")) as player:
        await player.see("40% done")
        await player.press("space")
        await player.post(*map(key_event, ("a", "down", "enter")))
        await player.pilot.pause(0.3)
        assert len(player.game.events) == 1
        release.set()
        await player.drawn()
        assert player.game.events[:2] == played(new()).events[:2]
        assert len(player.game.turns) == 1


async def test_a_roll_tumbles_but_never_delays_a_key():
    async with playing(new(advice="full"), animation=True) as player:
        tray, pictures = player.app.screen.query_one("Tray"), set()
        rows = tray.rows

        def remembering(width, height):
            drawn = list(rows(width, height))
            pictures.add(tuple(map(str, drawn)))
            return drawn

        tray.rows = remembering
        await player.press("space")
        await player.until(lambda: len(pictures) > 3)
        await player.press("space", "1")
        assert "held" in player.text
        assert player.inside("Tray").count("●") == sum(player.game.dice)


async def test_digits_can_hold_by_face():
    async with playing(rolled("35363"), hold_by_face=True) as player:
        await player.press("3", "3", "6")
        assert player.table.view.held == {0, 2, 3}
        await player.press("3", "3")
        assert player.table.view.held == {3}


@pytest.mark.parametrize(
    "keys", ["к2к", "Ré ", "ρě "], ids=["Cyrillic", "AZERTY and Caps Lock", "Greek and Czech"]
)
async def test_keys_work_on_other_layouts(keys):
    async with playing(new()) as player:
        await player.press(*keys)
        assert (player.game.rolls_left, player.table.view.held) == (1, {1})


async def test_a_key_with_alt_makes_no_move():
    async with playing(new(advice="full")) as player:
        await player.post(events.Key("alt+a", "a"), events.Key("alt+r", "r"), events.Paste("r\r"))
        await player.drawn()
        assert not player.game.events


async def test_a_change_of_level_is_confirmed():
    async with playing(rolled("66612", new())) as player:
        await player.press("l", "enter", "l", "k", "escape")
        assert (player.game.seat.advice, player.game.seat.assisted) == ("off", False)
        await player.press("l", "k", "enter")
        assert (player.game.seat.advice, player.game.seat.assisted) == ("coach", True)


async def test_the_detail_has_reasons_every_move_fractions_and_working():
    async with playing(study(SKETCH, (4, 3, 6, 3, 2))) as player:
        await player.press("up", "up", "d")
        await player.settle()
        assert player.row("bonus chance").count("%") == 2
        await player.press("right", "end")
        assert "Score Yahtzee: 0" in player.text
        await player.press("right")
        assert "113/3888" in player.text
        await player.press("end")
        assert "At least one two three four five" in player.prose
        await player.press("right")
        assert "Yahtzee: five alike" in player.text
        assert "120/216" in player.text
        await player.press("b")
        assert "Twos: at least three 2s" in player.text


async def test_a_target_reranks_the_moves_and_shows_the_trade():
    plain = RULES["yahtzee-plain"]
    game = study(all_but("threes", "yahtzee", rules=plain), (3, 3, 5, 5, 5), rules=plain)
    async with playing(game) as player:
        await player.press("t", *"abc", "enter")
        assert "whole number" in player.text
        await player.press("ctrl+u", *"67", "enter")
        assert "▲ Hold 3 3" in player.text
        assert "chance for 67+: 1.19%" in player.text
        await player.press("t", *"55", "enter")
        assert "is best for points" in player.inside("AdvicePanel")
        await player.press("t", "1", "enter")
        assert "Target safe: ranked by points" in player.inside("AdvicePanel")


@pytest.mark.parametrize("keys", ["2 5 left left 1", "2 5 home 1", "9 1 2 5 home delete", "9 9 ctrl+w 1 2 5"])
async def test_a_field_can_be_edited(keys):
    async with playing(study(all_but("chance"))) as player:
        await player.press("t", *keys.split(), "enter")
        assert player.table.view.goal.aim == 125


async def test_a_personal_best_is_offered_and_a_long_solve_can_be_stopped(store):
    best = played(new())
    games.save(store, Saved(best))
    async with playing(rolled("11236")) as player:
        await player.press("t", "down", "enter")
        await player.see(f"solving for {best.card.score}+")
        assert "▲ Hold 6" in player.text
        await player.press("x")
        assert "solving" not in player.text
        assert not player.session.solves


async def test_the_spread_and_copying_the_position():
    game = study(all_but("sixes", "chance"), (1, 2, 3, 4, 6))
    async with playing(game) as player:
        await player.press("c")
        assert player.app.clipboard == "yahtzee advise 12346 --rolls-left 2 --open sixes,chance --upper 0"
        await player.press("g")
        await player.see(f"Mean {advise(replace(game.position, dice=())).value:.2f}")


async def test_without_colour_every_state_has_a_shape(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with playing(rolled("66612")) as player:
        await player.press("4")
        assert player.app.theme == "terminal"
        assert all(sign in player.text for sign in ("held", "▸", "[1] ▲", "▲ Hold 6 6 6"))


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["[/]", "[bold]x", "\x1b[31mred", "山田太郎山田太郎山田太郎", "👍🏽❤️", "a\\"]
)
async def test_any_name_is_text_on_every_screen_and_keeps_the_borders_straight(name, store):
    games.save(store, Saved(played(new(f"{name},Ben"), "casual")))
    async with playing(turn(new(f"{name},Ben", advice="full"), "12345", "chance")) as player:
        await player.press("u")
        assert name[-1].replace("\ufe0f", "❤") in player.text
        assert {cell_len(row[: row.index("││")]) for row in player.rows if "││" in row} == {46}
        for keys in ("tab", "escape escape", "g", "escape p up up space", "escape escape h", "down enter"):
            await player.press(*keys.split())
            await player.settle()
            assert "\x1b" not in player.text
            too_long = "山" in player.text or ("山" in name and "turn 1: 2 players" in player.text)
            assert name[-1].replace("\ufe0f", "❤") in player.text or too_long


async def test_a_failed_save_is_shown_and_play_goes_on(home):
    home.write_text("a file")
    async with playing(new(advice="full")) as player:
        await player.press("space")
        assert "Not saved!" in player.text
        assert player.game.dice
    assert str(home) in player.app.exit_messages[0]


async def test_names_that_are_cut_keep_their_numbers():
    async with playing(new(",".join(f"Player {number}" for number in range(1, 9)))) as player:
        await player.press("tab")
        assert [word[-1] for word in player.row("…").strip("│ ").split()] == list("12345678")


async def test_the_detail_backs_up_the_tables_own_sentence():
    async with playing(rolled("11236"), (120, 40)) as player:
        sentence = " ".join(player.inside("AdvicePanel").split()[4:-4])
        await player.press("d")
        assert len(sentence) > 20
        assert sentence in player.inside("ReportReader")
