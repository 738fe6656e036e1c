"""A guest's connection to the host, which reconnects by itself."""

import asyncio
import os
from collections.abc import Callable
from itertools import count
from typing import Any, NamedTuple

import aiohttp

from advisor import AdvisorError
from advisor.game.event_record import Json

from . import limits
from .invitation import Invitation
from .network import NetworkThread
from .protocol import Hello, RefusedError, Update, UpdateReader, parse

_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 2.0
"""The seconds between tries."""


class Dropped(NamedTuple):
    """The connection has gone, and is being tried again."""

    why: str


class Reconnected(NamedTuple):
    """The first update of a connection, after which whatever was on its way must be sent again."""

    update: Update


ConnectionEvent = Update | Reconnected | Dropped | RefusedError


class HostConnection:
    def __init__(
        self,
        invitation: Invitation,
        hello: Callable[[], Hello],
        deliver: Callable[[ConnectionEvent], None],
    ) -> None:
        """Connect, and call `hello` and `deliver` on the network's thread.

        If the first try fails, there is no second.
        """
        self._invitation = invitation
        self._hello = hello
        self._deliver = deliver
        self._outbox: asyncio.Queue[Json] = asyncio.Queue()
        self._has_spoken = False
        self._tries = count()
        self._thread = NetworkThread(self._stay_connected())

    def send(self, message: Json) -> None:
        self._thread.call(lambda: self._outbox.put_nowait(message))

    def close(self) -> None:
        self._thread.stop()

    async def _stay_connected(self) -> None:
        async def refuse_redirect(*_: Any) -> None:
            raise RefusedError("the link leads somewhere else; ask the host for the invitation again")

        tracing = aiohttp.TraceConfig()
        tracing.on_request_redirect.append(refuse_redirect)
        # A plain link is on a private network, and a proxy could read its secret.
        uses_proxies = self._invitation.address.startswith("https:")
        async with aiohttp.ClientSession(trace_configs=[tracing], trust_env=uses_proxies) as client:
            while True:
                try:
                    await self._talk(client)
                    failure = RefusedError("the host has closed the connection", is_final=False)
                except RefusedError as refusal:
                    failure = refusal
                except AdvisorError as error:
                    failure = RefusedError(f"the host sent something that cannot be used: {error}")
                except (aiohttp.ClientError, OSError, TimeoutError, UnicodeError) as error:
                    failure = self._explained(error)
                if failure.is_final or not self._has_spoken:
                    return self._deliver(failure)
                self._deliver(Dropped(str(failure)))
                await asyncio.sleep(min(_FIRST_PAUSE * 2 ** min(next(self._tries), 8), _LONGEST_PAUSE))

    async def _talk(self, client: aiohttp.ClientSession) -> None:
        async with asyncio.timeout(limits.SECONDS_TO_SPEAK) as first_word:
            address = f"{self._invitation}/table"
            closing = aiohttp.ClientWSTimeout(ws_close=1)
            socket = await client.ws_connect(
                address, heartbeat=limits.HEARTBEAT, max_msg_size=limits.HOST_MESSAGE, timeout=closing
            )
            self._outbox = asyncio.Queue()
            self._outbox.put_nowait(self._hello().message)
            sending = asyncio.create_task(self._send_all(socket))
            try:
                await self._listen(socket, first_word)
            finally:
                sending.cancel()
                while not (self._outbox.empty() or socket.closed):  # Such as word that the result has come.
                    await socket.send_json(self._outbox.get_nowait())
                await socket.close()

    async def _send_all(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        try:
            while True:
                await socket.send_json(await self._outbox.get())
        except (aiohttp.ClientError, OSError):
            await socket.close()

    async def _listen(self, socket: aiohttp.ClientWebSocketResponse, first_word: asyncio.Timeout) -> None:
        read, limiter, is_first = UpdateReader(), limits.RateLimiter(*limits.UPDATES), True
        async for message in socket:
            if getattr(message.data, "code", None) == aiohttp.WSCloseCode.MESSAGE_TOO_BIG:
                raise RefusedError(f"the host sent a message of over {limits.HOST_MESSAGE:,} bytes")
            if message.type == aiohttp.WSMsgType.ERROR:
                return
            if not limiter.take():
                raise RefusedError("the host is sending far more than any game needs")
            update = read(parse(message.data))
            first_word.reschedule(None)
            self._deliver(Reconnected(update) if is_first else update)
            is_first, self._has_spoken, self._tries = False, True, count()

    def _explained(self, error: Exception) -> RefusedError:
        """Turn a network error into a refusal that says what to try."""
        place = self._invitation.place
        if isinstance(error, aiohttp.WSServerHandshakeError):
            if error.status == 403:
                return RefusedError("this invitation is not for that table; ask the host for the link")
            why = f"{place} answers with {error.status}, and no table; ask the host if it is open"
            return RefusedError(why, is_final=False)
        if isinstance(error, aiohttp.ClientConnectorDNSError | aiohttp.InvalidURL | UnicodeError):
            why = f"the name {place} cannot be found; check the link, and your own connection"
        elif isinstance(error, aiohttp.ClientSSLError):
            why = f"{place} has no sound https certificate; ask the host to check the tunnel"
        elif isinstance(error, aiohttp.ClientConnectorError) and isinstance(
            error.os_error, ConnectionRefusedError
        ):
            why = f"no table is open at {place}; ask the host to open it, or to run `yahtzee resume`"
        else:
            cause = f" ({os.strerror(error.errno)})" if isinstance(error, OSError) and error.errno else ""
            why = (
                f"{place} does not answer{cause}; you must be on the host's network, or else they need a"
                " tunnel, and their firewall must let the port through"
            )
        return RefusedError(why, is_final=False)
