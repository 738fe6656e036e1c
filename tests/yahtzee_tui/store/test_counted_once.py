"""Two homes, and every way in which a game can pass between them. It counts once, and nothing is lost."""

import json
import resource
import stat
import subprocess
from contextlib import closing
from dataclasses import replace
from datetime import date
from random import Random

import pytest

from advisor import IllegalError
from advisor.bots.players import bot_move
from advisor.game.record import write_game
from advisor.rules.rule_sets import YAHTZEE
from tests.advisor.paper.test_cases import CASES, rewritten
from tests.support.games import SHORT, new, played, played_at_random, written
from tests.support.homes import (
    answer,
    backup_of,
    code_of,
    export_of,
    keep,
    merge,
    merge_all_ways,
    plan,
    play_turns,
    results,
    take,
)
from tests.support.program import YAHTZEE as PROGRAM
from tests.support.program import environment
from tests.support.sessions import run_jobs, sit, sql
from tests.support.sheets import as_xlsx
from tests.support.tables import lobby, seat_guest
from yahtzee_tui.remote.host import HostSession
from yahtzee_tui.session import challenges, starting
from yahtzee_tui.session.commands import Attempt, Correct, Leave
from yahtzee_tui.store import (
    Store,
    backup,
    edits,
    games,
    grading,
    import_log,
    league,
    people,
    players,
    settings,
)
from yahtzee_tui.store.history import list_games

SEED = "9f3c" * 8


@pytest.fixture
def a(store):
    return store


@pytest.fixture
def b(tmp_path):
    return Store(tmp_path / "b" / "yahtzee.db")


def finished(names="Ana", seed=SEED):
    return played_at_random(new(names, SHORT, seed), Random(1))


def play_on(store, game_id, seed):
    saved = games.load(store, game_id)
    games.save(store, replace(saved, game=played_at_random(saved.game, Random(seed))))


def questions(store, text):
    return " ".join(doubt.question for doubt in plan(store, text).plan.doubts)


# Challenges


@pytest.mark.parametrize("file_of", [backup_of, lambda store: export_of(store, 1)], ids=["backup", "export"])
def test_a_challenge_stays_one_game_when_the_friends_file_follows_the_reply(a, b, file_of):
    reply = answer(b, code_of(keep(a, finished()).game), "Ben", Random(2))
    challenges.accept(a, code_of(reply.game, is_reply=True))
    before = results(a)
    take(a, file_of(b))
    assert (len(before), results(a), results(b), len(list_games(a))) == (1, before, before, 2)


def test_a_code_sent_again_under_a_new_name_is_the_same_card(a, b):
    old_code = code_of(keep(a, finished()).game)
    answer(b, old_code, "Ben", Random(2))
    players.rename(a, "Ana", "Anna")
    challenges.accept(b, code_of(games.load(a, 1).game))
    assert [sorted(game) for game in results(b)] == [["Anna", "Ben"]]
    with pytest.raises(IllegalError, match="was played here"):
        challenges.accept(a, old_code)


def test_each_reply_adds_a_seat_and_no_card_counts_twice(a, b, tmp_path, yahtzee):
    game = keep(a, finished("Ana,Di,Ed,Flo")).game
    assert yahtzee("challenge").refused("say whose card with --player")
    for home, name in ((b, "Ben"), (Store(tmp_path / "c" / "yahtzee.db"), "Cy")):
        reply = answer(home, code_of(game, 1), name, Random(name))
        assert not challenges.accept(a, code_of(reply.game, is_reply=True)).needs_a_reply
    assert sorted(map(sorted, results(a))) == [["Ana", "Di", "Ed", "Flo"], ["Ben", "Cy", "Di"]]
    di = league.league_of(league.results(a)).members["di"]
    assert (di.games, di.every_score) == (2, [game.cards[1].score])


def test_a_second_attempt_at_the_daily_game_is_marked_and_does_not_count(a, b):
    for bot in ("casual", "club"):
        daily = keep(a, played(starting.daily_game(a, YAHTZEE, new().seats).game, bot)).game
    answer(b, code_of(daily), "Ben", Random(2))
    assert challenges.accept(b, code_of(daily)).theirs.setup.practice == {0}
    assert results(b) == []


def test_a_reply_that_quotes_the_challenge_is_read(a, b):
    code = code_of(keep(a, finished()).game)
    reply = code_of(answer(b, code, "Ben", Random(2)).game, is_reply=True)
    for mail in (f"{reply}\n\n> {code}", f"> {code}\n\n{reply}"):
        assert challenges.accept(a, mail).theirs.seat.name == "Ben"


def test_a_deleted_player_leaves_no_name_in_a_challenge_or_a_backup(a, b):
    code = code_of(keep(a, finished("Anastasia")).game)
    begun = challenges.accept(b, code, "Ben")
    answer(b, code, "Ben", Random(2))
    keep(b, replace(begun, game=played(begun.game, "casual", 2)))
    players.delete_player(b, "Anastasia")
    assert not [words for words in ("Anastasia", "anastasia", code) if words in backup_of(b)]


def test_a_deleted_player_leaves_none_of_their_names_but_an_earlier_namesake_keeps_theirs(a):
    keep(a, finished("Xenia", "1"))
    players.rename(a, "Xenia", "Clara")
    players.rename(a, "Clara", "Yvonne")
    keep(a, finished("Anna", "2"))
    for before, after in (("Anna", "Berta"), ("Berta", "Clara")):
        players.rename(a, before, after)
    players.delete_player(a, "Clara")
    assert [fact["new"] for fact in json.loads(backup_of(a))["renames"]] == ["Clara", "Yvonne", "", "", ""]


def test_a_player_can_be_deleted_after_their_last_game_is(a):
    keep(a, finished("Zelda").with_setup(mode="seeded"))
    edits.delete(a, [1])
    players.delete_player(a, "Zelda")
    assert "zelda" not in backup_of(a).casefold()


# Live tables


@pytest.fixture
def host(a):
    with closing(HostSession(a, lobby(rules=SHORT), settings.Settings())) as session:
        yield session


@pytest.mark.parametrize("rejoins", [False, True])
def test_a_guest_who_missed_the_end_takes_it_from_the_hosts_export(a, b, host, rejoins):
    with closing(seat_guest(host, b.path.parent)) as guest:
        play_turns(host, guest, 3)
    midway = export_of(b, 1)
    host.send(Leave(1, "casual"))
    run_jobs(host)
    while not host.saved.game.over:
        host.send(Attempt(bot_move("casual", host.game.position)))
        run_jobs(host)
    take(b, export_of(a, 1))
    if rejoins:
        seat_guest(host, b.path.parent).close()
    for store in (a, b):
        take(store, midway)
        assert [games.load(store, each.id).game.events for each in list_games(store)] == [host.game.events]


def test_a_guests_backup_takes_neither_the_seed_nor_the_hosting_from_the_host(a, b, host):
    with closing(seat_guest(host, b.path.parent)) as guest:
        play_turns(host, guest, 3)
    sql(b, "UPDATE games SET updated = updated + 1000")
    merge(a, b)
    saved = games.load(a, 1)
    assert (saved.game.setup.seed, saved.hosting) == (host.game.setup.seed, host.hosting)


def test_a_backup_seats_nobody(a, b, host):
    with closing(seat_guest(host, b.path.parent)) as guest:
        play_turns(host, guest, 1)
    key, secret = settings.load(b).guest_key, host.presence.invitation.rpartition("/")[2]
    assert key
    assert not [words for words in (key, secret) if words in backup_of(a) + backup_of(b)]


# Merging


def test_a_game_that_is_played_on_in_both_homes_is_two_games(a, b):
    keep(a, played(new("Ana,Ben", SHORT, SEED), "casual", 2))
    merge(b, a)
    play_on(a, 1, 1)
    play_on(b, 1, 2)
    merge_all_ways(a, b)
    assert (len(list_games(a)), len(list_games(b)), results(a)) == (2, 2, results(b))


def test_different_corrections_of_one_game_are_all_kept(a, b):
    keep(a, written(new("Ana,Ben", mode="scorepad"), ("chance", 20), ("chance", 21), ("ones", 1)))
    merge(b, a)
    sit(a, games.load(a, 1), Correct(0, "chance", 25)).close()
    sit(b, games.load(b, 1), Correct(1, "chance", 11)).close()
    edits.edit(a, 1, date(2020, 2, 2))
    players.rename(b, "Ben", "Benny")
    assert "both sides" not in questions(a, backup_of(b))
    merge_all_ways(a, b)
    for store in (a, b):
        [game] = [games.load(store, each.id).game for each in list_games(store)]
        assert [sheet.points["chance"] for sheet in game.sheets] == [25, 11]
        assert (game.seats[1].name, game.setup.started.astimezone().date()) == ("Benny", date(2020, 2, 2))


@pytest.mark.parametrize(("preference", "total"), [("later", 230), ("mine", 220), ("theirs", 230)])
def test_a_real_conflict_is_named_and_the_choice_holds_in_both_homes(a, b, preference, total):
    for store, mended in ((a, 220), (b, 230)):
        take(store, CASES["before-mending"])
        edits.edit(store, 1, totals=[210, mended, 150])
    assert "Ben's total is 220 here and 230 there" in questions(a, backup_of(b))
    merge(a, b, answers={"conflict": preference})
    assert questions(b, backup_of(a)) == ""
    merge(b, a)
    assert results(a) == results(b) == [{"Ana": 210, "Ben": total, "Mia": 150}]


def test_a_sheet_that_was_mended_here_and_imported_twice_there_is_one_game(a, b):
    for store, choice in ((a, "update"), (b, "add")):
        take(store, CASES["before-mending"], "old.csv")
        take(store, CASES["after-mending"], "new.csv", answers={"mended": choice})
    merge_all_ways(a, b)
    assert results(a) == results(b) == [{"Ana": 210, "Ben": 218, "Mia": 150}]


@pytest.mark.parametrize(
    ("change", "question", "names"),
    [
        (lambda store: edits.delete(store, [1]), "which you deleted", []),
        (lambda store: players.delete_player(store, "Ana"), "the player 'Ana', which you deleted", []),
        (lambda store: players.rename(store, "Ana", "Anna"), "whom you renamed 'Anna'", ["Anna"]),
    ],
    ids=["a game", "a player", "a name"],
)
def test_an_older_backup_brings_nothing_back_unasked(a, change, question, names):
    keep(a, played(new("Ana"), "casual"))
    grading.catch_up(a)
    older = backup_of(a)
    change(a)
    assert question in questions(a, older)
    take(a, older)
    assert people.names(a) == names
    assert sql(a, "SELECT DISTINCT player FROM drills") == [(name.lower(),) for name in names]


def test_what_is_brought_back_stays_after_a_merge_with_the_home_that_deleted_it(a, b):
    keep(a, finished("Ana,Ben"))
    merge(b, a)
    edits.delete(a, [1])
    assert "someone deleted the game" in questions(b, backup_of(a))
    merge(b, a, answers={"deleted": "kept"})
    merge_all_ways(a, b)
    assert len(results(a)) == len(results(b)) == 1


def test_undoing_an_import_keeps_a_game_that_was_played_on(a, b):
    keep(b, played(new("Ana", SHORT, SEED), "casual", 2))
    merge(a, b)
    play_on(a, 1, 1)
    import_log.undo(a, import_log.latest(a))
    assert games.load(a, 1).game.finished


def test_a_friend_gets_their_own_games_and_nothing_more(a, b):
    keep(a, finished("Ana,Ben"))
    keep(a, finished("Ana,Cy", "1"))
    grading.catch_up(a)
    text = "".join(backup.lines_for_player(a, "Ben"))
    take(b, text)
    assert results(b) == results(a)[:1]
    assert "Cy" not in text
    assert [key for key, rows in json.loads(text).items() if isinstance(rows, list) and rows] == ["games"]


# Files


def test_ones_own_rescue_file_is_ones_own(a):
    keep(a, finished("Player"))
    game = games.with_identity(finished("Player", "2"))
    take(a, write_game(game), games.rescue_file_name(game))
    assert people.names(a) == ["Player"]


def test_an_export_whose_dice_nothing_vouches_for_has_real_dice(a):
    take(a, write_game(finished()).replace(SEED, ""))
    assert games.load(a, 1).game.setup.mode == "real-dice"


def under_a_cap(megabytes, *words):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (megabytes * 10**6,) * 2)

    env = environment(OPENBLAS_NUM_THREADS="1")
    return subprocess.run([*PROGRAM, *words], preexec_fn=cap, env=env, capture_output=True, text=True)


def test_a_small_backup_needs_little_memory(b, tmp_path):
    keep(b, finished())
    (path := tmp_path / "backup.json").write_text(backup_of(b))
    assert "Imported 1 game" in under_a_cap(2000, "import", str(path)).stdout


@pytest.mark.slow
def test_a_workbook_that_repeats_one_long_note_is_refused(tmp_path):
    rows = "".join(f'<row r="{n}"><c r="A{n}" t="s"><v>0</v></c></row>' for n in range(2, 200_000))
    book = rewritten(as_xlsx({"Scores": [["note " * 1800]]}), b"</sheetData>", f"{rows}</sheetData>".encode())
    (path := tmp_path / "notes.xlsx").write_bytes(book)
    ran = under_a_cap(1500, "import", str(path))
    assert (ran.returncode, ran.stderr.count("\n")) == (2, 1)


def test_a_new_database_is_readable_by_its_owner_alone(a):
    with closing(sit(a, finished())):
        assert {stat.S_IMODE(path.stat().st_mode) for path in a.path.parent.glob("*.db*")} == {0o600}
