"""Years of paper cards: importing them, and reading the records afterwards."""

from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from advisor.rules.boxes import points_by_hand
from advisor.rules.rule_sets import YAHTZEE
from tests.benchmark.figures import Figure, afresh, command, seconds, spread
from yahtzee_tui.store import Store, progress
from yahtzee_tui.store.history import list_games

_GAMES = 10_000
_RUNS = 5


def _cards():
    """Two players a game, in the longest of the three shapes."""
    rng = Random(1)
    rows = (
        f"{game},{name},{box.name},{rng.choice(points_by_hand(box, YAHTZEE.dice))}\n"
        for game in range(_GAMES)
        for name in ("Ana", "Ben")
        for box in YAHTZEE.boxes
    )
    return "game,player,category,score\n" + "".join(rows)


def paper():
    store = Store()
    store.path.unlink(missing_ok=True)
    with TemporaryDirectory() as folder:
        path = Path(folder) / "cards.csv"
        path.write_text(_cards())
        run = afresh(command, f"import {path}")  # Linux counts the parent's peak memory as its child's.
    assert f"Imported {_GAMES:,} games" in run.out
    yield Figure(f"import {_GAMES:,} paper games", run.seconds, "s", 10, beside=f"{run.megabytes:.0f} MB")
    first = f"; the first `stats` solves best play's boxes, in {command('stats').seconds:.3g} s"
    for name, read, note in (("history", list_games, ""), ("stats", progress.records, first)):
        times = [seconds(read, store) for _ in range(_RUNS)]
        yield Figure(f"then reading the {name}", median(times), "s", 0.5, beside=spread(times))
        times = [command(name).seconds for _ in range(_RUNS)]
        yield Figure(
            f"then `yahtzee {name}`, whole process", median(times), "s", 0.5, beside=spread(times) + note
        )
    store.path.unlink()
