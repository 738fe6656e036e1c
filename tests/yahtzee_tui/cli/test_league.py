"""`yahtzee league`, and deleting a player."""

import sqlite3
from contextlib import closing

import pytest

from advisor.game.events import Ended
from advisor.game.table import handicapped
from advisor.progress import quiet
from advisor.rules.rule_sets import read_rules
from tests.advisor.paper.test_cases import CASES
from tests.support.games import YATZY, begun, new, played
from tests.support.random_rules import rule_file
from tests.support.sessions import imported, sit
from yahtzee_tui.session import starting
from yahtzee_tui.session.result import GameResult
from yahtzee_tui.store import deck, games, grading, people

SEASONS = """\
Date,Ana,Ben,Cy
2023-12-31,200,300,
2024-01-01,250,250,180
2024-03-01,260,259,
2024-06-01,310,,120
2024-12-31,190,210,220
2025-01-01,240,,
"""


@pytest.fixture
def table(yahtzee):
    def run(options=""):
        found = yahtzee(f"league --json {options}").json
        keys = "name", "games", "wins", "average", "best"
        return found["games"], [tuple(player[key] for key in keys) for player in found["players"]]

    return run


def test_the_table_by_season_and_for_all_time(table, store):
    imported(store, SEASONS)
    assert table() == (
        5,
        [("Ana", 5, 2.5, 242, 310), ("Ben", 4, 1.5, 254.75, 300), ("Cy", 3, 1, 520 / 3, 220)],
    )
    assert table("--season 2024") == table("--since 2024-01-01 --until 31.12.2024")
    assert [player[:3] for player in table("--season 2024")[1]] == [
        ("Ana", 4, 2.5),
        ("Cy", 3, 1),
        ("Ben", 3, 0.5),
    ]
    assert table("--players cy,BEN") == (2, [("Cy", 2, 1, 200, 220), ("Ben", 2, 0.5, 230, 250)])
    assert table("--season 2001") == (0, [])


def test_the_page_has_head_to_head_form_and_the_records(yahtzee, store):
    imported(store, SEASONS)
    page = " ".join(yahtzee("league").out.split())
    for words in (
        "1 Ana 5 2.5 50% 242.0 310 ▄▆▆█▄",
        "Ben 2 – 1 Ana",
        "Highest 310 Ana 2024-06-01",
        "Lowest 120 Cy",
    ):
        assert words in page
    assert "Closest by 0 Ana, Ben 2024-01-01" in page
    assert "Wins in a row 3 Ana" in page
    assert yahtzee("league --csv").out.splitlines()[1] == "Ana,5,2.5,242.0,310,yahtzee,0.5"


def test_only_finished_games_between_people_count_however_they_were_recorded(table, store):
    sit(store, played(new("Ana,bot:club")))
    sit(store, begun("Ana,Ben", seed="2"))
    sit(store, begun("Ana,Ben", seed="3").play(Ended()))
    assert table() == (0, [])
    sit(store, played(new("Ana,Ben", seed="4")))
    imported(store, CASES["absent-player"])
    assert table()[0] == 2


def test_wins_count_head_starts_and_scores_do_not(table, store):
    game = played(new("Ana,Ben"))
    loser = game.standings()[1].seat
    sit(store, played(handicapped(new("Ana,Ben"), loser, 500)))
    score = game.cards[loser].score
    assert table()[1][0] == (game.seats[loser].name, 1, 1, score, score)


def test_averages_never_mix_rules_silently(yahtzee, table, store):
    imported(store, SEASONS)
    sit(store, played(new("Ana,Ben", YATZY)))
    page = " ".join(yahtzee("league").out.split())
    assert ("for Yahtzee (5 of 6 games)" in page, "242.0" in page) == (True, True)
    assert yahtzee("league --json").json["rules"] == {"yahtzee": 5, "yatzy": 1}
    assert table("--rules yatzy")[0] == 1


def test_yahtzees_are_counted_in_games_from_before_they_were_stored(yahtzee, store):
    imported(store, CASES["extras-counted"])
    with closing(sqlite3.connect(store.path)) as db, db:
        db.execute("UPDATE seats SET yahtzees = NULL")
    assert "Most Yahtzees 2 Cy" in " ".join(yahtzee("league").out.split())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--season 2024 --since 2024-01-01", "choose --season"),
        ("--since 01/02/2024", "reads two ways"),
        ("--until soon", "not a date"),
        ("--since 2025-01-01 --until 2024-01-01", "is after"),
        ("--players Ana,Eve", "nobody called 'Eve'"),
    ],
)
def test_a_wrong_question_is_refused(yahtzee, store, options, cause):
    imported(store, SEASONS)
    assert yahtzee(f"league {options}").refused(cause)


def test_the_result_says_what_the_game_did_to_the_table(store):
    news = [
        GameResult(sit(store, played(handicapped(new("Ana,Ben", seed=str(n)), at, 900)))).league_news
        for n, at in enumerate((0, 1, 1, 1))
    ]
    assert [line.replace(line.split("the ")[-1][:4], "YEAR") for line in news] == [
        "Ana takes the lead in the YEAR league: 1 win to Ben's 0.",
        f"{news[1][:11]} are now level in the YEAR league, on 1 win.",
        "Ben takes the lead in the YEAR league: 2 wins to Ana's 1.",
        "Ben still leads the YEAR league: 3 wins to Ana's 1.",
    ]
    assert GameResult(sit(store, played(new("Ana,bot:club")))).league_news == ""
    won_by_a_bot = played(handicapped(new("Ana,Ben,bot:club", seed="9"), 2, 900))
    assert GameResult(sit(store, won_by_a_bot)).league_news.startswith("A bot won, so nobody gains a win")


def test_a_deleted_player_is_gone_and_the_others_keep_their_games(yahtzee, table, store):
    imported(store, SEASONS.replace("Ben", "Benedict"))
    sit(store, played(new("Benedict,bot:club"), "casual"))
    shared = sit(store, played(new("Ana,Benedict", seed="2"), "casual")).saved.id
    grading.catch_up(store)
    assert yahtzee("delete --player benedict").refused("--yes")
    assert yahtzee("delete --player Eve --yes").refused("nobody called")
    assert yahtzee("delete --player benedict --yes").status == 0
    assert "enedict" not in yahtzee("export --all").out + yahtzee("stats").out
    assert (sorted(people.names(store)), deck.due(store, "Benedict")[1]) == (["Ana", "Cy"], 0)
    assert [player[0] for player in table()[1]] == ["Ana", "Cy"]
    assert games.load(store, shared).game.finished
    assert len(yahtzee("history --player Ana --json").json) == 7


def test_even_head_starts_under_unplayed_rules_go_by_games_under_other_rules(store):
    imported(store, "date,Ana,Ben\n2024-05-01,250,150\n2024-06-01,260,160\n")
    ana, ben = starting.with_even_handicaps(store, read_rules("crag"), new("Ana,Ben").seats, quiet)
    assert (ana.handicap, 50 < ben.handicap < 70) == (0, True)


def test_house_rules_that_were_changed_or_deleted_are_told_apart(yahtzee, store):
    for rolls in (3, 3, 4):
        path = rule_file(f'title = "Our game"\nbased_on = "crag"\nrolls = {rolls}')
        sit(store, played(new("Ana,Ben", read_rules(path)), "casual"))
    assert "for Our game (three rolls) (2 of 3 games)" in " ".join(yahtzee("league").out.split())
    assert "1 game of Our game (four rolls)" in yahtzee("league --rules ours").out
    earlier, _ = yahtzee("league --json").json["rules"]
    assert "2 games of Our game (three rolls)" in yahtzee(f"league --rules {earlier}").out
    path.unlink()
    assert [yahtzee(f"league --json --rules {name}").json["games"] for name in ("ours", "Our-Game")] == [
        3,
        3,
    ]
    assert "no rule set is called" in yahtzee("league --rules theirs").err
