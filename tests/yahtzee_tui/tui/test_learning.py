"""The guided game, lessons, habits and progress, in the app."""

import re

import pytest

from advisor import Score
from advisor.game.events import Rolled
from advisor.learn import lessons
from advisor.learn.course import LESSONS
from advisor.learn.habit_list import HABITS
from advisor.rules.rule_sets import read_rules
from tests.support.driving import playing
from tests.support.games import new, played
from yahtzee_tui.store import games, settings
from yahtzee_tui.store.saved import Saved
from yahtzee_tui.tui.learn.lessons import LessonsScreen

pytestmark = pytest.mark.slow

LOWER_SECTION = HABITS["lower-section"]


@pytest.fixture(autouse=True)
def few_games_for_a_habits_cost(monkeypatch):
    monkeypatch.setattr(lessons, "_GAMES", 4)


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
        await player.press("escape", "l", "enter")
        assert player.game.turn_number == 4
        while not player.game.over:
            assert player.game.dice or "Press space to roll" in player.inside("AdvicePanel")
            await player.press("a")
        await player.see("Now you can play")
        await player.press("escape")
        assert player.text.index("New game") < player.text.index("Learn")
        await player.press("l")
        assert "✓ Your first game" in player.text
    assert games.latest(store).game.setup.guided


async def test_a_lesson_remembers_where_it_was_left_and_ends_in_drills(store):
    place = [lesson.key for lesson in LESSONS].index(LOWER_SECTION.key) + 1
    async with playing(first=LessonsScreen) as player:
        await player.press(*["down"] * place, "enter")
        await player.settle()
        assert LOWER_SECTION.rule in player.inside("#frame")
        assert re.search(r"costs ≈[\d.]+ ±[\d.]+ points a game", player.inside("#frame"))
        await player.press("enter", "enter")
        assert "The exception" in player.text
    async with playing(first=LessonsScreen) as player:
        await player.click(LOWER_SECTION.title)
        await player.settle()
        assert "The exception" in player.text
        await player.click("Next")
        await player.click("Try it")
        for _ in range(3):
            await player.press("enter")
            assert "Not the best" in player.text
            await player.press("n")
        assert "That is the lesson" in player.text
        await player.press("enter")
        await player.see("Find the best move")
        assert player.app.screen.puzzle.habit() == LOWER_SECTION.key
    assert (settings.load(store).lessons_done, settings.load(store).lesson_steps) == ([LOWER_SECTION.key], {})


async def test_a_review_opens_with_the_costliest_habit_and_leads_to_its_lesson():
    async with playing(with_a_bad_habit()) as player:
        await player.press("v")
        await player.see(f"{LOWER_SECTION.title} cost most")
        await player.press("p")
        await player.see(LOWER_SECTION.rule[:30])
        await player.press("d")
        await player.see("Your mistakes: 1 due")
        assert player.app.screen.puzzle.tempting == Score("four-of-a-kind")


async def test_progress_shows_strength_and_habits_and_one_key_starts_a_lesson(store):
    for seed in range(8):
        games.save(store, Saved(with_a_bad_habit(str(seed)) if seed < 4 else played(new(seed=str(seed)))))
    async with playing() as player:
        await player.press("g")
        await player.see("perfect bot")
        assert re.search(r"You ━+╸? +≈2[\d.]+ ±", player.prose)
        assert "↓ shrinking" in player.row(LOWER_SECTION.title)
        await player.press("1")
        await player.see("1 of 7")
        assert LOWER_SECTION.rule in player.inside("#frame")


def test_the_command_line_tells_of_habits_and_strength_too(store, yahtzee):
    for seed in "12":
        games.save(store, Saved(with_a_bad_habit(seed)))
    [player] = yahtzee("review --json").json["players"]
    [record] = yahtzee("stats --json").json
    assert player["habits"] == {LOWER_SECTION.key: pytest.approx(player["lost"])}
    assert record["habits"][LOWER_SECTION.key]["mean"] == pytest.approx(player["lost"])
    assert record["strength"]["mean"] == pytest.approx(player["par"] - player["lost"])
    assert yahtzee("review").out.splitlines()[3].startswith(f"{LOWER_SECTION.title} cost most")
    assert "casual bot" in yahtzee("stats").out


async def test_a_lessons_example_shows_its_dice_as_its_text_does_and_only_the_button_names_enter():
    async with playing(first=LessonsScreen) as player:
        await player.press("down", "enter")
        await player.settle()
        await player.press("enter", "enter")
        assert re.findall(r"\d", player.row("An example")) == list("13336")
        assert "You have 1 3 3 3 6" in player.prose
        await player.press("enter", "enter")
        assert (player.text.count("⏎"), "⏎ Try it" in player.text) == (1, True)


async def test_under_other_rules_a_habits_name_lesson_and_drills_are_of_those_rules(store, yahtzee):
    rules = read_rules("yatzy-forced")
    game = played(new(rules=rules).play(Rolled((1, 1, 6, 6, 6))).play(Rolled((6, 6, 6, 2, 3), (6, 6, 6))))
    games.save(store, Saved(game))
    assert "Ignoring the next box" in yahtzee("stats").out
    async with playing(game) as player:
        await player.press("v")
        await player.see("Ignoring the next box cost most")
        await player.press("p")
        await player.see("1 of 3")
        await player.press("enter")
        assert "is next on the card" in player.inside("#frame")
        await player.press("d")
        await player.see("Find the best move")
        assert player.app.screen.puzzle.start.sheet.card.rules == rules
    assert not settings.load(store).lesson_steps
