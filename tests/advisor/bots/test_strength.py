import pytest

from advisor.bots import strength
from advisor.bots.pocket.player import pocket_mean
from advisor.bots.strength import solo_average
from advisor.rules.rule_sets import RULES, YAHTZEE


@pytest.mark.parametrize("bot", ["perfect", "shark"])
def test_best_play_is_computed(bot):
    assert solo_average(bot, YAHTZEE) == (pytest.approx(254.5877, abs=1e-4), 0)


def test_the_pocket_bot_is_computed():
    rules = RULES["yahtzee-free-joker"]
    assert solo_average("pocket", rules) == (pocket_mean(rules), 0)


def test_an_estimate_comes_with_its_margin():
    mean, error = solo_average("casual", YAHTZEE)
    assert 1 < error < 1.5
    assert mean == pytest.approx(196.6, abs=error + 0.4)


def test_a_later_process_reads_an_estimate_and_plays_no_games(cold_cache, monkeypatch):
    first = solo_average("casual", YAHTZEE)
    cold_cache()
    monkeypatch.delattr(strength, "simulate")
    assert solo_average("casual", YAHTZEE) == first
