from contextlib import suppress
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor import AdvisorError
from advisor.game.corrections import corrected
from advisor.paper import dates
from advisor.paper.grid import MAX_BYTES, MAX_COLUMNS
from advisor.paper.plan import ImportOptions
from advisor.paper.reading import read_paper

SAMPLES = {
    path.stem: path.read_text(encoding="utf-8") for path in (Path(__file__).parent / "samples").iterdir()
}
BY_BOX, BY_CARD, COLUMNS = (SAMPLES[name] for name in ("row-per-box", "row-per-card", "column-per-card"))
FIRST, SECOND = {"Ana": 290, "Zoë": 118}, {"Ana": 229, "Zoë": 135}


def read(text, **options):
    return read_paper(text.encode(), ImportOptions(**options))


def days(paper):
    return [game.setup.started and game.setup.started.astimezone().date() for game in paper.games]


def scores(text):
    paper = read(text)
    assert (paper.faults, paper.remarks, paper.doubts) == ([], [], [])
    return [
        {seat.name: card.score for seat, card in zip(game.seats, game.cards, strict=True)}
        for game in paper.games
    ]


def test_the_three_shapes_hold_the_same_games():
    assert (scores(BY_BOX), scores(COLUMNS)) == ([FIRST, SECOND], [FIRST])
    assert read(BY_BOX).games == read(BY_CARD).games
    assert days(read(BY_BOX)) == [date(2024, 12, 24), date(2025, 1, 3)]


SAVINGS = {
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "title": lambda text: "Family Yahtzee, since 1998\nKept by Gran,,\n\n" + text,
    "empty rows": lambda text: text.replace("\n", "\n,,\n\n"),
    "spaces": lambda text: text.replace(",", " , "),
    "quotes": lambda text: "".join('"' + row.replace(",", '","') + '"\n' for row in text.splitlines()),
    "spellings": lambda text: text.replace("ones", "ACES").replace("player", "Name").replace("box", ""),
    "extra column": lambda text: text.replace("\n", ",fun\n").replace("fun", "Notes", 1),
    "empty first column": lambda text: "".join(f",{row}\n" for row in text.splitlines()),
    "dashes": lambda text: text.replace(",0", ",-"),
    "crosses": lambda text: text.replace(",0", ",X"),
    "decimals": lambda text: text.replace(",25", ",25.0"),
    "footer": lambda text: text + "\nThat was all\n",
}


@pytest.mark.parametrize("saving", SAVINGS.values(), ids=SAVINGS)
@pytest.mark.parametrize("sample", SAMPLES.values(), ids=SAMPLES)
def test_a_file_reads_the_same_however_it_was_saved(sample, saving):
    assert scores(saving(sample)) == scores(sample)


def test_games_without_numbers_are_parted_where_a_name_comes_again():
    assert scores("".join(row.split(",", 1)[1] for row in BY_CARD.splitlines(True))) == [FIRST, SECOND]
    assert scores("".join(row.split(",", 2)[2] for row in BY_BOX.splitlines(True))) == [FIRST, SECOND]
    assert scores(COLUMNS + COLUMNS.replace("Ana", "Cy")) == [FIRST, {"Cy": 290, "Zoë": 118}]
    twice = read("".join(f"{row},{row.split(',', 1)[1]}\n" for row in COLUMNS.splitlines())).games
    assert len({game.setup.seed for game in twice}) == 2


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (BY_BOX.replace("Ana,fours,12", "Ana,fours,13"), "row 5, 'Ana': no dice score 13 in Fours"),
        (BY_CARD.replace(",40,50,", ",40,,"), "row 2, 'Ana': Yahtzee is empty"),
        (COLUMNS.replace("Chance,24", "Chance,-"), "row 15, 'Ana': no dice score 0 in Chance"),
        (COLUMNS.replace("Twos,8", "Twos,8.5"), "row 3, 'Ana': '8.5' in Twos is not a score"),
        (COLUMNS.replace("Twos", "Ones").replace(",8,4", ",1,1"), "row 3, 'Ana': Ones is given twice"),
        (COLUMNS.replace("Twos,8,4\n", ""), "the card has no Twos"),
        (BY_CARD.replace(",Ana,", ",,", 1), "row 2: player 1 needs a name"),
        (COLUMNS + "Yahtzee bonus,,100\n", "row 17, 'Zoë': a Yahtzee bonus of 100 cannot occur"),
        (BY_CARD.replace("2024-12-24", "Christmas"), "row 2: 'Christmas' is not a date"),
    ],
    ids=range(9),
)
def test_a_fault_is_named_by_row_and_box(text, fault):
    [found] = read(text).faults
    assert fault in found.message


def test_a_wrong_total_is_reported_and_the_boxes_count():
    paper = read(COLUMNS + "Yahtzee bonus,100,\n")
    assert paper.remarks == ["row 16, 'Ana': the total is written as '290', but the boxes make 390"]
    [game] = paper.games
    assert (game.cards[0].score, corrected(game, 0, "yahtzee", 0).cards[0].score) == (390, 240)


@pytest.mark.parametrize(
    "text",
    [
        "2024-12-25T19:30:00",
        "25.12.24",
        "25/12/2024",
        "12/25/2024 7:30 PM",
        "Dec 25, 2024",
        "25-Dec-24",
        "45651",
        "25 Dec. 2024",
        "Wednesday, December 25, 2024",
        "25. Dezember 2024",
        "Wed 25/12/2024",
        "20241225",
    ],
)
def test_dates_as_spreadsheets_save_them(text):
    assert dates.read_date(text, dates.order_of([text])).date() == date(2024, 12, 25)


def test_an_ambiguous_date_is_settled_by_the_other_dates_or_by_the_caller():
    text = BY_CARD.replace("2025-01-03", "03/01/2025")
    assert read(text.replace("2024-12-24", "24/12/2024")).games == read(BY_CARD).games
    assert days(read(text, dates="mdy"))[1] == date(2025, 3, 1)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no header"),
        (b"game,player,category,score\n", "no cards"),
        (BY_CARD.replace("chance", "luck").encode(), "no column is headed Chance"),
        (b" " * (MAX_BYTES + 1), "over 20 MB"),
        (b"a," * MAX_COLUMNS + b"a", "over 2,000 columns"),
        (b"a," * (MAX_COLUMNS - 1) + b"a\n" * 6000, "over 10,000,000 cells"),
        (
            BY_CARD.replace("2024-12-24", "1" + " " * 20_000 + "x").encode(),
            "a cell of over 10,000 characters",
        ),
    ],
    ids=range(7),
)
def test_a_file_that_holds_no_cards_says_why(data, cause):
    with pytest.raises(AdvisorError, match=cause):
        read_paper(data, ImportOptions())


@given(
    st.sampled_from(sorted(SAMPLES)),
    st.integers(0, 250),
    st.integers(0, 30),
    st.text('0x,;"\n-/ a', max_size=4),
)
def test_any_damage_gives_full_cards_or_a_refusal(name, at, length, text):
    with suppress(AdvisorError):
        paper = read(SAMPLES[name][:at] + text + SAMPLES[name][at + length :])
        assert paper.games or paper.faults or paper.doubts
        assert all(game.finished for game in paper.games)
