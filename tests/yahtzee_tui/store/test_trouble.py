"""Other copies, damage and disks that fail: no game is lost, and each trouble is called what it is."""

import json
import os
import re
import shutil
import sqlite3
import subprocess
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from advisor.game.events import Ended
from advisor.rules.rule_sets import read_rules
from tests.support.games import begun, new, played, written
from tests.support.program import YAHTZEE, environment
from tests.support.sessions import ROLL, fill, sit, sql
from yahtzee_tui.session.commands import HoldDice
from yahtzee_tui.store import (
    Store,
    StoreError,
    database,
    deck,
    edits,
    games,
    grading,
    people,
    players,
    settings,
)
from yahtzee_tui.store.history import list_games
from yahtzee_tui.store.saved import Saved


def told(session):
    return " ".join(each.text for each in session.view().happened if each.kind in ("notice", "warning"))


def test_two_copies_on_one_game_both_keep_their_moves(store):
    first = sit(store, begun())
    second = sit(store, games.load(store, first.saved.id))
    first.send(fill("ones"))
    second.send(fill("twos"))
    first.send(ROLL)
    assert (told(first), told(second)) == (
        "",
        "Another copy has played this game too; this one goes on as game 2.",
    )
    stored = [games.load(store, each.saved.id).game for each in (first, second)]
    assert stored == [first.saved.game, second.saved.game]
    assert stored[0].setup.uuid != stored[1].setup.uuid


def test_a_reader_and_a_player_never_wait_for_each_other(store):
    session = sit(store, begun())
    with Store().reading() as db:
        db.execute("SELECT * FROM records").fetchall()
        session.send(fill("ones"))
        assert session.close() is None
    with Store().writing() as db:
        db.execute("DELETE FROM seats")
        assert games.load(store, 1).game == session.saved.game


@pytest.mark.parametrize("stored_before", [False, True])
def test_a_game_that_cannot_be_saved_is_written_to_a_file_that_brings_it_back(store, yahtzee, stored_before):
    session = sit(store, begun() if stored_before else new())
    with Store().writing():
        for command in [fill("ones"), ROLL] if stored_before else [ROLL, fill("ones")]:
            session.send(command)
        assert told(session).count("locked") == 1
        words = session.close()
    assert yahtzee("import", re.search(r"safe in (.*), which `yahtzee import` reads", words)[1]).status == 0
    assert (len(list_games(store)), games.load(store, 1).game) == (1, session.saved.game)


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot move a file that is open")
def test_a_database_that_is_moved_away_under_an_open_game_costs_neither_game(store, tmp_path):
    first = sit(store, begun("Ana"))
    first.send(HoldDice(frozenset({0})))
    store.path.rename(tmp_path / "moved.db")
    second = sit(Store(), begun("Ben"))
    first.send(fill("ones"))
    assert "goes on as game 2" in told(first)
    assert [games.load(store, at).game for at in (1, 2)] == [second.saved.game, first.saved.game]
    assert sql(store, "PRAGMA integrity_check") == [("ok",)]


def test_at_rest_the_database_is_one_file(store):
    session = sit(store, begun(), fill("ones"), ROLL)
    session.close()
    assert [path.name for path in store.path.parent.glob("*.db*")] == ["yahtzee.db"]


def test_a_rename_elsewhere_holds(store):
    session = sit(store, Saved(begun("Ana,Ben"), tally={"Ana": 2}))
    players.rename(store, "Ana", "Anna")
    assert games.load(store, 1).tally == {"Anna": 2}
    session.send(fill("ones"))
    for saved in session.saved, games.load(store, 1):
        assert ([seat.name for seat in saved.game.seats], saved.tally) == (["Anna", "Ben"], {"Anna": 2})
    assert (told(session), people.names(store)) == ("", ["Anna", "Ben"])


def test_a_game_that_was_deleted_elsewhere_says_so(store):
    session = sit(store, begun())
    edits.delete(store, [1])
    session.send(fill("ones"))
    assert told(session) == "This game was deleted or moved away; it goes on as game 2."


def scramble(store):
    data = store.path.read_bytes()
    store.path.write_bytes(data[:4096] + b"\xaa" * (len(data) - 4096))


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda store: store.path.write_bytes(b"not a database" * 100), "damaged"),
        (lambda store: store.path.write_bytes(store.path.read_bytes()[:5000]), "damaged"),
        (scramble, "damaged"),
        (lambda store: sql(store, "PRAGMA user_version = 99"), "newer release"),
        (lambda store: sql(store, "PRAGMA application_id = 7"), "not this game's"),
    ],
    ids=["junk", "cut short", "scrambled", "newer", "foreign"],
)
def test_an_unusable_database_is_named_and_left_alone_and_play_goes_on(store, yahtzee, harm, cause):
    sit(store, begun()).close()
    harm(store)
    before = store.path.read_bytes()
    session = sit(store, new(), ROLL)
    assert session.game.dice
    assert cause in session.view().unsaved
    assert cause in session.close()
    assert yahtzee("history").refused(str(store.path))
    assert store.path.read_bytes() == before


def test_only_damage_is_called_damage(store):
    with pytest.raises(TypeError), store.writing():
        raise TypeError
    with pytest.raises(StoreError, match=r"^cannot read .*: no such table"), store.reading() as db:
        db.execute("SELECT * FROM nowhere")


@pytest.mark.parametrize("harm", ["record = substr(record, 1, 50)", "record = '[]'", "state = '{}'"])
def test_a_damaged_game_is_named_and_the_others_are_used(store, yahtzee, harm):
    for name in ("Ana", "Ben"):
        games.save(store, Saved(played(new(name), "casual")))
    sql(store, f"UPDATE records SET {harm} WHERE game = 1")
    with pytest.raises(StoreError, match=r"^game 1 is damaged"):
        games.load(store, 1)
    ran = yahtzee("stats Ben --json")
    assert (ran.status, len(json.loads(ran.out)[0]["unassisted"]["lost"])) == (0, 1)
    assert "Game 1 is damaged" in ran.err
    assert yahtzee("rename Ana Anna").status == yahtzee("delete 1 --yes").status == 0


def test_a_damaged_drill_figure_or_setting_does_not_hide_the_others(store, yahtzee):
    for seed in "12":
        games.save(store, Saved(played(new(seed=seed), "casual")))
    grading.catch_up(store)
    settings.change(store, settings.Settings(), theme="light", animation=False)
    _, due = deck.due(store, "Ana")
    sql(store, "UPDATE drills SET puzzle = '{', memory = '{' WHERE id = 1")  # So it is the first in line.
    sql(store, "UPDATE seats SET themes = '{', faces = '' WHERE game = 1")
    sql(store, "UPDATE settings SET value = '{' WHERE name = 'animation'")
    assert (deck.due(store, "Ana")[1], settings.load(store).theme) == (due - 1, "light")
    assert yahtzee("stats --json").json[0]["unassisted"]["games"] == 2


def hampering(patch, pragma):
    def hampered(*arguments, connect=sqlite3.connect, **options):
        db = connect(*arguments, **options)
        if Store().path.parent.name in Path(str(arguments[0])).parts:
            db.execute(f"PRAGMA {pragma}")
        return db

    patch.setattr(sqlite3, "connect", hampered)


@pytest.mark.parametrize(
    ("pragma", "cause"), [("max_page_count = 1", "full"), ("query_only = 1", "readonly")]
)
def test_a_failed_save_is_made_good_by_the_next(store, monkeypatch, pragma, cause):
    saved = games.save(store, Saved(begun("A,B,C,D")))
    sql(store, "VACUUM")
    session = sit(store, replace(saved, game=played(saved.game, open_boxes=1)))
    with monkeypatch.context() as patch:
        hampering(patch, pragma)
        session.send(ROLL)
        assert cause in session.view().unsaved
        assert list(store.path.parent.glob("unsaved-*.json"))
    assert (session.close(), games.load(store, 1).game) == (None, session.saved.game)
    assert not list(store.path.parent.glob("unsaved-*.json"))


def test_statistics_need_no_writing(store, yahtzee, monkeypatch):
    games.save(store, Saved(played(new(), "casual")))
    with monkeypatch.context() as patch:
        hampering(patch, "query_only = 1")
        figures = yahtzee("stats --json").json
    assert sql(store, "SELECT graded FROM games") == [(0,)]
    assert figures == yahtzee("stats --json").json
    assert figures[0]["unassisted"]["lost"]


def test_a_backup_is_made_from_a_disk_that_takes_no_byte_more_even_after_a_failed_save(store):
    resource = pytest.importorskip("resource")

    def run(command):
        fill_the_disk = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (0, 0))
        return subprocess.run(
            [*YAHTZEE, *command.split()], capture_output=True, env=environment(), preexec_fn=fill_the_disk
        )

    games.save(store, Saved(begun()))
    assert b"cannot write to" in run("add Cy=200 Di=100").stderr
    assert len(json.loads(run("export --all").stdout)["games"]) == 1


def without_roots_rights():
    """The start of a command that makes file permissions bind, as they do not for root."""
    if os.geteuid():
        return []
    prefix = ["setpriv", "--bounding-set=-dac_override"]
    if not shutil.which("setpriv") or subprocess.run([*prefix, "true"]).returncode:
        pytest.skip("root cannot give up its rights here")
    return prefix


@pytest.mark.skipif(os.name != "posix", reason="a folder's mode binds only on POSIX")
def test_a_folder_that_is_read_only_is_read_and_backed_up(store):
    def run(command):
        program = [*without_roots_rights(), *YAHTZEE, *command.split()]
        return subprocess.run(program, capture_output=True, env=environment())

    games.save(store, Saved(begun()))
    store.path.parent.chmod(0o500)
    try:
        refused, backup = run("add Cy=200 Di=100"), run("export --all")
    finally:
        store.path.parent.chmod(0o700)
    assert b"cannot write to" in refused.stderr
    assert len(json.loads(backup.stdout)["games"]) == 1


def test_a_home_that_cannot_be_made_is_reported_and_the_game_is_kept_elsewhere(tmp_path, monkeypatch):
    (tmp_path / "file").write_text("a file")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    words = sit(Store(tmp_path / "file/yahtzee.db"), begun()).close()
    [rescued] = tmp_path.glob("unsaved-*.json")
    assert "cannot write to" in words
    assert str(rescued) in words


def test_large_rules_are_not_solved_for_a_game_with_nothing_to_grade(store, yahtzee, plain, monkeypatch):
    monkeypatch.setattr("advisor.solver.states.States.layers", lambda *_: pytest.fail("a solve began"))
    game = written(new("Ana,Ben", read_rules("maxi-yatzy"), mode="scorepad"), ("ones", 3))
    for _ in range(2):
        games.save(store, Saved(game.play(Ended())))
    assert yahtzee("delete 1 --yes").status == yahtzee("stats").status == 0
    assert "ended early" in plain("play --rules maxi-yatzy --advice off", "", "ones", "end", "yes")
    assert sit(store, game).solves == ()


def test_no_statement_needs_more_than_the_oldest_sqlite():
    """Before 3.35 an upsert needs a target, and there is no RETURNING and no DROP COLUMN."""
    source = "".join(path.read_text(encoding="utf-8") for path in Path(games.__file__).parent.glob("*.py"))
    assert "ON CONFLICT (" in source
    assert not [words for words in ("ON CONFLICT DO", "RETURNING", "DROP COLUMN", "->>") if words in source]


def test_a_game_takes_its_id_and_its_date_to_another_home(store, yahtzee, tmp_path, monkeypatch):
    session = sit(store, begun())
    sql(store, "UPDATE games SET started = 1700000000")
    (early := tmp_path / "early.json").write_text(yahtzee("export").out)
    session.send(fill("ones"))
    (late := tmp_path / "late.json").write_text(yahtzee("export").out)
    yahtzee("rename Ana Anna")
    assert yahtzee("import", str(early)).refused("whom you renamed 'Anna'")
    assert [yahtzee("import", str(file), "--json", "--yes").json["known"] for file in (early, late)] == [1, 1]
    monkeypatch.setenv("YAHTZEE_HOME", str(tmp_path / "elsewhere"))
    found = [yahtzee("import", str(file), "--json").json for file in (early, late)]
    assert [(each["added"], each["updated"]) for each in found] == [([1], []), ([], [1])]
    assert yahtzee("export").out == late.read_text()
    assert [game["started"] for game in yahtzee("history --json").json] == ["2023-11-14T22:13:20+00:00"]


def test_a_daily_game_with_other_dice_is_refused(store, plain, yahtzee, tmp_path):
    plain("play --daily", "")
    document = json.loads(yahtzee("export").out)
    document["events"][0]["roll"] = [face % 6 + 1 for face in sorted(document["events"][0]["roll"])]
    (file := tmp_path / "game.json").write_text(json.dumps(document))
    assert yahtzee("import", str(file)).refused("the seed rolls")


def test_the_log_is_written_back_before_the_close_that_locks_saves_out(store, tmp_path, monkeypatch):
    class Lingering(sqlite3.Connection):
        def close(self):
            shutil.copy(store.path, tmp_path / "copy.db")  # Without the log.
            super().close()

    games.save(store, Saved(played(new())))
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Lingering))
        patch.setattr(database, "_LINGER", 3600)
        store.linger()
    games.save(store, Saved(played(new(seed="2"))))
    timer, _ = store._lingering
    timer.cancel()
    timer.function(*timer.args)
    assert len(list_games(Store(tmp_path / "copy.db"))) == 2
