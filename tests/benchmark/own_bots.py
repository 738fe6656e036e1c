"""A bot written in Python, played and graded through the command."""

import json
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmark.figures import Figure, command, spread
from tests.test_project import blocks

_GAMES = 1_000
_RUNS = 3


def own_bot():
    """The bot of docs/reference/api.md."""
    [source] = blocks("docs/reference/api.md", "python")
    with TemporaryDirectory() as folder:
        path = Path(folder) / "mine.py"
        path.write_text(source)
        runs = [command(f"simulate --bot {path} --games {_GAMES} --seed 1 --json") for _ in range(_RUNS)]
    times, lost = [run.seconds for run in runs], json.loads(runs[0].out)["lost"]
    beside = f"{spread(times)}; it loses {lost:.1f} a game"
    yield Figure(f"a Python bot's {_GAMES:,} graded games", median(times), "s", 10, beside=beside)
