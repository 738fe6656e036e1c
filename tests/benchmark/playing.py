"""The game's figures, taken from the real program in a pseudo-terminal."""

import os
import sys
import time
from pathlib import Path
from statistics import median, quantiles

from tests.benchmark.figures import Figure, afresh, command, spread
from tests.support.games import new, played
from tests.support.terminal import Terminal
from yahtzee_tui.store import Store, games, grading

_BARE_APP = """
from textual.app import App
from textual.widgets import Static

class Bare(App):
    def compose(self):
        yield Static("turn 1")

Bare().run()
"""
_RUNS = 7
_DOWN, _REPEATS_A_SECOND = "\x1b[B", 40
_IDLE_SECONDS = 10
_STORED_GAMES = 10_000


def _shows(terminal, words):
    """`words` may also be a test of the screen's text."""
    return words(terminal.text) if callable(words) else words in terminal.text


def _until_shown(terminal, words, start):
    """To the arrival of the bytes that show these words, leaving out the time spent on reading them."""
    arrived = start
    while not _shows(terminal, words):
        assert terminal.read(60), terminal.text
        arrived = time.perf_counter()
    return arrived - start


def _answer(terminal, key, words):
    terminal.drain(0.1)
    assert not _shows(terminal, words)
    start = time.perf_counter()
    terminal.send(key)
    return _until_shown(terminal, words, start)


def _launch(arguments, **how):
    start = time.perf_counter()
    with Terminal(arguments, **how) as terminal:
        return _until_shown(terminal, "turn 1", start)


def launch():
    rounds = [(_launch("play"), _launch("", program=[sys.executable, "-c", _BARE_APP])) for _ in range(_RUNS)]
    ours, bare = zip(*rounds, strict=True)
    beside = f"{spread(ours)}; bare {spread(bare)}"
    yield Figure(
        "launch, our time / a bare Textual app's", median(ours) / median(bare), "×", 2, beside=beside
    )


def _key_times(seed, solving, size=(80, 24)):
    with Terminal(f"play --seed {seed}", size) as terminal:
        terminal.see("turn 1")
        if solving:
            terminal.send("t300\r")
            terminal.see("solving for 300+")
        for turn in range(2, 4 if solving else 8):  # The solve must outlast the keys.
            yield _answer(terminal, " ", "2 rolls left")
            yield _answer(terminal, "1", "Chances, holding")
            yield _answer(terminal, "2", lambda text: "[2]" not in text)
            yield _answer(terminal, " ", "1 roll left")
            terminal.drain(0.1)
            cursor = _cursor_row(terminal.text)
            yield _answer(terminal, _DOWN, lambda text, cursor=cursor: _cursor_row(text) not in ("", cursor))
            yield _answer(terminal, "\r", f"turn {turn}")
        assert ("solving" in terminal.text) == solving


def _cursor_row(text):
    return text.partition("▸")[2][:12]


def _lag_after_holding_an_arrow():
    """Three seconds at a keyboard's fastest usual repeat, and then a key whose answer is timed."""
    with Terminal("play --seed 1") as terminal:
        terminal.see("turn 1")
        terminal.send("   ")
        terminal.see("no rolls left")
        start = time.perf_counter()
        for press in range(1, 3 * _REPEATS_A_SECOND):
            terminal.send(_DOWN)
            while (early := start + press / _REPEATS_A_SECOND - time.perf_counter()) > 0:
                terminal.read(early)
        assert "turn 1" in terminal.text
        start = time.perf_counter()
        terminal.send("\r")
        return _until_shown(terminal, "turn 2", start)


def keys():
    cases = (
        ("key to repaint", False, (80, 24), 30),
        ("the same at 120×40", False, (120, 40), 30),
        ("the same during a solve", True, (80, 24), 100),
    )
    for what, solving, size, limit in cases:
        times = [1000 * each for seed in range(3) for each in _key_times(seed, solving, size)]
        slow = quantiles(times, n=20)[-1]
        yield Figure(f"{what}, 95th percentile", slow, "ms", limit, beside=spread(times, "ms"))
    lags = [1000 * _lag_after_holding_an_arrow() for _ in range(3)]
    yield Figure("a key after a held arrow, slowest", max(lags), "ms", 100, beside=spread(lags, "ms"))


def _quit(keys, working, wait):
    with Terminal("play --players Ana,Ben") as terminal:
        terminal.see("turn 1")
        terminal.send(keys)
        terminal.see(working)
        time.sleep(wait)
        start = time.perf_counter()
        terminal.send("q")
        terminal.until(lambda: terminal.process.poll() is not None)
        return time.perf_counter() - start


def quitting():
    command("advise", cold=True)
    solves = ("t300\r", "solving for 300+"), ("g", "Computing")
    times = [_quit(keys, working, wait) for keys, working in solves for wait in (0, 1, 2, 4)]
    yield Figure("quitting during a solve, slowest", max(times), "s", 0.5, beside=spread(times))


def _busy_seconds(process):
    fields = (process / "stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def _idle(players, when):
    with Terminal(f"play --players {players}") as terminal:
        terminal.see("turn 1")
        terminal.send(" ")
        terminal.see("2 rolls left")
        if "," in players:
            terminal.see("chance to win if")
        terminal.drain(3)
        process = Path(f"/proc/{terminal.process.pid}")
        before = _busy_seconds(process)
        time.sleep(_IDLE_SECONDS)
        share = (_busy_seconds(process) - before) / _IDLE_SECONDS
        pages = int((process / "statm").read_text().split()[1])
    yield Figure(f"idle with {players} {when}, share of a core", 100 * share, "%", 1)
    yield Figure(f"idle with {players} {when}, memory", pages * os.sysconf("SC_PAGE_SIZE") / 1e6, "MB", 150)


def idling():
    """The first table solves what it shows, and may keep Numba loaded. Later ones read the cache."""
    command("advise", cold=True)
    for players in ("Ana", "Ana,Ben"):
        for when in ("at first", "later"):
            yield from _idle(players, when)


def _fill_store():
    """Fifty two-player games that were played and reviewed, and copies of them."""
    store, originals = Store(), 50
    store.path.unlink(missing_ok=True)
    for seed in range(originals):
        games.save(store, games.Saved(played(new("Ana,Ben", seed=str(seed)), "club")))
    grading.catch_up(store)
    with store.writing() as db:
        for table in ("games", "records", "seats"):
            rows = db.execute(f"SELECT * FROM {table}").fetchall()
            shifts = range(originals, _STORED_GAMES, originals)
            copies = [(row[0] + shift, *row[1:]) for shift in shifts for row in rows]
            db.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", copies)
        db.execute("UPDATE games SET seed = id")


def _open(key, words):
    with Terminal("") as terminal:
        terminal.see("New game")
        return _answer(terminal, key, words)


def records():
    afresh(_fill_store)
    first = f"; the first measures the bots, in {command('stats').seconds:.3g} s"
    for page, key, words in (("history", "h", f"1 of {_STORED_GAMES:,}"), ("progress", "g", "Ana")):
        times = [_open(key, words) for _ in range(_RUNS)]
        yield Figure(f"{page} page, {_STORED_GAMES:,} games", median(times), "s", 0.5, beside=spread(times))
    for name, note in (("history", ""), ("stats", first)):
        times = [command(name).seconds for _ in range(_RUNS)]
        yield Figure(f"`yahtzee {name}`, whole process", median(times), "s", 0.5, beside=spread(times) + note)
    Store().path.unlink()
