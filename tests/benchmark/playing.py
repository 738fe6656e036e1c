"""The game's figures, taken from the real program in a pseudo-terminal."""

import os
import re
import sys
import time
from pathlib import Path
from statistics import median, quantiles

from tests.benchmark.figures import Figure, afresh, command, spread
from tests.support.games import new, played
from tests.support.terminal import Terminal
from yahtzee_tui.store import Store, games, grading
from yahtzee_tui.store.saved import Saved

_BARE_APP = """
from textual.app import App
from textual.widgets import Static

class Bare(App):
    presses = 0

    def compose(self):
        yield Static("turn 1")

    def on_key(self):
        self.presses += 1
        self.query_one(Static).update(f"pressed {self.presses}")

Bare().run()
"""
_BARE = [sys.executable, "-c", _BARE_APP]
_QUIET = 0.15
"""The seconds without output after which a repaint is taken to be over."""
_FOUR = "Ana,Ben,Cy,Di"
_RUNS = 7
_DOWN, _REPEATS_A_SECOND = "\x1b[B", 40
_IDLE_SECONDS = 10
_STORED_GAMES = 10_000


def _shows(terminal, words):
    """Whether the screen shows these words, which may also be a test of its text."""
    return words(terminal.text) if callable(words) else words in terminal.text


def _until_shown(terminal, words, start):
    """The seconds to the arrival of the bytes that show these words, without the time spent reading them."""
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
    """The programs take turns, so that noise falls on both. The first round only warms the caches."""
    rounds = [(_launch("play"), _launch("", program=_BARE)) for _ in range(1 + 2 * _RUNS)]
    ours, bare = zip(*rounds[1:], strict=True)
    beside = f"{spread(ours)}; bare {spread(bare)}"
    yield Figure("launch / a bare Textual app's", median(ours) / median(bare), "×", 1.7, beside=beside)


def _repaint(terminal, key, words=None):
    """The milliseconds to the last bytes that a key draws.

    Where something else draws too (tumbling dice, a solve's progress), it is to the bytes that show `words`.
    """
    if words:
        seconds = _answer(terminal, key, words)
        terminal.drain(_QUIET / 2)
        return 1000 * seconds
    start = time.perf_counter()
    terminal.send(key)
    assert terminal.read(60), terminal.text
    last = time.perf_counter()
    while terminal.read(_QUIET):
        last = time.perf_counter()
    return 1000 * (last - start)


def _status(text):
    return "".join(re.findall(r"turn \d+ of.*? left", text))


def _cursor_row(text):
    return text.partition("▸")[2][:12]


def _time_a_turn(terminal, solving):
    """Roll, hold two dice, roll, move the cursor, and score. Every key is checked to have had its effect."""
    for key, part in (
        (" ", _status),
        ("1", lambda text: "[1]" in text),
        ("2", lambda text: "[2]" in text),
        (" ", _status),
        (_DOWN, _cursor_row),
        ("\r", _status),
    ):
        before = part(terminal.text)

        def has_changed(text, part=part, before=before):
            return part(text) not in ("", before)

        yield _repaint(terminal, key, has_changed if solving or key == " " else None)
        assert has_changed(terminal.text), terminal.text


def _key_times(players, size, solving, seed):
    """Pairs of times, in milliseconds: a key at the table, and straight after it one in the bare app."""
    with (
        Terminal(f"play --seed {seed} --players {players}", size, COLORTERM="truecolor") as table,
        Terminal("", size, program=_BARE, COLORTERM="truecolor") as bare,
    ):
        table.see("turn 1")
        bare.see("turn 1")
        if solving:
            table.send("t300\r")
            table.see("solving")
        else:
            table.drain(3)  # What a table works out when it opens is left to finish.
        for _ in range(4 if solving else 8):
            for ours in _time_a_turn(table, solving):
                if solving and "solving" not in table.text:
                    return
                yield ours, _repaint(bare, "x")


def _key_ratios(players, size, solving, unit=None):
    """The median key and the 95th percentile, each over the `unit`, which is the bare app's median."""
    pairs = [pair for seed in range(3) for pair in _key_times(players, size, solving, seed)]
    ours, bare = zip(*pairs, strict=True)
    unit = unit or median(bare)
    beside = f"{len(ours)} keys: {spread(ours, 'ms')}; bare {spread(bare, 'ms')}"
    return median(ours) / unit, quantiles(ours, n=20)[-1] / unit, unit, beside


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
    middle, slow, unit, beside = _key_ratios("Ana", (80, 24), solving=False)
    yield Figure("a key / a bare Textual app's, median", middle, "×", 4, beside=beside)
    yield Figure("a key / a bare Textual app's, 95th percentile", slow, "×", 7)
    cases = {
        "120×40, four players": (_FOUR, (120, 40), False),
        # A solve slows the bare app beside it too, which would flatter the ratio.
        "during a solve": ("Ana", (80, 24), True, unit),
    }
    for what, case in cases.items():
        its_middle, its_slow, _, beside = _key_ratios(*case)
        yield Figure(f"{what} / that, median", its_middle / middle, "×", 1.5, beside=beside)
        yield Figure(f"{what} / that, 95th percentile", its_slow / slow, "×", 1.5)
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


def fill_store():
    """Fifty two-player games that were played and reviewed, and copies of them."""
    store, originals = Store(), 50
    store.path.unlink(missing_ok=True)
    for seed in range(originals):
        games.save(store, Saved(played(new("Ana,Ben", seed=str(seed)), "club")))
    grading.catch_up(store)
    with store.writing() as db:
        db.execute("UPDATE games SET uuid = id")
        for table in ("games", "records", "seats"):
            rows = db.execute(f"SELECT * FROM {table}").fetchall()
            shifts = range(originals, _STORED_GAMES, originals)
            columns = [name for _, name, *_ in db.execute(f"PRAGMA table_info({table})")]
            values = ", ".join("?1" if name == "uuid" else f"?{at}" for at, name in enumerate(columns, 1))
            copies = [(row[0] + shift, *row[1:]) for shift in shifts for row in rows]
            db.executemany(f"INSERT INTO {table} VALUES ({values})", copies)
        db.execute("UPDATE games SET seed = id, uuid = printf('%08x-0000-4000-8000-000000000000', id)")


def _open(key, words):
    with Terminal("") as terminal:
        terminal.see("New game")
        return _answer(terminal, key, words)


def records():
    afresh(fill_store)
    first = f"; the first measures the bots, in {command('stats').seconds:.3g} s"
    pages = ("history", "h", f"1 of {_STORED_GAMES:,}"), ("league", "w", "Records"), ("progress", "g", "Ana")
    for page, key, words in pages:
        times = [_open(key, words) for _ in range(_RUNS)]
        yield Figure(f"{page} page, {_STORED_GAMES:,} games", median(times), "s", 0.5, beside=spread(times))
    for name, note in (("history", ""), ("stats", first)):
        times = [command(name).seconds for _ in range(_RUNS)]
        yield Figure(f"`yahtzee {name}`, whole process", median(times), "s", 0.6, beside=spread(times) + note)
    Store().path.unlink()
