"""The win at the table and in the review, and a table whose solve is long or impossible."""

import re
import threading

import pytest

from advisor import Hold
from advisor.game.events import Ended, Left
from advisor.learn.review import review
from advisor.rules.rule_sets import read_rules
from advisor.solver.points import points_table
from tests.support.driving import playing
from tests.support.games import new, played, written
from yahtzee_tui.session import solves
from yahtzee_tui.text.course import course_chart
from yahtzee_tui.tui.learn.review import ReviewScreen

pytestmark = pytest.mark.slow

CRAG = read_rules("crag")


def percents(player):
    return [int(each) for each in re.findall(r"(?<!±)(\d+)%", player.inside("PlayersPanel"))]


def rules_of(tmp_path, text):
    (path := tmp_path / "house.toml").write_text(text)
    return read_rules(path)


async def test_the_chances_say_what_they_assume_and_follow_each_roll():
    async with playing(new("Ana,Ben", CRAG, seed="2", advice="full")) as player:
        await player.settle()
        assert player.inside("PlayersPanel").endswith("Ben 0 50% chance to win if people play perfectly")
        await player.press("space")
        assert percents(player)[0] != 50 == sum(percents(player)) / 2


@pytest.mark.parametrize(
    ("open_boxes", "phrase", "brief"),
    [
        (10, "To win now, points later", "To win, then points"),
        (5, "To win in every turn", "To win, every turn"),
        (2, "To win, replies foreseen", "To win, both cards"),
    ],
)
async def test_advice_for_the_win_says_how_far_it_sees_and_the_chances_are_its_own(open_boxes, phrase, brief):
    game = played(new("Ana,Ben", advice="full"), "club", open_boxes).move(Hold(()))
    async with playing(game) as player:
        await player.press("w")
        await player.settle()
        assert phrase in player.inside("AdvicePanel")
        view = player.table.view
        told, advised = (
            float(text.rpartition(" ")[2].strip("<>%"))
            for text in (view.seat.win_chance.text, view.outlook[0])
        )
        assert told == pytest.approx(advised, abs=1)
        assert "≈" not in player.text
        await player.resize(60, 20)
        assert brief in player.inside("AdvicePanel")
        await player.press("a")
        assert player.game.events[-1].note.best_for_goal


async def test_the_shark_plays_to_win_from_its_first_roll_and_its_chance_has_a_margin():
    async with playing(new("bot:shark,Ana", CRAG, advice="full")) as player:
        await player.until(lambda: player.game.turns)
        await player.settle()
        assert player.game.events[1].note.goal == "win"
        assert "chance to win ±3% if you play perfectly" in player.inside("PlayersPanel")


async def test_a_scorepad_has_chances_for_those_who_stayed():
    game = written(new("Ana,Ben,Cy", CRAG, advice="full", mode="scorepad"), ("sixes", 18), ("ones", 0)).play(
        Left(1)
    )
    async with playing(game) as player:
        await player.settle()
        first, last = map(int, re.search(r"≈(\d+)% +left +≈(\d+)%", player.text).groups())
        assert first > 50 == (first + last) / 2


async def test_the_review_opens_on_the_chances_and_w_turns_to_the_expected_score():
    async with playing(first=lambda: ReviewScreen(played(new("Ana,bot:club", CRAG), "club"))) as player:
        await player.see("Ana's chance to win")
        assert "█" in player.inside("Plot")
        await player.press("right", "w")
        assert "Expected final score" in player.inside("Plot")
        await player.press("w")
        assert "Club's chance to win" in player.inside("Plot")


def test_a_game_that_ended_early_is_charted_as_far_as_it_went():
    game = played(new("Ana,Ben", CRAG), "club", 9).play(Ended())
    assert str(course_chart(review(game), [0], 60, 8)[-1]).split() == ["turn", "1", "2", "3", "4"]


async def test_no_key_waits_for_a_long_solve_and_a_bot_says_why_it_does(tmp_path, monkeypatch):
    rules, released = rules_of(tmp_path, "dice = 2\nupper_bonus = 17\nupper_goal = 29"), threading.Event()
    solve = points_table._solve

    def slowly(rules, progress):
        while not released.wait(0.02):
            progress(0.4)
        return solve(rules, progress)

    monkeypatch.setattr(points_table, "_solve", slowly)
    monkeypatch.setattr(solves, "_BRIEF_TURNS", 0)
    async with playing(new("Ana,bot:casual,bot:perfect", rules, advice="coach")) as player:
        await player.press("space", "a")
        assert "still being solved" in player.text
        await player.press("enter", "space")
        assert "The bot is waiting for a solve" in player.text
        assert "It needs the best moves" in player.inside("AdvicePanel")
        await player.see("solving: 40% done")
        assert not player.game.events[1].note.hint
        released.set()
        await player.until(lambda: len(player.game.turns) == 3)
        await player.settle()
        assert len(percents(player)) == 3


async def test_rules_too_large_to_solve_say_so_and_the_game_goes_on(tmp_path):
    rules = rules_of(tmp_path, 'based_on = "maxi-yatzy"\nrolls = 10')
    game = written(new("Ana,Ben", rules, advice="full", mode="scorepad"), ("ones", 3))
    async with playing(new("Ana,bot:casual", rules, advice="full")) as player:
        await player.press("space")
        assert "too large for advice" in player.text
        for key in "awt":
            await player.press(key)
            assert "too large to solve" in player.text
        await player.press("enter", "space")
        assert (len(player.game.turns), bool(player.session.solves)) == (2, False)
    async with playing(game.play(Ended())) as player:
        assert "Ana led when it ended early" in player.prose
        assert "Review" not in player.text


def test_the_review_command_has_the_chances_and_tells_an_unfinished_card_plainly(yahtzee, plain):
    plain("play --seed 1 --rules crag --players Ana,bot:casual", "", "a", "a", "end", "yes")
    answer, text = yahtzee("review --json").json, yahtzee("review").out
    assert answer["win_chances"][0]["chances"][0] > 0.5
    assert all(words in text for words in ("Ana's chance to win", "12 turns unplayed", "On course for"))
