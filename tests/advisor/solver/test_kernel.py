"""The kernel against NumPy, which `test_any_rules` holds against the slow way; and how it is loaded."""

import os
import subprocess
import sys
import tomllib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from packaging.requirements import Requirement

from advisor import Card
from advisor.bots.players import simulate
from advisor.progress import quiet
from advisor.rules.rule_sets import RULES
from advisor.solver import goals, kernel, spreads
from advisor.solver.best_play import best_policy, endings, final_hands, policy_solver
from advisor.solver.goals import GoalTable, Payoff
from advisor.solver.limits import most_to_come
from advisor.solver.points import option_worths, points_table, solve_points
from advisor.solver.spreads import Spreads
from advisor.solver.states import states_of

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
def both_solvers(engine):
    def answers(question):
        with engine("kernel"):
            compiled = question()
        with engine("numpy"):
            return compiled, question()

    return answers


def test_points(house, both_solvers):
    np.testing.assert_allclose(*both_solvers(lambda: solve_points(house)), rtol=1e-13)


@pytest.mark.parametrize(("most_in_double", "error"), [(10**9, 1e-13), (0, 1e-5)], ids=["double", "single"])
def test_a_goal(house, both_solvers, monkeypatch, most_in_double, error):
    monkeypatch.setattr(goals, "_DOUBLE_PRECISION_LANES", most_in_double)
    card = Card.of(house)
    payoff = Payoff(most_to_come(card) // 8, (0.25, 0.5, 0.5, 0.75), low=0.125)
    np.testing.assert_allclose(*both_solvers(lambda: GoalTable(card, payoff).solve().cells), rtol=error)


@pytest.mark.parametrize(("most_in_double", "error"), [(10**9, 1e-12), (0, 2e-6)], ids=["double", "single"])
def test_every_states_distribution(house, both_solvers, monkeypatch, most_in_double, error):
    monkeypatch.setattr(spreads, "_DOUBLE_PRECISION_STATES", most_in_double)
    points_table(house)
    compiled, plain = both_solvers(lambda: Spreads.solve(Card.of(house), None, quiet).cells)
    np.testing.assert_allclose(compiled, plain, rtol=error, atol=1e-36)


def test_moves_and_where_they_lead_with_ties_settled_alike(house, both_solvers):
    space = states_of(house)
    states = np.resize(np.concatenate(space.layers()[1:])[::-1], 45)
    for_points = option_worths(space, points_table(house), states)
    worths = np.hstack([for_points, space.earnings(states)])

    def moves():
        solver = policy_solver(space.options, 1, quiet)
        policy = best_policy(space.options, worths, solver)
        return np.vstack(
            [
                policy.option,
                *policy.holds.values(),
                final_hands(policy, solver=solver),
                endings(space.options, policy, solver),
            ]
        )

    np.testing.assert_allclose(*both_solvers(moves), rtol=1e-12)


@pytest.mark.parametrize(
    ("platform", "machine", "minors"),
    [
        ("linux", "x86_64", range(11, 16)),
        ("linux", "aarch64", range(11, 16)),
        ("linux", "armv7l", []),
        ("darwin", "arm64", range(11, 16)),
        ("darwin", "x86_64", []),
        ("win32", "AMD64", range(11, 16)),
        ("win32", "ARM64", range(12, 15)),
    ],
)
def test_numba_is_required_just_where_it_has_a_wheel(platform, machine, minors):
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text("utf-8"))["project"]
    [marker] = (each.marker for each in map(Requirement, project["dependencies"]) if each.name == "numba")
    system = {"sys_platform": platform, "platform_machine": machine}
    required = [
        minor for minor in range(11, 17) if marker.evaluate(system | {"python_version": f"3.{minor}"})
    ]
    assert required == list(minors)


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
import sys
from advisor import Card
from advisor.solver import kernel, points
kernel.SMALLEST["points"] = 0
mean = points.solve_points(Card.of("crag").rules)[-2]
module = sys.modules.get("advisor.solver.kernel.points")
print(round(mean, 7), bool(module and module._turn_values._compiled.signatures))
"""
COMPILED, PLAIN = "149.8475932 True", "149.8475932 False"


def test_the_choice_of_solver_is_the_same_whatever_has_run(engine, monkeypatch):
    monkeypatch.delenv("NUMBA_DISABLE_JIT", raising=False)
    with engine("kernel"):
        solve_points(RULES["crag"])
    choices = [
        kernel.solver_for("points", states_of(RULES[name]).count, RULES[name]) for name in ("crag", "yahtzee")
    ]
    assert choices == ["numpy", "kernel"]


@pytest.mark.parametrize("job", ["points", "target", "spread", "policy"])
def test_rules_whose_kernel_cannot_load_are_solved_all_the_same(engine, monkeypatch, job):
    rules, failures = HOUSES["yahtzee"], []
    question = {
        "points": lambda: solve_points(rules),
        "target": lambda: GoalTable(Card.of(rules), Payoff(90)).solve().cells,
        "spread": lambda: Spreads.solve(Card.of(rules), None, quiet).cells,
        "policy": lambda: simulate("club", rules, 100, seed=1).scores,
    }[job]
    with engine("numpy"):
        expected = question()

    def fail(*arguments):
        failures.append(job)
        raise RuntimeError("LLVM has no code for this processor")

    monkeypatch.delenv("NUMBA_DISABLE_JIT", raising=False)
    monkeypatch.setitem(kernel.SMALLEST, job, 0)
    monkeypatch.setattr("advisor.solver.kernel.compiling.Loop.__call__", fail)
    np.testing.assert_array_equal(question(), expected)
    assert failures == [job]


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
def test_with_no_folder_to_write_in_it_is_compiled_all_the_same(home):
    home.write_text("a file where the folder should be")
    assert python(SOLVE_CRAG) == COMPILED


@pytest.mark.slow
def test_compiled_code_is_kept_in_our_cache_and_made_again_after_damage(home, tmp_path):
    def run():
        assert python(SOLVE_CRAG, NUMBA_CACHE_DIR=str(tmp_path / "numbas")) == COMPILED
        [code] = tmp_path.rglob("*.nbc")
        assert code.is_relative_to(home / "cache")
        return code, code.stat().st_mtime_ns

    code, written = run()
    assert run() == (code, written)
    code.write_bytes(code.read_bytes()[:60])
    run()
    assert run()[0].stat().st_size > 60


def test_compiling_can_be_cancelled_and_taken_up_again():
    cancel = """
import traceback
from advisor import Card
from advisor.solver import kernel, points
kernel.SMALLEST["points"] = 0

def progress(share):
    if any("compiler_machinery" in frame.filename for frame in traceback.extract_stack()):
        raise TimeoutError

try:
    points.solve_points(Card.of("crag").rules, progress)
except TimeoutError:
    pass
else:
    raise AssertionError
"""
    assert python(cancel + SOLVE_CRAG) == COMPILED
