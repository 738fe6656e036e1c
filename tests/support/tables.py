"""Shared tables on loopback: hosts, guests that say what they like, and a bad network."""

import asyncio
import json
import queue
import socket
import subprocess
import threading
import time
from contextlib import asynccontextmanager, contextmanager, suppress
from html.parser import HTMLParser
from random import Random

import aiohttp

from advisor.game.seats import read_players
from advisor.rules.rule_sets import YAHTZEE
from yahtzee_tui.remote.guest import join
from yahtzee_tui.remote.host import HostSession
from yahtzee_tui.remote.protocol import VERSION
from yahtzee_tui.session import starting
from yahtzee_tui.session.runner import Runner
from yahtzee_tui.store import Store
from yahtzee_tui.store.settings import Settings

from .program import YAHTZEE as PROGRAM
from .program import environment

TOKEN, OTHER_TOKEN = "a" * 32, "b" * 32
CANCEL_AFTER = 90
"""In seconds. It only bounds a test that has failed."""


def lobby(players="Ana", guests=1, rules=YAHTZEE, advice="off", mode="ordinary"):
    own = read_players(players, advice) if players else ()
    seats = (
        (*own, *read_players(",".join(f"Guest {n + 1}" for n in range(guests)), advice)) if guests else own
    )
    return starting.hosted_game(rules, seats, range(len(own), len(seats)), advice, "127.0.0.1", 0, mode=mode)


def until(condition, *sessions):
    """Let these sessions take in what comes. The time only bounds a test that has failed."""
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        for session in sessions:
            session.take_in(0.005)
        time.sleep(0.002 * (not sessions))


def seat_guest(host, home, name="Ben", link=None):
    """A guest's session. Joining waits for the host, which has no thread of its own here."""
    outcome = []

    def connect():
        try:
            outcome.append(
                join(Store(home / "yahtzee.db"), Settings(), link or host.presence.invitation, name, None)
            )
        except Exception as error:
            outcome.append(error)

    threading.Thread(target=connect).start()
    until(lambda: outcome, host)
    if isinstance(outcome[0], Exception):
        raise outcome[0]
    return outcome[0]


@asynccontextmanager
async def hosting(store, saved=None, solves=False, patience=60):
    """A host's session that takes things in on the running loop, and a client to reach it with."""
    host, loop = HostSession(store, saved or lobby(), Settings()), asyncio.get_running_loop()
    host.inbox.wake = lambda: loop.is_closed() or loop.call_soon_threadsafe(host.take_in)
    runner = Runner(host, solves_ahead=solves, bot_pause=lambda: 0 if solves else None)
    try:
        async with asyncio.timeout(patience), aiohttp.ClientSession() as client:
            yield host, client
    finally:
        runner.close()
        host.close()


class RawGuest:
    """One that speaks the protocol by hand."""

    def __init__(self, socket):
        self.socket, self.heard, self.numbers = socket, [], iter(range(1, 10**6))

    @classmethod
    async def at(cls, host, client, name="Ben", token=TOKEN, **hello):
        guest = cls(await client.ws_connect(f"{host.presence.invitation}/table"))
        await guest.socket.send_json({"protocol": VERSION, "token": token, "name": name, **hello})
        await guest.next()
        return guest

    @property
    def last(self):
        return self.heard[-1]

    async def next(self, wanted=lambda message: True):
        while True:
            self.heard.append(json.loads((await self.socket.receive()).data))
            if "refused" in self.last or wanted(self.last):
                return self.last

    async def do(self, deed, game, **more):
        """Gives the host's error or refusal, which is empty if the command was carried out."""
        number = next(self.numbers)
        moment = {"game": game.setup.uuid, "after": len(game.events), "number": number}
        await self.socket.send_json({"do": deed, **moment, **more})
        answer = await self.next(lambda message: message["done"] == number)
        return answer.get("refused") or answer["error"]


class _Controls(HTMLParser):
    """The text of some HTML, and each of its buttons by name."""

    def __init__(self, html):
        super().__init__()
        self.words, self.buttons, self._button = [], {}, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        if tag == "section" and ("role", "dialog") in attributes:
            self.buttons = {}  # The rest is out of reach.
        if tag == "button":
            self._button = dict(attributes), len(self.words)

    def handle_data(self, data):
        self.words += data.split()

    def handle_endtag(self, tag):
        attributes, start = self._button or ({}, 0)
        if tag == "button" and attributes.get("data-do"):
            self.buttons[attributes.get("aria-label") or " ".join(self.words[start:])] = attributes


class RawPage:
    """A page with no browser. It reads the HTML that it is sent, and taps its buttons."""

    def __init__(self, socket):
        self.socket, self.heard, self.numbers = socket, [], iter(range(1, 10**6))

    @classmethod
    async def at(cls, host, client, name=None, token=TOKEN, advice="full", **hello):
        page = cls(await client.ws_connect(f"{host.presence.invitation}/page"))
        await page.socket.send_json({"protocol": VERSION, "token": token, **hello})
        await page.next()
        if name:
            await page.send("sit", name, advice=advice)
        return page

    last, next = RawGuest.last, RawGuest.next

    @property
    def text(self):
        return " ".join(_Controls(self.last["html"]).words)

    @property
    def buttons(self):
        return _Controls(self.last["html"]).buttons

    async def send(self, action, value="", **more):
        number = next(self.numbers)
        await self.socket.send_json(
            {"do": action, "value": value, "moment": self.last["moment"], "number": number, **more}
        )
        await self.next(lambda message: message["done"] == number)
        return self.last.get("refused") or self.text

    async def look(self):
        """The text, once all that the host has drawn so far has come."""
        return await self.send("key", "Shift")

    async def see(self, words):
        while words not in self.text:
            await self.next()

    async def tap(self, *names):
        for name in names:
            await self.look()
            [button, *_] = [each for label, each in self.buttons.items() if label.startswith(name)] or [None]
            assert button, (name, list(self.buttons))
            await self.send(button["data-do"], button.get("value", ""))
        return self.text


class Relay:
    """A way to a port that is slow, or that cuts each connection after a seeded number of bytes."""

    def __init__(self, port, seed=None, delay=0):
        self._port, self._rng, self._delay, self.cuts = port, seed is not None and Random(seed), delay, 0
        self._listener, self._sockets = socket.create_server(("127.0.0.1", 0)), []
        self._is_flowing = threading.Event()
        self._is_flowing.set()
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._shut(self._listener, *self._sockets)
        for each in (self._listener, *self._sockets):
            each.close()

    def link(self, invitation):
        return invitation.replace(f":{self._port}/", f":{self.port}/")

    @contextmanager
    def stalled(self):
        """Hold everything up for a while, as a phone that has lost its network does."""
        self._is_flowing.clear()
        try:
            yield
        finally:
            self._is_flowing.set()

    def cut(self):
        self._shut(*self._sockets)

    @staticmethod
    def _shut(*sockets):
        for each in sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                try:
                    far = socket.create_connection(("127.0.0.1", self._port))
                except OSError:
                    near.close()
                    continue
                self._sockets += near, far
                # The first connection is left to greet, as a first try is not repeated.
                up, down = (
                    (self._rng.randrange(600, 2500), self._rng.randrange(9000, 60_000))
                    if self._rng
                    else (1e18, 1e18)
                )
                for source, sink, allowed in ((near, far, up), (far, near, down)):
                    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._carry, args=(source, sink, allowed), daemon=True).start()

    def _carry(self, source, sink, allowed):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                time.sleep(self._delay)
                self._is_flowing.wait()
                sink.sendall(data[: int(min(allowed, len(data)))])
                if (allowed := allowed - len(data)) < 0:
                    self.cuts += 1
                    break
        self._shut(source, sink)


class Process:
    """The real program in plain mode, with every move of a game waiting in its pipe."""

    def __init__(self, home, *words, lines="a\n" * 200):
        self.lines, self._new = [], queue.SimpleQueue()
        self.process = subprocess.Popen(
            [*PROGRAM, *words, "--plain"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env=environment(YAHTZEE_HOME=str(home)),
        )
        self.type(lines)
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with self.process.stdout as out:
            for line in out:
                self._new.put(line)
        self._new.put(None)

    def type(self, lines):
        self.process.stdin.write(lines)
        self.process.stdin.flush()

    def _next(self):
        try:
            return self._new.get(timeout=CANCEL_AFTER)
        except queue.Empty:
            raise AssertionError("still waiting, after\n" + "".join(self.lines[-30:])) from None

    def see(self, words):
        """The next line with these words."""
        while (line := self._next()) is not None:
            self.lines.append(line)
            if words in line:
                return line
        raise AssertionError("".join(self.lines[-30:]))

    @property
    def invitation(self):
        return self.see("yahtzee join ").split()[-1]

    def finish(self):
        while (line := self._next()) is not None:
            self.lines.append(line)
        assert not any("Traceback" in line or "Fatal" in line for line in self.lines), "".join(self.lines)
        return self.process.wait()

    def kill(self):
        self.process.kill()
        self.process.wait()
        with suppress(OSError):
            self.process.stdin.close()
