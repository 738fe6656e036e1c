"""The real program in a pseudo-terminal, where keys come in bursts and processes get killed."""

import os
import shlex
import signal
import sys
from random import Random

import pytest

pytest.importorskip("termios", reason="needs a POSIX pseudo-terminal")

from tests.support.games import new, played
from tests.support.kills import kill_once
from tests.support.terminal import YAHTZEE, Terminal
from yahtzee_tui.store import games


@pytest.mark.slow
def test_a_whole_game_from_one_burst_of_keys_on_a_cold_cache(store):
    with Terminal("play --seed 1 --players Ana,bot:perfect") as terminal:
        terminal.see("turn 1")
        terminal.send("a" * 60 + "q")
        assert (terminal.finish(), terminal.sane) == (0, True)
    assert games.latest(store).game.events == played(new("Ana,Ben")).events


def test_a_burst_keeps_its_order_through_dialogs(warm_home, store):
    with Terminal("play --seed 1") as terminal:
        terminal.see("turn 1")
        terminal.send(" 23??5ddt0\r \x1b[Bjk\r\x10undo\rk\rq")
        assert terminal.finish() == 0
    saved = games.latest(store)
    assert (saved.game.events[1].kept, saved.goals, len(saved.game.turns)) == ((6, 6, 6), {0: 0}, 1)


@pytest.mark.slow
def test_after_a_kill_the_table_is_as_it_was_and_can_be_resumed_again(warm_home):
    with Terminal("play --seed 1") as terminal:
        terminal.see("turn 1")
        terminal.send(" 2 4")
        terminal.until(lambda: terminal.text.count("held") == 2)
        terminal.drain(0.3)
        before = terminal.text
    assert "1 roll left" in before
    for _ in range(2):
        with Terminal("resume") as terminal:
            terminal.until(lambda terminal=terminal: terminal.text == before)


@pytest.mark.slow
def test_a_kill_during_a_bots_turn(warm_home, store):
    with Terminal("play --seed 1 --players bot:perfect,Ana") as terminal:
        terminal.see("2 rolls left")
    with Terminal("resume") as terminal:
        terminal.see("Ana's turn")
    game = games.latest(store).game
    assert game.events == played(new("A,B")).events[: len(game.events)]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_kills_at_random_moments(warm_home, seed, thorough):
    rng = Random(seed)
    for _ in range(50 if thorough else 1):
        kill_once(warm_home, rng, cold=seed % 2)


@pytest.mark.slow
def test_two_copies_solving_and_saving_at_once(store, home):
    with Terminal("play --seed 1") as first, Terminal("play --seed 2") as second:
        for terminal in (first, second):
            terminal.see("turn 1")
        for terminal in (first, second):
            terminal.send("a" * 60 + "q")
        assert (first.finish(), second.finish()) == (0, 0)
    stored = {games.load(store, listing.id).game.events for listing in games.history(store)}
    assert stored == {played(new(seed=seed)).events for seed in "12"}
    assert {path.suffix for path in (home / "cache").iterdir()} == {".table"}


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT, "\x03"])
def test_being_stopped_during_a_solve_leaves_the_terminal_sane(warm_home, how):
    with Terminal("play") as terminal:
        terminal.see("turn 1")
        terminal.send("t300\r")
        terminal.see("solving for 300+")
        terminal.send(how) if isinstance(how, str) else terminal.process.send_signal(how)
        assert (terminal.finish(), terminal.sane) == (0, True)


def test_closing_the_window_ends_the_program(warm_home, store):
    with Terminal("play") as terminal:
        terminal.see("turn 1")
        terminal.send(" ")
        terminal.see("2 rolls left")
        terminal.hang_up()
        terminal.process.send_signal(signal.SIGHUP)
        terminal.process.wait(10)
    assert games.latest_unfinished(store)


def test_a_crash_exits_non_zero_and_says_that_the_game_is_saved(warm_home, store):
    script = "import yahtzee_tui.play.session as s, yahtzee_tui.cli as c; s.Session.undo = None; c.run()"
    with Terminal("play", program=[sys.executable, "-c", script]) as terminal:
        terminal.see("turn 1")
        terminal.send(" \ru")
        assert (terminal.finish(), terminal.sane) == (1, True)
        assert b"Your game is saved" in terminal.output
    assert len(games.latest(store).game.turns) == 1


@pytest.mark.parametrize(
    ("environment", "absent"),
    [({"TERM": "linux"}, b"38;2;"), ({"NO_COLOR": "1"}, b"[36m"), ({"PYTHONIOENCODING": "latin-1"}, b"\\u")],
    ids=["linux console", "no colour", "latin-1"],
)
def test_modest_terminals(warm_home, environment, absent):
    with Terminal("play --seed 1", **environment) as terminal:
        terminal.see("turn 1")
        terminal.send(" 2")
        terminal.see("held")
        terminal.see("Hold 6 6 6")
        assert absent not in terminal.output


@pytest.mark.slow
def test_in_ascii_the_table_has_no_gaps(warm_home):
    with Terminal("play --seed 1 --players Ana,bot:shark", PYTHONIOENCODING="ascii") as terminal:
        terminal.see("turn 1")
        terminal.send(" 12")
        terminal.see("holding 5 6")
        terminal.see("~5")
        assert terminal.output.isascii()
        assert terminal.text.count("?") == terminal.text.count("? Help")


def test_a_key_that_is_not_utf_8_is_named_and_the_game_goes_on(warm_home):
    with Terminal("play", PYTHONIOENCODING="latin-1") as terminal:
        terminal.see("turn 1")
        terminal.send("§", "latin-1")
        terminal.see("not UTF-8")
        terminal.send(" ")
        terminal.see("2 rolls left")


def test_output_that_goes_elsewhere_gets_the_message_for_no_terminal(warm_home):
    with Terminal("", program=["sh", "-c", f"{shlex.join(YAHTZEE)} play >/dev/null"]) as terminal:
        assert terminal.finish() == 2
        assert b"needs a terminal" in terminal.output


def test_suspending_gives_the_terminal_back_and_resuming_repaints(warm_home):
    with Terminal("play --seed 1") as terminal:
        terminal.see("turn 1")
        terminal.send(" ")
        terminal.see("Hold 6 6 6")
        terminal.send("\x1a")
        terminal.until(lambda: terminal.sane)
        os.waitpid(terminal.process.pid, os.WUNTRACED)
        terminal.drain()
        assert terminal.text
        terminal.screen.reset()
        terminal.process.send_signal(signal.SIGCONT)
        for words in ("turn 1", "Hold 6 6 6", "Total", "? Help"):
            terminal.see(words)


def test_an_empty_no_color_leaves_the_colours_on(warm_home):
    with Terminal("play", NO_COLOR="", COLORTERM="truecolor") as terminal:
        terminal.see("turn 1")
        assert b"38;2;" in terminal.output
