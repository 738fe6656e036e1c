from itertools import combinations

import numpy as np
import pytest

from advisor import Card
from advisor.bots.handicaps import even_handicaps
from advisor.rules.rule_sets import YAHTZEE
from tests.advisor.bots.test_own_strength import scores


@pytest.mark.slow
def test_even_head_starts_give_players_of_any_strength_equal_chances():
    played = {
        who: scores(who, Card.of(), at)
        for at, who in enumerate(("casual", "weak", "middling", "strong", "perfect"))
    }
    for table in [*combinations(played, 2), ("casual", "middling", "perfect")]:
        starts = even_handicaps([float(played[who].mean()) for who in table], YAHTZEE)
        finals = np.array([played[who] + start for who, start in zip(table, starts, strict=True)])
        winning = finals == finals.max(axis=0)
        assert (winning / winning.sum(axis=0)).mean(axis=1) == pytest.approx(1 / len(table), abs=0.05), table
        assert starts[-1] == 0


def test_equals_get_none_and_someone_unknown_counts_as_ordinary():
    assert even_handicaps([None, None], YAHTZEE) == even_handicaps(["club", "club"], YAHTZEE) == [0, 0]
    casual, unknown, club = even_handicaps(["casual", None, "club"], YAHTZEE)
    assert casual > unknown > club == 0
