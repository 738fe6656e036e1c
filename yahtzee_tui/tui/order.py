"""Keys, clicks and pastes reach the app one at a time, each after the last has had its whole effect.

Textual hands a key to whatever has the focus at that moment, while a change of focus or screen is still a
message on its way. So a burst of keys that opens a dialog would be reordered or lost.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from time import perf_counter

from textual import events
from textual.app import App
from textual.command import CommandPalette
from textual.dom import DOMNode
from textual.widgets import Input

from .keyboard import by_place

HOLDS_KEYS = "holds-keys"
"""The group of the workers that later input waits for."""
HOLDS_KEYS_BRIEFLY = "holds-keys-briefly"
"""The group of the workers that input always waits out, as they are over before anyone could cancel them."""
RETRIES = "retries"
"""The group of the workers that wait to run an action again. Input waits for them, or cancels them."""

POLL = 0.005
CANCEL_AFTER = 0.5
"""The seconds without an answer after which Esc or `q` means "stop waiting", and not "and then leave"."""

_QUITTING_KEYS = ("ctrl+c", "ctrl+q")
_PAGING_KEYS = ("pageup", "pagedown")
_LOOKING_KEYS = ("up", "down", "left", "right", *_PAGING_KEYS, "home", "end", "j", "k")

Callback = Callable[[], object]
Press = events.Key | events.MouseDown | events.Paste


def _is_busy(node: DOMNode) -> bool:
    """Whether it has a message queued or in hand. Otherwise its task is waiting on its queue."""
    return bool(node.message_queue_size) or not node._message_queue.ready_event._waiters


def _only_looks(press: Press) -> bool:
    return isinstance(press, events.Key) and by_place(press).key in _LOOKING_KEYS


class InOrderApp(App[None]):
    def __init__(self, ansi_color: bool | None = None) -> None:
        super().__init__(ansi_color=ansi_color)
        self._inputs: deque[events.Event | Callback] = deque()
        self._has_input = asyncio.Event()
        self._last_press: Press | None = None
        self._last_press_admitted = perf_counter()

    def on_mount(self) -> None:
        self.run_worker(self._feed(), name="input")

    async def on_event(self, event: events.Event) -> None:
        # This must never wait: keys that were passed on bubble back through the app's own queue.
        if isinstance(event, events.Key) and event.key in _QUITTING_KEYS:
            self.exit_next()
        elif isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            self.in_turn(event)
        else:
            await super().on_event(event)

    def in_turn(self, item: events.Event | Callback) -> None:
        """Pass on an input, or do something, after the inputs that have already come."""
        self._inputs.append(item)
        self._has_input.set()

    def exit_next(self) -> None:
        """Exit ahead of all input and any wait. `exit` itself would crash a screen that is being mounted."""
        self._inputs.appendleft(self.exit)
        self._has_input.set()

    @property
    def is_loading(self) -> bool:
        """Whether the screen has nothing to show yet, so that keys and clicks must wait."""
        return False

    def admit(self, event: events.Event) -> events.Event:
        """Return the input to pass on, now that its turn has come. A subclass may change it."""
        return event

    async def caught_up(self) -> None:
        """Wait until every input so far has had its effect."""
        self.in_turn((reached := asyncio.Event()).set)
        await reached.wait()

    async def _feed(self) -> None:
        while await self._has_input.wait():
            if not isinstance(self._inputs[0], events.MouseMove):
                await self.settle()
                while self._is_held_briefly() or (self._must_wait() and not self._give_up_waiting()):
                    await asyncio.sleep(POLL)
                    await self.settle()
                await self._lay_out_for_paging()
            if not self.is_running or self.return_code is not None:
                return
            item = self._inputs.popleft()
            if not self._inputs:
                self._has_input.clear()
            if isinstance(item, Press):
                self._last_press, self._last_press_admitted = item, perf_counter()
            if isinstance(item, events.Event):
                await super().on_event(self.admit(item))
            else:
                item()

    async def settle(self) -> None:
        """Wait until no message is in flight, by sending markers through the queues that are busy.

        The screen below is left out: whenever that one wakes, Textual repaints the whole terminal.
        """
        while markers := [
            marker
            for node in (self, self.screen, *self.screen.walk_children())
            if _is_busy(node) and node.call_later((marker := asyncio.Event()).set)
        ]:
            for marker in markers:
                await marker.wait()

    async def _lay_out_for_paging(self) -> None:
        """Wait for the layout before a paging key, as Textual crashes on paging a list of no height."""
        if isinstance(key := self._inputs[0], events.Key) and key.key in _PAGING_KEYS:
            with suppress(TimeoutError):  # A job may close the screen meanwhile.
                await asyncio.wait_for(self.screen.wait_for_refresh(), CANCEL_AFTER)

    def _must_wait(self) -> bool:
        item = self._inputs[0]
        return item != self.exit and (self._is_held() or (self.is_loading and isinstance(item, Press)))

    def _is_held(self) -> bool:
        return any(not each.is_finished and each.group in (HOLDS_KEYS, RETRIES) for each in self.workers)

    def _is_held_briefly(self) -> bool:
        return self._inputs[0] != self.exit and any(
            not each.is_finished
            and (each.group == HOLDS_KEYS_BRIEFLY or isinstance(each.node, CommandPalette))
            for each in self.workers
        )

    def _give_up_waiting(self) -> bool:
        """Let an Esc or a `q` that cancels the wait go next, in place of the input that is ahead of it.

        It cancels if that loses no move, or if it was typed after a pause in which nothing answered.
        Otherwise it is the end of a burst, and takes its turn.
        """
        no_move = not self._is_held() or (self._last_press is not None and _only_looks(self._last_press))
        quiet_since = self._last_press_admitted
        for at, press in enumerate(self._inputs):
            if not isinstance(press, Press):
                continue
            if not self._leaves(press):
                no_move = no_move and _only_looks(press)
                quiet_since = max(quiet_since, press.time)
            elif no_move or press.time - quiet_since >= CANCEL_AFTER:
                ahead = [self._inputs.popleft() for _ in range(at)]
                for callback in ahead:
                    if not isinstance(callback, events.Event):
                        self._inputs.append(callback)
                self.workers.cancel_group(self.screen, RETRIES)
                return True
        return False

    def _leaves(self, press: Press) -> bool:
        keys = ("escape",) if isinstance(self.focused, Input) else ("escape", "q")
        return isinstance(press, events.Key) and by_place(press).key in keys
