"""Guests in a browser. Each has a process here, which textual-serve joins to a terminal in their page.

Its own server is not used: that asks for no secret, and its page fetches a font from another site.
"""

import asyncio
import json
import os
import shlex
import subprocess
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import textual_serve
from aiohttp import WSCloseCode, WSMessage, web
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

from advisor import AdvisorError, MalformedError
from advisor.game.validation import validate

from ..store.saved import Hosting
from ..text.names import sentence
from . import limits
from .invitation import own_invitation
from .protocol import Hello, RefusedError, SeatRequest, check_token, parse

SEAT_FILE = "seat.json"
"""In a guest's own folder: the invitation and their token, which no command line may show."""

_OURS = Path(__file__).parent / "page"
_THEIRS = Path(textual_serve.__file__).parent / "static"
_FILES = {
    "/": _OURS / "index.html",
    "/page.js": _OURS / "page.js",
    "/textual.js": _THEIRS / "js/textual.js",
    "/xterm.css": _THEIRS / "css/xterm.css",
    "/font.ttf": _THEIRS / "fonts/RobotoMono-VariableFont_wght.ttf",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:;"
    " frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
}


def _command(folder: str) -> str:
    """textual-serve runs it through a shell, so it holds nothing that came from a guest."""
    words = [sys.executable, "-P", "-m", "yahtzee_tui.tui.friends.browser", folder]
    return subprocess.list2cmdline(words) if os.name == "nt" else f"exec {shlex.join(words)}"


def _size(width: object, height: object) -> tuple[int, int]:
    if not (type(width) is type(height) is int and isinstance(width, int) and isinstance(height, int)):
        raise MalformedError("a size is two whole numbers")
    return min(max(width, 2), limits.COLUMNS), min(max(height, 2), limits.ROWS)


class Browsers:
    def __init__(self, hosting: Hosting, seat: Callable[[Hello], Awaitable[None]]) -> None:
        """`seat` gives a newcomer a seat, or raises."""
        self._hosting, self._seat = hosting, seat
        self._screens: dict[str, tuple[web.WebSocketResponse, asyncio.Event]] = {}
        """By token: its one socket, and whether that has ended along with its process."""
        self._starts = limits.RateLimiter(*limits.PROCESS_STARTS)

    def routes(self, start: str) -> list[web.RouteDef]:
        async def file(request: web.Request) -> web.StreamResponse:
            return web.FileResponse(_FILES[request.path.removeprefix(start)], headers=_HEADERS)

        async def to_the_page(_: web.Request) -> web.StreamResponse:
            raise web.HTTPFound(f".{start}/")  # Relative, as a proxy may have put more of a path before it.

        return [
            web.get(start, to_the_page),
            *(web.get(start + path, file) for path in _FILES),
            web.post(f"{start}/seat", self._take_a_seat),
            web.get(f"{start}/screen/{{token}}", self._show),
        ]

    async def close(self) -> None:
        await asyncio.gather(*map(self._end, list(self._screens)))

    async def _end(self, token: str) -> None:
        while token in self._screens:
            page, ended = self._screens[token]
            await page.close()
            await ended.wait()

    async def _take_a_seat(self, request: web.Request) -> web.Response:
        """Return a page that only comes back does not push out another that has the seat open."""
        try:
            async with asyncio.timeout(limits.SECONDS_TO_SPEAK):
                asked = validate(parse((await request.read()).decode(errors="replace")), SeatRequest)
            check_token(asked.token)
            if asked.returning and asked.token in self._screens:
                raise RefusedError("your seat is open in another tab", is_final=False)
            await self._seat(Hello(asked.token, asked.name))
        except AdvisorError as error:
            is_final = not isinstance(error, RefusedError) or error.is_final
            return web.Response(status=409 if is_final else 429, text=sentence(error))
        except TimeoutError:
            raise web.HTTPRequestTimeout from None
        return web.Response(text="")

    async def _show(self, request: web.Request) -> web.StreamResponse:
        """Return a process starts only for a token that has a seat, and there is one at most for each."""
        token = request.match_info["token"]
        page = web.WebSocketResponse(heartbeat=limits.HEARTBEAT, max_msg_size=limits.GUEST_MESSAGE, timeout=1)
        try:
            check_token(token)
            await self._seat(Hello(token))  # With no name, it can only be one that has a seat.
            size = _size(*(int(request.query.get(key, "80")[:6]) for key in ("width", "height")))
            if not self._starts.take():
                raise RefusedError("too many reloads; wait a moment")
        except (AdvisorError, ValueError) as error:
            raise web.HTTPConflict(text=sentence(error)) from None
        await page.prepare(request)
        await self._end(token)
        self._screens[token] = page, (ended := asyncio.Event())
        try:
            with TemporaryDirectory(prefix="yahtzee-guest-", ignore_cleanup_errors=True) as folder:
                seat = {"invitation": str(own_invitation(self._hosting)), "token": token}
                Path(folder, SEAT_FILE).write_text(json.dumps(seat))
                await _relay(page, folder, size)
        finally:
            del self._screens[token]
            ended.set()
        return page


async def _relay(page: web.WebSocketResponse, folder: str, size: tuple[int, int]) -> None:
    async def write(data: bytes) -> None:
        with suppress(ConnectionError):  # The process is still read, or it would block before it could end.
            await page.send_bytes(data)

    async def pass_over(_: str) -> None:
        """Drop the text messages, which would open a link or a download."""

    async def close() -> None:
        await page.close()

    service = AppService(
        _command(folder),
        write_bytes=write,
        write_str=pass_over,
        close=close,
        download_manager=DownloadManager(),
    )
    await service.start(*size)
    limiter = limits.RateLimiter(*limits.BROWSER_INPUTS)
    try:
        async for message in page:
            if not limiter.take():
                raise RefusedError("too many messages")
            await _pass_on(message, service)
    except AdvisorError as error:
        await page.close(code=WSCloseCode.POLICY_VIOLATION, message=str(error).encode())
    finally:
        await service.stop()


async def _pass_on(message: WSMessage, service: AppService) -> None:
    match parse(f'{{"input": {message.data}}}' if isinstance(message.data, str) else None).get("input"):
        case ["stdin", str(keys)]:
            await service.send_bytes(keys.encode(errors="replace"))
        case ["resize", {"width": width, "height": height}]:
            await service.set_terminal_size(*_size(width, height))
        case ["focus"]:
            await service.focus()
        case ["blur"]:
            await service.blur()
        case ["ping", _]:
            pass
        case _:
            raise MalformedError("a page sends only keys, its size and its focus")
