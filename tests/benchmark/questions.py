"""The slowest questions about patterns, and typing in the calculator."""

import io
import time
from contextlib import redirect_stdout
from importlib import import_module
from random import Random

from tests.benchmark.figures import Figure, afresh, spread
from tests.benchmark.playing import _answer
from tests.support.terminal import Terminal
from yahtzee_tui import cli

QUESTIONS = {
    "within a turn": ("--steps", "--steps --json"),
    "until it shows": ("--until",),
    "in so many turns": ("--turns 2000 --times 1000 --json", "--rolls 200 --turns 30 --times 15 --json"),
    "with a long working": ("--rolls 20 --steps", "--rolls 200 --steps"),
}


def _patterns(dice):
    """A symmetric one, a sum, and one that is as long and irregular as may be."""
    rng = Random(dice)
    hands = ("".join(rng.choices("123456", k=dice)) for _ in range(500 // (dice + 4)))
    return "A" * dice, f"sum>={9 * dice // 2}", " or ".join(hands)


def _after_start_up(arguments):
    """Processor time, from the command's module being loaded to the printed answer."""
    import_module(f"yahtzee_tui.cli.{arguments[0]}")
    with redirect_stdout(io.StringIO()):
        start = time.thread_time()
        cli.run(arguments)
        return time.thread_time() - start


def questions():
    for dice, aim in ((5, 0.1), (8, 2)):
        for what, asked in QUESTIONS.items():
            taken, slowest = max(
                (
                    afresh(_after_start_up, ["odds", pattern, f"--dice-count={dice}", *options.split()]),
                    options,
                )
                for pattern in _patterns(dice)
                for options in asked
            )
            yield Figure(f"slowest question {what}, {dice} dice", taken, "s", aim, beside=slowest)
    yield Figure("this turn alone", afresh(_after_start_up, ["advise", "12346", "--this-turn"]), "s", 0.1)


def calculator():
    """Each key starts the work anew, while that for the last may still be under way."""
    for dice in "58":
        with Terminal("") as terminal:
            terminal.see("New game")
            terminal.send(f"o\t{dice}\t\t\t\tsum=20")
            terminal.see("A sum of exactly 20")
            text, times = "sum=20", []
            for key in " or AAAB or 123":
                text += key
                if key == " ":
                    terminal.send(key)
                else:
                    times.append(1000 * _answer(terminal, key, f"Pattern: {text}"))
        yield Figure(
            f"a key in the calculator, {dice} dice, slowest",
            max(times),
            "ms",
            100,
            beside=spread(times, "ms"),
        )
