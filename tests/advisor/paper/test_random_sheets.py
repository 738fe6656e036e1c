"""A sheet gives the games that made it, or a doubt, and never anything else."""

from datetime import date, timedelta
from itertools import accumulate
from random import Random
from statistics import fmean
from string import ascii_lowercase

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


ACROSS = [
    max,
    min,
    sum,
    lambda scores: max(scores) - min(scores),
    lambda scores: sorted(scores)[-1] - sorted(scores)[-2],
    lambda scores: round(fmean(scores), 1),
]
DOWN = [max, min, sum, lambda scores: round(fmean(scores), 1)]


def random_heading(rng):
    return "".join(rng.choices(ascii_lowercase, k=rng.randrange(4, 9))).title()


def with_derived_columns(rng, names, games):
    columns = {name: [game[name] for game in games] for name in names}
    for work in rng.sample(ACROSS, rng.randrange(3)):
        columns[random_heading(rng)] = [work(list(game.values())) for game in games]
    if rng.random() < 0.4:
        columns |= {random_heading(rng): list(accumulate(columns[name])) for name in names}
    headings = rng.sample(list(columns), len(columns)) if rng.random() < 0.3 else list(columns)
    rows = [
        [date(2024, 1, 5) + timedelta(7 * at), *(columns[each][at] for each in headings)]
        for at in range(len(games))
    ]
    return [["Date", *headings], *rows]


def summary_of(rng, names, games):
    figures = rng.sample(DOWN, rng.randrange(1, 4))
    rows = [[name, *(work([game[name] for game in games]) for work in figures)] for name in names]
    rows.insert(0, [random_heading(rng) for _ in rows[0]])
    return rows if rng.random() < 0.5 else list(map(list, zip(*rows, strict=True)))


def test_derived_columns_and_summary_tabs_give_no_game_whatever_they_are_called(thorough):
    tries, certain = 3000 if thorough else 200, 0
    for seed in range(tries):
        rng = Random(seed)
        names = [random_heading(rng) for _ in range(rng.choice((2, 2, 3, 4)))]
        games = [{name: rng.randrange(120, 380) for name in names} for _ in range(rng.randrange(1, 8))]
        rows = with_derived_columns(rng, names, games)
        data = sheets.as_csv(rows)
        if seed % 3 == 0:
            data = sheets.as_xlsx({"Games": rows, random_heading(rng): summary_of(rng, names, games)})
        plan = read_paper(data, ImportOptions())
        if not (plan.doubts or plan.faults):
            certain += 1
            assert totals(plan) == games, seed
    assert certain > tries / 4
