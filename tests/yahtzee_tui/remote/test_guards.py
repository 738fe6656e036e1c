"""Each guard, with a guest or a host that misbehaves. All of it is on loopback."""

import asyncio
import json
import re
from contextlib import asynccontextmanager, suppress

import aiohttp
import pytest
from aiohttp import web

from advisor.game.record import dump_game
from tests.support.games import begun, new, played
from tests.support.sessions import ROLL, fill
from tests.support.tables import OTHER_TOKEN, TOKEN, RawGuest, hosting, lobby
from yahtzee_tui.remote import limits
from yahtzee_tui.remote.guest import join
from yahtzee_tui.remote.protocol import VERSION, RefusedError
from yahtzee_tui.store import games
from yahtzee_tui.store.saved import Saved
from yahtzee_tui.store.settings import Settings


async def goes_on(host, client):
    """A well-behaved guest can still join and be answered."""
    guest = await RawGuest.at(host, client, "Cy", OTHER_TOKEN)
    assert await guest.do("rename", host.saved.game, name="Cyrus") == ""


async def test_without_the_secret_a_caller_gets_a_refusal(store):
    async with hosting(store) as (host, client):
        address, _, secret = host.presence.invitation.rpartition("/")
        wrong = secret[:-1] + ("0" if secret[-1] != "0" else "1")
        for path in ("", "ws", "page.js", secret[:-1], f"{wrong}/", f"{wrong}/table", "é"):
            async with client.get(f"{address}/{path}") as answer:
                assert (answer.status, secret in await answer.text()) == (403, False)
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await client.ws_connect(f"{address}/{wrong}/page")
        assert host.presence.vacant == {1}


async def test_the_page_fetches_nothing_from_elsewhere_and_serves_no_other_file(store):
    async with hosting(store) as (host, client):
        link = host.presence.invitation
        async with client.get(link) as answer:
            page = await answer.text()
            assert answer.headers["Content-Security-Policy"].startswith("default-src 'none'")
            assert "unsafe" not in answer.headers["Content-Security-Policy"]
            assert answer.headers["Referrer-Policy"] == "no-referrer"
        named = re.findall(r'(?:src|href)="(?!data:)([^"]+)"|url\("([^"]+)"\)', page)
        assert len(named) == 2
        for name in map("".join, named):
            async with client.get(f"{link}/{name}") as answer:
                assert (answer.status, "/" in name) == (200, False)
        for path in ("index.html", "%2e%2e/pages.py", "download/x"):
            async with client.get(f"{link}/{path}", allow_redirects=False) as answer:
                assert answer.status in (403, 404)


async def test_a_guest_acts_only_for_their_own_seat_on_their_own_turn_and_learns_no_die(store):
    async with hosting(store) as (host, client):
        guest = await RawGuest.at(host, client)
        assert "Ana's turn" in await guest.do("roll", host.saved.game)
        assert "only the host" in await guest.do("skip", host.saved.game)
        host.send(ROLL)
        host.send(fill("chance"))
        for callback, more in (("undo", {}), ("move", {"box": "chance", "to": "ones", "seat": 0})):
            assert await guest.do(callback, host.saved.game, **more)
        assert await guest.do("rename", host.saved.game, name="Bo", seat=0) == ""
        due = host.saved.game.waiting_faces()
        assert await guest.do("roll", host.saved.game, roll=[6] * 5, dice=[6] * 5) == ""
        game = host.saved.game
        assert (game.dice, [seat.name for seat in game.seats], list(game.sheets[0].points)) == (
            due,
            ["Ana", "Bo"],
            ["chance"],
        )
        sixes = {"kept": [], "roll": [6] * 5}
        assert "the program rolls the dice" in await guest.do("enter", game, event=sixes)
        assert "the program rolls the dice" in await guest.do("write", game, box="yahtzee", points=50)
        assert "cannot be undone" in await guest.do("undo", game)
        assert await guest.do("roll", game, after=0) == ""  # One for an earlier moment is passed over.
        assert host.saved.game.events == game.events
        assert game.setup.seed not in json.dumps(guest.heard)
        assert "no command is called 'end'" in await guest.do("end", game)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("not json", "JSON object"),
        ("[" * 3000, "JSON object"),
        (b"bytes", "JSON object"),
        ('{"do": 5, "game": ""}', "must be text"),
        ('{"do": "roll", "game": "", "held": [9]}', "places from 0 to 4"),
        ('{"do": "hold", "game": "", "note": {"goal": -1}}', "a goal is"),
    ],
)
async def test_a_malformed_message_is_refused_and_the_game_goes_on(store, text, cause):
    async with hosting(store, lobby(guests=2)) as (host, client):
        guest = await RawGuest.at(host, client)
        await (guest.socket.send_str if isinstance(text, str) else guest.socket.send_bytes)(text)
        assert cause in (await guest.next(lambda _: False))["refused"]
        await goes_on(host, client)


@pytest.mark.parametrize(
    ("hello", "cause"),
    [
        ({"protocol": VERSION - 1}, "the guest must upgrade"),
        ({"protocol": VERSION + 1}, "the host must upgrade"),
        ({"token": "short"}, "hexadecimal"),
        ({"name": "\x1b[2J"}, "control code"),
        ({"name": "x" * 25}, "longer than 24"),
        ({"advice": "all"}, "advice levels are"),
    ],
)
async def test_a_bad_greeting_takes_no_seat(store, hello, cause):
    async with hosting(store) as (host, client):
        assert cause in (await RawGuest.at(host, client, **hello)).last["refused"]
        await goes_on(host, client)


async def test_so_are_messages_that_are_too_large_or_too_many(store, monkeypatch):
    monkeypatch.setattr(limits, "COMMANDS", (0, 5))
    async with hosting(store, lobby(guests=2)) as (host, client):
        guest = await RawGuest.at(host, client)
        await guest.socket.send_str(" " * (limits.GUEST_MESSAGE + 1))
        assert (await guest.socket.receive()).data == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
        guest = await RawGuest.at(host, client)
        answers = [await guest.do("rename", host.saved.game, name=f"B{number}") for number in range(6)]
        assert answers == [""] * 5 + ["too many messages; slow down"]
        await goes_on(host, client)


async def is_dropped(reader):
    with suppress(ConnectionError):
        return await reader.read() == b""
    return True


async def test_a_slow_caller_is_dropped(store, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_TO_SPEAK", 0.5)
    async with hosting(store) as (host, client):
        reader, writer = await asyncio.open_connection("127.0.0.1", host.hosting.port)
        writer.write(b"GET / HT")
        silent = RawGuest(await client.ws_connect(f"{host.presence.invitation}/table"))
        assert await is_dropped(reader)
        assert "no greeting came" in (await silent.next())["refused"]
        writer.close()


async def test_strangers_push_each_other_out_and_keep_no_guest_from_the_table(store):
    async with hosting(store) as (host, client):
        strangers = [
            await asyncio.open_connection("127.0.0.1", host.hosting.port)
            for _ in range(limits.UNAUTHENTICATED + 3)
        ]
        assert await is_dropped(strangers[2][0])
        await goes_on(host, client)
        for _, writer in strangers:
            writer.close()


async def test_connections_with_the_secret_are_limited_too(store, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 2)
    async with hosting(store) as (host, client):
        held = [await client.ws_connect(f"{host.presence.invitation}/table") for _ in range(2)]
        with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
            await client.ws_connect(f"{host.presence.invitation}/table")
        assert not any(each.closed for each in held)


# A host that misbehaves


def update(game=None, **changes):
    game = game or games.with_identity(begun("Ana,Ben"), "0b9f6c0e-5f0b-4d56-9d0a-3c1e7a2b8f41")
    return json.dumps({"protocol": VERSION, "game": dump_game(game), "seat": 1, "started": True} | changes)


@asynccontextmanager
async def bad_host(*texts):
    async def table(request):
        if texts == ("redirect",):
            raise web.HTTPFound("/elsewhere")
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        with suppress(ConnectionError):
            for text in texts:
                await socket.send_str(text)
        async for _ in socket:
            pass
        return socket

    app = web.Application()
    app.add_routes([web.get(f"/{TOKEN}/table", table)])
    await (runner := web.AppRunner(app, shutdown_timeout=0.1)).setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    try:
        yield f"http://127.0.0.1:{runner.addresses[0][1]}/{TOKEN}"
    finally:
        await runner.cleanup()


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        (["{"], "JSON object"),
        ([update(protocol=VERSION + 1)], "the guest must upgrade"),
        ([update(seat=7)], "no seat in that game"),
        ([update(held=[5])], "places from 0 to 4"),
        ([update().replace('"rules": "yahtzee"', '"rules": "../rules.toml"')], "cannot be used"),
        ([update().replace('"events": [', '"events": [{"score": "chance"}, ')], "roll the dice before"),
        ([update(games.with_identity(new("Ana,Ben", mode="daily")))], "no game for a shared table"),
        (
            [update(games.with_identity(played(new("Ana,Ben")))).replace('"seed": "1"', '"seed": "2"')],
            "the seed rolls",
        ),
        ([" " * (limits.HOST_MESSAGE + 1)], "over 400,000 bytes"),
        ([], "does not answer"),
        (["redirect"], "leads somewhere else"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_guest_refuses_what_a_bad_host_sends(store, monkeypatch, texts, cause):
    monkeypatch.setattr(limits, "SECONDS_TO_SPEAK", 10 if texts else 0.3)
    async with bad_host(*texts) as link:
        with pytest.raises(RefusedError, match=cause):
            await asyncio.to_thread(join, store, Settings(), link, "Ben", None)
    assert games.latest(store) is None


async def test_a_host_cannot_overwrite_a_game_in_a_guests_history(store):
    own = games.save(store, Saved(played(new("Ben")))).game
    async with bad_host(update(games.with_identity(begun("Ana,Ben"), own.setup.uuid))) as link:
        with pytest.raises(RefusedError, match="id of another game"):
            await asyncio.to_thread(join, store, Settings(), link, "Ben", None)
    assert games.latest(store).game == own


async def test_a_host_that_floods_is_shut_out(store, monkeypatch):
    monkeypatch.setattr(limits, "UPDATES", (0, 3))
    async with bad_host(*[update()] * 5) as link:
        guest = await asyncio.to_thread(join, store, Settings(), link, "Ben", None)
        while not guest.presence.is_shut_out:
            await asyncio.to_thread(guest.take_in, 0.05)
        assert "far more than any game needs" in guest.presence.trouble
        guest.close()
