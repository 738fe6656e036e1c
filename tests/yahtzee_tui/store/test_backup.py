"""A store of every kind of game is exported, restored and merged, also with kills midway."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from advisor.bots.players import play_bot
from advisor.game.events import Ended, Left, Skipped
from advisor.game.setup import Start
from advisor.game.table import handicapped
from advisor.rules.home import rules_folder
from advisor.rules.rule_sets import YAHTZEE, read_rules
from advisor.rules.sheet import Sheet
from tests.advisor.paper.test_cases import CASES
from tests.support.games import YATZY, begun, new, played, turn, written
from tests.support.homes import backup_of
from tests.support.sessions import imported, sit
from yahtzee_tui.session import starting
from yahtzee_tui.session.commands import Correct
from yahtzee_tui.store import Store, course, deck, edits, games, grading, players, settings
from yahtzee_tui.store.sitting import Sitting

HOUSE = 'based_on = "yahtzee"\nupper_bonus = 50  # As Gran played.\n'


def fill(store):
    rules_folder().mkdir(parents=True)
    (rules_folder() / "house.toml").write_text(HOUSE)
    settings.change(
        store,
        settings.Settings(),
        theme="light",
        rules=str(rules_folder() / "house.toml"),
    )
    for game in (
        played(new("Player"), "casual"),
        played(handicapped(new("Ana,Ben,bot:club", seed="2"), 1, 30).play(Skipped()), "casual"),
        played(new("Ana", YATZY, "3"), "casual", 4),
        begun("Ana,Ben", rules=read_rules("house"), seed="4").play(Left(1)).play(Ended()),
        written(new("Ana,Ben", mode="scorepad"), ("chance", 20)),
        turn(new(mode="real-dice"), "66666", "yahtzee"),
        begun(mode="study", seed="5", start=Start.of(Sheet.of(YAHTZEE, {"ones": 3}), (), 3)),
        played(starting.daily_game(store, YAHTZEE, new().seats).game, "club"),
    ):
        sit(store, game)
    imported(store, CASES["ticked-bonus"])
    imported(store, CASES["totals-wide"])
    grading.catch_up(store)
    deck.answered(store, "Player", deck.due(store, "Player")[0], right=True)
    with store.writing() as db:
        db.execute("INSERT INTO learning VALUES ('ana', 'skill/yahtzee/made', '{\"days_right\": 2}', 1)")


def contents(store):
    """All that is kept, without the ids, which are each store's own."""
    queries = (
        "SELECT uuid, rules, mode, seed, started, finished, graded, imported, record, state"
        " FROM games JOIN records ON game = id",
        "SELECT uuid, seat, name, won, place, handicap, score, lost, habits, boxes"
        " FROM seats JOIN games ON game = id",
        "SELECT player, puzzle, memory, due, (SELECT count(*) FROM mistakes WHERE drill = id) FROM drills",
        "SELECT seed, player, turn FROM seen",
        "SELECT * FROM learning",
    )
    with store.reading() as db:
        return [sorted(db.execute(query).fetchall(), key=repr) for query in queries]


@pytest.fixture
def backup(yahtzee, store, tmp_path):
    fill(store)
    (path := tmp_path / "all.json").write_text(yahtzee("export --all").out)
    return path


@pytest.fixture
def elsewhere(backup, monkeypatch, tmp_path):
    monkeypatch.setenv("YAHTZEE_HOME", str(tmp_path / "other"))
    return Store()


def test_a_backup_restores_a_new_machine_and_twice_adds_nothing(yahtzee, store, backup, elsewhere):
    assert len(yahtzee("import", str(backup), "--json").json["added"]) == 11
    assert contents(elsewhere) == contents(store)
    assert all(contents(store))
    again = yahtzee("import", str(backup), "--json").json
    assert (again["added"], again["updated"], contents(elsewhere)) == ([], [], contents(store))
    restored = settings.load(elsewhere)
    assert (restored.theme, restored.usual_rules().path.parent) == ("light", rules_folder())
    assert [path.read_text() for path in rules_folder().iterdir()] == [HOUSE]
    assert [games.load(elsewhere, at).game for at in range(1, 12)] == [
        games.load(store, at).game for at in range(1, 12)
    ]


def test_two_machines_are_merged_and_neither_loses_anything(yahtzee, store, backup, elsewhere, tmp_path):
    rules_folder().mkdir(parents=True)
    (rules_folder() / "house.toml").write_text("rolls = 2")
    settings.change(elsewhere, settings.Settings(), theme="terminal")
    Sitting(elsewhere, "Ana", YAHTZEE).took("jokers", is_passed=True)
    sit(elsewhere, played(new("Cy", seed="77"), "club"))
    yahtzee("import", str(backup))
    assert sorted(path.name for path in rules_folder().iterdir()) == ["house-2.toml", "house.toml"]
    assert settings.load(elsewhere).theme == "terminal"
    assert course.load(elsewhere, "Ana", YAHTZEE).taught > course.load(store, "Ana", YAHTZEE).taught != set()
    # One game is played on there, one in both places, and one is corrected.
    for where, game_id, change in (
        (elsewhere, 4, lambda game: play_bot(game, "club")),
        (elsewhere, 6, lambda game: written(game, ("ones", 1))),
        (store, 5, lambda game: written(game, ("ones", 2))),
    ):
        saved = games.load(where, game_id)
        games.save(where, replace(saved, game=change(saved.game)))
    sit(elsewhere, games.load(elsewhere, 10)).send(Correct(0, "chance", 30))
    text = yahtzee("export --all").out
    assert len(imported(store, text)) == 2
    assert games.load(store, 3).game == games.load(elsewhere, 4).game
    assert games.load(store, 9).game.sheets[0].points["chance"] == 30
    assert imported(store, text) == imported(store, backup.read_text()) == []
    assert games.load(store, 9).game.sheets[0].points["chance"] == 30


KILLED = """
import os, sys
from yahtzee_tui import cli
from yahtzee_tui.store import rows

def insert(db, *arguments, real=rows.insert, left=iter(range(int(sys.argv[2])))):
    is_on_disk = db.execute("PRAGMA database_list").fetchone()[2]
    if is_on_disk and next(left, None) is None:
        os._exit(9)
    return real(db, *arguments)

rows.insert = insert
cli.run(["import", sys.argv[1], "--yes"])
"""


def test_a_restore_that_is_killed_midway_leaves_no_part_and_can_be_done_again(
    yahtzee, store, backup, elsewhere
):
    for rows in (0, 17, 40):
        assert (
            subprocess.run(
                [sys.executable, "-c", KILLED, str(backup), str(rows)], capture_output=True
            ).returncode
            == 9
        )
        assert not any(contents(elsewhere))
    yahtzee("import", str(backup))
    assert contents(elsewhere) == contents(store)
    with closing(sqlite3.connect(elsewhere.path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)


def test_a_merge_that_is_killed_midway_has_renamed_and_deleted_nothing(yahtzee, store, backup, elsewhere):
    yahtzee("import", str(backup))
    players.rename(store, "Ana", "Anna")
    edits.delete(store, [1])
    sit(store, played(new("Cy", seed="77"), "club"))
    backup.write_text(backup_of(store))
    before = contents(elsewhere)
    assert (
        subprocess.run([sys.executable, "-c", KILLED, str(backup), "2"], capture_output=True).returncode == 9
    )
    assert contents(elsewhere) == before
    yahtzee("import", str(backup), "--yes")
    assert contents(elsewhere)[1] == contents(store)[1]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda found: found.update(version=3), "upgrade"),
        (lambda found: found.pop("drills"), "'drills' is missing"),
        (
            lambda found: found["games"][0]["seats"][0].update(score="many"),
            "'games[0].seats[0].score' must be a whole number",
        ),
        (
            lambda found: found["games"][0].update(started=1e18),
            "'games[0].started' has a value that is not allowed",
        ),
        (lambda found: found["rule_files"][0].update(name="../house.toml"), "is no rule file"),
    ],
)
def test_a_damaged_backup_is_refused_whole(yahtzee, backup, elsewhere, damage, cause):
    found = json.loads(text := backup.read_text())
    damage(found)
    for damaged, words in ((json.dumps(found), cause), (text[: len(text) // 2], "cut short")):
        backup.write_text(damaged)
        assert yahtzee("import", str(backup)).refused(words)
    assert not elsewhere.path.parent.exists()
