"""One player's whole game as a code, short enough for any chat. `docs/protocol.md` has the format."""

import json
import re
import zlib
from base64 import b32decode, b32encode
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

from ..errors import IllegalError, MalformedError
from ..rules.dice import ordered, places
from ..rules.position import Hold, Move, Position, Score
from ..rules.rule_files import MAX_BYTES
from ..rules.stored import dump_rules, load_rules
from .events import Note, Rolled, Scored
from .game import FIRST_ROLL, Game
from .seats import ADVICE_LEVELS, MAX_SEATS, Seat, check_new_name, person, seated
from .setup import Setup

_START, _END = "YZ1", "9"
"""Base 32 has neither 1 nor 9. It survives a change of letter case, and no chat takes it for markup."""
_FIRST_BOX, _HINT = 64, 128
"""Marks in a move's byte. Below the first box is a hold, with a bit for each of the sorted dice."""
_LONGEST = 200_000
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
    solo_game = Game.replay(
        Setup(setup.rules, (player,), setup.seed, mode, dice_of=dice_of, started=setup.started)
    )
    for before, event in game.steps():
        if before.to_move == seat and isinstance(event, Rolled | Scored):
            move = Score(event.box) if isinstance(event, Scored) else Hold(event.kept or ())
            solo_game = solo_game.move(move, Note(hint=event.note.hint or bool(before.seat.bot)))
    return solo_game


def write_challenge(solo_game: Game) -> str:
    """Return the code of a game from `solo_replay`."""
    setup, seat = solo_game.setup, solo_game.seat
    rules = dump_rules(setup.rules)
    minute = int(setup.started.timestamp() // 60) if setup.started else 0
    head = [
        seat.name,
        setup.seed,
        setup.dice_of,
        minute,
        ADVICE_LEVELS.index(seat.advice),
        int(seat.assisted),
    ]
    moves = bytes(
        _encode_move(before.position, event) + (_HINT if event.note.hint else 0)
        for before, event in solo_game.steps()
        if before.dice and isinstance(event, Rolled | Scored)
    )
    text = json.dumps([*head, *rules.values()], separators=(",", ":"), ensure_ascii=False)
    packed = zlib.compress(text.encode() + b"\n" + moves, 9, wbits=-15)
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
    return _START in _unwrapped(text)


def _unwrapped(text: str) -> str:
    """Take out what mail and chats put in a long word: breaks, quote marks, hyphens and soft ones."""
    return re.sub(r"[\s>|=\-\u00ad\u200b\u2060]", "", text[:_LONGEST]).upper()


def read_challenge(text: str) -> Game:
    """Return the game in a message, wherever in that its code stands. Every move is checked."""
    unwrapped = _unwrapped(text)
    if _START not in unwrapped:
        if re.search(r"YZ[2-9][A-Z2-7]{40}", unwrapped):
            raise MalformedError("the challenge is from a newer release; upgrade to accept it")
        raise MalformedError(f"there is no challenge in that; one begins with {_START}")
    letters, ended, _ = unwrapped.rpartition(_START)[2].partition(_END)
    with suppress(ValueError, zlib.error, RecursionError, LookupError, OverflowError, OSError):
        data = b32decode(letters + "=" * (-len(letters) % 8))
        if ended and zlib.crc32(data[:-4]).to_bytes(4) == data[-4:]:
            head, _, moves = zlib.decompressobj(-15).decompress(data[:-4], MAX_BYTES).partition(b"\n")
            return _replay_challenge(json.loads(head), moves)
    raise MalformedError(_DAMAGED)


def _replay_challenge(head: object, moves: bytes) -> Game:
    match head:
        case [
            str(name),
            str(seed),
            int(dice_of),
            int(minute),
            int(level),
            int(assisted),
            str(rules_name),
            *house_rules,
        ] if seed and dice_of in range(MAX_SEATS) and minute >= 0:
            check_new_name(name)
            seat = replace(person(name, ADVICE_LEVELS[level]), assisted=bool(assisted))
            mode = "daily" if re.fullmatch(r"daily \d{4}-\d\d-\d\d", seed) and not dice_of else "challenge"
            started = min(datetime.fromtimestamp(minute * 60, UTC), datetime.now(UTC)) if minute else None
            rules = load_rules(rules_name, *house_rules[:1])
            game = Game.replay(Setup(rules, seated([seat]), seed, mode, dice_of=dice_of, started=started))
        case _:
            raise MalformedError(_DAMAGED)
    for byte in moves:
        game = game if game.dice else game.move(FIRST_ROLL)
        game = game.move(_decode_move(game.position, byte % _HINT), Note(hint=byte >= _HINT))
    if not game.finished:
        raise MalformedError(_DAMAGED)
    return game
