"""The slowest questions about patterns, each in a new process, from after start-up to the printed answer."""

import io
from contextlib import redirect_stdout
from importlib import import_module
from random import Random

from tests.benchmark.figures import Figure, afresh, seconds
from yahtzee_tui import cli

QUESTIONS = ("", "--steps", "--until", "--turns 13 --times 2", "--rolls 200")
LONGEST = ("--rolls 20 --steps", "--rolls 200 --steps", "--rolls 200 --turns 30 --times 15")


def _patterns(dice):
    """A symmetric one, a sum, and one that is as long and irregular as may be."""
    rng = Random(dice)
    hands = ("".join(rng.choices("123456", k=dice)) for _ in range(500 // (dice + 4)))
    return "A" * dice, f"sum={3 * dice}", " or ".join(hands)


def _answer(arguments):
    import_module(f"yahtzee_tui.cli.{arguments[0]}")
    with redirect_stdout(io.StringIO()):
        return seconds(cli.run, arguments)


def _slowest(dice, questions):
    return max(
        (afresh(_answer, ["odds", pattern, f"--dice-count={dice}", *question.split(), *form]), question)
        for pattern in _patterns(dice)
        for question in questions
        for form in ([], ["--json"])
    )


def questions():
    for dice, aim in ((5, 0.1), (8, 2)):
        for what, asked in (("question", QUESTIONS), ("long working or turns", LONGEST)):
            taken, question = _slowest(dice, asked)
            yield Figure(f"Slowest {what}, {dice} dice", taken, "s", aim, beside=question)
    yield Figure(
        "The best move for this turn alone", afresh(_answer, ["advise", "12346", "--this-turn"]), "s", 0.1
    )
