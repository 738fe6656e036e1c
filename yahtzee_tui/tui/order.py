"""Keys, clicks and pastes reach the app one at a time, each after the last has had its whole effect.

Textual hands a key to whatever has the focus at that moment, while a change of focus or screen is still a
message on its way. So a burst of keys that opens a dialog would be reordered or lost.
"""

import asyncio
from collections.abc import Callable
from itertools import groupby

from textual import events
from textual.app import App
from textual.command import CommandPalette
from textual.dom import DOMNode

HOLDS_KEYS = "holds-keys"
"""The group of the workers that later input waits for."""

POLL = 0.005
_QUITTING_KEYS = ("ctrl+c", "ctrl+q")


def _depth(node: DOMNode) -> int:
    return len(node.ancestors)


class InOrderApp(App[None]):
    def __init__(self, ansi_color: bool | None = None) -> None:
        super().__init__(ansi_color=ansi_color)
        self._inputs: asyncio.Queue[events.Event | Callable[[], None]] = asyncio.Queue()

    def on_mount(self) -> None:
        self.run_worker(self._feed(), name="input")

    async def on_event(self, event: events.Event) -> None:
        # This must never wait: keys that were passed on bubble back through the app's own queue.
        if isinstance(event, events.Key) and event.key in _QUITTING_KEYS:
            self.exit()
        elif isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            self._inputs.put_nowait(event)
        else:
            await super().on_event(event)

    def in_turn(self, deed: Callable[[], None]) -> None:
        """Do something between two inputs, after those that have already come."""
        self._inputs.put_nowait(deed)

    async def admit(self, event: events.Event) -> events.Event:
        """A subclass's last word on an input, once its turn has come."""
        return event

    async def caught_up(self) -> None:
        """Until every input so far has had its effect."""
        await self._inputs.join()
        await self.settle()

    async def _feed(self) -> None:
        while True:
            item = await self._inputs.get()
            if not isinstance(item, events.MouseMove):
                await self.settle()
            if not self.is_running or self.return_code is not None:
                return
            if isinstance(item, events.Event):
                await super().on_event(await self.admit(item))
            else:
                item()
            self._inputs.task_done()

    async def settle(self) -> None:
        """Send a marker through every message queue, until a round leaves nothing behind it.

        The markers follow the way that events bubble, as a queue's size misses the message that is in hand.
        """
        while True:
            nodes = self._nodes_in_play()
            for _, level in groupby(sorted(nodes, key=_depth, reverse=True), _depth):
                markers = [marker for node in level if node.call_later((marker := asyncio.Event()).set)]
                for marker in markers:
                    await marker.wait()
            if self._held():
                while self._held():
                    await asyncio.sleep(POLL)
            elif nodes == self._nodes_in_play() and not any(node.message_queue_size for node in nodes):
                return

    def _nodes_in_play(self) -> list[DOMNode]:
        """Not the screen below: whenever that one wakes, Textual repaints the whole terminal."""
        return [self, self.screen, *self.screen.walk_children()]

    def _held(self) -> bool:
        return any(
            not worker.is_finished and (worker.group == HOLDS_KEYS or isinstance(worker.node, CommandPalette))
            for worker in self.workers
        )
