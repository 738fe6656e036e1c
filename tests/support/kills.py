"""Killing the real program, or closing its terminal, at moments that are counted in keys and bytes."""

import re
import signal
import sqlite3
import subprocess
from contextlib import closing

from tests.support.program import YAHTZEE, environment
from tests.support.terminal import Terminal
from yahtzee_tui.store import Store, games

_KEPT_FILES = {".db", ".db-wal", ".db-shm", ".table"}
"""The database with its log, and solved tables. Numba keeps its own folder, `kernel`, as it likes."""
_TO_THE_END = ["a"] * 60
_KEYS_IN_FLIGHT = 8
_BYTES_IN_A_GAME = 30_000
"""A whole game draws much more than this, and a first solve much less."""
_CURSOR_MOVE = re.compile(rb"\x1b\[\d+;\d+H")


def undisturbed(plain, seed):
    """The game that the advice plays with these dice when nothing happens to it."""
    plain(f"play --seed {seed}", *_TO_THE_END)
    game = games.latest(Store()).game
    assert game.over
    return game


class _WholeRows(Terminal):
    """Its text leaves out a row that has only partly come, as that would be a mixture of two moves."""

    def _drawn_to(self):
        """Textual moves the cursor before each row, and after the last."""
        return max((move.end() for move in _CURSOR_MOVE.finditer(self.output, self._fed)), default=self._fed)


def _moves_shown(text, game):
    """How many of the game's events the screen has reached, at least."""
    turn, left = re.search(r"turn (\d+) of", text), re.search(r"(\d|no) rolls? left", text)
    assert turn, text
    assert left or "★" in text, text  # A cheer for five alike takes the place of the rolls.
    reached = int(turn[1]), 3 - int(left[1].replace("no", "0")) if left else 1
    steps = [(before.turn_number, 3 - before.rolls_left) for before, _ in game.steps()]
    return max(at for at, step in enumerate(steps) if step <= reached)


def _some_bytes(rng):
    """As often within the first frame as many frames later."""
    return rng.randrange(rng.choice((_BYTES_IN_A_GAME // 100, _BYTES_IN_A_GAME // 10, _BYTES_IN_A_GAME)))


def _forget_tables(home):
    for table in home.rglob("*.table"):
        table.unlink()


def kill_once(home, plain, seed, whole, rng, cold):
    """Play by advice, kill, and check that the game resumes with every move that was shown.

    `whole` is the undisturbed game. On a `cold` cache the kill comes during or soon after the first solve.
    """
    if cold:
        _forget_tables(home)
    moves = 1 if cold else rng.randrange(1, len(whole.events) - _KEYS_IN_FLIGHT - 3)
    with _WholeRows(f"play --seed {seed}") as terminal:

        def has_shown(moves):
            return "left" in terminal.text and _moves_shown(terminal.text, whole) >= moves

        terminal.see("turn 1")
        terminal.send("a" * moves)
        terminal.until(lambda: has_shown(moves))
        moment = len(terminal.output) + _some_bytes(rng)
        terminal.send("a" * _KEYS_IN_FLIGHT)
        terminal.until(lambda: len(terminal.output) >= moment or has_shown(moves + _KEYS_IN_FLIGHT))
        terminal.process.kill()
        assert terminal.finish() == -signal.SIGKILL
        assert terminal.has_left_no_process()
        saved = games.latest(Store())
        assert not saved.game.over
        assert saved.game.events == whole.events[: len(saved.game.events)]
        assert len(saved.game.events) >= _moves_shown(terminal.text, whole) >= moves

    if cold:  # Only a new process reads what the kill left in the cache.
        resume, keys = [*YAHTZEE, "resume", str(saved.id), "--plain"], "\n".join(_TO_THE_END)
        subprocess.run(resume, input=keys, text=True, capture_output=True, env=environment(), check=True)
    else:
        plain(f"resume {saved.id}", *_TO_THE_END)
    assert games.load(Store(), saved.id).game.events == whole.events
    files = [path for path in home.rglob("*") if path.is_file() and "kernel" not in path.parts]
    assert {path.suffix for path in files} <= _KEPT_FILES
    with closing(sqlite3.connect(Store().path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)


def close_once(home, rng, controlling, cold):
    """Close the terminal while the program is drawing, and check that it ends and leaves nothing running."""
    if cold:
        _forget_tables(home)
    moment, keys = 1 + _some_bytes(rng), rng.choice(("a", "aaa", " 12\r"))
    with Terminal(f"play --seed {rng.randrange(10**6)}", controlling=controlling) as terminal:
        while (drawn := len(terminal.output)) < moment:
            if b"turn 1" in terminal.output:
                terminal.send(keys)
            terminal.until(lambda: len(terminal.output) > drawn)
        terminal.hang_up()
        assert terminal.process.wait(120) == 0
        assert terminal.has_left_no_process()
