"""Choosing rules in New game, and the form for house rules."""

from dataclasses import replace
from random import Random

import pytest

from advisor import pattern_odds
from advisor.advice.words import percent
from advisor.rules.home import rules_folder
from advisor.rules.rule_sets import own_files, read_rules
from tests.support.driving import playing
from tests.support.games import new, played, played_at_random
from tests.support.random_rules import TINY, TOO_LARGE, rule_file
from tests.yahtzee_tui.tui.test_layout import SIZES, assert_whole
from yahtzee_tui.session.standing import best_average
from yahtzee_tui.store import StoreError, games, grading, house_rules, settings
from yahtzee_tui.store.saved import Saved
from yahtzee_tui.text.rule_lines import titles_apart

pytestmark = pytest.mark.slow


async def test_the_form_by_keys_shows_the_new_average_and_saves_a_file(store):
    async with playing(rules="crag") as player:
        await player.press("n", "h", *"Yahtzee", "down", "down", "right", "down", "down", *"20")
        await player.press("down", *"40", *["down"] * 3, "space", "right", "space")
        await player.settle()
        shown = player.inside("#average")
        await player.click("Save")
        assert "As Crag, but with three rolls, a bonus of 20 at 40, no Ones and no Sixes." in player.inside(
            "#about-rules"
        )
        await player.click("Start")
        rules = read_rules("my-yahtzee")
        assert (player.game.rules, rules.title, len(rules.boxes)) == (rules, "Yahtzee", 11)
    mean = best_average(rules)
    assert f"{mean:.1f} up {mean - 149.8476:.1f} from 149.8" in shown
    assert settings.load(store).usual_rules() == rules


async def test_the_form_by_mouse():
    async with playing(rules="crag") as player:
        for words in (
            "New game",
            "House rules",
            "Any box",
            "From the top down",
            "Thirteen",
            "Save",
            "Start",
        ):
            await player.click(words)
        rules = player.game.rules
        assert (rules.order, rules.find_box("thirteen"), rules.dice) == ("top-down", None, 3)
        assert read_rules("house-rules") == rules


async def test_a_box_is_changed_and_others_are_added_from_the_list_or_in_words():
    async with playing(rules="crag") as player:
        await player.press("n", "h")
        await player.click("26")
        await player.press(*"30-sum", "down", "5")
        assert "pays 30 − the sum of all the dice, +5 on a first roll" in player.inside("Report")
        await player.press("enter")
        await player.click("Add a box")
        assert "A pair" in player.text
        await player.press("enter")
        await player.click("Add a box")
        await player.press(*"Sixes", "down", "left", *"two sixes", "down", *"[b]")
        assert "not '[b]'" in player.prose
        await player.press(*["backspace"] * 3, "9")
        chance = pattern_odds("66", rules="crag").chance
        assert f"scores 9. A turn that goes for it makes it {percent(chance)}" in player.inside("Report")
        await player.press("enter")
        assert "There is a box 'Sixes' already" in player.prose
        await player.press(*["up"] * 3, *"Two 6s", "enter")
        await player.settle()
        shown = player.inside("#average")
        await player.click("Save")
    rules, crag = read_rules("house-rules"), read_rules("crag")
    own = [
        (box.label, str(box.needs), box.pays, box.first_roll) for box in rules.boxes if box not in crag.boxes
    ]
    assert own == [("Thirteen", "sum=13", "30-sum", 5), ("A pair", "AA", "sum", 0), ("Two 6s", "66", 9, 0)]
    assert rules.base == crag
    assert f"{best_average(rules):.1f} up" in shown


async def test_a_box_in_words_is_named_after_them_and_opens_with_words_again():
    async with playing(rules="crag") as player:
        await player.press("n", "h")
        await player.click("Add a box")
        await player.press("down", "left", *"1 and 6")
        assert "as in 'a 1' or 'three 1s'" in player.inside("Report")
        await player.press(*["backspace"] * 7, *"sum under 2")
        assert player.inside("Report").endswith("fits this pattern.")
        await player.press(*["backspace"] * 11, *"all odd", "enter", "enter")
        assert ("Change a box" in player.text, "only odd dice" in player.row("In words")) == (True, True)
        await player.press("escape")
        await player.click("Save")
    assert read_rules("house-rules").boxes[-1].label == "All odd"


async def test_words_too_long_for_a_name_leave_the_box_to_be_named():
    async with playing(rules="crag") as player:
        await player.press("n", "h")
        await player.click("Add a box")
        await player.press("down", "left", *"at least two sixes and a sum over 14", "enter")
        assert "Give the box a name" in player.prose


async def test_a_box_too_many_is_refused_in_the_forms_own_words():
    async with playing(rules="maxi-yatzy") as player:
        await player.press("n", "h", "up", "up", "enter", *"Lucky", "enter")
        assert "20 boxes at most; space leaves one out" in player.inside("#average")


async def test_saving_a_file_keeps_what_the_form_has_no_field_for():
    path = rule_file(
        'about = "Our game"\nnote = "Since 1980"\nbased_on = "crag"\nnames = { Omas = "thirteen" }'
    )
    async with playing(rules=str(path)) as player:
        await player.press("n", "h", "down", "down", "right", "up", "up", "enter", "y")
    rules = read_rules(path)
    assert (rules.rolls, rules.about, rules.note) == (3, "Our game", "Since 1980")
    assert rules.box("omas").label == "Thirteen"


async def test_a_renamed_box_keeps_its_place_on_the_card():
    async with playing(rules="crag") as player:
        await player.press("n", "h")
        await player.click("26")
        await player.press(*["up"] * 3, *"Lucky", "enter")
        await player.click("Save")
    labels = [box.label.replace("Thirteen", "Lucky") for box in read_rules("crag").boxes]
    assert [box.label for box in read_rules("house-rules").boxes] == labels


async def test_rules_are_copied_and_deleted_and_games_keep_theirs(store):
    rules = house_rules.save(replace(read_rules("crag"), title="Ours", rolls=3), house_rules.path_for("Ours"))
    saved = games.save(store, Saved(played(new("Ana", rules))))
    async with playing(rules=str(rules.path)) as player:
        for words in ("New game", "House rules", "Copy", "Save"):
            await player.click(words)
        assert (read_rules("ours"), read_rules("ours-2").boxes) == (rules, rules.boxes)
        player.app.screen.query_one("#rules").focus()
        await player.press("right", "h")
        for words in ("Delete", "Yes"):
            await player.click(words)
    assert [path.stem for path in own_files()] == ["ours-2"]
    assert games.load(store, saved.id).game.rules == rules


async def test_a_copy_leaves_alone_a_file_that_is_not_named_after_its_title():
    rules_folder().mkdir(parents=True)
    (original := rules_folder() / "nan.toml").write_text(
        text := 'title = "Sunday"\nbased_on = "crag"  # Hers'
    )
    async with playing(rules=str(original)) as player:
        for words in ("New game", "House rules", "Copy", "Save"):
            await player.click(words)
    assert (original.read_text(), read_rules("sunday-2").title) == (text, "Sunday 2")


def test_rules_that_others_are_based_on_are_not_deleted():
    rules = house_rules.save(read_rules("crag"), house_rules.path_for("Ours"))
    (rules_folder() / "theirs.toml").write_text('based_on = "ours"')
    with pytest.raises(StoreError, match="Theirs is based on these rules"):
        house_rules.delete(rules)
    assert rules.path.exists()


async def test_changes_outlast_other_bases_even_one_that_agrees_or_lacks_the_box():
    async with playing(rules="yacht-classic") as player:
        await player.press("n", "h", "down", "down", "left")
        await player.click("Choice")
        player.app.screen.query_one("#base").focus()
        await player.press("right", "left", "left", "up", "enter")
    rules, yacht = read_rules("house-rules"), read_rules("yacht")
    assert (rules.base, rules.rolls, rules.upper_bonus) == (yacht, 2, 35)
    assert [box.name for box in yacht.boxes if box not in rules.boxes] == ["choice"]


async def test_leaving_asks_only_if_something_would_be_lost():
    async with playing(rules="crag") as player:
        await player.press("n", "h", "down", "down", "right", "left", "escape")
        assert "New game" in player.text
        await player.press("h", "down", "down", "right")
        for key in ("escape", "q"):
            await player.press(key)
            assert "Discard your changes" in player.prose
            await player.press("enter")
        await player.press("escape", "y")
        assert ("New game" in player.text, rules_folder().exists()) == (True, False)


def test_a_namesake_is_told_by_its_base_or_else_by_a_change():
    texts = 'based_on = "kniffel"', 'based_on = "yahtzee"\nrolls = 4'
    yahtzee = read_rules("yahtzee")
    titles = [titles_apart([yahtzee, read_rules(rule_file(f'title = "Yahtzee"\n{text}'))]) for text in texts]
    assert titles == [["Yahtzee", "Yahtzee (based on Kniffel)"], ["Yahtzee", "Yahtzee (four rolls)"]]


async def test_a_wrong_number_is_named_and_nothing_is_saved():
    async with playing(rules="crag") as player:
        await player.press("n", "h", *["down"] * 4, *"lots", "enter")
        assert "from 0 to 1,000, not 'lots'" in player.inside("#average")
        assert not rules_folder().exists()


async def test_a_file_written_by_hand_is_replaced_only_when_asked():
    path = rule_file(text := f"# Grandma's\n{TINY}")
    async with playing(rules=str(path)) as player:
        await player.press("n", "h", "down", "down", "right", "up", "up", "enter")
        assert "written by hand" in player.prose
        await player.press("n")
        assert path.read_text() == text
        await player.press("enter", "y")
        assert (read_rules(path).rolls, len(read_rules(path).boxes)) == (4, 4)


async def test_too_large_is_said_at_once_and_a_long_solve_holds_nobody_up():
    async with playing(rules=str(rule_file(TOO_LARGE)), players=[["", "casual"]]) as player:
        await player.press("n")
        assert ("club" in player.text, "perfect" in player.text) == (True, False)
        await player.press("h")
        await player.see("Too large to work out")
        await player.press("down", "left", "left")
        assert "working it out" in player.text
        await player.press("escape", "y")
        assert "New game" in player.text


@pytest.mark.parametrize("size", SIZES)
async def test_a_users_words_stay_text_and_whole(size):
    path = rule_file(TINY.replace("Tiny", "[red]Tiny[/] 骰子"))
    async with playing(size=size, rules=str(path)) as player:
        for keys, words in (("n", "[red]Tiny[/] 骰子"), ("h", "[b]Run"), ("f1", "[b]Run")):
            await player.press(keys)
            await player.settle()
            assert words in player.text
            assert_whole(player)
        await player.press("escape", "escape", "escape", "e")
        assert "[b]Run" in player.text


async def test_names_are_typed_one_below_the_other_and_bots_are_listed_only_if_one_plays():
    async with playing(rules=str(rule_file(TINY))) as player:
        await player.press("n", "down", "right", "right", "down", "down")
        await player.press("down", *"Ana", "down", *"Beth", "down", *"Jack", "tab")
        assert "knows what" not in player.text
        await player.press("right")
        assert "knows what" in player.text
        await player.press("left", "tab", "up", "right", "shift+tab", "shift+tab", "enter")
        seats = [(seat.name, seat.advice) for seat in player.game.seats]
        assert seats == [("Ana", "full"), ("Beth", "odds"), ("Jack", "full")]


async def test_long_names_leave_room_for_a_games_status(store):
    games.save(store, Saved(new("Bartholomew III,Wilhelmina Rose,Maximiliana Jo")))
    async with playing() as player:
        await player.press("h")
        await player.settle()
        for size in SIZES:
            await player.resize(*size)
            assert "unfinished" in player.row("Bartholomew III 0")
            assert ("Maximiliana Jo 0" if size[0] > 80 else " more") in player.row("Bartholomew III 0")


async def test_practise_starts_from_the_player_and_rules_with_mistakes_due(store):
    rules = read_rules(rule_file(TINY))
    games.save(store, Saved(played_at_random(new("Ana", rules), Random(1))))
    games.save(store, Saved(played(new("Ben", rules))))
    grading.catch_up(store)
    async with playing() as player:
        await player.press("p")
        assert all(words in player.text for words in ("Ana", "Tiny", "due now"))
        await player.press("enter")
        await player.see("Your mistakes:")


async def test_enter_on_an_upper_box_saves_nothing_and_the_footer_has_room_for_every_key():
    rules = house_rules.save(replace(read_rules("yacht"), title="Ours"), house_rules.path_for("Ours"))
    async with playing(rules=str(rules.path)) as player:
        await player.press("n", "h")
        await player.click("Ones")
        await player.press("enter")
        assert "An upper box always scores its face" in player.text
        await player.click("Choice")
        assert "d Delete" in player.rows[-1]
    assert read_rules("ours") == rules
