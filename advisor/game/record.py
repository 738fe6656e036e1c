"""Games as JSON. `docs/files.md` describes the format."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, TypeVar
from uuid import UUID

from ..errors import AdvisorError, IllegalError, MalformedError, quoted
from ..rules.dice import Dice, ordered, read_faces, read_hand, spaced, without
from ..rules.position import Hold, Move, Score
from ..rules.rule_sets import YAHTZEE, Rules
from ..rules.sheet import Sheet
from ..rules.stored import dump_rules, load_rules
from .events import (
    MAX_TARGET,
    Copied,
    Ended,
    Event,
    Goal,
    Joined,
    Left,
    Note,
    Passed,
    Played,
    Returned,
    Rolled,
    Scored,
    Skipped,
    Written,
)
from .game import Game
from .seats import ADVICE_LEVELS, MAX_SEATS, Seat, kept_name, read_bot, seated, with_handicap
from .setup import KINDS, Setup, Start

FORMAT = "yahtzee-game"
VERSION = 3
MAX_BYTES = 1_000_000

Json = dict[str, Any]
T = TypeVar("T")

_EVENTS = ("roll", "score", "write", "card", "leave", "join", "return", "skip", "pass", "end")
_KINDS = {dict: "an object", list: "a list", str: "text", int: "a whole number", bool: "true or false"}


def dump_game(game: Game) -> Json:
    setup = game.setup
    return {
        "format": FORMAT,
        "version": VERSION,
        **({"uuid": setup.uuid} if setup.uuid else {}),
        **({"started": setup.started.isoformat(timespec="seconds")} if setup.started else {}),
        **dump_rules(setup.rules),
        "mode": setup.mode,
        "seed": setup.seed,
        "players": [dump_seat(seat) for seat in setup.seats],
        **({"rematch": setup.rematch} if setup.rematch else {}),
        **({"guided": True} if setup.guided else {}),
        **({"dice_of": setup.dice_of} if setup.dice_of else {}),
        **({"late": setup.late} if setup.late else {}),
        **({"start": dump_start(setup.start)} if setup.start else {}),
        "events": [dump_event(event) for event in game.events],
    }


def write_game(game: Game) -> str:
    """An exported game's text, with a line for each key and for each event."""
    document = dump_game(game)
    events = ",\n".join(f"  {json.dumps(event)}" for event in document.pop("events"))
    fields = "".join(f" {json.dumps(key)}: {json.dumps(value)},\n" for key, value in document.items())
    return f'{{\n{fields} "events": [\n{events}\n ]\n}}\n'


def dump_seat(seat: Seat) -> Json:
    fields = {"name": seat.name, "bot": seat.bot, "advice": seat.advice, "assisted": seat.assisted}
    return fields | ({"handicap": seat.handicap} if seat.handicap else {})


def dump_move(move: Move) -> Json:
    return {"hold": list(move.dice)} if isinstance(move, Hold) else {"score": move.box}


def dump_note(note: Note) -> Json:
    first_try = dump_move(note.first_try) if note.first_try else None
    fields = {
        "hint": note.hint,
        "first_try": first_try,
        "goal": note.goal,
        "best_for_goal": note.best_for_goal,
    }
    return {key: value for key, value in fields.items() if value is not None and value is not False}


def _dump_sheet(sheet: Sheet) -> Json:
    if sheet.is_total_only:
        return {"total": sheet.card.score}
    return {"boxes": dict(sheet.points), "yahtzee_bonus": sheet.yahtzee_bonus}


def dump_start(start: Start) -> Json:
    return {**_dump_sheet(start.sheet), "dice": list(start.dice), "rolls_left": start.rolls_left}


def dump_event(event: Event) -> Json:
    match event:
        case Rolled(dice, kept, note):
            return {"kept": None if kept is None else list(kept), "roll": list(dice), **dump_note(note)}
        case Scored(box, note):
            return {"score": box, **dump_note(note)}
        case Written(box, points, extra, note):
            return {"write": box, "points": points, **({"extra": True} if extra else {}), **dump_note(note)}
        case Copied(sheet):
            return {"card": _dump_sheet(sheet)}
        case Left(seat, bot):
            return {"leave": seat, **({"bot": bot} if bot else {})}
        case Joined():
            return {"join": True}
        case Returned(seat):
            return {"return": seat}
        case Skipped():
            return {"skip": True}
        case Passed(seat):
            return {"pass": seat}
        case Ended():
            return {"end": True}


def read_game(data: bytes) -> Game:
    """A game from a file's contents. Events are checked against the rules, and rolls against the seed."""
    if len(data) > MAX_BYTES:
        raise MalformedError("the file is over 1 MB, far more than any game")
    try:
        document = json.loads(data)
    except json.JSONDecodeError as error:
        raise MalformedError(f"not JSON: {error}") from None
    except UnicodeDecodeError as error:
        raise MalformedError(f"byte {error.start}: not {error.encoding.upper()} text") from None
    except (RecursionError, ValueError):
        raise MalformedError("not a game: its lists are nested too deeply or a number is too long") from None
    game = load_game(document)
    if not game.setup.typed and (game.setup.seed or game.setup.kind.daily):
        check_rolls(game)
    return game


def check_rolls(game: Game) -> None:
    for before, event in game.steps():
        if isinstance(event, Rolled):
            rolled = without(ordered(event.dice), event.kept or ())
            due = ordered(before.waiting_faces()[: len(rolled)])
            if rolled != due:
                raise IllegalError(
                    f"{_next_event(before)}: the seed rolls {spaced(due)} here, not {spaced(rolled)};"
                    ' dice from a real table take the mode "real-dice"'
                )


def _next_event(game: Game) -> str:
    return f"event {len(game.events) + 1} (turn {game.turn_number} of {quoted(game.seat.name)})"


def load_game(document: object) -> Game:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise MalformedError(f'not an exported game: "format" is not "{FORMAT}"')
    version = read_field(document, "version", int)
    if not 1 <= version <= VERSION:
        raise MalformedError(
            f"the game has format version {quoted(version)}, but this release reads 1 to {VERSION}"
        )
    rules = load_rules(read_field(document, "rules", str), document.get("rule_set"))
    seats = []
    for number, player in enumerate(read_field(document, "players", list), 1):
        with _place(f"player {number}"):
            seats.append(load_seat(player))
    with _place("start"):
        start = load_start(document["start"], rules) if document.get("start") is not None else None
    mode = _one_of(document, "mode", tuple(KINDS))
    seed, rematch = read_field(document, "seed", str, ""), read_field(document, "rematch", int, 0)
    players, late = seated(seats), read_field(document, "late", int, 0)
    if late not in range(len(players)):
        raise MalformedError(f"'late' must be 0 to {len(players) - 1}, not {quoted(late)}")
    guided = read_field(document, "guided", bool, False)
    if guided and rules != YAHTZEE:
        raise IllegalError("only a game under the official rules can be guided")
    dice_of = read_field(document, "dice_of", int, 0)
    if dice_of not in range(MAX_SEATS):
        raise MalformedError(f"'dice_of' must be 0 to {MAX_SEATS - 1}, not {quoted(dice_of)}")
    setup = Setup(rules, players, seed, mode, start, rematch, late, guided, dice_of)
    game = Game.replay(replace(setup, uuid=_uuid(document), started=_started(document)))
    game = with_events(game, read_field(document, "events", list))
    if len(game.seats) < len(players):
        raise MalformedError(f"{quoted(players[-1].name)} is late, but never joins")
    return game


def with_events(game: Game, items: list[object]) -> Game:
    for item in items:
        with _place(_next_event(game)):
            event = load_event(item, game.rules)
            if isinstance(event, Played) and event.note.fitting(game.position) != event.note:
                raise IllegalError("the first try is not a legal move")
            if isinstance(event, Rolled) and event.kept is None and not game.dice:
                event = replace(event, kept=())
            game = game.play(event)
    return game


def _uuid(document: Json) -> str:
    text = read_field(document, "uuid", str, "")
    try:
        return text and str(UUID(text))
    except ValueError:
        raise MalformedError(f"'uuid' must be a UUID, not {quoted(text)}") from None


def _started(document: Json) -> datetime | None:
    """A time without a zone is local."""
    text = read_field(document, "started", str, "")
    try:
        started = datetime.fromisoformat(text).astimezone(UTC) if text else None
        return started and started.astimezone().astimezone(UTC)  # It must be one that can be shown here.
    except (ValueError, OverflowError, OSError):
        raise MalformedError(
            f"'started' must be a time such as 2027-01-31T19:30:00Z, not {quoted(text)}"
        ) from None


def load_seat(item: object) -> Seat:
    bot = read_field(item, "bot", str, "")
    name, advice = kept_name(read_field(item, "name", str)), _one_of(item, "advice", ADVICE_LEVELS[::-1])
    seat = Seat(name, read_bot(bot) if bot else None, advice, read_field(item, "assisted", bool, False))
    return with_handicap(seat, read_field(item, "handicap", int, 0))


def load_goal(value: object) -> Goal:
    if value == "win":
        return "win"
    if value is None or (type(value) is int and 0 <= value <= MAX_TARGET):
        return value
    raise MalformedError(f'a goal is a score or "win", not {quoted(value)}')


def load_note(item: Json, rules: Rules) -> Note:
    first_try = None if item.get("first_try") is None else load_move(item["first_try"], rules)
    hint, best_for_goal = (
        read_field(item, "hint", bool, False),
        read_field(item, "best_for_goal", bool, False),
    )
    return Note(hint, first_try, load_goal(item.get("goal")), best_for_goal)


def load_move(item: object, rules: Rules) -> Move:
    if box := read_field(item, "score", str, ""):
        return Score(rules.box(box).name)
    return Hold(ordered(_dice(item, "hold", rules)))


def _load_sheet(item: object, rules: Rules) -> Sheet:
    boxes = read_field(item, "boxes", dict)
    points = {box: read_field(boxes, box, int) for box in boxes}
    return Sheet.of(rules, points, read_field(item, "yahtzee_bonus", int, 0))


def load_start(item: object, rules: Rules) -> Start:
    sheet, dice = _load_sheet(item, rules), _dice(item, "dice", rules)
    return Start.of(sheet, dice, read_field(item, "rolls_left", int, rules.rolls))


def load_event(item: object, rules: Rules) -> Event:
    kinds = [kind for kind in _EVENTS if isinstance(item, dict) and kind in item]
    if not isinstance(item, dict) or len(kinds) != 1:
        raise MalformedError(f"an event is an object with one of {', '.join(map(quoted, _EVENTS))}")
    match kinds[0]:
        case "roll":
            kept = None if item.get("kept") is None else ordered(_dice(item, "kept", rules))
            return Rolled(read_hand(_dice(item, "roll", rules), rules.dice), kept, load_note(item, rules))
        case "score":
            return Scored(rules.box(read_field(item, "score", str)).name, load_note(item, rules))
        case "write":
            box, points = rules.box(read_field(item, "write", str)), read_field(item, "points", int)
            return Written(box.name, points, read_field(item, "extra", bool, False), load_note(item, rules))
        case "card" if isinstance(item["card"], dict) and "boxes" not in item["card"]:
            return Copied(Sheet.of_total(rules, read_field(item["card"], "total", int)))
        case "card":
            return Copied(_load_sheet(item["card"], rules))
        case "leave":
            bot = read_field(item, "bot", str, "")
            return Left(read_field(item, "leave", int), read_bot(bot) if bot else None)
        case "return":
            return Returned(read_field(item, "return", int))
        case "pass":
            return Passed(read_field(item, "pass", int))
        case kind if item[kind] is not True:
            raise MalformedError(f"{quoted(kind)} must be true, not {quoted(item[kind])}")
        case kind:
            bare: dict[str, Event] = {"join": Joined(), "skip": Skipped(), "end": Ended()}
            return bare[kind]


def _dice(item: object, key: str, rules: Rules) -> Dice:
    typed = isinstance(item, dict) and isinstance(item.get(key), str)
    return read_faces(read_field(item, key, str) if typed else read_field(item, key, list), rules.dice)


def read_field(item: object, key: str, kind: type[T], default: T | None = None) -> T:
    if not isinstance(item, dict):
        raise MalformedError(f"expected an object, not {quoted(item)}")
    value = default if item.get(key) is None else item[key]
    if value is None:
        raise MalformedError(f"{quoted(key)} is missing")
    if type(value) is not kind:
        raise MalformedError(f"{quoted(key)} must be {_KINDS[kind]}, not {quoted(value)}")
    return value


def _one_of(item: object, key: str, choices: tuple[str, ...]) -> str:
    """The first choice is the default."""
    value = read_field(item, key, str, choices[0]).strip().casefold()
    if value not in choices:
        raise MalformedError(f"{quoted(key)} must be one of {', '.join(choices)}, not {quoted(value)}")
    return value


@contextmanager
def _place(where: str) -> Iterator[None]:
    try:
        yield
    except AdvisorError as error:
        raise type(error)(f"{where}: {error}") from None
