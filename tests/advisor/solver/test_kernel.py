"""The kernel against NumPy, which `test_any_rules` holds against the slow way; and how it is loaded."""

import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from advisor import Card
from advisor.rules.rule_sets import RULES
from advisor.solver import goals, spreads
from advisor.solver.goals import GoalTable, Payoff
from advisor.solver.limits import most_to_come
from advisor.solver.points import option_worths, points_table, solve_points
from advisor.solver.policy import best_policy, endings, expect_turns, final_hands
from advisor.solver.spreads import Spreads
from advisor.solver.states import states_of
from advisor.solver.work import quiet

from .house_rules import small_rules

pytest.importorskip("numba")


def cut_down(name, *boxes):
    return replace(RULES[name], boxes=tuple(map(RULES[name].box, boxes)), upper_goal=24)


HOUSES = {
    **{f"seed {seed}": small_rules(seed) for seed in range(24)},
    "yahtzee": cut_down("yahtzee", "twos", "sixes", "full-house", "large-straight", "yahtzee"),
    "kniffel": cut_down("kniffel", "threes", "fives", "full-house", "kniffel", "chance"),
    "maxi-yatzy": cut_down("maxi-yatzy", "ones", "sixes", "two-pairs", "three-pairs", "chance"),
}


@pytest.fixture(params=HOUSES.values(), ids=HOUSES)
def house(request):
    return request.param


@pytest.fixture
def both_ways(engine):
    def answers(question):
        with engine("kernel"):
            compiled = question()
        with engine("numpy"):
            return compiled, question()

    return answers


def test_points(house, both_ways):
    np.testing.assert_allclose(*both_ways(lambda: solve_points(house)), rtol=1e-13)


@pytest.mark.parametrize(("most_in_double", "error"), [(10**9, 1e-13), (0, 1e-5)], ids=["double", "single"])
def test_a_goal(house, both_ways, monkeypatch, most_in_double, error):
    monkeypatch.setattr(goals, "_DOUBLE_PRECISION_LANES", most_in_double)
    card = Card.of(house)
    payoff = Payoff(most_to_come(card) // 8, (0.25, 0.5, 0.5, 0.75), low=0.125)
    np.testing.assert_allclose(*both_ways(lambda: GoalTable(card, payoff).solve().cells), rtol=error)


@pytest.mark.parametrize(("most_in_double", "error"), [(10**9, 1e-12), (0, 2e-6)], ids=["double", "single"])
def test_every_states_distribution(house, both_ways, monkeypatch, most_in_double, error):
    monkeypatch.setattr(spreads, "_DOUBLE_PRECISION_STATES", most_in_double)
    points_table(house)
    compiled, plain = both_ways(lambda: Spreads.solve(Card.of(house), None, quiet).cells)
    np.testing.assert_allclose(compiled, plain, rtol=error, atol=1e-36)


def test_moves_and_where_they_lead_with_ties_settled_alike(house, both_ways):
    space = states_of(house)
    states = np.resize(np.concatenate(space.layers()[1:])[::-1], 45)
    for_points = option_worths(space, points_table(house), states).copy()
    worths = np.hstack([for_points, space.earnings(states)])

    def moves():
        expect_turns(space.options, 1, quiet)
        policy = best_policy(space.options, worths)
        return np.vstack(
            [policy.option, *policy.holds.values(), final_hands(policy), endings(space.options, policy)]
        )

    np.testing.assert_allclose(*both_ways(moves), rtol=1e-12)


def python(code, **environment):
    done = subprocess.run(
        [sys.executable, "-c", code],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()[-1]


SOLVE_CRAG = """
from advisor import Card
from advisor.solver import kernel, points
kernel.LONG = 0
print(round(points.solve_points(Card.of("crag").rules)[-2], 7), sorted(kernel.loaded))
"""
COMPILED, PLAIN = "149.8475932 ['points']", "149.8475932 []"


def test_launching_and_advice_from_the_cache_never_import_numba(warm_home):
    code = """
import sys, yahtzee_tui.cli, yahtzee_tui.tui.app
yahtzee_tui.cli.run("advise 66661 --rolls-left 0".split())
print("numba" in sys.modules)
"""
    assert python(code) == "False"


def test_without_numba_numpy_does_the_work():
    assert python(f"import sys; sys.modules['numba'] = None{SOLVE_CRAG}") == PLAIN
    assert python(SOLVE_CRAG, NUMBA_DISABLE_JIT="1") == PLAIN


@pytest.mark.slow
def test_with_no_folder_to_write_in_it_is_compiled_all_the_same(tmp_path):
    (tmp_path / "file").touch()
    nowhere = {
        "NUMBA_CACHE_DIR": str(tmp_path / "file"),
        "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator",
    }
    assert python(SOLVE_CRAG, **nowhere) == COMPILED


@pytest.mark.slow
def test_compiled_code_is_kept_and_made_again_after_damage(tmp_path):
    def run():
        assert python(SOLVE_CRAG, NUMBA_CACHE_DIR=str(tmp_path)) == COMPILED
        [code] = tmp_path.rglob("*.nbc")
        return code, code.stat().st_mtime_ns

    code, written = run()
    assert run() == (code, written)
    code.write_bytes(code.read_bytes()[:60])
    run()
    assert run()[0].stat().st_size > 60


def test_compiling_can_be_cancelled_and_taken_up_again(tmp_path):
    cancel = """
from advisor import Card
from advisor.solver import kernel, points
kernel.LONG, calls = 0, iter(range(60))
try:
    points.solve_points(Card.of("crag").rules, lambda share: next(calls))
except StopIteration:
    assert not kernel.loaded
else:
    raise AssertionError
"""
    assert python(cancel + SOLVE_CRAG, NUMBA_CACHE_DIR=str(tmp_path)) == COMPILED
