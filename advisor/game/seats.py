"""Who plays: people by name, bots by kind, and how much advice each gets."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from ..errors import IllegalError, MalformedError, quoted

MAX_SEATS = 8
MAX_NAME = 24
MAX_HANDICAP = 999
BOTS = ("casual", "club", "pocket", "perfect", "shark")
DEFAULT_NAME = "Player"
BOT_MARK = "(bot)"
"""What follows the name of someone whose card a bot plays on."""
DELETED = "(deleted"
"""How the name begins that stands in shared games for a player who was deleted."""
FRIEND_MARK = " (friend)"
"""What follows a name from another machine that would otherwise be taken for someone here."""
ADVICE_LEVELS = ("full", "odds", "coach", "off")


@dataclass(frozen=True)
class Seat:
    name: str
    bot: str | None = None
    advice: str = "off"
    assisted: bool = False
    """Whether the player has had advice or a hint at some time in this game."""
    handicap: int = 0
    """A head start in points. It counts for the win, and in no average."""


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """Return a name's key, without case or invisible characters. Names with the same key are one player."""
    visible = "".join(char for char in name if unicodedata.category(char) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())


def person(name: str, advice: str = "off") -> Seat:
    """Make a person's seat. Some programs pad their text with NUL, which is no part of a name."""
    return Seat(normalize_name(name.replace("\0", "")), advice=advice, assisted=advice != "off")


def normalize_name(name: str) -> str:
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode()).strip()


def is_default_name(name: str) -> bool:
    """Return whether nobody chose this name, so that on another machine it is somebody else's."""
    return bool(re.fullmatch(rf"{DEFAULT_NAME}( [0-9])?", name, re.IGNORECASE))


def as_a_friends(name: str) -> str:
    return name[: MAX_NAME - len(FRIEND_MARK)] + FRIEND_MARK


def is_placeholder(name: str) -> bool:
    """Whether the program made up this name, so that the same person may go by another elsewhere."""
    return is_default_name(name) or name.endswith(FRIEND_MARK)


def check_new_name(name: str) -> None:
    """Refuse a name that could not be told from another on a screen. Stored games may still hold such."""
    if any(unicodedata.category(char) in ("Cc", "Zl", "Zp") for char in name):
        raise MalformedError(f"the name {quoted(name)} holds a control code")
    if all(unicodedata.category(char)[0] in "MCZ" for char in name):
        raise MalformedError("a player needs a name that can be seen")
    if name_key(name).endswith(BOT_MARK) or name_key(name).startswith(DELETED):
        raise IllegalError(f"the name {quoted(name)} is kept for the program's own use; choose another")


def with_handicap(seat: Seat, points: int) -> Seat:
    if points not in range(MAX_HANDICAP + 1):
        raise MalformedError(f"a head start is 0 to {MAX_HANDICAP} points, not {points}")
    return replace(seat, handicap=points)


def read_handicap(text: str) -> int:
    if not re.fullmatch(r"\+?[0-9]{0,9}", text.strip()):
        raise MalformedError(f"a head start is 0 to {MAX_HANDICAP} points, not {quoted(text)}")
    return int(text.strip(" +") or 0)


def read_bot(kind: str) -> str:
    bot = kind.casefold().replace(" ", "").removeprefix("bot:")
    if bot not in BOTS:
        raise MalformedError(f"no bot is called {quoted(kind)}; try {', '.join(BOTS)}")
    return bot


def seated(players: Iterable[Seat]) -> tuple[Seat, ...]:
    """Check a table's seats, and give each bot without a name one that is free."""
    seats = list(players)
    if not 1 <= len(seats) <= MAX_SEATS:
        raise IllegalError(f"a game has 1 to {MAX_SEATS} players, not {len(seats)}")
    for at, seat in enumerate(seats):
        if seat.bot and not seat.name:
            taken = {name_key(other.name) for other in seats}
            title = seat.bot.capitalize()
            names = (title, *(f"{title} {number}" for number in range(2, MAX_SEATS + 1)))
            seats[at] = replace(seat, name=next(name for name in names if name_key(name) not in taken))
    _check_names(seats)
    return tuple(seats)


def read_players(text: str, advice: str) -> tuple[Seat, ...]:
    """Read seats from a list such as `Ana, Ben, bot:club`. Semicolons do too, between ordinary names."""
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
