"""The play screen, driven by keys and by mouse."""

import re
import threading
from dataclasses import replace
from random import Random

import pytest
from rich.cells import cell_len

from advisor import Hold, advise
from advisor.game.game import Rolled
from advisor.rules.rule_sets import RULES
from advisor.solver.points import points_table
from tests.support.driving import playing
from tests.support.games import all_but, new, played, played_at_random, study, turn
from yahtzee_tui.screens import background
from yahtzee_tui.store import games
from yahtzee_tui.text.lines import plain
from yahtzee_tui.widgets.board import board
from yahtzee_tui.widgets.view import TableView

SKETCH = {"ones": 3, "fives": 20, "full-house": 25, "chance": 22}


def rolled(dice, game=None):
    return (game or new(advice="full")).play(Rolled(tuple(map(int, dice))))


async def test_a_whole_game_by_keys(store):
    expected = played(new(advice="full"))
    async with playing(new(advice="full")) as player:
        await player.press(*"a" * (len(expected.events) + 3), "enter", "space")
        await player.see(f"Ana scored {expected.card.score}")
        assert player.game.events == expected.events
    assert [game.finished for game in games.history(store)] == [True]


async def test_a_whole_game_by_mouse_from_the_menu():
    async with playing() as player:
        await player.click("New game")
        await player.click("Start")
        for box in player.game.rules.boxes:
            await player.click("Press space to roll")
            await player.click_at(13, 2)
            kept = player.game.dice[1]
            await player.click("space Roll")
            assert (player.game.dice[1], player.game.rolls_left) == (kept, 1)
            legal = player.game.card.legal_boxes(player.game.dice)
            await player.click_at(
                4, 6 + (at := player.game.rules.boxes.index(box if box in legal else legal[0])) + (at > 5)
            )
        await player.see("Player scored")
        await player.click("Play again")
        assert "Turn 1 of 13" in player.text


async def test_the_sidebar_follows_the_hold():
    async with playing(study(SKETCH, (4, 3, 6, 3, 2))) as player:
        assert "► Hold 2 3 4 242.5" in player.prose
        assert player.rows[0].count("▼ keep") == 3
        await player.press("2", "4")
        assert "Hold 3 3 (yours) −0.1" in player.prose
        assert player.row("Small straight").split()[-2:] == ["80.2%", "39.3%"]
        assert player.row("Threes").split()[-4::2] == ["33", "66.5%"]
        assert "2 held" in player.text
        assert "23/63 (+5)" in player.text
        assert "A close call" in player.text
        await player.press("h")
        assert "%" not in player.text
        assert "keep" not in player.text


async def test_the_sidebar_works_before_the_first_roll():
    async with playing(new(advice="full")) as player:
        assert "Expected final score 254.6" in player.prose
        assert player.row("Large straight").endswith("26.1%")


@pytest.mark.parametrize("size", [(80, 24), (60, 20), (120, 40), (200, 60)])
@pytest.mark.parametrize("players", ["Ana", "Ana,Ben", "Ana,Ben,Cy", "A,B,C,D,E,F,G,H"])
async def test_the_table_is_whole(rules, players, size):
    game = played(new(players, rules, advice="full"), "club", 4).move(Hold(()))
    async with playing(game, size) as player:
        await player.settle()
        for box in rules.boxes:
            assert (box.short if size[0] < 80 else box.label) in player.text
        assert all(str(card.score) in player.text for card in game.cards)
        assert "expected score" in player.text
        assert "? Help" in player.rows[-1]
        assert "…" not in player.text


async def test_a_tiny_terminal_gets_a_notice():
    async with playing(new(), (20, 5)) as player:
        assert "needs 60×20" in player.prose


async def test_the_cursor_starts_on_the_most_points_and_a_barred_box_says_why():
    async with playing(rolled("66612")) as player:
        assert player.row("Three of a kind").startswith("▸")
    async with playing(study({"yahtzee": 50}, (4,) * 5)) as player:
        assert "Y A H T Z E E" in player.text
        assert "(20+100)" in player.row("▸")
        await player.press("down", "enter")
        assert "barred" in player.row("▸")
        assert "must go in Fours" in player.text
        assert not player.game.events


async def test_dialogs_leave_the_game_alone_and_buy_no_roll():
    async with playing(new(advice="full")) as player:
        await player.press("space", "r", "space")
        before = player.game
        for opening in (["?"], ["d"], ["t"], ["tab"], ["ctrl+p", *"history", "enter"]):
            await player.press(*opening)
            assert "No rolls left" not in player.text
            await player.press("escape", "space")
            assert "No rolls are left" in player.text
        assert player.game == before


async def test_undo_and_a_doubled_key():
    async with playing(new("Ana,Ben", advice="full")) as player:
        await player.press("space", "enter", "enter")
        assert len(player.game.turns) == 1
        assert "Ben, your turn" in player.text
        await player.press("u")
        assert (player.game.turns, player.game.rolls_left) == ((), 2)
        await player.press("enter", "space", "u")
        assert "A roll cannot be undone" in player.text


async def test_keys_typed_during_the_first_solve_wait_their_turn(monkeypatch):
    release = threading.Event()

    def slow_table(rules, progress):
        progress(0.4)
        release.wait()

    slow_table.ready = lambda rules: False
    monkeypatch.setattr(background, "points_table", slow_table)
    async with playing(new(advice="full")) as player:
        await player.pilot.press("space", "a", "down", "enter")
        await player.see("40%")
        assert len(player.game.events) == 1
        release.set()
        await player.settle()
        assert player.game.events[:2] == played(new()).events[:2]
        assert len(player.game.turns) == 1
    assert points_table.ready(RULES["yahtzee"])


async def test_the_animation_never_delays_a_key():
    async with playing(new(advice="full"), animation=True) as player:
        await player.press("space", "1")
        assert "1 held" in player.text
        assert sum(row[:45].count("●") for row in player.rows[1:4]) == sum(player.game.dice)


async def test_digits_can_hold_by_face():
    async with playing(rolled("35363"), hold_by_face=True) as player:
        await player.press("3", "3", "6")
        assert player.session.held == {0, 2, 3}
        await player.press("3", "3")
        assert player.session.held == {3}


async def test_the_detail_has_reasons_every_move_fractions_and_working():
    async with playing(study(SKETCH, (4, 3, 6, 3, 2))) as player:
        await player.press("up", "up", "d")
        await player.settle()
        assert "Where the turn ends" in player.text
        assert player.row("Upper bonus chance").count("%") == 2
        await player.press("right", "pagedown")
        assert "Score Yahtzee: 0" in player.text
        await player.press("right")
        assert "113/3888" in player.text
        assert "At least one two three four five" in player.prose
        await player.press("right")
        assert "Yahtzee within 2 rolls" in player.text
        assert "120/216" in player.text
        await player.press("b")
        assert "Twos (three or more) within 2 rolls" in player.text


async def test_a_target_reranks_the_moves_and_shows_the_trade():
    plain = RULES["yahtzee-plain"]
    game = study(all_but("threes", "yahtzee", rules=plain), (3, 3, 5, 5, 5), rules=plain)
    async with playing(game) as player:
        await player.press("t", *"abc", "enter")
        assert "whole number" in player.text
        await player.press("ctrl+u", *"67", "enter")
        assert "► Hold 3 3 1.19%" in player.prose
        await player.press("t", *"55", "enter")
        assert "for 55+, −" in player.text
        await player.press("t", "1", "enter")
        assert "Target safe: ranked by points" in player.text


async def test_a_personal_best_is_offered_and_a_long_solve_can_be_stopped(store):
    best = played(new())
    games.save(store, games.Saved(best))
    async with playing(rolled("11236")) as player:
        await player.press("t", "down", "enter")
        await player.see(f"Solving for {best.card.score}+")
        assert "► Hold 6 249.8" in player.prose
        await player.press("x")
        assert "Solving" not in player.text
        assert not player.app.page.jobs.running


async def test_win_chances_are_marked_while_they_are_estimates_and_one_can_play_to_win():
    async with playing(new("Ana,Ben", advice="full")) as player:
        await player.see("Win ±1% ● Ana ≈50% ▲ Ben ≈50%")
    game = played(new("Ana,Ben", advice="full"), "club", 5).move(Hold(()))
    async with playing(game) as player:
        await player.press("w")
        await player.see("chance to win")
        await player.settle()
        assert "≈" not in player.text
        await player.press("a")
        assert player.game.events[-1].note.best_for_goal


async def test_the_spread_and_copying_the_position():
    game = study(all_but("sixes", "chance"), (1, 2, 3, 4, 6))
    async with playing(game) as player:
        await player.press("c")
        assert player.app.clipboard == "yahtzee advise 12346 --rolls-left 2 --open sixes,chance"
        await player.press("g")
        await player.see(f"Mean {advise(replace(game.position, dice=())).value:.2f}")


async def test_without_colour_every_state_has_a_shape(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with playing(rolled("66612")) as player:
        await player.press("4")
        assert player.app.palette == "terminal"
        assert all(sign in player.text for sign in ("4 held", "▸", "▼ keep", "► Hold 6 6 6"))


@pytest.mark.parametrize(
    "name", ["[/]", "[bold]x", "\x1b[31mred", "山田太郎山田太郎山田太郎", "👍🏽❤️", "a\\"]
)
async def test_any_name_is_text_and_keeps_the_borders_straight(name):
    async with playing(turn(new(f"{name},Ben", advice="full"), "12345", "chance")) as player:
        await player.press("u")
        assert "\x1b" not in player.text
        assert name[-1].replace("\ufe0f", "❤") in player.text
        assert {cell_len(row[: row.rindex("│")]) for row in player.rows[:21]} == {45}


async def test_a_failed_save_is_shown_and_play_goes_on(home):
    home.write_text("a file")
    async with playing(new(advice="full")) as player:
        await player.press("space")
        assert "Not saved!" in player.text
        assert player.game.dice
    assert str(home) in player.app.parting_words[0]


@pytest.mark.parametrize("size", [(60, 19), (80, 23), (120, 39)])
def test_no_number_is_ever_cut_short(rules, size):
    game = played_at_random(new("Ana,Ben", rules), Random(1))
    jokers = study({rules.five_alike.name: 50, "sixes": 0, "fives": 0}, (6,) * 5, rules=rules)
    for shown in [*(before for before, _ in game.steps()), jokers]:
        view = TableView(shown, odds=True, advice=advise(shown.position))
        assert not [row for row in map(plain, board(view, *size)) if re.search(r"[\d(+−]…", row)]


async def test_names_that_are_cut_keep_their_numbers():
    async with playing(new(",".join(f"Player {number}" for number in range(1, 9)))) as player:
        await player.press("tab")
        assert re.findall(r"…(\d)", player.row("Turn")) == list("12345678")


async def test_the_detail_backs_up_the_tables_own_sentence():
    async with playing(rolled("11236")) as player:
        assert "holding the 6 edges holding the 3" in player.prose
        await player.press("d")
        assert "holding the 6 edges holding the 3" in player.prose
