"""Sheets that hold more than scores. Each gives the games that were played, within two answers."""

from datetime import date

import pytest

from advisor.paper.plan import ImportOptions, Place, UnreadSheetError
from advisor.paper.reading import read_paper
from advisor.rules.rule_sets import RULES
from tests.advisor.paper.test_cards import days
from tests.advisor.paper.test_cases import FOLDER, totals

TWO_GAMES = [{"Ana": 210, "Ben": 198}, {"Ana": 187, "Ben": 240}]


def settled(name, **options):
    """The plan after the first answer to each doubt."""
    options = ImportOptions(**options)
    for _ in range(3):
        plan = read_paper((FOLDER / name).read_bytes(), options)
        if not plan.doubts:
            return plan
        options = options.after(plan.doubts[0], next(iter(plan.doubts[0].answers)))
    raise AssertionError(f"there is a third doubt: {plan.doubts[0]}")


@pytest.mark.parametrize(
    ("name", "games"),
    [
        ("high-score-column.csv", TWO_GAMES),
        ("running-totals.csv", TWO_GAMES),
        ("margin-column.csv", TWO_GAMES),
        ("with-pivot.xlsx", [{"Ana": 236}, {"Ana": 164}, {"Ben": 295}, {"Ben": 184}]),
        ("plus-minus.csv", [{"Ana": 245, "Ben": 254}]),
        ("french-totals.csv", [{"Ana": 231, "Ben": 204}]),
        ("kniffel.csv", [{"Oma": 169, "Jürgen": 212, "Ana": 208}]),
    ],
)
def test_it_gives_the_games_that_were_played(name, games):
    plan = settled(name)
    assert (totals(plan), plan.faults) == (games, [])


@pytest.mark.parametrize("slip", ["2024-02-09,,198,210", "2024-02-09,210,198,201"])
def test_one_slip_does_not_make_a_player_of_a_derived_column(slip):
    rows = [
        f"2024-01-0{day},{200 + day},{210 - 3 * day},{max(200 + day, 210 - 3 * day)}" for day in range(1, 6)
    ]
    [doubt] = read_paper("\n".join(["Date,Ana,Ben,Top", *rows, slip]).encode(), ImportOptions()).doubts
    assert doubt.kind == "derived/Top"


def test_a_danish_card_is_one_game():
    plan = settled("danish.csv", rules=RULES["yatzy"])
    assert (totals(plan), plan.faults) == ([{"Ana": 239, "Ben": 199}], [])


def test_a_notebook_has_a_game_under_each_heading():
    assert [max(game.values()) for game in totals(settled("notebook.csv"))] == [276, 262, 240]


def test_dates():
    assert days(settled("weekday-dates.csv")) == [date(2024, 3, 5), date(2024, 3, 19)]
    assert days(settled("year-tab-dates.xlsx"))[0] == date(2023, 1, 6)
    assert [day.year for day in days(settled("year-tabs-weeks.xlsx"))] == [2022, 2022, 2023, 2023]


@pytest.mark.parametrize("name", ["error-cells.xlsx", "error-date.xlsx"])
def test_an_error_in_a_cell_is_named_and_gives_no_game(name):
    plan = settled(name)
    fault = plan.faults[0]
    assert f"cell {fault.place.name}" in fault.message
    assert "'#" in fault.message
    assert len(plan.games) == len(plan.sheets[0].rows) - 1 - len(plan.faults)


def test_a_mended_cell_gives_its_game():
    fault = settled("error-cells.xlsx").faults[0]
    assert fault.place == Place(fault.place.sheet, 2, 3)
    assert totals(settled("error-cells.xlsx", cells={fault.place: "301"}))[0]["Cy"] == 301


def test_a_summary_is_no_game():
    with pytest.raises(UnreadSheetError, match="no games"):
        settled("summary.csv")
    plan = settled("five-tabs.xlsx")
    assert [bool(sheet.left_out) for sheet in plan.sheets] == [False, False, False, False, True]
    assert all(days(plan))
    assert plan.faults[0].message.startswith("sheet '2025': row 11")
