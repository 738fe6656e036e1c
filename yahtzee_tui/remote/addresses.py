"""Where a table listens, and which of this machine's addresses go in its link."""

import errno
import http.client
import socket
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from hashlib import sha256
from ipaddress import IPv4Address, ip_address

import ifaddr

from advisor import IllegalError

from ..store.saved import Hosting
from .invitation import Invitation

USUAL_PORT = 7463
MARK_HEADER = "X-Yahtzee-Table"

_LOOPBACK = "127.0.0.1"
_EVERY_ADDRESS = "0.0.0.0", "::"
_VIRTUAL = (
    *("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtualbox", "vmware", "hyper-v", "bridge"),
    *("tun", "tap", "utun", "wg", "tailscale", "zt"),
)
"""How the names begin of interfaces that are not on the home's own network."""


def own_addresses() -> list[IPv4Address]:
    """List this machine's addresses, the likeliest to be on a home's network first. No host is asked."""
    ranks = []
    for adapter in ifaddr.get_adapters():
        is_virtual = adapter.nice_name.casefold().startswith(_VIRTUAL)
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            # A machine has the first address of a network only where it runs that network itself.
            is_a_gateway = address.packed[-1] == 1
            is_homely = str(address).startswith("192.168.")
            is_local = address.is_loopback or address.is_link_local
            ranks.append((is_local, is_virtual, is_a_gateway, address.is_global, not is_homely, address))
    return list(dict.fromkeys(rank[-1] for rank in sorted(ranks)))


def mark_of(hosting: Hosting) -> str:
    """Return the text by which a table can be recognised. It gives the secret away to nobody."""
    return sha256(f"mark {hosting.secret}".encode()).hexdigest()[:16]


def listen(hosting: Hosting, is_resumed: bool) -> tuple[Hosting, list[socket.socket]]:
    """Open the listening sockets, and return them with the hosting as it now is.

    A table moves to a free port unless a user has chosen this one just now, or a tunnel leads to it.
    """
    port = USUAL_PORT if hosting.port is None else hosting.port
    may_move = not hosting.url and (hosting.port is None or is_resumed)
    try:
        sockets = _bind(hosting.bind, port)
    except (OSError, TypeError, UnicodeError) as error:
        cause = getattr(error, "errno", None)
        if cause == errno.EADDRINUSE and _is_open_elsewhere(hosting, port):
            raise IllegalError("this table is open in another window") from None
        if cause == errno.EADDRINUSE and may_move and port:
            return listen(replace(hosting, port=0), is_resumed)
        if cause == errno.EADDRNOTAVAIL and is_resumed and hosting.bind:
            return listen(replace(hosting, bind=""), is_resumed)
        if cause == errno.EADDRINUSE:
            raise IllegalError(f"port {port} is in use") from None
        why = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise IllegalError(f"cannot listen on {hosting.bind or 'this machine'}, port {port}: {why}") from None
    return replace(hosting, port=sockets[0].getsockname()[1]), sockets


def _bind(address: str, port: int) -> list[socket.socket]:
    """Listen on an address, or else on each of the private ones, all on one port."""
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    is_dual = address == "::" and socket.has_dualstack_ipv6()
    with ExitStack() as opened:
        first = socket.create_server((address or _LOOPBACK, port), family=family, dualstack_ipv6=is_dual)
        sockets = [opened.enter_context(first)]
        for other in () if address else own_addresses():
            if other.is_global or str(other) == _LOOPBACK:
                continue
            try:
                sockets.append(
                    opened.enter_context(socket.create_server((str(other), first.getsockname()[1])))
                )
            except OSError as error:
                if error.errno == errno.EADDRINUSE:  # Any other error is from an interface that is down.
                    raise
        opened.pop_all()
    return sockets


def _is_open_elsewhere(hosting: Hosting, port: int) -> bool:
    address = _LOOPBACK if hosting.bind in ("", *_EVERY_ADDRESS) else hosting.bind
    with (
        suppress(OSError, http.client.HTTPException),
        closing(http.client.HTTPConnection(address, port, timeout=0.5)) as connection,
    ):
        connection.request("HEAD", "/")
        return connection.getresponse().getheader(MARK_HEADER) == mark_of(hosting)
    return False


def invitations_to(hosting: Hosting, sockets: list[socket.socket]) -> list[Invitation]:
    """List the links that lead to a table, the likeliest to work for a friend first."""
    if hosting.url:
        return [Invitation(hosting.url, hosting.secret)]
    hosts = [hosting.bind]
    if hosting.bind in ("", *_EVERY_ADDRESS):
        bound = {each.getsockname()[0] for each in sockets}
        hosts = [str(each) for each in own_addresses() if hosting.bind or str(each) in bound]
        hosts = [host for host in hosts if not ip_address(host).is_loopback] or [_LOOPBACK]
    places = (f"[{host}]" if ":" in host else host for host in hosts)
    return [Invitation(f"http://{place}:{hosting.port}", hosting.secret) for place in places]
