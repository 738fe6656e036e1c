"""The real program in a pseudo-terminal, where keys come in bursts and processes get killed."""

import os
import shlex
import signal
import subprocess
from random import Random

import pytest

pytest.importorskip("termios", reason="needs a POSIX pseudo-terminal")

import termios

from tests.support.games import new, played
from tests.support.kills import close_once, kill_once, undisturbed
from tests.support.program import YAHTZEE, after, environment
from tests.support.seeds import seeds
from tests.support.terminal import Terminal
from yahtzee_tui.store import games, settings
from yahtzee_tui.store.history import list_games

_END_OF_FRAME = b"\x1b[1;1H"
_ENDLESS_SOLVES = after("""
import time
from yahtzee_tui.session.runner import Runner
from yahtzee_tui.tui.jobs import Jobs

def endless(progress):
    while True:
        progress(0.5)
        time.sleep(0.01)

start = Jobs.start
Jobs.start = lambda jobs, name, work, done: start(jobs, name, endless, done)
work = Runner._work
Runner._work = lambda runner, solve, delay: setattr(solve, "work", endless) or work(runner, solve, delay)
""")
"""The program with jobs that end only when they are cancelled, so that no test has to catch one in time."""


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
def test_after_a_kill_the_table_is_as_it_was_and_can_be_resumed_again(warm_home, store):
    settings.change(store, settings.Settings(), animation=False)
    with Terminal("play --seed 1") as terminal:
        terminal.see("turn 1")
        terminal.send(" 2 4")
        terminal.until(lambda: "1 roll left" in terminal.text and terminal.text.count("held") == 2)
        terminal.until(lambda: terminal.output.endswith(_END_OF_FRAME))
        before = terminal.text.splitlines()[:-1]  # The footer follows in a frame of its own.
    for _ in range(2):
        with Terminal("resume") as terminal:
            terminal.until(lambda terminal=terminal: terminal.text.splitlines()[:-1] == before)


@pytest.mark.slow
def test_a_kill_during_a_bots_turn(warm_home, store):
    with Terminal("play --seed 1 --players bot:perfect,Ana") as terminal:
        terminal.see("2 rolls left")
    with Terminal("resume") as terminal:
        terminal.see("Ana's turn")
    game = games.latest(store).game
    assert game.events == played(new("A,B")).events[: len(game.events)]


@pytest.mark.slow
@pytest.mark.parametrize("seed", seeds(20, ordinary=3))
def test_kills_at_random_moments(warm_home, plain, seed, thorough):
    rng, whole = Random(seed), undisturbed(plain, seed)
    for _ in range(10 if thorough else 1):
        kill_once(warm_home, plain, seed, whole, rng, cold=seed % 2)


@pytest.mark.slow
@pytest.mark.parametrize("seed", seeds(12, ordinary=4))
def test_closings_at_random_moments(warm_home, seed, thorough):
    rng = Random(seed)
    for _ in range(5 if thorough else 1):
        close_once(warm_home, rng, controlling=seed % 2, cold=seed % 3 == 2)


@pytest.mark.slow
def test_two_copies_solving_and_saving_at_once(store, home):
    with Terminal("play --seed 1") as first, Terminal("play --seed 2") as second:
        for terminal in (first, second):
            terminal.see("turn 1")
        for terminal in (first, second):
            terminal.send("a" * 60 + "q")
        assert (first.finish(), second.finish()) == (0, 0)
    stored = {games.load(store, listing.id).game.events for listing in list_games(store)}
    assert stored == {played(new(seed=seed)).events for seed in "12"}
    assert {path.suffix for path in (home / "cache").iterdir() if path.is_file()} == {".table"}


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT, "\x03"])
def test_being_stopped_during_a_solve_leaves_the_terminal_sane(how):
    with Terminal("play", program=_ENDLESS_SOLVES) as terminal:
        terminal.see("50%")
        terminal.send(how) if isinstance(how, str) else terminal.process.send_signal(how)
        assert (terminal.finish(), terminal.sane) == (0, True)


def test_esc_leaves_a_screen_that_is_loading_and_q_a_move_that_waits_for_its_solve(store):
    with Terminal("", program=_ENDLESS_SOLVES) as terminal:
        terminal.see("New game")
        terminal.send("h")
        terminal.see("Reading")
        terminal.send("\x1b[B\x1b")
        terminal.see("New game")
        terminal.send("n\raa")
        terminal.see("2 rolls left")
        terminal.until(lambda: terminal.send("q") or terminal.process.poll() is not None)
        assert terminal.finish() == 0
    assert len(games.latest(store).game.events) == 1


@pytest.mark.parametrize("controlling", [True, False])
def test_closing_the_window_ends_the_program_and_keeps_the_game(warm_home, store, controlling):
    with Terminal("play", controlling=controlling) as terminal:
        terminal.see("turn 1")
        terminal.send(" ")
        terminal.see("2 rolls left")
        terminal.hang_up()
        assert terminal.process.wait(120) == 0
    assert games.latest_unfinished(store)


def test_a_signal_while_the_first_screen_opens_is_no_crash(warm_home):
    early = """
import signal
from yahtzee_tui.tui.app import YahtzeeApp
YahtzeeApp.on_compose = lambda app: signal.raise_signal(signal.SIGTERM)
"""
    with Terminal("play", program=after(early)) as terminal:
        assert (terminal.finish(), terminal.sane) == (0, True)


def test_a_closed_terminal_ends_a_program_that_has_much_left_to_write(warm_home):
    chatty = """
from yahtzee_tui.tui.app import YahtzeeApp
YahtzeeApp.on_unmount = lambda app: [app._driver.write("x" * 10_000) for _ in range(100)]
"""
    with Terminal("play", program=after(chatty), controlling=True) as terminal:
        terminal.see("turn 1")
        terminal.hang_up()
        assert terminal.process.wait(120) == 0


def test_a_crash_exits_non_zero_and_says_that_the_game_is_saved(warm_home, store):
    faulty = "from yahtzee_tui.tui.app import YahtzeeApp; YahtzeeApp.action_help = lambda app: 1 / 0"
    with Terminal("play", program=after(faulty)) as terminal:
        terminal.see("turn 1")
        terminal.send(" \r?")
        assert (terminal.finish(), terminal.sane) == (1, True)
        assert b"Your game is saved" in terminal.output
    assert len(games.latest(store).game.turns) == 1


@pytest.mark.parametrize(
    ("variables", "absent"),
    [({"TERM": "linux"}, b"38;2;"), ({"NO_COLOR": "1"}, b"[36m"), ({"PYTHONIOENCODING": "latin-1"}, b"\\u")],
    ids=["linux console", "no colour", "latin-1"],
)
def test_modest_terminals(warm_home, variables, absent):
    with Terminal("play --seed 1", **variables) as terminal:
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


def test_a_key_that_is_not_utf_8_is_named_and_no_other_is_lost(warm_home):
    with Terminal("play", PYTHONIOENCODING="latin-1") as terminal:
        terminal.see("turn 1")
        terminal.send(" é", "latin-1")
        terminal.see("not UTF-8")
        terminal.send("\r é\r", "latin-1")
        terminal.see("turn 3")


def test_keys_with_alt_make_no_move_and_ctrl_works_on_a_russian_layout(warm_home, store):
    with Terminal("play --seed 1 --advice full") as terminal:
        terminal.see("turn 1")
        terminal.send(" \x1ba\x1ba\x1b \x1b\r\x1b[1079;5u")
        terminal.see("Search for commands")
        terminal.send("\x1b[1089;5u")
        assert terminal.finish() == 0
    assert len(games.latest(store).game.events) == 1


def test_output_that_goes_elsewhere_gets_the_message_for_no_terminal(warm_home):
    with Terminal("", program=["sh", "-c", f"{shlex.join(YAHTZEE)} play >/dev/null"]) as terminal:
        assert terminal.finish() == 2
        assert b"needs a terminal" in terminal.output


def test_suspending_stops_a_wrapper_too_and_resuming_repaints(warm_home):
    wrapper = ["sh", "-c", f"{shlex.join(YAHTZEE)} play --seed 1; exit $?"]
    with Terminal("", program=wrapper, controlling=True) as terminal:
        terminal.see("turn 1")
        terminal.send(" ")
        terminal.see("Hold 6 6 6")
        terminal.send("\x1a")
        terminal.until(lambda: os.waitpid(terminal.process.pid, os.WUNTRACED | os.WNOHANG)[0])
        _resume_and_quit(terminal, was_sane=True)


def test_after_a_stop_from_outside_it_takes_the_terminal_back_and_one_q_quits(warm_home):
    with Terminal("play --seed 1", controlling=True) as terminal:
        terminal.see("turn 1")
        terminal.send(" ")
        terminal.see("Hold 6 6 6")
        terminal.process.send_signal(signal.SIGSTOP)
        os.waitpid(terminal.process.pid, os.WUNTRACED)
        termios.tcsetattr(terminal.slave, termios.TCSANOW, terminal.modes_before)  # As a shell does.
        _resume_and_quit(terminal, was_sane=False)


def _resume_and_quit(terminal, was_sane):
    terminal.drain()
    assert "turn 1" in terminal.text
    assert terminal.sane == was_sane
    terminal.screen.reset()
    drawn = len(terminal.output)
    os.killpg(terminal.process.pid, signal.SIGCONT)
    terminal.until(lambda: len(terminal.output) > drawn)
    for words in ("turn 1", "Hold 6 6 6", "Total", "? Help"):
        terminal.see(words)
    terminal.send("q")
    assert (terminal.finish(), terminal.sane) == (0, True)


@pytest.mark.parametrize("module", ["advisor", "numpy.linalg", "click", "yahtzee_tui.cli.options"])
def test_an_interrupt_while_the_program_loads_is_silent(module):
    interrupt = f"""
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda event, about: event == "import" and about[0] == {module!r} and signal.raise_signal(2))
"""
    ran = subprocess.run([*after(interrupt), "rules", "yatzy"], capture_output=True, env=environment())
    assert ran.returncode in (130, -signal.SIGINT)
    assert (ran.stdout, ran.stderr.strip()) == (b"", b"")


def test_an_empty_no_color_leaves_the_colours_on(warm_home):
    with Terminal("play", NO_COLOR="", COLORTERM="truecolor") as terminal:
        terminal.see("turn 1")
        assert b"38;2;" in terminal.output


def test_the_table_says_why_even_head_starts_gave_nobody_any():
    with Terminal("play --players Cy,Di --handicap even") as terminal:
        terminal.see("turn 1 of 13")
        terminal.see("Nobody gets a head start")
        assert terminal.process.poll() is None
