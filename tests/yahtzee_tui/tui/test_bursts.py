"""A burst of keys through a real terminal ends as the same keys do one at a time."""

from random import Random

import pytest

pytest.importorskip("termios", reason="needs a POSIX pseudo-terminal")

from tests.support.driving import playing
from tests.support.games import new
from tests.support.seeds import seeds
from tests.support.terminal import Terminal
from yahtzee_tui.store import Store, games, settings
from yahtzee_tui.store.history import list_games

# Esc is sent as terminals with the Kitty protocol send it. A bare one would fuse with the next key into Alt.
_SENT = {
    "space": " ",
    "enter": "\r",
    "escape": "\x1b[27u",
    "tab": "\t",
    "backspace": "\x7f",
    "ctrl+p": "\x10",
    "ctrl+u": "\x15",
    **{arrow: f"\x1b[{code}" for arrow, code in zip(("up", "down", "right", "left"), "ABCD", strict=True)},
}
_PLAYS = ["space", "space", "enter", "a", "a", "1", "3", "5", "0", "down", "up", "left", "right", "u", "h"]
_VISITS = [
    "? right down escape",
    "tab tab",
    "t 1 2 left 0 backspace escape",
    "t ctrl+u 7 enter 1 t up enter",  # No key waits for its long solve, so a move would race with it.
    "l down enter",
    "l up up enter",
    "ctrl+p u n d o enter",
    "ctrl+p s e t t i n g s enter down down down right down right escape",
    "ctrl+p h i s t o r y enter down escape",
    "escape c",
    "escape h enter",
    "escape n right down down down Z o ë down right escape c",
    "escape s down right escape c",
]


def _keys(rng, steps):
    keys = ["space"]
    for _ in range(steps):
        keys += rng.choice(_VISITS).split() if rng.random() < 0.3 else [rng.choice(_PLAYS)]
    return keys


def _outcome():
    store = Store()
    stored = [games.load(store, listing.id) for listing in list_games(store)]
    return [(saved.game, saved.held, saved.note, saved.goals) for saved in stored], settings.load(store)


@pytest.mark.slow
@pytest.mark.parametrize("seed", seeds(30, ordinary=3))
async def test_a_burst_ends_as_the_same_keys_one_at_a_time(warm_home, store, monkeypatch, seed):
    rng = Random(seed)
    keys, players = _keys(rng, 30), rng.choice(("Ana", "Ana,Ben", "Ana,bot:club"))
    settings.change(store, settings.Settings(), bot_speed="instant", animation=False)
    with Terminal(f"play --seed {seed} --players {players}") as terminal:
        terminal.see("turn 1")
        terminal.send("".join(_SENT.get(key, key) for key in keys) + "q")
        assert terminal.finish() == 0, keys
    from_the_burst = _outcome()

    monkeypatch.setenv("YAHTZEE_HOME", str(warm_home / "another"))
    settings.change(Store(), settings.Settings(), bot_speed="instant", animation=False)
    async with playing(new(players, seed=str(seed), advice="full", mode="seeded")) as player:
        for key in keys:
            await player.press(key)
    assert _outcome() == from_the_burst, keys
    assert from_the_burst[0]
