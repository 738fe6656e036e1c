"""How to start the real program."""

import os
import sys

YAHTZEE = [sys.executable, "-m", "yahtzee_tui"]

_NOT_INHERITED = ("COLUMNS", "LINES", "PYTHONDONTWRITEBYTECODE")
"""Without bytecode, every launch would compile the whole program."""


def environment(**changes):
    inherited = {name: value for name, value in os.environ.items() if name not in _NOT_INHERITED}
    return {**inherited, "TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8", **changes}


def after(setup):
    """The command for the real program, with some Python that runs before it."""
    return [sys.executable, "-c", f"{setup}\nfrom yahtzee_tui.__main__ import main\nmain()"]
