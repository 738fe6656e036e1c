"""The one link that brings a friend to a table. It ends in the table's secret."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from advisor import MalformedError
from advisor.errors import quoted

_LINK = re.compile(r"(?i)(?:(https?)://)?([^\s<>\"'@?#]+)/([0-9a-f]{32})(?![0-9a-z])")
_LONGEST = 2000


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
