"""The guided game, the course, today's sitting and progress, in the app."""

import re

import pytest

from advisor import Hold, Score
from advisor.game.events import Rolled
from advisor.learn.habit_list import HABITS
from advisor.rules.dice import ordered, places
from advisor.rules.rule_sets import YAHTZEE, read_rules
from tests.support.driving import playing
from tests.support.games import by_the_page, new, played
from tests.yahtzee_tui.tui.test_layout import SIZES, assert_whole
from yahtzee_tui.store import deck, games, grading, learning
from yahtzee_tui.store.saved import Saved
from yahtzee_tui.tui.learn.course import CourseScreen
from yahtzee_tui.tui.learn.par import ParDialog
from yahtzee_tui.tui.learn.puzzle import PuzzleScreen

pytestmark = pytest.mark.slow

LOWER_SECTION = HABITS["lower-section"]


async def answer(player, right=True):
    """Make the best move on the table, or else the one that tempts."""
    await player.settle()
    screen = player.app.screen
    move = screen.puzzle.advice().moves[0].move if right else screen.puzzle.tempting
    if isinstance(move, Hold):
        await player.press(
            *(str(at + 1) for at in places(tuple(die.face for die in screen.view.dice), move.dice)), "space"
        )
        return
    while screen.view.cursor != move.box:
        await player.press("down")
    await player.press("enter")


def graded(store, *played_games):
    for game in played_games:
        games.save(store, Saved(game))
    grading.catch_up(store)


def with_a_bad_habit(seed="1"):
    game = new(seed=seed).play(Rolled((6, 6, 6, 6, 1)))
    for _ in range(2):
        game = game.play(Rolled((6, 6, 6, 6, 1), (6, 6, 6, 6)))
    return played(game.move(Score("four-of-a-kind")))


async def obey(player):
    """Do just what the guide says."""
    told = player.inside("AdvicePanel")
    if found := re.search(r"Press ([\d, and]+) to (hold|let go)", told):
        await player.press(*re.findall(r"\d", found[1]))
    elif found := re.search(r"Move ▸ to (.+) with the arrow keys", told):
        while f"▸{found[1]}" not in player.text:
            await player.press("down")
    else:
        await player.press(re.search(r"Press (space|enter)", told)[1])


@pytest.mark.parametrize("size", [(80, 24), (60, 20)])
async def test_a_newcomer_is_led_through_a_first_game(store, size):
    async with playing(size=size) as player:
        await player.press("enter", "enter")
        while player.game.turn_number <= 3:
            await obey(player)
        assert [taken.box.name for taken in player.game.turns] == ["fours", "small-straight", "chance"]
        await player.press("escape", "enter")
        assert player.game.turn_number == 4
        while not player.game.over:
            assert player.game.dice or "Press space to roll" in player.inside("AdvicePanel")
            await player.press("a")
        await player.see("Now you can play")
        await player.press("escape", "l")
        assert "✓" in player.row("Your first game")
    assert games.latest(store).game.setup.guided


async def test_the_guide_says_what_boxes_pay_and_stops_a_second_space():
    async with playing() as player:
        await player.press("enter", "enter", "space", "space", "space")
        assert "4 4 4 is worth holding" in player.inside("#frame")
        await player.press("n")
        assert player.game.rolls_left == 2
        assert "Small straight 4 in a row: 30" in player.inside("ChancesPanel")


@pytest.mark.parametrize("size", SIZES)
async def test_a_step_is_shown_on_the_table_and_learnt_only_when_it_is_got_right(store, size):
    async with playing(first=CourseScreen, size=size) as player:
        await player.click("The pars")
        await player.see("With this you average 223.8, up from 202.3")
        assert_whole(player)
        await player.press("enter")
        assert "An example" in player.text
        for right in (False, True, True, True, True):
            await player.press("enter")
            assert_whole(player)
            await answer(player, right)
            assert ("Right!" if right else "Not the best") in player.text
            assert_whole(player)
        await player.press("enter")
        assert "Not yet: 4 of 5 right" in player.text
        assert "pars" not in learning.learnt(store, "Player", YAHTZEE)
        await player.press("a")
        for _ in range(5):
            await answer(player)
            await player.press("enter")
        assert "Learnt: 5 of 5 right" in player.text
        await player.click("Done")
        assert "✓" in player.row("The pars")


async def test_a_player_skips_ahead_and_sees_their_page(store):
    async with playing(first=CourseScreen) as player:
        await player.press(*["down"] * 4, "s")
        assert ("✓" in player.row("Look at your card"), "next" in player.row("Three alike")) == (True, True)
        await player.press("p")
        await player.see("to step 4 of 10")
        assert "237.11" in player.text


async def test_a_sitting_begins_and_ends(store):
    graded(store, by_the_page(new(seed="2"), 3), *(played(new(seed=seed), "casual") for seed in "34"))
    with store.writing() as db:
        learning.start_at(db, "Ana", YAHTZEE, 3)
    mistake, _ = deck.due(store, "Ana")
    async with playing() as player:
        await player.see("Today 10 due")
        await player.press("enter")
        await player.see("Step 3: Look at your card")
        await player.press("enter", "enter", "enter")
        for _ in range(5):
            await answer(player)
            await player.press("enter")
        await player.press("enter")
        await player.until(lambda: "learnt" in player.row("Step 3"))
        await player.press("enter")
        for par in (12, 17, 22, 0):
            await player.until(lambda: isinstance(player.app.screen, ParDialog))
            await player.press(*str(par), "enter")
            assert ("Right!" if par else "It is 27") in player.text
            await player.press("enter")
        await player.settle()
        sibling = player.app.screen.puzzle
        assert ordered(sibling.start.dice) != ordered(mistake.start.dice)
        assert sibling.habit() == mistake.habit()
        for _ in range(6):
            await answer(player)
            await player.press("enter")
        await player.see("9 right")
        await player.press("enter")
        assert player.game.setup.kind.daily
        await player.press(*["space", "enter"] * 13, "escape")
        await player.see("That is all for today")
        await player.see("Next is Step 4: Three alike. With this you average 237.1")
        assert_whole(player)
        await player.press("escape")
        await player.see("Today done")


async def test_a_round_of_drills_ends():
    async with playing() as player:
        await player.press("p", "right", "enter")
        for _ in range(10):
            await player.until(lambda: isinstance(player.app.screen, PuzzleScreen))
            await player.press("h", "enter")
        await player.see("0 of 10 right. Another 10?")
        await player.press("n")
        assert "New game" in player.text


async def test_the_coach_names_the_rule_asks_to_think_again_and_praises_no_shown_answer():
    async with playing(new(advice="coach").play(Rolled((2, 3, 4, 5, 5)))) as player:
        await player.press("4", "5", "space")
        assert "Your page, step 1 Keep a full house, or four or five in a row" in player.inside(
            "ChancesPanel"
        )
        await player.press("t")
        assert "think again" in player.inside("AdvicePanel")
        await player.press("h", "a")
        assert "Coach:" not in player.text


async def test_a_review_gives_every_mistake_its_rule_and_leads_to_the_lesson(store):
    with store.writing() as db:
        learning.start_at(db, "Ana", YAHTZEE, 2)
    async with playing(played(new(), "casual"), size=(120, 60)) as player:
        await player.press("v")
        await player.see("The pars (your page, step 2) would have saved")
        assert re.search(r"[\d.]+ against your page, and [\d.]+ beyond it", player.prose)
        listed = player.inside("Menu").partition("Luckiest")[0]
        assert listed.count("Turn") > 5
        await player.press("p")
        assert "Step 2: The pars" in player.text


async def test_progress_shows_strength_against_the_steps_and_one_key_starts_a_lesson(store):
    for seed in range(8):
        games.save(store, Saved(with_a_bad_habit(str(seed)) if seed < 4 else played(new(seed=str(seed)))))
    async with playing(size=(80, 40)) as player:
        await player.press("g")
        await player.see("perfect bot")
        assert re.search(r"You ━+╸? +≈2[\d.]+ ±", player.prose)
        assert re.search(r"─ steps? (9-)?10", player.prose)
        assert "↓ shrinking" in player.row(LOWER_SECTION.title)
        await player.press("1")
        assert LOWER_SECTION.rule in player.inside("#frame")
        await player.press("d")
        await player.see("Your mistakes: 1 due")


@pytest.mark.parametrize(
    ("players", "earlier", "cheered"), [("Ana", "", False), ("Ana", "casual", True), ("Ana,Ben", "", True)]
)
async def test_confetti_is_for_a_win_or_a_record(store, players, earlier, cheered):
    if earlier:
        graded(store, played(new(), earlier))
    async with playing(played(new(players, seed="2"))) as player:
        assert bool(player.app.screen.query("Confetti")) == cheered


def test_the_command_line_tells_of_habits_and_strength_too(store, yahtzee):
    for seed in "123":
        games.save(store, Saved(with_a_bad_habit(seed)))
    [player] = yahtzee("review --json").json["players"]
    [record] = yahtzee("stats --json").json
    assert player["habits"] == {LOWER_SECTION.key: pytest.approx(player["lost"])}
    assert record["habits"][LOWER_SECTION.key]["mean"] == pytest.approx(player["lost"])
    assert record["strength"]["mean"] == pytest.approx(player["par"] - player["lost"])
    assert "Sixes is 2×24−37 = +11" in " ".join(yahtzee("review").out.split())
    assert "casual bot" in yahtzee("stats").out


async def test_under_other_rules_a_habits_name_lesson_and_drills_are_of_those_rules(store, yahtzee):
    rules = read_rules("yatzy-forced")
    game = played(new(rules=rules).play(Rolled((1, 1, 6, 6, 6))).play(Rolled((6, 6, 6, 2, 3), (6, 6, 6))))
    games.save(store, Saved(game))
    assert "Ignoring the next box" in yahtzee("stats").out
    async with playing(game) as player:
        await player.press("v")
        await player.see("Ignoring the next box cost most")
        await player.press("p")
        assert "can only go in the next box" in player.inside("#frame")
        await player.press("d")
        await player.see("Find the best move")
        assert player.app.screen.puzzle.start.sheet.card.rules == rules
