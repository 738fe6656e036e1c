import asyncio

from textual import events
from textual.containers import Vertical
from textual.widgets import Input

from tests.support.driving import Player
from yahtzee_tui.tui.order import InOrderApp


class Dawdler(Vertical):
    """It holds a key on its way up, while its queue is empty."""

    async def on_key(self, event: events.Key):
        await asyncio.sleep(0.05)


class Nested(InOrderApp):
    def compose(self):
        yield Dawdler(Vertical(Dawdler(Input())))


async def test_a_key_that_bubbles_slowly_still_acts_before_the_next():
    async with Nested().run_test() as pilot:
        await Player(pilot).press("9", "9", "ctrl+w", "1", "2", "home", "3")
        assert pilot.app.query_one(Input).value == "312"
