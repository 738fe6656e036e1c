"""The app under Textual's Pilot, read as a player reads it."""

import asyncio
from contextlib import asynccontextmanager, suppress

from rich.cells import cell_len
from textual import events
from textual.binding import Binding
from textual.geometry import Size

from advisor.collector import uncollected
from advisor.game.game import Game
from yahtzee_tui.store import Store
from yahtzee_tui.store.saved import Saved
from yahtzee_tui.tui.app import YahtzeeApp
from yahtzee_tui.tui.menu import MenuScreen
from yahtzee_tui.tui.table.play import PlayScreen


def key_event(key):
    if key == "space":
        return events.Key(key, " ")
    if len(key) > 1:
        return events.Key(key, None)
    name = {":": "colon", ",": "comma", " ": "space"}.get(key) or next(Binding.make_bindings([(key, "")])).key
    return events.Key(name, key)


def is_working(screen):
    return bool(screen.jobs or (isinstance(screen, PlayScreen) and screen.session.solves))


class Player:
    """Input is posted to the app as a terminal's is, since Pilot's clicks would jump the app's queue."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def rows(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.rows)

    @property
    def prose(self):
        """The screen with line breaks and runs of spaces as single spaces."""
        return " ".join(self.text.split())

    def inside(self, selector):
        """The prose of one widget, with its frame's titles."""
        x, y, width, height = self.app.screen.query_one(selector).region
        strips = self.app.screen._compositor.render_strips()[y : y + height]
        text = " ".join(strip.crop(x, x + width).text for strip in strips)
        return " ".join(text.translate(dict.fromkeys(map(ord, "│─╭╮╰╯"), " ")).split())

    def row(self, words):
        return next(row for row in self.rows if words in row)

    @property
    def table(self):
        return next(screen for screen in reversed(self.app.screen_stack) if isinstance(screen, PlayScreen))

    @property
    def session(self):
        return self.table.session

    @property
    def game(self):
        return self.table.session.game

    @asynccontextmanager
    async def _in_time(self):
        """The time only bounds a test that has failed."""
        try:
            async with asyncio.timeout(120):
                yield
        except TimeoutError:
            raise AssertionError(f"still waiting, with {list(self.app.workers)}, at\n{self.text}") from None

    async def caught_up(self):
        async with self._in_time():
            waiting = asyncio.ensure_future(self.app.caught_up())
            while not (await asyncio.wait([waiting], timeout=1))[0]:
                assert self.app.return_code in (None, 0), "the app has crashed"

    async def drawn(self):
        """Wait until all input has had its effect, and the footer too has been laid out."""
        async with self._in_time():
            for _ in range(3):
                await self.caught_up()
                (screen := self.app.screen).call_after_refresh((refreshed := asyncio.Event()).set)
                while screen is self.app.screen and not refreshed.is_set():  # A job may open another.
                    with suppress(TimeoutError):
                        await asyncio.wait_for(refreshed.wait(), 0.1)

    async def until(self, condition):
        async with self._in_time():
            while not condition():
                await asyncio.sleep(0.02)
        await self.drawn()

    async def post(self, *inputs):
        """Send inputs without waiting for their effect."""
        for event in inputs:
            self.app.post_message(event)
        self.app.call_later((queued := asyncio.Event()).set)
        await queued.wait()

    async def press(self, *keys):
        await self.post(*map(key_event, keys))
        await self.drawn()

    async def see(self, words):
        await self.until(lambda: words in self.prose)

    async def settle(self):
        """Wait until the screen's jobs, and its session's solves, are done."""
        await self.until(lambda: not is_working(self.app.screen))

    def place_of(self, words, nth=0):
        y, row = [(y, row) for y, row in enumerate(self.rows) if words in row][nth]
        return cell_len(row[: row.index(words)]), y

    async def click(self, words, nth=0):
        await self.click_at(*self.place_of(words, nth))

    async def click_at(self, x, y):
        kinds = events.MouseDown, events.MouseUp
        await self.post(*(kind(None, x, y, 0, 0, 1, False, False, False) for kind in kinds))
        await self.drawn()

    async def hover(self, words):
        await self.post(events.MouseMove(None, *self.place_of(words), 0, 0, 0, False, False, False))
        await self.drawn()

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.until(lambda: self.app.screen.size == Size(width, height))


@asynccontextmanager
async def playing(game=None, size=(80, 24), first=MenuScreen, store=None, **settings):
    """A player at the table with a game, on the screen that `first` makes, or at the menu."""
    saved = Saved(game) if isinstance(game, Game) else game
    app = YahtzeeApp(store or Store(), lambda app: first() if game is None else app.table_for(saved))
    for name, value in {"animation": False, "bot_speed": "instant", **settings}.items():
        setattr(app.settings, name, value)
    with uncollected():  # Searching a test process's large heap would take a tenth of the time.
        async with app.run_test(size=size, tooltips=True, notifications=True) as pilot:
            player = Player(pilot)
            await player.drawn()
            yield player
