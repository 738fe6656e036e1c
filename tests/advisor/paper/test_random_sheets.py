"""A sheet gives the games that made it, or a doubt, and never anything else."""

from random import Random

import pytest

from advisor.paper.plan import ImportOptions
from advisor.paper.reading import read_paper
from tests.advisor.paper.test_cards import days
from tests.advisor.paper.test_cases import totals
from tests.support import sheets


@pytest.mark.parametrize("shape", sheets.SHAPES, ids=lambda shape: shape.__name__)
def test_a_random_sheet_gives_its_games_or_a_doubt(shape, thorough):
    tries, certain = 2000 if thorough else 120, 0
    for seed in range(tries):
        rng = Random(seed)
        games = sheets.random_games(rng, rng.randrange(1, 6))
        rows = sheets.with_mishaps(shape(games, sheets.Habits(rng)), rng)
        data = sheets.as_csv(rows, rng.choice(",;\t"))
        if seed % 20 == 0:
            data = rng.choice((sheets.as_xlsx, sheets.as_ods))({"Scores": rows})
        plan = read_paper(data, ImportOptions())
        filled = sum(any(cell.strip() for cell in row) for row in rows)
        assert (
            len(plan.sheets[0].row_roles) + sum(note.startswith("row ") for note in plan.passed) == filled
        ), seed
        if not plan.doubts:
            certain += 1
            assert (plan.faults, plan.remarks) == ([], []), seed
            assert totals(plan) == [
                {name: sheet.card.score for name, sheet in game.sheets.items()} for game in games
            ], seed
            assert days(plan) == [game.day for game in games], seed
    assert certain > tries / 2
