"""Random keys, clicks and resizes over every screen."""

import gc
from functools import partial
from random import Random
from typing import NamedTuple
from unittest.mock import patch

from textual import events

from advisor.game.game import Game
from advisor.rules.rule_sets import read_rules
from yahtzee_tui.store import games
from yahtzee_tui.store.saved import Saved
from yahtzee_tui.tui.messages import Play
from yahtzee_tui.tui.sizes import is_too_small
from yahtzee_tui.tui.table.play import PlayScreen

from .driving import key_event, playing
from .games import CLASSIC, new, played
from .random_rules import random_rules

KEYS = [
    *"abcdefghijklmnprstuvwxy0123456?[/é漢",
    *"aaaaaa   ",
    *["enter", "escape", "escape", "up", "down", "down", "left", "right"] * 2,
    *["tab", "backspace", "pagedown", "pageup", "end", "ctrl+p", "ctrl+u"],
]
SIZES = [
    (80, 24),
    (80, 24),
    (60, 20),
    (120, 40),
    (200, 60),
    (20, 5),
    (79, 23),
    (110, 36),
    (61, 50),
    (150, 20),
]
TABLES = ["Ana", "Ana,Ben", "[/],bot:club,漢字漢字漢字漢字漢字漢字", "A,B,C,bot:casual,bot:shark,F,G,\x1b[2J"]


def _deal(rng):
    mode = rng.choice(("ordinary", "ordinary", "real-dice", "scorepad", "daily"))
    advice = "off" if mode == "daily" else rng.choice(("full", "full", "odds", "coach", "off"))
    rules = rng.choice([*CLASSIC.values(), read_rules("crag"), random_rules(rng), random_rules(rng)])
    game = new(rng.choice(TABLES), rules, str(rng.random()), advice, mode)
    return Saved(played(game, "casual", rng.choice((1, 1, 2, 3, 5, len(rules.boxes)))))


def _check(player, checked):
    """No control code is drawn, and each open game is stored as it is shown. `checked` spares repeats."""
    assert "\x1b" not in player.text
    for screen in player.app.screen_stack:
        if isinstance(screen, PlayScreen) and (shown := screen.session.saved).id:
            state = shown.game, shown.held, shown.note
            if checked.get(shown.id) != state:
                checked[shown.id] = state
                stored = games.load(player.app.store, shown.id)
                assert (stored.game, stored.held, stored.note) == state
                assert Game.replay(shown.game.setup, shown.game.events).cards == shown.game.cards
                assert (stored.game.cards, stored.game.dice) == (shown.game.cards, shown.game.dice)


def _mouse(rng, size):
    place = rng.randrange(size.width), rng.randrange(size.height)
    kinds = rng.choice(
        [*[(events.MouseDown, events.MouseUp)] * 4, (events.MouseMove,), (events.MouseScrollDown,)]
    )
    return [kind(None, *place, 0, 0, int(len(kinds) > 1), False, False, False) for kind in kinds]


class Tally(NamedTuple):
    sent: list
    """The keys and mouse events that were sent."""
    admitted: list
    """Those that the app passed on, each with the kind of screen that got it."""
    checked: dict
    """The last state of each game that was compared with the store."""


async def monkey(seed, steps):
    rng, tally = Random(seed), Tally([], [], {})
    async with playing(animation=True) as player:
        app, admit = player.app, player.app.admit

        def admit_and_note(event):
            tally.admitted.append((event, type(app.screen)))
            return admit(event)

        async def send(*inputs):
            tally.sent.extend(inputs)
            await player.post(*inputs)

        with patch.multiple(app, exit=lambda *_, **__: None, admit=admit_and_note):
            for step in range(steps):
                chance = rng.random()
                if is_too_small(app.size) and (chance < 0.3 or step % 50 == 49):
                    await player.resize(80, 24)
                elif step % 50 == 0 and not is_too_small(app.size):
                    gc.collect(0)  # The closed screens, which `playing` would keep to the end.
                    app.in_turn(
                        partial(app.post_message, Play(_deal(rng))) if step % 250 else app.action_menu
                    )
                elif chance < 0.03:
                    await player.resize(*rng.choice(SIZES))
                elif chance < 0.25:
                    await send(*_mouse(rng, app.size))
                else:
                    await send(key_event(rng.choice(KEYS)))
                await player.caught_up()
                _check(player, tally.checked)
    return tally
