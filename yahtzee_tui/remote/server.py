"""The host's one port. It lets nobody past without the secret, and hands each guest's word to the session."""

import asyncio
import errno
import json
import socket
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from functools import partial
from hmac import compare_digest
from typing import Protocol

from aiohttp import WSCloseCode, WSMsgType, web

from advisor import AdvisorError, IllegalError
from advisor.game.record import Json

from ..store.saved import Hosting
from . import limits
from .browsers import Browsers
from .network import NetworkThread
from .protocol import Hello, RefusedError, parse, read_hello

USUAL_PORT = 7463
_BACKLOG = 8
"""The updates that may wait for a slow guest. Each is the whole table, so older ones can be dropped."""
_NO_WAY_IN = "This is a private Yahtzee table. Ask its host for the whole link.\n"


class Connection:
    """One guest's socket, as the session may use it from its own thread."""

    def __init__(self, call_on_network_thread: Callable[[Callable[[], object]], None]) -> None:
        self.last_command, self.error = 0, ""
        """The number of the last command that was dealt with, and why it was refused."""
        self._call_on_network_thread = call_on_network_thread
        self._last = ""
        self._waiting: deque[tuple[str, bool]] = deque(maxlen=_BACKLOG)
        self._has_some = asyncio.Event()

    def send(self, message: Json, is_last: bool = False) -> None:
        if (text := json.dumps(message, separators=(",", ":"))) != self._last:
            self._last = text
            self._waiting.append((text, is_last))
            self._call_on_network_thread(self._has_some.set)

    def refuse(self, refusal: RefusedError) -> None:
        self.send(refusal.message, is_last=True)

    async def keep_sending(self, guest: web.WebSocketResponse) -> None:
        with suppress(ConnectionError):
            while await self._has_some.wait():
                self._has_some.clear()
                while self._waiting:
                    text, is_last = self._waiting.popleft()
                    await guest.send_str(text)
                    if is_last:
                        await guest.close()
                        return


class HostedTable(Protocol):
    """What the server needs of the host's session. Each refuses by raising an `AdvisorError`."""

    def seat(self, hello: Hello) -> None: ...
    def arrive(self, hello: Hello, connection: Connection) -> None: ...
    def handle_command(self, hello: Hello, connection: Connection, message: Json) -> None: ...
    def depart(self, hello: Hello, connection: Connection) -> None: ...


def _listen(hosting: Hosting) -> socket.socket:
    """Open the listening socket: on the chosen port, or else the usual one, or else any that is free."""
    family = socket.AF_INET6 if ":" in hosting.bind else socket.AF_INET
    both = hosting.bind == "::" and socket.has_dualstack_ipv6()
    bind = partial(socket.create_server, family=family, dualstack_ipv6=both)
    try:
        if hosting.port is not None:
            return bind((hosting.bind, hosting.port))
        with suppress(OSError):
            return bind((hosting.bind, USUAL_PORT))
        return bind((hosting.bind, 0))
    except (OSError, TypeError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            why = f"port {hosting.port} is in use; is this table open in another window?"
        else:
            cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
            why = f"cannot listen on {hosting.bind}, port {hosting.port or USUAL_PORT}: {cause}"
        raise IllegalError(why) from None


class Server:
    def __init__(
        self, hosting: Hosting, table: HostedTable, post: Callable[[Callable[[], None]], None]
    ) -> None:
        """Start listening. `post` hands a callback to the session's thread."""
        listener = _listen(hosting)
        self.hosting = replace(hosting, port=listener.getsockname()[1])
        self._table, self._post = table, post
        self._arrivals = limits.RateLimiter(*limits.ARRIVALS)
        self._unauthenticated: list[web.RequestHandler] = []
        self._sockets: set[web.WebSocketResponse] = set()
        self._browsers = Browsers(self.hosting, self._seat)
        self._thread = NetworkThread(self._serve(listener))

    def close(self) -> None:
        self._thread.stop()

    async def _serve(self, listener: socket.socket) -> None:
        app = web.Application(middlewares=[self._guard], client_max_size=limits.GUEST_MESSAGE)
        start = f"/{self.hosting.secret}"
        app.add_routes([web.get(f"{start}/table", self._terminal_guest), *self._browsers.routes(start)])
        self._runner = runner = web.AppRunner(
            app, access_log=None, keepalive_timeout=limits.SECONDS_TO_SPEAK, shutdown_timeout=0.5
        )
        await runner.setup()
        listening = await asyncio.get_running_loop().create_server(self._accept, sock=listener)
        try:
            await asyncio.Event().wait()
        finally:
            listening.close()
            await asyncio.sleep(0.05)  # The last update goes out.
            await asyncio.gather(self._browsers.close(), *(each.close() for each in self._sockets))
            await runner.cleanup()

    def _accept(self) -> web.RequestHandler:
        """Accept a connection, with a deadline and a cap on strangers.

        Left alone, aiohttp would wait for a first request for ever, and on any number of connections.
        """
        assert self._runner.server
        handler = self._runner.server()
        self._unauthenticated.append(handler)
        if len(self._unauthenticated) > limits.UNAUTHENTICATED:
            oldest = self._unauthenticated[: -limits.UNAUTHENTICATED][-1]
            asyncio.get_running_loop().call_soon(self._turn_away, oldest)
        asyncio.get_running_loop().call_later(limits.SECONDS_TO_SPEAK, self._turn_away, handler)
        return handler

    def _turn_away(self, handler: web.RequestHandler) -> None:
        if handler in self._unauthenticated:
            self._unauthenticated.remove(handler)
            asyncio.get_running_loop().call_later(0.01, handler.force_close)  # Once it has its transport.

    @web.middleware
    async def _guard(
        self, request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        shown = request.path.lstrip("/").partition("/")[0].encode(errors="replace")
        if not compare_digest(shown, self.hosting.secret.encode()):
            raise web.HTTPForbidden(text=_NO_WAY_IN)
        if request.protocol in self._unauthenticated:
            assert self._runner.server
            known = sum(each not in self._unauthenticated for each in self._runner.server.connections)
            if known >= limits.CONNECTIONS:
                raise web.HTTPServiceUnavailable(text="The table has too many connections. Try again soon.\n")
            self._unauthenticated.remove(request.protocol)
        return await handler(request)

    async def _ask(self, callback: Callable[[], None]) -> None:
        """Have the session's thread do this. Waiting for it keeps any one guest from filling the inbox."""
        done: Future[None] = Future()

        def do_it() -> None:
            if done.set_running_or_notify_cancel():
                try:
                    callback()
                    done.set_result(None)
                except AdvisorError as error:
                    done.set_exception(error)

        self._post(do_it)
        await asyncio.wrap_future(done)

    def _check_arrivals(self) -> None:
        if not self._arrivals.take():
            raise RefusedError("too many tries to join; wait a moment", is_final=False)

    async def _seat(self, hello: Hello) -> None:
        self._check_arrivals()
        await self._ask(partial(self._table.seat, hello))

    async def _terminal_guest(self, request: web.Request) -> web.WebSocketResponse:
        guest = web.WebSocketResponse(
            heartbeat=limits.HEARTBEAT, max_msg_size=limits.GUEST_MESSAGE, compress=False, timeout=1
        )
        await guest.prepare(request)
        self._sockets.add(guest)
        try:
            await self._talk(guest)
        except AdvisorError as error:
            with suppress(ConnectionError):
                await guest.send_json(
                    (error if isinstance(error, RefusedError) else RefusedError(error)).message
                )
                await guest.close(code=WSCloseCode.POLICY_VIOLATION)
        finally:
            self._sockets.discard(guest)
        return guest

    async def _talk(self, guest: web.WebSocketResponse) -> None:
        try:
            async with asyncio.timeout(limits.SECONDS_TO_SPEAK):
                hello = read_hello(parse((await guest.receive()).data))
        except TimeoutError:
            raise RefusedError(f"no greeting came within {limits.SECONDS_TO_SPEAK} seconds", False) from None
        self._check_arrivals()
        connection = Connection(self._thread.call)
        limiter = limits.RateLimiter(*limits.COMMANDS)
        sending = asyncio.create_task(connection.keep_sending(guest))
        try:
            await self._ask(partial(self._table.arrive, hello, connection))
            async for message in guest:
                if message.type == WSMsgType.ERROR:
                    break
                if not limiter.take():
                    raise RefusedError("too many messages; slow down", is_final=False)
                await self._ask(partial(self._table.handle_command, hello, connection, parse(message.data)))
        finally:
            sending.cancel()
            self._post(partial(self._table.depart, hello, connection))
