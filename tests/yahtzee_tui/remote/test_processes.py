"""Whole games between real processes, with cuts and kills, after which every history holds the same game."""

import subprocess
import sys
from random import Random
from urllib.parse import urlsplit

import pytest

from advisor.game.record import write_game
from tests.support.tables import Relay
from yahtzee_tui.store import Store, games
from yahtzee_tui.store.history import list_games

HOST = ("host", "--bind", "127.0.0.1", "--port", "0", "--advice", "off")


def the_game(tmp_path, *homes):
    stores = [Store(tmp_path / home / "yahtzee.db") for home in homes]
    assert [len(list_games(store)) for store in stores] == [1] * len(homes)
    assert len({write_game(games.latest(store).game) for store in stores}) == 1
    saved = games.latest(stores[0])
    assert (saved.game.finished, saved.repeated) == (True, False)
    return saved.game


@pytest.mark.slow
def test_people_bots_and_guests_play_a_whole_game(start, tmp_path):
    table = "--players", "Ana,bot:shark", "--guests", "2", "--rules", "crag", "--handicap", "Guest 2=20"
    host = start("ana", *HOST, *table)
    link = host.invitation
    ben = start("ben", "join", link, "--name", "Ben")
    host.see("Ben has joined")
    cy = start("cy", "join", f"<{link}>.", "--name", "Cy [b]", "--advice", "coach")
    assert [each.finish() for each in (host, ben, cy)] == [0, 0, 0]
    game = the_game(tmp_path, "ana", "ben", "cy")
    assert [(seat.name, seat.handicap) for seat in game.seats] == [
        ("Ana", 0),
        ("Shark", 0),
        ("Ben", 0),
        ("Cy [b]", 20),
    ]
    assert all(any(f"{name} rolls" in line for line in ben.lines) for name in ("Ana", "Shark", "Cy [b]"))


@pytest.mark.slow
@pytest.mark.parametrize(
    "seed", [*range(3), *(pytest.param(seed, marks=pytest.mark.thorough) for seed in range(3, 20))]
)
def test_cuts_and_kills_of_either_end_lose_nothing(start, tmp_path, seed):
    rng, host = Random(seed), start("ana", *HOST, "--players", "Ana", "--guests", "1")
    link = host.invitation
    with Relay(urlsplit(link).port, seed) as relay:
        guest = start("ben", "join", relay.link(link), "--name", "Ben")
        for _ in range(2):
            for _ in range(rng.randint(1, 3)):
                guest.see("Ben scores")
            if rng.random() < 0.5:
                guest.kill()
                guest = start("ben", *rng.choice([("resume",), ("join", relay.link(link))]))
            else:
                host.kill()
                host = start("ana", "resume")
                assert host.invitation == link
        assert (host.finish(), guest.finish(), relay.cuts > 1) == (0, 0, True)
    assert [seat.name for seat in the_game(tmp_path, "ana", "ben").seats] == ["Ana", "Ben"]


@pytest.mark.slow
def test_the_end_of_a_guests_input_leaves_the_seat_waiting_and_a_stranger_is_refused(start, tmp_path):
    host = start("ana", *HOST, "--players", "Ana", lines="")
    link = host.invitation
    guest = start("ben", "join", link, "--name", "Ben", lines="a\n")
    guest.process.stdin.close()
    host.see("Ben has joined")
    host.type("\n" + "a\n" * 100)
    assert (guest.finish(), "Your seat is waiting" in guest.lines[-1]) == (0, True)
    for words, cause in (((link[:-4] + "0000",), "not for that table"), ((link,), "every seat is taken")):
        stranger = start("cy", "join", *words, "--name", "Cy")
        assert (stranger.finish(), cause in stranger.lines[0]) == (2, True)
    assert (start("ben", "join", link).finish(), host.finish()) == (0, 0)
    the_game(tmp_path, "ana", "ben")


def test_an_ordinary_game_loads_nothing_of_the_network(warm_home):
    script = (
        "import sys; from yahtzee_tui.cli import run; run(['play', '--plain', '--seed', '1']);"
        "import yahtzee_tui.tui.app, yahtzee_tui.tui.menu;"
        "import yahtzee_tui.tui.table.play, yahtzee_tui.tui.table.result;"
        "network = 'aiohttp', 'ifaddr', 'jinja2', 'segno', 'yahtzee_tui.remote';"
        "print([name for name in sys.modules if name.startswith(network)])"
    )
    ran = subprocess.run(
        [sys.executable, "-c", script], input="a\n" * 60, text=True, capture_output=True, check=True
    )
    assert ran.stdout.splitlines()[-1] == "[]"
