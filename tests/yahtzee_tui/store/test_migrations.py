import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from datetime import date

import pytest

from advisor import IllegalError
from advisor.game.challenge import read_challenge
from advisor.game.record import read_game, write_game
from advisor.game.seats import read_players
from advisor.rules.rule_sets import YAHTZEE
from tests.support.homes import results, take
from tests.support.sessions import imported, sql
from tests.yahtzee_tui.store.test_store import FORMATS
from yahtzee_tui.session import challenges, starting
from yahtzee_tui.store import Store, deck, edits, games, grading, migrations, people, progress, settings
from yahtzee_tui.store.history import list_games

KILLED_MIDWAY = """
import os, sqlite3, sys
from yahtzee_tui.store import Store

def connect(*arguments, real=sqlite3.connect, **options):
    db = real(*arguments, **options)
    db.execute("PRAGMA cache_size = 1")  # So that the file itself is half rewritten.
    db.set_trace_callback(lambda statement: statement.strip().startswith(sys.argv[1]) and os._exit(9))
    return db

sqlite3.connect = connect
with Store().writing():
    pass
"""


def restore(store, sample):
    store.path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(store.path)) as db:
        db.executescript((FORMATS / sample).read_text(encoding="utf-8"))
    return store


@pytest.fixture
def old(store):
    """Games 1 to 5: seeded, daily, an unfinished second daily attempt, real dice, and unfinished."""
    return restore(store, "database-1-every-kind.sql")


def test_everything_in_a_version_1_database_comes_through(old, tmp_path):
    queries = (
        "SELECT id, rules, mode, seed, started, updated, revision, finished FROM games",
        "SELECT game, seat, name, player, bot, assisted, score, lost, themes, faces FROM seats",
        "SELECT id, player, rules, theme, json_remove(puzzle, '$.theme'), memory, due FROM drills",
        "SELECT * FROM records",
        "SELECT * FROM settings ORDER BY name",
    )
    before, fresh = [sql(old, query) for query in queries], Store(tmp_path / "fresh.db")
    with old.writing(), fresh.writing():
        pass
    assert all(before)
    assert [sql(old, query) for query in queries] == before
    tables = "SELECT name, sql FROM sqlite_master ORDER BY name"
    assert (sql(old, tables), sql(old, "PRAGMA user_version")) == (sql(fresh, tables), [(4,)])
    listed = [(game.id, game.winners, game.practice) for game in list_games(old)]
    assert listed == [(5, (), ()), (4, (0,), ()), (3, (), (0,)), (2, (0,), ()), (1, (0,), ())]
    assert games.load(old, 5).note.hint
    again = starting.daily_game(old, YAHTZEE, read_players("Cy,Ben", "off"), date(2026, 12, 25))
    assert again.practice == {1}


def test_old_games_are_graded_again_and_their_drills_keep_their_schedules(old):
    query = "SELECT id, json_remove(puzzle, '$.theme'), memory, due FROM drills"
    before = sql(old, query)
    grading.catch_up(old)
    assert set(before) <= set(sql(old, query))
    assert sql(old, "SELECT DISTINCT game FROM mistakes") == [(1,), (2,), (4,)]
    [ana] = progress.records(old, "Ana")
    assert (ana.typed.scores, len(ana.cards)) == ([80], 1)


def test_deleting_an_old_game_takes_its_drills(old):
    assert deck.due(old, "Ben")[1]
    edits.delete(old, [2])
    assert deck.due(old, "Ben") == (None, 0)


def test_reading_leaves_an_old_database_as_it_is(old):
    before = old.path.read_bytes()
    assert (len(list_games(old)), settings.load(old).theme) == (5, "light")
    assert old.path.read_bytes() == before


def test_a_migration_that_is_killed_midway_leaves_version_1_whole(old):
    before, history = old.path.read_bytes(), list_games(old)
    killed = subprocess.run([sys.executable, "-c", KILLED_MIDWAY, "DROP TABLE old_drills"], check=False)
    assert killed.returncode == 9
    assert old.path.read_bytes() != before
    assert (list_games(old), sql(old, "PRAGMA user_version")) == (history, [(1,)])
    games.take_up(old, games.load(old, 5).game, 1)
    assert (list_games(old), sql(old, "PRAGMA user_version")) == (history, [(4,)])


def test_one_damaged_game_does_not_stop_the_migration(old):
    sql(old, "UPDATE records SET record = 'x' WHERE game = 2")
    edits.delete(old, [2])
    assert len(list_games(old)) == 4


def test_a_version_2_database_and_export_open(store):
    restore(store, "database-2.sql")
    assert games.load(store, 1).game == read_game((FORMATS / "game-2.json").read_bytes())
    assert [game.mode for game in list_games(store)] == ["ordinary", "daily", "scorepad", "paper", "paper"]
    assert progress.records(store, "Ana")[0].typed.scores == [290, 229, 203]


def test_house_rules_in_a_version_2_database_and_export_open_without_their_file(store):
    game = games.load(restore(store, "database-2.sql"), 5).game
    assert game == read_game((FORMATS / "game-2-house-rules.json").read_bytes())
    assert (game.rules.title, game.rules.dice, len(game.rules.boxes)) == ("Tiny", 3, 4)
    assert progress.records(store, "Fay")[0].rules == game.rules
    assert people.personal_best(store, "Fay", game.rules) == game.card.score
    assert deck.due(store, "Fay", rules=game.rules, now=2**33)[0].start.sheet.card.rules == game.rules


@pytest.mark.parametrize("sample", ["database-1.sql", "database-1-every-kind.sql", "database-2.sql"])
def test_every_row_of_an_older_database_comes_through_and_each_game_keeps_one_id(store, tmp_path, sample):
    def contents():
        return [games.load(store, each.id) for each in list_games(store)], list_games(store)

    def identities(found):
        return [(saved.game.setup.uuid, saved.game.setup.started) for saved in found]

    restore(store, sample)
    columns = {
        table: ", ".join(
            name
            for _, name, *_ in sql(store, f"PRAGMA table_info({table})")
            if name not in ("repeated", "origin")
        )
        for [table] in sql(
            store, "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sq%'"
        )
    }
    columns["games"] = columns["games"].replace(", graded", "")  # Version 1's games are graded again.
    # Version 4 takes the theme out of a drill, and calls four habits by their skills.
    columns["drills"] = columns["drills"].replace("puzzle", "json_remove(puzzle, '$.theme')")
    for habit, skill in migrations._SKILLS_OF_HABITS.items():
        for table, name in (("drills", "habit"), ("seats", "habits")):
            columns[table] = re.sub(rf"\b{name}\b", f"replace({name}, '{habit}', '{skill}')", columns[table])
    queries = [f"SELECT {names} FROM {table} ORDER BY 1, 2" for table, names in columns.items()]
    rows, (found, listed) = [sql(store, query) for query in queries], contents()
    with store.writing():
        pass
    assert ([sql(store, query) for query in queries], contents()) == (rows, (found, listed))
    assert identities(contents()[0]) == identities(found)
    assert len({uuid for uuid, _ in identities(found)}) == len(found)
    for saved, listing in zip(found, listed, strict=True):
        assert saved.game.setup.started.timestamp() == pytest.approx(listing.started)
        assert read_game(write_game(saved.game).encode()) == saved.game
        assert all(listing.places[at] == 1 for at in saved.game.winners)


@pytest.mark.parametrize("sample", sorted(path.name for path in FORMATS.glob("game-*.json")))
def test_every_export_is_imported_whole_and_once(store, sample):
    game = read_game((FORMATS / sample).read_bytes())
    assert [imported(store, write_game(game)) for _ in range(2)] == [[1], []]
    assert games.load(store, 1).game == game
    assert imported(store, write_game(games.load(store, 1).game)) == []


def test_the_migration_mends_the_doubles_of_version_3(store):
    """It has a card that was sent again under a new name, a reply that came twice, and two forked games."""
    restore(store, "database-3-doubles.sql")
    assert len(sql(store, "SELECT id FROM games")) == 11
    as_read = results(store)
    with store.writing():
        pass
    assert results(store) == as_read
    assert sorted(as_read, key=lambda game: game["Ana"]) == [
        {"Ana": 181, "Ben": 116},
        {"Ana": 210, "Ben": 218},
        {"Di": 216, "Ana": 218},
        {"Ana": 244, "Cy": 153},
        {"Ana": 259, "Cy": 209},
    ]
    assert all(games.load(store, each.id).game.finished for each in list_games(store))


@pytest.mark.parametrize("statement", ["INSERT INTO games", "DELETE FROM records", "PRAGMA user_version = 4"])
def test_a_kill_while_the_doubles_are_mended_leaves_version_3_whole(store, statement):
    restore(store, "database-3-doubles.sql")
    tables = "SELECT * FROM games", "SELECT * FROM records", "SELECT * FROM seats", "PRAGMA user_version"
    before = [sql(store, query) for query in tables]
    assert subprocess.run([sys.executable, "-c", KILLED_MIDWAY, statement], check=False).returncode == 9
    assert [sql(store, query) for query in tables] == before
    assert len(results(store)) == 5


@pytest.mark.parametrize("sample", sorted(path.name for path in FORMATS.glob("backup-*.json")))
def test_every_backup_is_imported_whole_and_once(store, sample):
    text = (FORMATS / sample).read_text(encoding="utf-8")
    take(store, text)
    finished = [game for game in json.loads(text)["games"] if game["finished"]]
    cards = {(seat["name"], seat["score"]) for game in finished for seat in game["seats"]}
    stored = [games.load(store, each.id).game for each in list_games(store)]
    assert {
        (seat.name, game.cards[at].score) for game in stored for at, seat in enumerate(game.seats)
    } == cards
    again = take(store, text)
    assert (again.new, again.updates) == (0, [])


def test_codes_of_version_1_open_and_a_renamed_one_is_the_same_card(store):
    as_anna, as_ana, reply = (FORMATS / "challenges-1.txt").read_text(encoding="utf-8").splitlines()
    assert [read_challenge(code).card.score for code in (as_anna, as_ana, reply)] == [181, 181, 116]
    restore(store, "database-3-doubles.sql")
    for code in (as_anna, as_ana, reply, reply):
        with suppress(IllegalError):
            challenges.accept(store, code)
    assert len(results(store)) == 5


def test_a_database_of_version_4_and_its_code_open(store):
    restore(store, "database-4.sql")
    assert results(store) == [{"Ana": 125, "Ben": 170}, {"Ana": 251, "Di": 198}]
    assert games.load(store, 1).game == read_game((FORMATS / "game-4.json").read_bytes())
    assert read_challenge((FORMATS / "challenge-2.txt").read_text(encoding="utf-8")).card.score == 125


def test_a_guided_game_of_version_2_is_still_guided(store):
    restore(store, "database-2.sql")
    sql(store, "UPDATE games SET seed = 'first game 13' WHERE id = 4")
    guided = starting.guided_game(store, games.load(store, 4).game.seat.name)
    assert (guided.id, guided.game.setup.guided) == (4, True)


def test_a_version_3_database_and_export_open(store):
    game, exported = (
        games.load(restore(store, "database-3.sql"), 6).game,
        (FORMATS / "game-3.json").read_text(),
    )
    assert write_game(game) == exported.replace('"version": 3', '"version": 4')
    assert (game.setup.guided, len(list_games(store))) == (True, 6)
