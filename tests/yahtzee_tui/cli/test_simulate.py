import json
import re
import subprocess
import sys

import pytest

from advisor import Distribution
from advisor.rules.rule_sets import YAHTZEE
from tests.support.random_rules import rule_file
from tests.test_project import blocks
from yahtzee_tui.text import plots, spread

FIRST_BOX = "def choose(position):\n    return position.moves()[0]\n"


@pytest.fixture
def own_bot(yahtzee, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())

    def run(source, options=""):
        (tmp_path / "mine.py").write_text(source)
        return yahtzee(f"simulate --bot mine.py --games 30 --seed 1 {options}")

    return run


def test_the_manuals_bot_runs_and_is_told_its_habits(own_bot):
    [source] = blocks("docs/reference/api.md", "python")
    assert len(source.splitlines()) <= 10
    answer, report = own_bot(source, "--json").json, own_bot(source).out
    assert answer["games"] == sum(answer["histogram"].values()) == 30
    assert sum(answer["habits"].values()) == pytest.approx(answer["lost"])
    assert answer["habits"]["other"] < 0.2 * answer["lost"]
    assert next(iter(answer["habits"])) == "missed-straight"
    assert f"lose ≈{answer['lost']:.2f} a game" in report
    assert "Keep what is made: ≈" in report


def test_the_boxes_and_the_bonus_add_up_to_the_mean(own_bot):
    answer = own_bot(
        "from advisor import Bot\nchoose = Bot('perfect')", "--rules yatzy --games 5 --json"
    ).json
    assert sum(answer["boxes"].values()) + 50 * answer["upper_bonus"] == pytest.approx(answer["mean"])
    assert (answer["lost"], answer["habits"]) == (0, {})


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("return helper()", "mine.py, line 3: ZeroDivisionError: division by zero"),
        ("return Score('poker')", "mine.py, line 6: it returned Score(box='poker'), but no box is called"),
        (
            "return Hold((1, 2, 3, 4, 5, 6))",
            "line 6: it returned Hold(dice=(1, 2, 3, 4, 5, 6)), but there are only",
        ),
        ("return Hold(6)", "line 6: it returned Hold(dice=6), but a move is written like Hold((6, 6))"),
        ("return Score(6)", "line 6: it returned Score(box=6), but a move is written like"),
        ("return 'chance'", "line 6: it returned 'chance', which is neither"),
        ("pass", "line 6: it returned None"),
        ("raise SystemExit(0)", "line 6: the bot tried to exit"),
        ("raise BaseException('no')", "mine.py, line 6: BaseException: no"),
        ("raise GeneratorExit", "mine.py, line 6: GeneratorExit"),
        ("return choose(position)", "line 6: RecursionError"),
        ("raise ValueError('\\x1b[2J' * 900)", "line 6: ValueError: ?[2J"),
    ],
)
def test_a_fault_names_its_line_and_the_position(own_bot, body, told):
    source = (
        f"from advisor import Hold, Score\ndef helper():\n    1 / 0\n\ndef choose(position):\n    {body}\n"
    )
    ran = own_bot(source, "--json")
    assert ran.refused(told)
    assert re.search(r"The dice were( [1-6]){5}, with 2 rolls left and an empty card$", ran.err)


def test_an_illegal_move_is_traced_to_the_return_that_made_it(own_bot):
    source = (
        "from advisor import *\ndef choose(position):\n"
        "    if position.rolls_left:\n        return Hold(())\n    return Score('chance')\n"
    )
    ran = own_bot(source)
    assert ran.refused("mine.py, line 5: it returned Score(box='chance'), but Chance is already filled")
    assert re.search(r"no rolls left, a score of \d+ .* filled: chance$", ran.err)


def test_a_bot_that_errs_only_once_has_its_function_named(own_bot):
    source = "moves = [None]\ndef choose(position):\n    return moves.pop() if moves else position.moves()[0]"
    assert own_bot(source).refused("mine.py, in the function at line 2: it returned None")


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("\ndef choose(position)\n    pass", "mine.py, line 2: SyntaxError: expected ':'"),
        ("\n\nimport no_such_thing", "mine.py, line 3: ModuleNotFoundError"),
        ("import sys\nsys.exit()", "mine.py, line 2: the bot tried to exit"),
        ("\nraise BaseException", "mine.py, line 2: BaseException, while it was loading"),
        ("def pick(position): ...", "mine.py has no function called choose"),
        ("choose = 3", "mine.py has no function called choose"),
        ("\ndef choose(): ...", "mine.py, in the function at line 2: TypeError: choose() takes 0 positional"),
    ],
)
def test_a_file_that_is_no_bot_is_refused(own_bot, source, told):
    assert own_bot(source).refused(told)


def test_a_bot_may_print_and_import_its_neighbours_and_is_not_run_as_a_script(own_bot, tmp_path):
    (tmp_path / "neighbour_of_mine.py").write_text(FIRST_BOX.replace("return", "print('hm'); return"))
    ran = own_bot(
        "print('hi')\nfrom neighbour_of_mine import choose\nassert __name__ != '__main__'", "--json"
    )
    assert json.loads(ran.out)["games"] == 30
    assert ran.err.startswith("hi\nhm\n")


def test_an_interrupt_leaves_quietly(own_bot):
    ran = own_bot("def choose(position):\n    raise KeyboardInterrupt")
    assert (ran.status, ran.out, ran.err.strip()) == (130, "", "")


def test_what_a_bots_own_programs_print_is_no_part_of_the_answer(warm_home, tmp_path):
    source = f"import os, sys\nos.system('echo loud')\nprint('louder', file=sys.__stdout__)\n{FIRST_BOX}"
    (bot := tmp_path / "loud.py").write_text(source)
    command = [sys.executable, "-m", "yahtzee_tui", "simulate", "--bot", bot, "--games", "2", "--json"]
    ran = subprocess.run(command, capture_output=True, text=True, check=True)
    assert (json.loads(ran.stdout)["games"], ran.stderr.split()) == (2, ["loud", "louder"])


def test_two_files_meet_each_with_its_own_neighbours_and_dice(own_bot, yahtzee, tmp_path):
    for folder, source in (("a", "from advisor import Bot\nchoose = Bot('club')"), ("b", FIRST_BOX)):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "bot.py").write_text("from strategy import choose")
        (tmp_path / folder / "strategy.py").write_text(source)
    contest = "--games 10 --seed 1"
    assert (
        "It won every game against b/bot.py"
        in yahtzee(f"simulate --bot a/bot.py --versus b/bot.py {contest}").out
    )
    assert yahtzee(f"simulate --bot b/bot.py --versus a/bot.py {contest} --json").json["wins"] == 0
    assert yahtzee(f"simulate --bot club --versus b/bot.py {contest} --json").json["wins"] == 1
    assert own_bot(FIRST_BOX, "--versus mine.py --json").json["wins_error"] > 0.05  # Not all are ties.


def test_scores_of_any_range_are_plotted(yahtzee):
    boxes = "".join(f'[[box]]\nname = "Six {at}"\nneeds = "1x6"\npays = 1000\n' for at in range(14))
    rule_file(f"dice = 1\nrolls = 4\nwithout = [1, 2, 3, 4, 5, 6]\n{boxes}")
    assert re.search(r"6000 +7000 +8000", yahtzee("simulate --rules ours --seed 1").out)
    wide = Distribution(dict.fromkeys(range(0, 40000, 100), 1 / 400), 0)
    for width in (20, 60):
        assert (
            max(map(len, [*spread.plot(wide, width, 4), *plots.chart({"": [0, 39_000]}, width, 4)])) <= width
        )
    assert len(spread.figures(wide, YAHTZEE, 80)) <= 5


def test_a_missing_file_is_named(yahtzee):
    assert yahtzee("simulate --bot absent.py").refused("there is no file absent.py")
    assert yahtzee("simulate --bot mine").refused("a file of your own such as mine.py")


def test_built_in_bots_are_graded_too(yahtzee):
    assert yahtzee("simulate --games 50 --json").json["lost"] == 0
    assert 15 < yahtzee("simulate --bot club --games 200 --seed 1 --json").json["lost"] < 23
    assert "The skills that it lacks most" in yahtzee("simulate --bot casual --games 5 --seed 1").out
    assert "habits" not in yahtzee("simulate --games 5").out


def test_the_shark_as_either_bot(yahtzee):
    first, second = (
        yahtzee(f"simulate {bots} --rules crag --games 300 --seed 1 --json").json
        for bots in ("--bot shark --versus perfect", "--bot perfect --versus shark")
    )
    assert first["steady_wins"] - 3 * first["steady_wins_error"] > 0.5
    assert first["steady_wins"] + second["steady_wins"] == pytest.approx(
        1, abs=5 * first["steady_wins_error"]
    )


def test_versus(yahtzee, own_bot):
    answer = yahtzee("simulate --bot perfect --versus casual --games 2000 --seed -1 --json").json
    assert answer["wins"] == pytest.approx(0.804, abs=4 * answer["wins_error"])
    assert answer["wins_error"] == pytest.approx((0.804 * 0.196 / 2000) ** 0.5, rel=0.1)
    assert "It lost every game against the club bot" in own_bot(FIRST_BOX, "--versus club").out
    assert own_bot(FIRST_BOX, "--versus shark").refused("try perfect in its place")
