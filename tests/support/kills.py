"""Killing the real program at random moments."""

import os
import re
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing, suppress

from advisor.game.game import Game
from tests.support.terminal import YAHTZEE, Terminal
from yahtzee_tui.session.session import Session
from yahtzee_tui.store import Store, games
from yahtzee_tui.store.settings import Settings


def _moves_shown(text, game):
    """How many events the screen has reached, at least."""
    turn, left = re.search(r"turn (\d+) of", text), re.search(r"(\d|no) rolls? left", text)
    if not (turn and left):
        return 0
    reached = (int(turn[1]), 3 - int(left[1].replace("no", "0")))
    steps = [(before.turn_number, 3 - before.rolls_left) for before, _ in game.steps()]
    return max((at for at, step in enumerate(steps) if step <= reached), default=0)


def _undisturbed(setup, store):
    """Not the perfect bot's game: of two like dice a bot holds the left, and a person the one held before."""
    session = Session(store, games.Saved(Game.replay(setup)), Settings())
    while not session.game.over:
        session.play_advised()
    return session.game


def kill_once(home, rng, cold):
    """Play by advice, kill, and check that the game resumes with every move that was shown."""
    if cold:
        shutil.rmtree(home / "cache", ignore_errors=True)
    with Terminal(f"play --seed {rng.randrange(10**6)}") as terminal:
        terminal.see("turn 1")
        terminal.send("a")
        terminal.see("2 rolls left")  # There is no game to keep before that.
        deadline = time.monotonic() + rng.uniform(0, 1.6 if cold else 0.4)
        while time.monotonic() < deadline:
            terminal.send("a")
            terminal.read(rng.uniform(0, 0.03))
        terminal.process.kill()
        terminal.finish()
        with suppress(ProcessLookupError):
            os.killpg(terminal.process.pid, 0)
            raise AssertionError("a process was left behind")
        saved = games.latest(Store())
        whole = _undisturbed(saved.game.setup, Store(home / "undisturbed.db"))
        assert saved.game.events == whole.events[: len(saved.game.events)]
        assert len(saved.game.events) >= _moves_shown(terminal.text, whole)

    resumed = subprocess.run(
        [*YAHTZEE, "resume", str(saved.id), "--plain"], input="a\n" * 60, text=True, capture_output=True
    )
    assert resumed.returncode == 0
    assert games.load(Store(), saved.id).game.events == whole.events
    assert {path.suffix for path in home.rglob("*") if path.is_file()} <= {".db", ".table"}
    with closing(sqlite3.connect(Store().path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
