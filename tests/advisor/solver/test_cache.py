import os
import threading
from dataclasses import replace

import numpy as np
import pytest

from advisor.rules.rule_sets import YAHTZEE
from advisor.solver import cache
from advisor.solver.points import Solved, solve_points

pytestmark = pytest.mark.usefixtures("cold_cache")

TABLE = np.arange(1000.0)


@pytest.fixture
def solves():
    return []


@pytest.fixture
def fresh_process(solves):
    def solve(rules, progress):
        solves.append(rules)
        return TABLE

    return lambda rules=YAHTZEE: Solved("test", solve)(rules)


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
def test_a_damaged_table_is_rebuilt(fresh_process, solves, damage):
    fresh_process()
    path = cache.table_path("test", YAHTZEE)
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    assert np.array_equal(fresh_process(), TABLE)
    assert (len(solves), path.read_bytes()) == (2, whole)


def test_a_cache_that_cannot_be_written_only_costs_time(fresh_process, home):
    home.write_text("a file where the folder should be")
    assert np.array_equal(fresh_process(), TABLE)


def test_what_a_killed_writer_left_is_cleared_away(fresh_process):
    cache.folder().mkdir(parents=True)
    (cache.folder() / "points-0.1.partial").write_bytes(b"half")
    fresh_process()
    assert [path.suffix for path in cache.folder().iterdir()] == [".table"]


def test_the_least_recently_used_tables_make_room(monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 2.5 * TABLE.nbytes)
    first, second, third = (cache.table_path("test", YAHTZEE, number) for number in range(3))
    for age, path in enumerate((first, second)):
        cache.save(path, TABLE)
        os.utime(path, (age, age))
    cache.load(first, float)
    cache.save(third, TABLE)
    assert set(cache.folder().iterdir()) == {first, third}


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
