from pathlib import Path

import pytest

from advisor.bots.pocket.player import pocket_mean
from advisor.rules.rule_sets import RULES
from tests.support.games import new, played
from yahtzee_tui.text.lines import width_of
from yahtzee_tui.text.pocket import pocket_lines

FREE_JOKER = RULES["yahtzee-free-joker"]


def test_the_json_says_what_the_page_says(yahtzee):
    data = yahtzee("pocket --rules yahtzee-free-joker --json").json
    page = " ".join(yahtzee("pocket --rules yahtzee-free-joker").out.split())
    assert data["mean"] == pocket_mean(FREE_JOKER)
    assert f"{data['mean']:.2f}" in page
    assert all(f"{number}. {rule}" in page for number, rule in enumerate(data["rules"], 1))
    assert all(f"{FREE_JOKER.box(name).label} {par}" in page for name, par in data["pars"].items())


def test_the_guide_gives_the_average_of_todays_page(yahtzee):
    guide = (Path(__file__).parents[3] / "docs/guide/learning.md").read_text(encoding="utf-8")
    assert f"averages {yahtzee('pocket --json').json['mean']:.1f} points" in guide


@pytest.mark.parametrize("width", [52, 60, 72, 100])
def test_the_page_fits_its_width_and_one_sheet_with_no_word_lost(rules, width):
    lines, wide = pocket_lines(rules, 200, width), pocket_lines(rules, 200, 500)
    assert max(map(width_of, lines)) <= width
    assert len(lines) <= 50
    assert " ".join(map(str, lines)).split() == " ".join(map(str, wide)).split()


def test_the_bot_takes_a_seat_and_can_be_simulated(yahtzee, rules):
    game = played(new("Ana,bot:Pocket", rules), "pocket")
    assert (game.over, game.seats[1].name, game.seats[1].bot) == (True, "Pocket", "pocket")
    assert (
        yahtzee(f"simulate --bot pocket --games 50 --seed 1 --rules {rules.name} --json").json["mean"] > 180
    )


@pytest.mark.slow
def test_the_page_so_far_and_its_player(yahtzee):
    whole, third = yahtzee("pocket --json").json, yahtzee("pocket --step 3 --json").json
    assert (len(third["rules"]), third["mean"]) == (5, whole["steps"][2]["mean"])
    assert set(third["rules"]) < set(whole["rules"])
    assert "to step 3 of 10" in yahtzee("pocket --step 3").out
    played = yahtzee("simulate --bot pocket --step 3 --games 4000 --seed 1 --json").json
    assert played["mean"] == pytest.approx(third["mean"], abs=3 * played["error"])
    assert "the pocket bot at step 1" in yahtzee("simulate --bot pocket --step 1 --games 5").out
    means = [202.3, 223.8, 230.4, 237.1, 241.3, 242.8, 243.6, 244.4, 244.9, 246.1]
    assert [round(step["mean"], 1) for step in whole["steps"]] == means


def test_a_step_that_there_is_not_is_refused(yahtzee):
    assert yahtzee("pocket --step 11").refused("steps 1 to 10")
    assert yahtzee("simulate --bot pocket --step 11").refused("steps 1 to 10")
    assert yahtzee("simulate --step 2").refused("--bot pocket")
