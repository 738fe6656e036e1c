"""The host's one port. It lets nobody past without the secret, and hands each guest's word to the session."""

import asyncio
import json
import socket
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from hmac import compare_digest
from pathlib import Path
from typing import Protocol
from urllib.parse import unquote, urlsplit

from aiohttp import WSCloseCode, WSMsgType, web

from advisor import AdvisorError
from advisor.game.event_record import Json

from ..store.saved import Hosting
from . import limits
from .addresses import MARK_HEADER, mark_of
from .network import NetworkThread
from .protocol import Hello, RefusedError, parse, read_hello

_BACKLOG = 8
"""The updates that may wait for a slow guest. Each is the whole table, so older ones can be dropped."""
_NO_WAY_IN = "This is a private Yahtzee table. Ask its host for the whole link.\n"
_PAGE_FOLDER = Path(__file__).parent / "page" / "static"
_PAGE_FILES = {"": "index.html", "page.css": "page.css", "page.js": "page.js"}
_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self';"
    " img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Connection:
    """One guest's socket, as the session may use it from its own thread."""

    def __init__(self, call_on_network_thread: Callable[[Callable[[], object]], None], is_page: bool) -> None:
        self.is_page = is_page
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


class Reception(Protocol):
    """What deals with one kind of guest, on the session's thread. It refuses by raising an `AdvisorError`."""

    def arrive(self, hello: Hello, connection: Connection) -> None: ...
    def handle_command(self, hello: Hello, connection: Connection, message: Json) -> None: ...
    def depart(self, hello: Hello, connection: Connection) -> None: ...


class Server:
    def __init__(
        self,
        hosting: Hosting,
        listeners: list[socket.socket],
        terminals: Reception,
        pages: Reception,
        post: Callable[[Callable[[], None]], None],
    ) -> None:
        """Start serving on sockets that listen. `post` hands a callback to the session's thread."""
        self._hosting, self._terminals, self._pages, self._post = hosting, terminals, pages, post
        self._prefix = unquote(urlsplit(hosting.url).path)
        """What a proxy may leave in front of the secret."""
        self._arrivals = limits.RateLimiter(*limits.ARRIVALS)
        self._unauthenticated: list[web.RequestHandler] = []
        self._sockets: set[web.WebSocketResponse] = set()
        self._listeners = listeners
        self._thread = NetworkThread(self._serve())

    def close(self) -> None:
        self._thread.stop()
        for listener in self._listeners:  # The thread may not have got as far as serving on them.
            listener.close()

    async def _serve(self) -> None:
        app = web.Application(client_max_size=limits.GUEST_MESSAGE, middlewares=[self._guard])
        app.add_routes([web.get("/{path:.*}", self._answer)])
        self._runner = runner = web.AppRunner(
            app, access_log=None, keepalive_timeout=limits.SECONDS_TO_SPEAK, shutdown_timeout=0.5
        )
        await runner.setup()
        loop = asyncio.get_running_loop()
        servers = [await loop.create_server(self._accept, sock=listener) for listener in self._listeners]
        try:
            await asyncio.Event().wait()
        finally:
            for server in servers:
                server.close()
            await asyncio.sleep(0.05)  # The last update goes out.
            await asyncio.gather(*(each.close() for each in self._sockets))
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
        shown = self._path_of(request)[0].encode(errors="replace")
        if not compare_digest(shown, self._hosting.secret.encode()):
            raise web.HTTPForbidden(text=_NO_WAY_IN, headers={MARK_HEADER: mark_of(self._hosting)})
        if request.protocol in self._unauthenticated:
            assert self._runner.server
            known = sum(each not in self._unauthenticated for each in self._runner.server.connections)
            if known >= limits.CONNECTIONS:
                raise web.HTTPServiceUnavailable(text="The table has too many connections. Try again soon.\n")
            self._unauthenticated.remove(request.protocol)
        return await handler(request)

    def _path_of(self, request: web.Request) -> list[str]:
        """Split a request's path into what should be the secret, and whatever follows that."""
        return request.path.removeprefix(f"{self._prefix}/").lstrip("/").split("/", 1)

    async def _answer(self, request: web.Request) -> web.StreamResponse:
        match self._path_of(request):
            case [secret]:
                raise web.HTTPFound(f"./{secret}/")  # It is relative, as a proxy may have changed the path.
            case [_, "table"]:
                return await self._guest(request, self._terminals)
            case [_, "page"]:
                return await self._guest(request, self._pages)
            case [_, name] if name in _PAGE_FILES:
                return web.FileResponse(_PAGE_FOLDER / _PAGE_FILES[name], headers=_PAGE_HEADERS)
        raise web.HTTPNotFound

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

    async def _guest(self, request: web.Request, reception: Reception) -> web.WebSocketResponse:
        guest = web.WebSocketResponse(
            heartbeat=limits.HEARTBEAT, max_msg_size=limits.GUEST_MESSAGE, compress=False, timeout=1
        )
        await guest.prepare(request)
        self._sockets.add(guest)
        try:
            await self._talk(guest, reception)
        except AdvisorError as error:
            with suppress(ConnectionError):
                await guest.send_json(
                    (error if isinstance(error, RefusedError) else RefusedError(error)).message
                )
                await guest.close(code=WSCloseCode.POLICY_VIOLATION)
        finally:
            self._sockets.discard(guest)
        return guest

    async def _talk(self, guest: web.WebSocketResponse, reception: Reception) -> None:
        try:
            async with asyncio.timeout(limits.SECONDS_TO_SPEAK):
                hello = read_hello(parse((await guest.receive()).data))
        except TimeoutError:
            raise RefusedError(f"no greeting came within {limits.SECONDS_TO_SPEAK} seconds", False) from None
        if not self._arrivals.take():
            raise RefusedError("too many tries to join; wait a moment", is_final=False)
        connection = Connection(self._thread.call, is_page=reception is self._pages)
        limiter = limits.RateLimiter(*limits.COMMANDS)
        sending = asyncio.create_task(connection.keep_sending(guest))
        try:
            await self._ask(partial(reception.arrive, hello, connection))
            async for message in guest:
                if message.type == WSMsgType.ERROR:
                    break
                if not limiter.take():
                    raise RefusedError("too many messages; slow down", is_final=False)
                if message.data == "ping":  # A page cannot see the socket's own pings.
                    with suppress(ConnectionError):
                        await guest.send_str("pong")
                    continue
                await self._ask(partial(reception.handle_command, hello, connection, parse(message.data)))
        finally:
            sending.cancel()
            self._post(partial(reception.depart, hello, connection))
