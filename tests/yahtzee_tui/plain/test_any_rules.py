"""Plain mode under rule sets drawn at random."""

from random import Random

import pytest

from tests.support.random_rules import random_rules
from yahtzee_tui.store import games

_COMMANDS = (
    *("", "a", "a", "a", "help", "card", "cards", "odds", "moves", "why", "hint", "chances", "spread"),
    *("position", "win", "points", "target 20", "undo", "redo", "play", "yes", "hold none"),
)
_BOTS = "casual", "club", "perfect", "shark"


def _lines(rng, rules):
    """Anything that a player might type, sensible there or not."""
    for _ in range(40):
        faces = "".join(str(rng.randint(1, 6)) for _ in range(rules.dice))
        box = rng.choice(rules.boxes).label
        yield rng.choice(_COMMANDS)
        yield rng.choice((faces, faces, f"hold {faces[0]}", box, f"{box} 0", f"correct Ana {box} 0"))


@pytest.mark.parametrize("mode", ["", "--real-dice", "--scorepad"])
@pytest.mark.parametrize("seed", range(4))
def test_a_game_survives_anything_typed_and_can_be_played_out(plain, store, tmp_path, mode, seed):
    rng = Random(f"{mode}{seed}")
    rules = random_rules(rng, tmp_path)
    table = f"--players Ana,bot:{_BOTS[seed]} --advice {rng.choice(('full', 'odds', 'coach'))}"
    hand = "123456"[: rules.dice]
    roll = hand if mode else "roll"
    ending = [line for _ in range(12) for box in rules.boxes for line in (roll, box.label, "play")]
    seeded = "" if mode else f"--seed {seed}"
    text = plain(f"play --rules {rules.path} {table} {mode} {seeded}", *_lines(rng, rules), *ending)
    assert "Game over" in text
    assert games.latest(store).game.rules == rules
