import pytest

from advisor.bots.versus import versus
from advisor.rules.rule_sets import YAHTZEE


def test_a_match_repeats_with_its_seed_and_gives_each_bot_its_own_dice():
    first, again = (versus("casual", "casual", YAHTZEE, 400, seed=1) for _ in range(2))
    assert first[:2] == again[:2]
    assert len(first.sample.scores) == 400
    assert first.wins_error == pytest.approx(0.5 / 400**0.5, rel=0.02)
    assert first.wins == pytest.approx(0.5, abs=3 * first.wins_error)
