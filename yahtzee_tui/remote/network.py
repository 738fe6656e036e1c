"""The thread that the network runs on."""

import asyncio
import logging
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

_SECONDS_TO_CLOSE = 3

# A stranger's broken request is no news for the players, and a traceback would be drawn over their table.
logging.getLogger("aiohttp").addHandler(logging.NullHandler())


class NetworkThread:
    """A thread that runs one coroutine, until that ends or `stop` cancels it."""

    def __init__(self, work: Coroutine[Any, Any, None]) -> None:
        started: Future[tuple[asyncio.AbstractEventLoop, asyncio.Task[None]]] = Future()

        async def run() -> None:
            task = asyncio.create_task(work)
            started.set_result((asyncio.get_running_loop(), task))
            with suppress(asyncio.CancelledError):
                await task

        self._thread = threading.Thread(target=asyncio.run, args=(run(),), name="network", daemon=True)
        self._thread.start()
        self._loop, self._task = started.result()

    def call(self, callback: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # The thread has ended.
            self._loop.call_soon_threadsafe(callback)

    def stop(self) -> None:
        self.call(self._task.cancel)
        self._thread.join(_SECONDS_TO_CLOSE)
