"""Games and puzzles as JSON. `docs/files.md` describes the format."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from ..advice.moves import MAX_TARGET
from ..errors import AdvisorError, IllegalError, MalformedError, quoted
from ..learn.drills import Puzzle
from ..rules.dice import ROLLS, Dice, ordered, read_faces, read_hand
from ..rules.position import Hold, Move, Position, Score
from ..rules.rule_sets import Rules, read_rules
from ..rules.sheet import Sheet
from .game import MODES, NO_NOTE, Event, Game, Goal, Note, Rolled, Scored, Setup, Start
from .seats import ADVICE_LEVELS, Seat, person, read_bot, seated

FORMAT = "yahtzee-game"
VERSION = 1
MAX_BYTES = 1_000_000

Json = dict[str, Any]
T = TypeVar("T")

_KINDS = {dict: "an object", list: "a list", str: "text", int: "a whole number", bool: "true or false"}


def dump_game(game: Game) -> Json:
    setup = game.setup
    return {
        "format": FORMAT,
        "version": VERSION,
        "rules": setup.rules.name,
        "mode": setup.mode,
        "seed": setup.seed,
        "players": [dump_seat(seat) for seat in setup.seats],
        **({"rematch": setup.rematch} if setup.rematch else {}),
        **({"start": _dump_start(setup.start)} if setup.start else {}),
        "events": [_dump_event(event) for event in game.events],
    }


def dump_seat(seat: Seat) -> Json:
    return {"name": seat.name, "bot": seat.bot, "advice": seat.advice, "assisted": seat.assisted}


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


def dump_puzzle(puzzle: Puzzle) -> Json:
    return {
        "rules": puzzle.start.sheet.card.rules.name,
        "start": _dump_start(puzzle.start),
        "theme": puzzle.theme,
        "tempting": dump_move(puzzle.tempting),
        "target": puzzle.target,
    }


def _dump_start(start: Start) -> Json:
    return {
        "boxes": dict(start.sheet.points),
        "yahtzee_bonus": start.sheet.yahtzee_bonus,
        "dice": list(start.dice),
        "rolls_left": start.rolls_left,
    }


def _dump_event(event: Event) -> Json:
    note = {} if event.note == NO_NOTE else dump_note(event.note)
    if isinstance(event, Scored):
        return {"score": event.box, **note}
    return {"kept": None if event.kept is None else list(event.kept), "roll": list(event.dice), **note}


def read_game(data: bytes) -> Game:
    """A game from a file's contents. Every event is checked against the rules."""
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
    return load_game(document)


def load_game(document: object) -> Game:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise MalformedError(f'not an exported game: "format" is not "{FORMAT}"')
    version = _field(document, "version", int)
    if version != VERSION:
        raise MalformedError(
            f"the game has format version {quoted(version)}, but this release reads {VERSION}"
        )
    rules = read_rules(_field(document, "rules", str))
    seats = []
    for number, player in enumerate(_field(document, "players", list), 1):
        with _place(f"player {number}"):
            seats.append(load_seat(player))
    with _place("start"):
        start = _load_start(document["start"], rules) if document.get("start") is not None else None
    mode = _one_of(document, "mode", MODES)
    seed, rematch = _field(document, "seed", str, ""), _field(document, "rematch", int, 0)
    game = Game.replay(Setup(rules, seated(seats), seed, mode, start, rematch))
    for number, item in enumerate(_field(document, "events", list), 1):
        with _place(f"event {number} (turn {game.turn_number} of {quoted(game.seat.name)})"):
            game = game.play(_load_event(item, game))
    return game


def load_seat(item: object) -> Seat:
    bot = _field(item, "bot", str, "")
    name, advice = person(_field(item, "name", str)).name, _one_of(item, "advice", ADVICE_LEVELS[::-1])
    return Seat(name, read_bot(bot) if bot else None, advice, _field(item, "assisted", bool, False))


def load_goal(value: object) -> Goal:
    if value == "win":
        return "win"
    if value is None or (type(value) is int and 0 <= value <= MAX_TARGET):
        return value
    raise MalformedError(f'a goal is a score or "win", not {quoted(value)}')


def load_note(item: Json, position: Position) -> Note:
    first_try = None
    if item.get("first_try") is not None:
        first_try = _load_move(item["first_try"], position.card.rules)
        if first_try not in position.moves():
            raise IllegalError("the first try is not a legal move")
    hint, best_for_goal = _field(item, "hint", bool, False), _field(item, "best_for_goal", bool, False)
    return Note(hint, first_try, load_goal(item.get("goal")), best_for_goal)


def load_puzzle(item: Json) -> Puzzle:
    rules = read_rules(_field(item, "rules", str))
    start, tempting = _load_start(item.get("start"), rules), _load_move(item.get("tempting"), rules)
    return Puzzle(start, _field(item, "theme", str), tempting, item.get("target"))


def _load_move(item: object, rules: Rules) -> Move:
    if box := _field(item, "score", str, ""):
        return Score(rules.box(box).name)
    return Hold(ordered(_dice(item, "hold")))


def _load_start(item: object, rules: Rules) -> Start:
    boxes = _field(item, "boxes", dict)
    sheet = Sheet.of(
        rules, {box: _field(boxes, box, int) for box in boxes}, _field(item, "yahtzee_bonus", int, 0)
    )
    return Start.of(sheet, _dice(item, "dice"), _field(item, "rolls_left", int, ROLLS))


def _load_event(item: object, game: Game) -> Event:
    if not isinstance(item, dict) or ("score" in item) == ("roll" in item):
        raise MalformedError('an event is an object with either "roll" or "score"')
    note = load_note(item, game.position)
    if "score" in item:
        return Scored(game.rules.box(_field(item, "score", str)).name, note)
    unstated = None if game.dice else ()
    kept = unstated if item.get("kept") is None else ordered(_dice(item, "kept"))
    return Rolled(read_hand(_dice(item, "roll")), kept, note)


def _dice(item: object, key: str) -> Dice:
    typed = isinstance(item, dict) and isinstance(item.get(key), str)
    return read_faces(_field(item, key, str) if typed else _field(item, key, list))


def _field(item: object, key: str, kind: type[T], default: T | None = None) -> T:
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
    value = _field(item, key, str, choices[0]).strip().casefold()
    if value not in choices:
        raise MalformedError(f"{quoted(key)} must be one of {', '.join(choices)}, not {quoted(value)}")
    return value


@contextmanager
def _place(where: str) -> Iterator[None]:
    try:
        yield
    except AdvisorError as error:
        raise type(error)(f"{where}: {error}") from None
