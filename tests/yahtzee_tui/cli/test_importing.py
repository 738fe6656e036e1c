"""`yahtzee import`: its plan, its doubts, mended sheets and undoing."""

import io
import json
import sys

import pytest

from advisor.game.events import Ended, Left
from advisor.game.record import write_game
from advisor.game.table import handicapped
from tests.advisor.paper.test_cards import BY_CARD, COLUMNS
from tests.advisor.paper.test_cases import CASES
from tests.support.games import YATZY, begun, new, played
from tests.support.sessions import sit
from yahtzee_tui.session import starting
from yahtzee_tui.store import people


@pytest.fixture
def importing(yahtzee, tmp_path):
    def run(text, *options, name="cards.csv"):
        (path := tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return yahtzee("import", str(path), *options)

    return run


@pytest.fixture
def listed(yahtzee):
    def run():
        found = yahtzee("history --json").json
        return sorted(
            (game["started"][:10], *((each["name"], each["score"]) for each in game["players"]))
            for game in found
        )

    return run


def test_a_dry_run_shows_the_plan_and_keeps_nothing(importing, store):
    told = importing(CASES["absent-player"], "--dry-run").out
    for words in (
        "1 new",
        "Ana and Ben",
        "2024-01-04",
        "Yahtzee",
        "Ana 235, Ben 208",
        "row 3: it has no scores",
    ):
        assert words in told
    plan = importing(CASES["result-flag"], "--dry-run", "--json").json
    assert (plan["added"], plan["columns"]["Result"], plan["columns"]["3k"]) == ([], None, "three-of-a-kind")
    assert not store.path.exists()


def test_with_no_terminal_a_doubt_names_its_option_and_nothing_is_kept(importing, store):
    assert importing(CASES["short-years"], "--yes").refused("--dates dmy or --dates ymd")
    assert importing(CASES["other-bonus"]).refused("--yes")
    assert importing(CASES["no-name"]).refused("--player NAME")
    assert importing(BY_CARD.encode("cp1252")).refused("--encoding")
    assert not store.path.exists()
    assert importing(CASES["other-bonus"], "--yes", "--json").json["added"] == [1]
    assert importing(BY_CARD.encode("utf-16"), "--encoding", "utf-16", "--json").json["added"] == [2, 3]


def test_on_a_terminal_it_is_asked(importing, listed, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(sys, "stdin", Terminal("3\n2\n"))
    assert importing(CASES["short-years"]).status == 1
    assert "2  Year first" in importing(CASES["short-years"]).err
    assert [game[0] for game in listed()] == ["2024-12-25", "2025-01-03"]


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (BY_CARD, ",0,26,135", ",0,27,136"),
        (BY_CARD, "2025-01-03", "2025-01-04"),
        (BY_CARD, "03,Zoë", "03,Zoe"),
        (COLUMNS, "Chance,24,19\nTotal,290", "Chance,25,19\nTotal,291"),
        (CASES["totals-wide"], "267", "276"),
    ],
    ids=["a box", "a date", "a name", "an undated card", "a total"],
)
def test_a_mended_sheet_updates_its_game_and_that_can_be_undone(importing, yahtzee, listed, text, old, new):
    last = importing(text, "--json").json["added"][-1]
    before = listed()
    assert importing(text.replace(old, new), name="any other.csv").refused("Are they one game?")
    assert f"updated game {last}" in importing(text.replace(old, new), "--mended", "update").out
    assert (len(listed()), listed() == before) == (len(before), False)
    assert importing(text.replace(old, new), "--json").json["known"] == len(before)
    assert yahtzee("import --undo").refused("--yes")
    assert yahtzee("import --undo --yes --json").refused("no JSON")
    yahtzee("import --undo --yes")
    assert listed() == before
    yahtzee("import --undo --yes")
    assert (listed(), yahtzee("import --undo --yes").refused("no import to undo")) == ([], True)


def test_a_near_match_may_be_another_game_of_the_same_evening(importing):
    importing(CASES["totals-long"])
    later = CASES["totals-long"].replace("198", "222")
    assert importing(later).refused("--mended add")
    assert importing(later, "--json", "--mended", "add").json["added"] == [2]
    assert importing(later.replace("234", "180").replace("222", "181"), "--json").json["added"] == [3]


def test_the_same_cards_under_other_rules_are_a_doubt(importing):
    importing(BY_CARD)
    assert importing(BY_CARD, "--rules", "yahtzee-plain").refused("came in before, under yahtzee rules")


@pytest.mark.parametrize("boxes", ["", "--boxes"])
def test_the_historys_own_csv_imports(importing, yahtzee, listed, store, monkeypatch, tmp_path, boxes):
    sit(store, played(handicapped(new("=Ana,Ben,bot:club"), 1, 30), "casual"))
    sit(store, played(new("=Ana,Ben", YATZY, "2"), "casual"))
    importing(CASES["totals-long"])
    whole, table = listed(), yahtzee("league --json").json
    sit(store, begun(seed="3"))
    sit(store, begun("Cy,Di", seed="4").play(Left(1)).play(Ended()))
    text = yahtzee(f"history --csv {boxes}").out
    assert importing(text, "--json").json["known"] == 3
    monkeypatch.setenv("YAHTZEE_HOME", str(tmp_path / "other"))
    assert importing(text, "--json").json["added"] == [1, 2, 3]
    assert listed() == whole
    again = yahtzee("league --json").json
    assert [(each["name"], each["wins"]) for each in again["players"]] == [
        (each["name"], each["wins"]) for each in table["players"]
    ]


def test_a_friend_with_the_default_name_is_somebody_else(importing, yahtzee, store):
    theirs = write_game(played(new("Player", seed="2")))
    sit(store, played(new("Player"), "casual"))
    assert "'Player (friend)'" in importing(theirs).err
    assert importing(theirs, "--json").json["added"] == []
    importing(write_game(played(new("Player", seed="3"))), "--player", "Ben")
    assert sorted(record["name"] for record in yahtzee("stats --json").json) == [
        "Ben",
        "Player",
        "Player (friend)",
    ]


def test_also_if_their_game_came_first(importing, store):
    importing(write_game(played(new("Player"))))
    assert starting.own_name(store) == "Me"


def test_an_export_without_an_id_is_known_after_a_rename_and_from_the_middle(importing, yahtzee, store):
    middle = played(new(seed="9f3c"), "club", 6)
    sit(store, played(middle, "club"))
    whole = json.loads(yahtzee("export").out)
    del whole["uuid"]
    yahtzee("rename Ana Anna")
    assert [importing(text, "--json").json["known"] for text in (json.dumps(whole), write_game(middle))] == [
        1,
        1,
    ]


def test_names_that_cannot_be_told_apart_on_a_screen(importing, yahtzee, store):
    importing(BY_CARD.replace("03,Ana", "03,Ana\0"))
    assert sorted(people.names(store)) == ["Ana", "Zoë"]
    assert importing(COLUMNS.replace("Ana", "\x1b[31mAna")).refused("control code")
    assert importing(COLUMNS.replace("Ana", "\ufe0f")).refused("a name that can be seen")
    assert yahtzee("rename", "Ana", "Ben (bot)").refused("the program's own use")
    assert yahtzee("play", "--plain", "--players", "\x1b[31mAna").refused("control code")
