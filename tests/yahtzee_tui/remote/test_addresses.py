"""Where a table listens, and what its link says. Every socket here is on loopback."""

import errno
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from ipaddress import IPv4Address

import ifaddr
import pytest

from advisor import IllegalError
from tests.support.games import new
from tests.support.sessions import ROLL
from tests.support.tables import RawGuest, hosting, lobby, seat_guest
from yahtzee_tui.remote import addresses
from yahtzee_tui.remote.guest import join
from yahtzee_tui.remote.host import HostSession
from yahtzee_tui.session import starting
from yahtzee_tui.store import games
from yahtzee_tui.store.settings import Settings


@pytest.fixture
def adapters(monkeypatch):
    def have(*named):
        found = [ifaddr.Adapter("{GUID}", name, [ifaddr.IP(address, 24, name)]) for name, address in named]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    return have


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as other:
        yield other.getsockname()[1]


def with_hosting(saved, **changes):
    return replace(saved, hosting=replace(saved.hosting, **changes))


@pytest.mark.parametrize(
    "other",
    [
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("Ethernet 2", "192.168.56.1"),
        ("bridge100", "192.168.64.7"),
        ("tun0", "192.168.0.6"),
        ("eth0", "8.8.4.4"),
    ],
)
def test_the_homes_own_network_comes_first(adapters, other):
    adapters(("lo", "127.0.0.1"), other, ("Wi-Fi", "192.168.178.20"))
    assert list(map(str, addresses.own_addresses())) == ["192.168.178.20", other[1], "127.0.0.1"]


def test_by_default_it_listens_on_no_public_address(adapters, monkeypatch):
    adapters(("eth0", "8.8.4.4"), ("wlan0", "10.0.0.7"), ("tun0", "100.64.0.7"), ("lo", "127.0.0.1"))
    asked, create_server = [], socket.create_server

    def on_loopback(address, **options):
        asked.append(address[0])
        return create_server(("127.0.0.1", 0), **options)

    monkeypatch.setattr(socket, "create_server", on_loopback)
    default = starting.hosted_game(new().rules, new().seats, ()).hosting
    for each in addresses.listen(default, is_resumed=False)[1]:
        each.close()
    assert asked == ["127.0.0.1", "10.0.0.7", "100.64.0.7"]
    assert IPv4Address("8.8.4.4").is_global


def test_a_machine_with_only_a_public_address_says_that_its_link_is_for_itself(adapters, store):
    adapters(("eth0", "8.8.4.4"))
    with closing(HostSession(store, with_hosting(lobby(), bind=""), Settings())) as host:
        assert host.presence.invitation.startswith("http://127.0.0.1:")
        assert "only on this machine" in host.reach


def test_a_table_behind_a_tunnel_listens_only_on_its_own_machine_and_never_moves(
    store, taken_port, monkeypatch
):
    saved = starting.hosted_game(new().rules, new().seats, (), url="https://dice.example/t")
    assert (saved.hosting.bind, len(bytes.fromhex(saved.hosting.secret))) == ("127.0.0.1", 16)
    monkeypatch.setattr(addresses, "USUAL_PORT", taken_port)
    with pytest.raises(IllegalError, match=f"port {taken_port} is in use"):
        HostSession(store, saved, Settings())


def test_a_game_whose_port_is_taken_gets_a_new_link_unless_it_is_open_already(store, tmp_path):
    with closing(HostSession(store, lobby(), Settings())) as host:
        seat_guest(host, tmp_path / "ben").close()
        host.send(ROLL)
        with pytest.raises(IllegalError, match="open in another window"):
            HostSession(store, games.latest(store), Settings())
    with (
        socket.create_server(("127.0.0.1", host.hosting.port)),
        closing(HostSession(store, games.latest(store), Settings())) as again,
        closing(seat_guest(again, tmp_path / "ben", None)) as ben,
    ):
        assert (again.has_new_link, again.hosting.port == host.hosting.port) == (True, False)
        assert (ben.presence.here, ben.game.dice) == ({1}, host.game.dice)


def test_a_game_whose_address_is_gone_gets_a_new_link(store, adapters, monkeypatch):
    def without_that_address(address, real=socket.create_server, **options):
        if address[0] == "10.0.0.7":
            raise OSError(errno.EADDRNOTAVAIL, "Cannot assign requested address")
        return real(address, **options)

    adapters()
    monkeypatch.setattr(socket, "create_server", without_that_address)
    saved = with_hosting(lobby(), bind="10.0.0.7", link="http://10.0.0.7:7463/")
    with pytest.raises(IllegalError, match="cannot listen on 10"):
        HostSession(store, saved, Settings())
    with closing(HostSession(store, games.save(store, saved), Settings())) as host:
        assert host.has_new_link


@pytest.mark.parametrize("prefix", ["", "/games/dice"])
async def test_a_proxy_may_keep_its_path_or_drop_it(store, prefix):
    async with hosting(store, with_hosting(lobby(), url="https://dice.example/games/dice")) as (host, client):
        assert host.presence.invitation == f"https://dice.example/games/dice/{host.hosting.secret}"
        host.links = [f"http://127.0.0.1:{host.hosting.port}{prefix}/{host.hosting.secret}"]
        async with client.get(host.links[0]) as answer:
            assert (answer.status, str(answer.url)) == (200, f"{host.links[0]}/")
        assert (await RawGuest.at(host, client)).last["seat"] == 1


def test_a_guest_reaches_an_https_link_through_their_proxy(store, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as proxy, ThreadPoolExecutor() as threads:
        for name in ("NO_PROXY", "no_proxy", "https_proxy"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("HTTPS_PROXY", f"http://127.0.0.1:{proxy.getsockname()[1]}")
        joining = threads.submit(join, store, Settings(), f"https://127.0.0.1:1/{'a' * 32}", "Ben", None)
        proxy.settimeout(30)
        with proxy.accept()[0] as caller:
            request = caller.recv(1000)
            caller.sendall(b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\n\r\n")
        assert (request.startswith(b"CONNECT 127.0.0.1:1 "), b"aaaa" in request) == (True, False)
        assert isinstance(joining.exception(), IllegalError)
