"""Sheets as people really keep them, each with its right reading."""

import io
import zipfile
from datetime import date
from pathlib import Path

import pytest

from advisor import AdvisorError
from advisor.paper.plan import ImportOptions
from advisor.paper.reading import read_paper
from advisor.rules.rule_sets import RULES
from tests.advisor.paper.test_cards import BY_CARD, COLUMNS, FIRST, SECOND, days, read, scores
from tests.support.sheets import as_ods, as_xlsx, cells_of

FOLDER = Path(__file__).parent / "cases"
CASES = {path.stem: path.read_text("utf-8", errors="replace") for path in FOLDER.glob("*.csv")}
TWO_GAMES = [{"Ana": 249, "Ben": 139}, {"Ana": 138, "Ben": 142}]
GAMES = {
    "extras-counted": [{"Cy": 395, "Di": 340}],
    "games-across": [{"Ana": 286}, {"Ana": 222}],
    "ticked-bonus": [{"Ana": 386, "Ben": 222, "Cleo": 174, "Dan": 211}],
    "result-flag": [{"Ana": 235, "Ben": 135}],
    "ofkind": [{"Ana": 235}],
    "printed-card": [{"Ana": 235, "Ben": 135}],
    "totals-wide": [{"Ana": 234, "Ben": 198, "Cleo": 251, "Dan": 187}, {"Ana": 201, "Ben": 267, "Dan": 222}],
    "totals-long": [{"Ana": 234, "Ben": 198}],
    "game-called-final": TWO_GAMES,
    "merged-dates": TWO_GAMES,
    "week-column": [{"Ana": 235, "Ben": 208}, {"Cy": 191, "Ana": 208}],
    "dated-blocks": [{"Ana": 235, "Ben": 208}, {"Ana": 199, "Ben": 209}],
    "best-footer": [{"Ana": 235, "Ben": 208}],
    "absent-player": [{"Ana": 235, "Ben": 208}],
}


def totals(plan):
    return [
        {seat.name: card.score for seat, card in zip(game.seats, game.cards, strict=True)}
        for game in plan.games
    ]


def doubt(text, **options):
    [found] = read(text, **options).doubts
    return found


@pytest.mark.parametrize("name", GAMES)
def test_a_sheet_that_can_be_read_only_one_way(name):
    assert scores(CASES[name]) == GAMES[name]
    plan = read(CASES[name])
    rows = [row for row in CASES[name].splitlines() if row.strip(",")]
    assert len(plan.sheets[0].row_roles) + sum(note.startswith("row ") for note in plan.passed) == len(rows)


@pytest.mark.parametrize("save", [as_xlsx, as_ods])
@pytest.mark.parametrize("name", ["ticked-bonus", "merged-dates", "totals-wide"])
def test_and_the_same_from_a_workbook(name, save):
    plan = read_paper(save({"Notes": [["Bring crisps"]], "Scores": cells_of(CASES[name])}), ImportOptions())
    assert (totals(plan), days(plan), plan.doubts) == (GAMES[name], days(read(CASES[name])), [])
    assert plan.passed == ["sheet 'Notes': it holds no cards"]


def test_dates_above_blocks_and_written_once():
    assert days(read(CASES["dated-blocks"])) == [date(2022, 3, 7), date(2022, 3, 14)]
    assert days(read(CASES["merged-dates"])) == [date(2024, 12, 25), date(2024, 12, 26)]


def test_boxes_in_german_and_swedish():
    assert totals(read(CASES["german"], rules=RULES["kniffel"])) == [{"Ana": 235}]
    assert read(CASES["german"]).doubts[0].remedy == "--rules kniffel"
    labels = ["Ettor", "Tvåor", "Treor", "Fyror", "Femmor", "Sexor", "Ett par", "Två par", "Tretal", "Fyrtal"]
    labels += ["Liten stege", "Stor stege", "Kåk", "Chans", "Yatzy"]
    points = [3, 6, 9, 12, 15, 18, 12, 22, 18, 0, 15, 20, 28, 22, 0]
    text = ";Åsa\n" + "".join(f"{label};{each}\n" for label, each in zip(labels, points, strict=True))
    assert totals(read(text, rules=RULES["yatzy"])) == [{"Åsa": sum(points) + 50}]
    assert RULES["yatzy-forced"].box("KÅK").name == "full-house"


def test_a_card_with_no_name_asks_for_it_once():
    assert (doubt(CASES["no-name"]).remedy, read(CASES["no-name"]).faults) == ("--player NAME", [])
    assert totals(read(CASES["no-name"], player="Ana")) == [{"Ana": 235}]


def test_a_stray_quote_is_refused_with_its_row():
    with pytest.raises(AdvisorError, match="row 2: a quote"):
        read(CASES["stray-quote"])
    with pytest.raises(AdvisorError, match="row 2: a quote"):
        read(CASES["stray-quote"].replace("21,\n", '21,6" dice\n'))


def test_a_wrong_total_that_changes_no_winner_is_only_a_remark():
    plan = read(CASES["total-column"])
    assert (totals(plan), plan.doubts) == ([{"Ana": 194}], [])
    assert plan.remarks == ["row 14, 'Ana': the total is written as '204', but the boxes make 194"]


NUMBERED = CASES["game-called-final"].replace("Semi", "1").replace("Final", "2")
UNTOTALLED = CASES["extras-counted"].replace("Additional Yahtzees", "Lucky")
CROSSED = COLUMNS.replace("Total,290,118", "Yahtzee bonus,x,x")


@pytest.mark.parametrize(
    ("text", "question", "games"),
    [
        (CASES["short-years"], "'24-12-25' reads two ways", [{"Ana": 249}, {"Ana": 139}]),
        (CASES["other-bonus"], "these are other rules", [{"Ana": 235, "Cy": 242}]),
        (
            BY_CARD.replace("2024-12-24", "12/25/2024").replace("2025-01-03", "25/12/2024"),
            "different orders",
            [SECOND],
        ),
        (NUMBERED.replace("2,Ben", ",Ben"), "row 5: its game is empty", TWO_GAMES),
        (NUMBERED.replace("2,Ben", "n/a,Ben"), "row 5: its game is 'n/a'", TWO_GAMES),
        (CASES["week-column"].replace("Week", "Table"), "'Table' tell the games apart", GAMES["week-column"]),
        (UNTOTALLED, "does 'Lucky' count for the score", [{"Cy": 295, "Di": 340}]),
        (CROSSED, "a further Yahtzee, or a zero", [FIRST | {"Ana": 390}]),
        (BY_CARD.replace("229", "100"), "the sheet has 'Zoë' winning", [FIRST, SECOND]),
        (
            CASES["totals-wide"].replace(",Ben\n", ",Dan\n"),
            "the sheet has 'Dan' winning",
            GAMES["totals-wide"],
        ),
    ],
    ids=range(10),
)
def test_what_could_change_a_game_a_date_or_a_winner_is_a_doubt_that_an_answer_settles(text, question, games):
    options, (first, *_) = ImportOptions(), read(text).doubts
    assert question in first.question
    while (plan := read_paper(text.encode(), options)).doubts:
        options = options.after(plan.doubts[0], next(iter(plan.doubts[0].answers)))
    assert totals(plan) == games


def test_the_user_can_say_what_a_column_means():
    plan = read(UNTOTALLED, columns={"LUCKY": "Extra Yahtzees"})
    assert (totals(plan), plan.columns["Lucky"]) == (GAMES["extras-counted"], "extra yahtzees")
    assert totals(read(BY_CARD.replace("chance", "luck"), columns={"luck": "chance"})) == [FIRST, SECOND]
    assert totals(read(CROSSED, columns={"Yahtzee bonus": "yahtzee bonus"})) == [FIRST]
    with pytest.raises(AdvisorError, match="cannot mean 'weather'"):
        read(BY_CARD, columns={"date": "weather"})


@pytest.mark.parametrize("name", ["printed-card", "games-across", "totals-wide"])
def test_a_row_of_dashes_names_nobody(name):
    header, _, rest = CASES[name].partition("\n")
    assert scores(f"{header}\n{',-' * header.count(',')}\n{rest}") == GAMES[name]


def test_numbers_in_scientific_form_and_a_column_with_no_heading():
    text = "date,Ana,,Ben\n2019-01-11,2.34E+02,rain,198"
    assert scores(text) == [{"Ana": 234, "Ben": 198}]


def test_a_player_may_be_called_max():
    assert scores(BY_CARD.replace("Zoë", "Max"))[1] == {"Ana": 229, "Max": 135}


def test_several_sheets_of_scores_are_a_doubt():
    book = as_xlsx({"2024": cells_of(COLUMNS), "2025": cells_of(CASES["totals-long"])})
    assert [each.kind for each in read_paper(book, ImportOptions()).doubts] == ["sheets"]
    assert totals(read_paper(book, ImportOptions(sheet="2024"))) == [FIRST]
    with pytest.raises(AdvisorError, match="try '2024' or '2025'"):
        read_paper(book, ImportOptions(sheet="2026"))


def rewritten(book, old, new):
    copy = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(book)) as source,
        zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return copy.getvalue()


def test_a_workbook_past_the_limits_is_refused_before_it_is_opened(monkeypatch):
    one = {"Scores": [["box", "Ana"], ["ones", 3]]}
    far = rewritten(as_xlsx(one), b'r="B2"', b'r="XFD1048576"')
    repeated = rewritten(
        as_ods(one), b"<table:table-row>", b'<table:table-row table:number-rows-repeated="900000">'
    )
    for book, cause in (
        (far, "over 1,000,000 rows"),
        (repeated, "over 1,000,000 rows"),
        (far[:200], "not a workbook"),
    ):
        with pytest.raises(AdvisorError, match=cause):
            read_paper(book, ImportOptions())
    monkeypatch.setattr("advisor.paper.workbook.MAX_UNPACKED", 1000)
    with pytest.raises(AdvisorError, match="unpacks to over"):
        read_paper(as_xlsx(one), ImportOptions())
