"""The one link that brings a friend to a table. It ends in the table's secret."""

import re
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

from advisor import MalformedError
from advisor.errors import quoted

from ..store.saved import Hosting

_LINK = re.compile(r"(?i)(?:(https?)://)?([^\s<>\"'@?#]+)/([0-9a-f]{32})(?![0-9a-z])")
_LONGEST = 2000
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox")
"""How the names begin of interfaces that lead to no other machine."""


class Invitation(NamedTuple):
    address: str
    """The table's URL, with its scheme and no slash at the end."""
    secret: str

    def __str__(self) -> str:
        return f"{self.address}/{self.secret}"

    @property
    def place(self) -> str:
        return urlsplit(self.address).netloc


def find_invitation(text: str) -> Invitation | None:
    """Return the link in a pasted message."""
    if not (found := _LINK.search(text[:_LONGEST])):
        return None
    return Invitation(read_address(f"{found[1] or 'http'}://{found[2]}"), found[3].lower())


def read_invitation(text: str) -> Invitation:
    if invitation := find_invitation(text):
        return invitation
    raise MalformedError("that is not a whole invitation; it is a link that ends in 32 letters and digits")


def read_address(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
        is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_sound = False
    if not is_sound or parts.query or parts.fragment or parts.username or not url.isprintable():
        raise MalformedError(f"{quoted(url)} is not an address such as https://dice.example.org")
    return parts.geturl().rstrip("/")


def invitation_to(hosting: Hosting) -> Invitation:
    """Return the link that other machines use."""
    return Invitation(hosting.url, hosting.secret) if hosting.url else _at(hosting, _own_address())


def own_invitation(hosting: Hosting) -> Invitation:
    """Return the link for a process on this machine."""
    return _at(hosting, "127.0.0.1")


def _at(hosting: Hosting, anywhere: str) -> Invitation:
    """Return the link, with the address `anywhere` if the table listens on all addresses."""
    host = anywhere if hosting.bind in ("0.0.0.0", "::") else hosting.bind
    return Invitation(f"http://{f'[{host}]' if ':' in host else host}:{hosting.port}", hosting.secret)


def _own_address() -> str:
    """Return the address that is likeliest to be on a home's network.

    It comes from the interfaces, and no other host is asked.
    """

    def rank(found: tuple[str, str]) -> tuple[object, ...]:
        name, address = found[0], ip_address(found[1])
        is_local = address.is_loopback or address.is_link_local
        return (
            is_local,
            name.startswith(_VIRTUAL),
            not found[1].startswith("192.168."),
            address.is_global,
            address,
        )

    adapters = ifaddr.get_adapters()
    found = [(each.name, ip.ip) for each in adapters for ip in each.ips if isinstance(ip.ip, str)]
    return min(found, key=rank, default=("", "127.0.0.1"))[1]
