import os
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from advisor.progress import quiet
from advisor.rules.rule_sets import YAHTZEE
from advisor.solver import cache
from advisor.solver.points import RulesTable, solve_points
from advisor.solver.work import Chunks, in_chunks

pytestmark = pytest.mark.usefixtures("cold_cache")

KEY = cache.Key("test", YAHTZEE)
TABLE = np.arange(1000.0)


@pytest.fixture
def solves():
    return []


@pytest.fixture
def fresh_process(solves, cold_cache):
    def solve(rules, progress):
        solves.append(rules)
        return TABLE

    def ask(rules=YAHTZEE):
        cold_cache()
        return RulesTable("test", solve)(rules)

    return ask


def test_a_table_is_solved_once(fresh_process, solves):
    fresh_process()
    assert np.array_equal(fresh_process(), TABLE)
    assert len(solves) == 1


def test_the_key_is_the_rules_contents_and_the_solvers_version(fresh_process, solves, monkeypatch):
    fresh_process()
    fresh_process(replace(YAHTZEE, upper_bonus=36))
    monkeypatch.setattr(cache, "SOLVER_VERSION", cache.SOLVER_VERSION + 1)
    fresh_process()
    assert len(solves) == 3


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:4],
        lambda data: data[:-13],
        lambda data: data[:99] + b"\xff" + data[100:],
    ],
    ids=["empty", "stub", "cut short", "flipped"],
)
def test_a_damaged_table_is_rebuilt(fresh_process, cold_cache, solves, damage):
    fresh_process()
    cold_cache()  # Windows does not let a mapped file be overwritten.
    path = cache.path_of(KEY)
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    assert np.array_equal(fresh_process(), TABLE)
    assert (len(solves), path.read_bytes()) == (2, whole)


def test_a_cache_that_cannot_be_written_only_costs_time(fresh_process, home):
    home.write_text("a file where the folder should be")
    assert np.array_equal(fresh_process(), TABLE)


def test_what_a_killed_writer_left_is_cleared_away(fresh_process, home):
    (home / "cache").mkdir(parents=True)
    ((home / "cache") / "points-0.1.partial").write_bytes(b"half")
    fresh_process()
    assert [path.suffix for path in (home / "cache").iterdir()] == [".table"]


def test_the_least_recently_used_tables_make_room(monkeypatch, home):
    monkeypatch.setattr(cache, "MAX_BYTES", 2.5 * TABLE.nbytes)
    first, second, third = (cache.Key("test", YAHTZEE, (number,)) for number in range(3))
    for age, key in enumerate((first, second)):
        cache.store(key, TABLE)
        os.utime(cache.path_of(key), (age, age))
    cache.load(first, float)
    cache.store(third, TABLE)
    assert set((home / "cache").iterdir()) == {cache.path_of(first), cache.path_of(third)}


def test_threads_that_ask_at_once_share_one_solve(solves):
    someone_waits = threading.Event()

    def solve():
        solves.append(someone_waits.wait(30))
        return object()

    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda _: cache.remembered(KEY, solve, lambda _: someone_waits.set()), "ab")
    assert (first, solves) == (second, [True])


def test_memory_keeps_the_latest_results_and_gives_one_that_fits():
    def ask(number):
        return cache.remembered(KEY, lambda: [number], quiet, lambda result: result == [number])

    results = [ask(number) for number in range(40)]
    assert results == [[number] for number in range(40)]
    assert (ask(24) is results[24], ask(0) is results[0]) == (True, False)


def test_a_batch_starts_when_the_last_is_done_and_a_fault_reaches_the_caller():
    batches, seen = [np.zeros(50, int), np.ones(3, int), np.full(40, 2)], []
    in_chunks(seen.extend, batches, quiet, Chunks(4, 3))
    assert seen == np.concatenate(batches).tolist()
    with pytest.raises(ZeroDivisionError):
        in_chunks(lambda chunk: 1 // int(chunk[0] - 2), batches, quiet, Chunks(4, 3))


def test_raising_from_progress_cancels_a_solve_and_leaves_no_thread():
    shares, threads = [], set(threading.enumerate())

    def progress(share):
        shares.append(share)
        if share > 0.05:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        solve_points(YAHTZEE, progress)
    assert shares == sorted(shares)
    assert shares[-1] < 0.2
    assert set(threading.enumerate()) <= threads
