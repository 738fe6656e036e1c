"""Guests in a browser, at a table that the real program hosts in a pseudo-terminal."""

import asyncio
import json
import re
import threading
import time
from contextlib import closing, suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from urllib.parse import urlsplit

import aiohttp

from tests.benchmark.figures import Figure, spread
from tests.support.browser import Browser
from tests.support.tables import RawPage, Relay
from tests.support.terminal import Terminal

_PAUSE = 0.5
"""The seconds between two moves, in which the host works out the chances of winning."""
_TO_THE_NEXT_FRAME = """
const done = arguments[0], die = document.querySelector("#die1"), start = performance.now();
const wanted = String(die.ariaPressed !== "true");
die.click();
const look = () => die.ariaPressed === wanted ? done(performance.now() - start) : requestAnimationFrame(look);
requestAnimationFrame(look);
"""


class _Host(Terminal):
    """A host whose screen is read all the time, so that it never waits for its terminal."""

    def link(self):
        self.until(lambda: re.search(r"http://\S+", self.text))
        link = re.search(r"http://[\d.:]+/[0-9a-f]+", self.text)[0]
        threading.Thread(target=self._drain, daemon=True).start()
        return link

    def _drain(self):
        with suppress(OSError):  # The terminal is closed at the end.
            while self.process.poll() is None:
                self.read(0.05)

    @property
    def megabytes(self):
        return (
            int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1]) / 1000
        )


async def _to_every_page(pages, mover, action, value=""):
    """The milliseconds until every page has the drawing that follows a move."""
    await mover.look()
    while not mover.last["is_own_turn"]:
        await mover.next()
    await asyncio.sleep(_PAUSE)
    for page in pages:
        await page.look()
    moment, start = mover.last["moment"], time.perf_counter()
    await mover.socket.send_json({"do": action, "value": value, "moment": moment})
    await asyncio.gather(*(page.next(lambda message: message["moment"] != moment) for page in pages))
    return 1000 * (time.perf_counter() - start)


async def _play(link, guests, rounds):
    """Return the time of each move, and the size of the largest drawing."""
    table, times = SimpleNamespace(presence=SimpleNamespace(invitation=link)), []
    async with aiohttp.ClientSession() as client:
        pages = [await RawPage.at(table, client, f"Guest{n}", f"{n:032x}") for n in range(guests)]
        for box in ("chance", "ones", "twos", "threes")[:rounds]:
            for mover in pages:
                times += [await _to_every_page(pages, mover, "roll")]
                times += [await _to_every_page(pages, mover, "score", box)]
        return times, max(len(json.dumps(message)) for page in pages for message in page.heard)


def _host(guests, bots=0):
    players = f" --players {','.join(['bot:perfect'] * bots)}" if bots else ""
    return _Host(f"host --bind 127.0.0.1 --port 0 --no-seat --guests {guests}{players}")


def pages():
    with _host(8) as host:  # This fills the cache, so that no solver is loaded for what follows.
        asyncio.run(_play(host.link(), 8, 1))
    with _host(1, bots=7) as host:  # The chances of winning take memory by the seat, whoever is in it.
        asyncio.run(_play(host.link(), 1, 2))
        with_one = host.megabytes
    with _host(8) as host:
        times, largest = asyncio.run(_play(host.link(), 8, 2))
        with_eight = host.megabytes
    yield Figure("a move on eight pages", median(times), "ms", 50, beside=spread(times, "ms"))
    beside = f"{with_one:.0f} MB with one and seven bots, and {with_eight:.0f} MB with eight"
    yield Figure("seven more browser guests add", with_eight - with_one, "MB", 30, beside=beside)
    files = Path(__file__).parents[2] / "yahtzee_tui/remote/page/static"
    yield Figure(
        "the page, with its largest drawing",
        (sum(each.stat().st_size for each in files.iterdir()) + largest) / 1000,
        "kB",
        100,
    )
    with _host(1) as host, TemporaryDirectory() as folder, closing(Browser(folder)) as phone:
        link = host.link()
        phone.sit(link, "Ben")
        loads = [_until_playable(phone, link) for _ in range(5)]
        yield Figure("the page is playable in", median(loads), "s", 1, beside=spread(loads))
        with Relay(urlsplit(link).port, delay=0.2) as relay:
            token = phone.run("return JSON.stringify(memory)")
            phone.open(relay.link(link))
            phone.run("localStorage.setItem(location.pathname, arguments[0]); remember = () => {}", token)
            phone.driver.refresh()
            phone.tap("Roll")
            holds = [phone.driver.execute_async_script(_TO_THE_NEXT_FRAME) for _ in range(9)]
    yield Figure(
        "a held die shows, with 200 ms of delay", median(holds), "ms", 50, beside=spread(holds, "ms")
    )


def _until_playable(phone, link):
    phone.driver.get("about:blank")
    phone.driver.execute_cdp_cmd("Network.clearBrowserCache", {})
    start = time.perf_counter()
    phone.open(link)
    phone.place_of("Roll")
    return time.perf_counter() - start
