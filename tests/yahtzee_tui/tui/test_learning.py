"""The guided game, the course, today's sitting and progress, in the app."""

import re
from datetime import date, timedelta

import pytest

from advisor import Hold, Score
from advisor.game.events import Rolled
from advisor.learn.skills import SKILLS
from advisor.rules.dice import places
from advisor.rules.rule_sets import YAHTZEE, read_rules
from tests.support.driving import playing
from tests.support.games import new, played
from tests.yahtzee_tui.tui.test_layout import SIZES, assert_whole
from yahtzee_tui.store import course, games, grading, players
from yahtzee_tui.store.saved import Saved
from yahtzee_tui.store.sitting import Sitting
from yahtzee_tui.tui.learn import today
from yahtzee_tui.tui.learn.course import CourseScreen
from yahtzee_tui.tui.learn.puzzle import PuzzleScreen

pytestmark = pytest.mark.slow

LOWER_SECTION = SKILLS["lower-section"]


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


def without_a_skill(seed="1"):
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
async def test_a_lesson_is_passed_only_with_its_rule_out_of_sight(store, size):
    async with playing(first=CourseScreen, size=size) as player:
        await player.click("The pars")
        await player.see("Show me")
        assert_whole(player)
        await player.press("enter")
        assert "An example" in player.text
        for right in (True, False, False, False, False):
            await player.press("enter")
            assert ("Mixed" in player.text) == (not right)
            assert_whole(player)
            await answer(player, right)
            assert ("Right!" in player.text) == right
            assert_whole(player)
        await player.press("enter")
        assert "Not yet. 0 of 2 right" in player.text
        await player.press("a")
        for _ in range(5):
            await answer(player)
            await player.press("enter")
        assert "Passed. 2 of 2 right" in player.text
        await player.click("Done")
        assert "right once" in player.row("The pars")
    assert not course.load(store, "Player", YAHTZEE).learnt


async def test_a_player_chooses_their_courses_rules_and_kniffel_has_its_own_page(store):
    async with playing(first=CourseScreen) as player:
        await player.press("r", "right", "right", "right", "down", "enter")
        await player.see("Player, Kniffel: 0 of 23 learnt")
        await player.press("p")
        await player.see("Pocket strategy: Kniffel")
        assert "246.08" not in player.text


async def test_a_sitting_begins_with_the_last_games_costliest_mistake_and_ends(store, monkeypatch):
    graded(store, *(played(new(seed=seed), "casual") for seed in "34"))
    monkeypatch.setattr(today, "_CLOCK_CHECK", 0.05)
    async with playing() as player:
        await player.see("Today 10 due")
        await player.press("enter")
        await player.see("Ana, Yahtzee")
        await player.press("enter")
        await player.see("From your last game")
        for right in (False, *[True] * 9):
            await answer(player, right)
            await player.press("enter")
        await player.see("9 right")
        await player.press("enter", "enter", "enter")
        for _ in range(5):
            await answer(player)
            await player.press("enter")
        await player.press("enter")
        await player.see("passed")
        await player.press("enter")
        assert player.game.setup.kind.daily
        await player.press(*["space", "enter"] * 13, "escape")
        await player.see("That is all for today")
        assert re.search(r"Next is [\w ]+\. It costs you ≈", player.prose)
        assert_whole(player)
        monkeypatch.setattr(Sitting, "day", date.today() + timedelta(1))
        await player.see("Try 10 positions")


async def test_a_position_with_no_rolls_left_offers_no_roll_and_says_why(store):
    graded(store, without_a_skill())
    async with playing() as player:
        await player.see("Today")
        await player.press("enter", "enter")
        await player.see("From your last game")
        assert [word in player.rows[-1] for word in ("Roll", "Hold", "Score")] == [False, False, True]
        await player.press("space")
        await player.see("rolls are left: choose a box")


async def test_a_round_of_drills_ends():
    async with playing() as player:
        await player.press("p", "right", "enter")
        for _ in range(10):
            await player.until(lambda: isinstance(player.app.screen, PuzzleScreen))
            await player.press("h", "enter")
        await player.see("0 of 10 right. Another 10?")
        await player.press("n")
        assert "New game" in player.text


async def test_the_coach_says_what_is_at_risk_and_only_when_asked_the_reason_and_then_the_rule():
    async with playing(new(advice="coach").play(Rolled((2, 3, 4, 5, 5))), size=(120, 40)) as player:
        await player.press("4", "5", "space")
        await player.see("What is at risk")
        assert "You already have a small straight" in player.inside("ChancesPanel")
        await player.press("t")
        assert ("think again" in player.inside("AdvicePanel"), "2 3 4 5" in player.prose) == (True, False)
        await player.press("h")
        assert re.search("Hold 2 3 4 5 .*straight", player.inside("AdvicePanel"))
        assert "The rule Keep a full house" in player.inside("ChancesPanel")
        await player.press("a")
        assert "Coach:" not in player.text


async def test_a_review_gives_every_mistake_its_skill_and_leads_to_the_lesson():
    async with playing(played(new(), "casual"), size=(120, 60)) as player:
        await player.press("v")
        await player.see("would have saved")
        skill = next(each for each in SKILLS.values() if f'"{each.title}" would have saved' in player.prose)
        listed = player.inside("Menu").partition("Luckiest")[0]
        assert (listed.count("Turn") > 5, skill.title in listed) == (True, True)
        await player.press("enter")
        assert "What was at risk" in player.text
        await player.press("escape", "p")
        assert skill.why in player.inside("#frame")


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_progress_is_one_calm_screen_with_a_key_for_each_costly_skill(store, size):
    for seed in range(12):
        games.save(store, Saved(without_a_skill(str(seed)) if seed < 6 else played(new(seed=str(seed)))))
    async with playing(size=size) as player:
        await player.press("g")
        await player.see("Over time")
        assert ("↓ shrinking" in player.row(LOWER_SECTION.title), "bot" in player.text) == (True, False)
        assert not player.app.screen.query_one("Scroller").max_scroll_y
        await player.press("d")
        await player.see("perfect bot")
        assert re.search(r"You ━+╸? +≈2[\d.]+ ±", player.prose)
        await player.press("escape", "1")
        assert LOWER_SECTION.why in player.inside("#frame")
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
        games.save(store, Saved(without_a_skill(seed)))
    [player] = yahtzee("review --json").json["players"]
    [record] = yahtzee("stats --json").json
    assert player["habits"] == {LOWER_SECTION.key: pytest.approx(player["lost"])}
    assert record["habits"][LOWER_SECTION.key]["mean"] == pytest.approx(player["lost"])
    assert record["strength"]["mean"] == pytest.approx(player["par"] - player["lost"])
    assert re.search("four 6s for the upper bonus.* The rule: ", " ".join(yahtzee("review").out.split()))
    assert "casual bot" in yahtzee("stats").out


async def test_under_other_rules_a_skills_lesson_and_drills_are_of_those_rules(store, yahtzee):
    rules = read_rules("yatzy-forced")
    game = played(new(rules=rules).play(Rolled((1, 1, 6, 6, 6))).play(Rolled((6, 6, 6, 2, 3), (6, 6, 6))))
    games.save(store, Saved(game))
    assert "Look at your card" in yahtzee("stats").out
    async with playing(game) as player:
        await player.press("v")
        await player.see('"Look at your card" would have saved')
        await player.press("p")
        assert "can only go in the next box" in player.inside("#frame")
        await player.press("d")
        await player.see("Find the best move")
        assert player.app.screen.puzzle.start.sheet.card.rules == rules


async def test_today_follows_a_player_who_is_renamed_meanwhile(store):
    games.save(store, Saved(played(new("Player"))))
    async with playing() as player:
        await player.press("t")
        await player.see("Player, Yahtzee")
        await player.press("l")
        players.rename(store, "Player", "Zoe")
        await player.press("escape")
        await player.see("Zoe, Yahtzee")
