"""The app under Textual's Pilot, read as a player reads it."""

import asyncio
from contextlib import asynccontextmanager

from rich.cells import cell_len

from yahtzee_tui.screens.play import PlayPage
from yahtzee_tui.store import Store
from yahtzee_tui.store.games import Saved
from yahtzee_tui.tui.app import YahtzeeApp


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def rows(self):
        return [self.app.canvas.render_line(y).text for y in range(self.app.size.height)]

    @property
    def text(self):
        return "\n".join(self.rows)

    @property
    def prose(self):
        """The screen with line breaks and runs of spaces as single spaces."""
        return " ".join(self.text.split())

    def row(self, words):
        return next(row for row in self.rows if words in row)

    @property
    def session(self):
        return next(page for page in self.app.pages if isinstance(page, PlayPage)).session

    @property
    def game(self):
        return self.session.game

    async def until(self, condition):
        async with asyncio.timeout(120):
            while not condition():
                await asyncio.sleep(0.01)
        await self.pilot.pause(0)
        await self.pilot.pause(0)

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.until(lambda: not self.app.waiting_inputs)

    async def see(self, words):
        await self.until(lambda: words in self.prose)

    async def settle(self):
        await self.until(lambda: not self.app.waiting_inputs and not self.app.page.jobs.running)

    async def click(self, words, nth=0):
        y, row = [(y, row) for y, row in enumerate(self.rows) if words in row][nth]
        await self.click_at(cell_len(row[: row.index(words)]), y)

    async def click_at(self, x, y):
        await self.pilot.click(offset=(x, y))
        await self.until(lambda: not self.app.waiting_inputs)


@asynccontextmanager
async def playing(game=None, size=(80, 24), first=None, **settings):
    """At the table with a game, on the page that `first` makes, or at the menu."""
    if game is not None:
        saved = game if isinstance(game, Saved) else Saved(game)

        def first(host):
            return PlayPage(host, saved)

    app = YahtzeeApp(Store(), first)
    for name, value in {"animation": False, "bot_speed": "instant", **settings}.items():
        setattr(app.settings, name, value)
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        yield Player(pilot)
