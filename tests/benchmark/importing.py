"""Years of paper cards: importing them, reading the records, backing up and restoring."""

from datetime import date, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from advisor.rules.boxes import points_by_hand
from advisor.rules.rule_sets import YAHTZEE
from tests.benchmark.figures import Figure, afresh, command
from tests.benchmark.playing import fill_store
from yahtzee_tui.store import Store

_GAMES = 10_000


def _cards(games):
    """Two players a game, and a row for each card."""
    rng, points = Random(1), [points_by_hand(box, YAHTZEE.dice) for box in YAHTZEE.boxes]
    rows = (
        f"{game},{date(2000, 1, 1) + timedelta(game // 20)},{name},"
        + ",".join(str(rng.choice(each)) for each in points)
        for game in range(games)
        for name in ("Ana", "Ben")
    )
    return "\n".join([f"game,date,player,{','.join(box.name for box in YAHTZEE.boxes)}", *rows])


def _round_trip(games):
    """Each step's run. Linux counts the parent's peak memory as its child's, so each has a new parent."""
    database = Store().path
    database.unlink(missing_ok=True)
    with TemporaryDirectory() as folder:
        cards, backup = Path(folder, "cards.csv"), Path(folder, "backup.json")
        cards.write_text(_cards(games))
        runs = {"import": afresh(command, f"import {cards}")}
        runs |= {name: afresh(command, name) for name in ("history", "league", "stats")}
        runs["backup"] = afresh(command, "export --all")
        backup.write_text(runs["backup"].out)
        database.unlink()
        runs["restore"] = afresh(command, f"import {backup}")
    assert all(f"Imported {games:,} games" in runs[name].out for name in ("import", "restore"))
    database.unlink()
    return runs


def merging():
    """Two homes of played games, half of which they have in common."""
    afresh(fill_store)
    with TemporaryDirectory() as folder:
        (other := Path(folder, "other.json")).write_text(afresh(command, "export --all").out)
        with Store().writing() as db:
            db.execute("UPDATE games SET uuid = 'f' || substr(uuid, 2), seed = 'f' || seed WHERE id % 2")
        run = afresh(command, f"import {other}")
    assert f"Imported {_GAMES // 2:,} games" in run.out, run.out
    Store().path.unlink()
    yield Figure(f"a merge of two homes of {_GAMES:,} games", run.seconds, "s", 10, beside=_size(run))


def paper():
    _round_trip(100)  # The first statistics solve best play's boxes.
    few, many = _round_trip(_GAMES), _round_trip(10 * _GAMES)
    for name in ("import", "restore"):
        yield Figure(f"{name}, {_GAMES:,} games", few[name].seconds, "s", 10, beside=_size(few[name]))
    for name, run in many.items():
        beside = f"{_size(few[name])}, then {_size(run)}"
        yield Figure(f"{name}: ten times the games", run.seconds / few[name].seconds, "×", 10, beside=beside)


def _size(run):
    return f"{run.seconds:.3g} s and {run.megabytes:.0f} MB"
