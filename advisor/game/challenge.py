"""One player's whole game as a code, short enough for any chat. See `docs/reference/protocol.md`."""

import json
import re
import zlib
from base64 import b32decode, b32encode
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice
from typing import Annotated, Any
from uuid import UUID

import msgspec
from msgspec import Meta, Struct

from ..errors import AdvisorError, IllegalError, MalformedError
from ..rules.dice import Dice, ordered, places
from ..rules.position import Hold, Move, Position, Score
from ..rules.rule_files import MAX_BYTES
from ..rules.stored import dump_rules, load_rules, rules_id
from .events import Note, Rolled, Scored
from .game import FIRST_ROLL, Game
from .ids import derived_id, family_of, id_in_family, is_derived
from .record import EditTime
from .seats import ADVICE_LEVELS, MAX_SEATS, Seat, check_new_name, is_placeholder, name_key, person, seated
from .setup import Setup

_START, _END = "YZ2", "9"
"""Base 32 has no 9. It survives a change of letter case, and no chat takes it for markup."""
_FIRST_BOX, _HINT = 64, 128
"""Marks in a move's byte. Below the first box is a hold, with a bit for each of the sorted dice."""
_LONGEST = 200_000
_MOST_RENAMES = 3
_MOST_CODES = 50
_CODE = re.compile(r"(?=YZ([1-9])([A-Z2-7]*)(9?))")
"""A code's version, its letters and its end. Codes are sought at every place, as YZ2 may be among letters."""
_DAMAGED = "the challenge is damaged or cut short; copy the whole of it again"


def solo_replay(game: Game, seat: int) -> Game:
    """Return one seat's game, as it would be played alone on the same dice."""
    setup, who = game.setup, game.setup.seats[seat]
    if setup.has_real_dice or setup.start or not setup.seed:
        raise IllegalError("a challenge takes a whole game with the program's dice")
    if not game.finished or seat in game.left:
        raise IllegalError("a challenge takes a game that was played to the end")
    dice_of = setup.dice_of + seat
    mode = "daily" if setup.kind.daily and not dice_of else "challenge"
    player = Seat(who.name, advice=who.advice, assisted=who.assisted)
    name_edits = setup.edits.get(f"{seat}/name")
    solo_game = Game.replay(Setup(setup.rules, (player,), setup.seed, mode, dice_of=dice_of)).with_setup(
        uuid=setup.uuid and id_in_family(setup.uuid, f"card {dice_of}"),
        started=setup.started,
        edits={"0/name": name_edits} if name_edits else {},
        practice=frozenset({0} if seat in setup.practice else ()),
        challengers=frozenset({0} if seat in setup.challengers else ()),
        is_card=True,
    )
    for before, event in game.steps():
        if before.to_move == seat and isinstance(event, Rolled | Scored):
            move = Score(event.box) if isinstance(event, Scored) else Hold(event.kept or ())
            solo_game = solo_game.move(move, Note(hint=event.note.hint or bool(before.seat.bot)))
    return solo_game


def write_challenge(solo_game: Game, is_reply: bool = False) -> str:
    """Return the code of a game from `solo_replay`. A reply tells its reader that nothing more is due."""
    setup, seat = solo_game.setup, solo_game.seat
    moves = bytes(
        _encode_move(before.position, event) + (_HINT if event.note.hint else 0)
        for before, event in solo_game.steps()
        if before.dice and isinstance(event, Rolled | Scored)
    )
    contents = _Contents(
        seat.name,
        setup.seed,
        setup.dice_of,
        _minute(solo_game),
        ADVICE_LEVELS.index(seat.advice),
        int(seat.assisted),
        bytes.fromhex(family_of(setup.uuid).replace("-", "")),
        bool(setup.practice),
        is_reply,
        setup.edits.get("0/name", ())[-_MOST_RENAMES:],
        moves,
        **dump_rules(setup.rules),
    )
    packed = zlib.compress(msgspec.msgpack.encode(contents), 9, wbits=-15)
    return _START + b32encode(packed + zlib.crc32(packed).to_bytes(4)).decode().rstrip("=") + _END


def _encode_move(position: Position, event: Rolled | Scored) -> int:
    if isinstance(event, Scored):
        return _FIRST_BOX + position.card.rules.boxes.index(position.card.rules.box(event.box))
    return sum(1 << at for at in places(position.dice, event.kept or ()))


def _decode_move(position: Position, byte: int) -> Move:
    if byte >= _FIRST_BOX:
        return Score(position.card.rules.boxes[byte - _FIRST_BOX].name)
    return Hold(ordered(face for at, face in enumerate(position.dice) if byte >> at & 1))


def has_challenge(text: str) -> bool:
    return bool(_CODE.search(_unwrapped(text)))


def _unwrapped(text: str) -> str:
    """Take out what mail and chats put in a long word: breaks, quote marks, hyphens and soft ones."""
    return re.sub(r"[\s>|=\-\u00ad\u200b\u2060]", "", text[:_LONGEST]).upper()


def read_challenges(text: str) -> list[Game]:
    """Return the card of each whole code in a message, such as a reply that quotes the first challenge."""
    codes = [found.groups() for found in islice(_CODE.finditer(_unwrapped(text)), _MOST_CODES)]
    cards = [_decode(int(version), letters) for version, letters, end in codes if end and version in "12"]
    if found := [card for card in cards if card]:
        return found
    if not codes:
        raise MalformedError(f"there is no challenge in that; one begins with {_START}")
    if codes[0][0] not in "12":
        raise MalformedError("the challenge is from a newer release; upgrade to accept it")
    raise MalformedError(_DAMAGED)


def read_challenge(text: str) -> Game:
    """Return the card in a message, wherever in that its code stands. Every move is checked."""
    return read_challenges(text)[0]


class _Contents(Struct, array_like=True):
    """What a code holds, as a MessagePack list in this order."""

    name: str
    seed: Annotated[str, Meta(min_length=1)]
    dice_of: Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
    minute: Annotated[int, Meta(ge=0)]
    level: int
    is_assisted: int
    family: bytes
    is_practice: bool
    is_reply: bool
    name_edits: tuple[EditTime, ...]
    moves: bytes
    rules: str
    rule_set: Any = None


def _decode(version: int, letters: str) -> Game | None:
    """Return the card in a code's letters, or None if they are damaged."""
    contents = None
    with suppress(ValueError, TypeError, zlib.error, RecursionError):
        data = b32decode(letters + "=" * (-len(letters) % 8))
        if zlib.crc32(data[:-4]).to_bytes(4) == data[-4:]:
            data = zlib.decompressobj(-15).decompress(data[:-4], MAX_BYTES)
            contents = _read_version_1(data) if version == 1 else msgspec.msgpack.decode(data, type=_Contents)
    return _replay_challenge(contents) if contents else None


def _read_version_1(data: bytes) -> _Contents:
    """Read a line of JSON and then the moves. The list lacked the values from `family` to `moves`."""
    line, _, moves = data.partition(b"\n")
    values = list(json.loads(line))
    values[6:6] = b"", False, False, [], moves
    return msgspec.convert(values, _Contents)


def _replay_challenge(contents: _Contents) -> Game:
    try:
        game = Game.replay(_setup_of(contents))
        for byte in contents.moves:
            game = game if game.dice else game.move(FIRST_ROLL)
            game = game.move(_decode_move(game.position, byte % _HINT), Note(hint=byte >= _HINT))
    except AdvisorError:
        raise
    except (ValueError, LookupError, OverflowError, OSError):
        raise MalformedError(_DAMAGED) from None
    if not game.finished:
        raise MalformedError(_DAMAGED)
    return solo_replay(game, 0)


def _setup_of(contents: _Contents) -> Setup:
    check_new_name(contents.name)
    seat = replace(person(contents.name, ADVICE_LEVELS[contents.level]), assisted=bool(contents.is_assisted))
    is_daily = re.fullmatch(r"daily \d{4}-\d\d-\d\d", contents.seed) and not contents.dice_of
    started = min(datetime.fromtimestamp(contents.minute * 60, UTC), datetime.now(UTC))
    if contents.family:
        uuid = str(UUID(bytes=contents.family.ljust(16, b"\0")))
    else:
        uuid = derived_id(
            repr((contents.rules, contents.seed, contents.dice_of, contents.minute, contents.moves))
        )
    return Setup(
        load_rules(contents.rules, contents.rule_set),
        seated([seat]),
        contents.seed,
        "daily" if is_daily else "challenge",
        dice_of=contents.dice_of,
        uuid=uuid,
        started=started if contents.minute else None,
        edits={"0/name": contents.name_edits} if contents.name_edits else {},
        practice=frozenset({0} if contents.is_practice else ()),
        challengers=frozenset({0} if contents.is_reply else ()),
    )


def challenge_id(game: Game, seat: int) -> str:
    """Return the id of the challenge that a card is in. It follows from the card's rules and dice."""
    return derived_id(f"challenge {rules_id(game.rules)} {game.setup.seed} {game.setup.dice_of + seat}")


def is_same_card(card: Game, game: Game, seat: int) -> bool:
    """Whether a card from a code is that of a seat in a game.

    A `YZ1` code had no id. Its card is known by its moves, and by its minute or a name that somebody chose.
    """
    try:
        other = solo_replay(game, seat)
    except IllegalError:
        return False
    if challenge_id(card, 0) != challenge_id(other, 0) or _holds(card) != _holds(other):
        return False
    if family_of(card.setup.uuid) == family_of(other.setup.uuid):
        return True
    same_name = name_key(card.seat.name) == name_key(other.seat.name) and not is_placeholder(card.seat.name)
    lacks_an_id = is_derived(card.setup.uuid) or is_derived(other.setup.uuid)
    return lacks_an_id and card.sheets == other.sheets and (same_name or _minute(card) == _minute(other))


def _holds(game: Game) -> list[Dice | None]:
    return [event.kept for event in game.events if isinstance(event, Rolled)]


def _minute(game: Game) -> int:
    return int(game.setup.started.timestamp() // 60) if game.setup.started else 0
