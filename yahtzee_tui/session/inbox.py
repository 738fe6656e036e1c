"""The one way for another thread to reach a session."""

from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue


class Inbox:
    """Calls that the network, a solve or a bot's timer leaves for the interface's thread to make."""

    def __init__(self) -> None:
        self._calls: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self.wake: Callable[[], object] = lambda: None
        """An interface that cannot wait sets this. It is called on the sender's thread after each `put`."""

    def __bool__(self) -> bool:
        return not self._calls.empty()

    def put(self, call: Callable[[], object]) -> None:
        self._calls.put(call)
        self.wake()

    def get(self, seconds: float) -> Callable[[], object] | None:
        """Return the next call, or None if there is none within this time."""
        with suppress(Empty):
            return self._calls.get(block=seconds > 0, timeout=seconds)
        return None
