"""Random keys, clicks and resizes over every page."""

import asyncio
from collections import Counter
from random import Random

from textual import events
from textual.geometry import Size

from advisor.game.game import Game
from advisor.rules.rule_sets import RULES
from tests.support.driving import playing
from tests.support.games import new, played
from yahtzee_tui.screens.play import PlayPage
from yahtzee_tui.store import games
from yahtzee_tui.store.games import Saved
from yahtzee_tui.text.lines import action_at, width_of

NAMED = {" ": "space", "?": "question_mark", "[": "left_square_bracket", "/": "slash"}
KEYS = [
    *"abcdeghjklnprstuvwxy0123456?[/é漢",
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
    (104, 33),
    (61, 50),
    (150, 20),
]
TABLES = ["Ana", "Ana,Ben", "[/],bot:club,漢字漢字漢字漢字漢字漢字", "A,B,C,bot:casual,bot:shark,F,G,\x1b[2J"]


def _deal(rng):
    mode = rng.choice(("ordinary", "ordinary", "real-dice", "daily"))
    advice = "off" if mode == "daily" else rng.choice(("full", "full", "odds", "coach", "off"))
    rules = rng.choice(list(RULES.values()))
    game = new(rng.choice(TABLES), rules, str(rng.random()), advice, mode)
    return Saved(played(game, "casual", rng.choice((1, 1, 2, 3, 5, len(rules.boxes)))))


def _check(app):
    width, height = app.size
    if width >= 60 and height >= 20:
        lines = app.page.draw(width, height - 1)
        assert len(lines) < height, type(app.page)
        assert all(width_of(row) <= width for row in lines), type(app.page)
    for page in app.pages:
        if isinstance(page, PlayPage):
            shown, stored = page.session.saved, games.load(app.store, page.session.saved.id)
            assert (stored.game, stored.held, stored.note) == (shown.game, shown.held, shown.note)
            assert Game.replay(shown.game.setup, shown.game.events).cards == shown.game.cards
            assert (stored.game.cards, stored.game.dice) == (shown.game.cards, shown.game.dice)


async def monkey(seed, steps):
    """Returns how often each kind of page was acted on."""
    rng, visits = Random(seed), Counter()
    async with playing(animation=True) as player:
        app = player.app
        app.exit = lambda *_, **__: None
        for step in range(steps):
            visits[type(app.page).__name__] += 1
            chance = rng.random()
            if step % 150 == 75:
                app.play(_deal(rng))
            elif step % 450 == 0:
                app.back(len(app.pages))
            elif chance < 0.03:
                size = Size(*rng.choice(SIZES))
                app._driver._size = size
                app.post_message(events.Resize(size, size))
            elif chance < 0.3:
                lines = app.canvas.lines
                spots = [(rng.randrange(app.size.width), rng.randrange(len(lines))) for _ in range(3)]
                x, y = max(spots, key=lambda spot: bool(action_at(lines[spot[1]], spot[0])))
                app.post_message(events.MouseDown(None, x, y, 0, 0, 1, False, False, False))
            else:
                key = rng.choice(KEYS)
                app.post_message(events.Key(NAMED.get(key, key), key if len(key) == 1 else None))
            handled = asyncio.Event()
            app.call_later(handled.set)
            await player.until(
                lambda handled=handled: not app.is_running or (handled.is_set() and not app.waiting_inputs)
            )
            if not app.is_running:
                break
            _check(app)
    return visits
