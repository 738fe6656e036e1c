"""Who plays: people by name, bots by kind, and how much advice each gets."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..errors import IllegalError, MalformedError, quoted

MAX_SEATS = 8
MAX_NAME = 24
BOTS = ("casual", "club", "pocket", "perfect", "shark")
ADVICE_LEVELS = ("full", "odds", "coach", "off")


@dataclass(frozen=True)
class Seat:
    name: str
    bot: str | None = None
    advice: str = "off"
    assisted: bool = False
    """Has had advice or a hint at some time in this game."""


def name_key(name: str) -> str:
    """Names with the same key are one player."""
    visible = "".join(char for char in name if unicodedata.category(char) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())


def person(name: str, advice: str = "off") -> Seat:
    name = unicodedata.normalize("NFC", name.encode(errors="replace").decode()).strip()
    return Seat(name, advice=advice, assisted=advice != "off")


def read_bot(kind: str) -> str:
    bot = kind.casefold().replace(" ", "").removeprefix("bot:")
    if bot not in BOTS:
        raise MalformedError(f"no bot is called {quoted(kind)}; try {', '.join(BOTS)}")
    return bot


def seated(players: Iterable[Seat]) -> tuple[Seat, ...]:
    """Checked seats, in which bots without a name get one that is free."""
    seats = list(players)
    if not 1 <= len(seats) <= MAX_SEATS:
        raise IllegalError(f"a game has 1 to {MAX_SEATS} players, not {len(seats)}")
    for at, seat in enumerate(seats):
        if seat.bot and not seat.name:
            taken = {name_key(other.name) for other in seats}
            title = seat.bot.capitalize()
            names = (title, *(f"{title} {number}" for number in range(2, MAX_SEATS + 1)))
            seats[at] = Seat(next(name for name in names if name_key(name) not in taken), seat.bot)
    _check_names(seats)
    return tuple(seats)


def read_players(text: str, advice: str) -> tuple[Seat, ...]:
    """Seats from a list such as `Ana, Ben, bot:club`. Semicolons do too, between ordinary names."""
    separator = ";" if re.fullmatch(r"[\w :.-]+(;[\w :.-]+)+", text) else ","
    return seated(
        Seat("", read_bot(part))
        if part.casefold().replace(" ", "").startswith("bot:")
        else person(part, advice)
        for part in text.split(separator)
    )


def _check_names(seats: Sequence[Seat]) -> None:
    keys = [name_key(seat.name) for seat in seats]
    for number, (seat, key) in enumerate(zip(seats, keys, strict=True), 1):
        if not key:
            raise MalformedError(f"player {number} needs a name")
        if len(seat.name) > MAX_NAME:
            raise MalformedError(f"player {number}'s name is longer than {MAX_NAME} characters")
        if keys.count(key) > 1:
            raise IllegalError(f"two players are called {quoted(seat.name)}; give each their own name")
