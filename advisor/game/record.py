"""Games as JSON, as they are exported and stored. `docs/reference/files.md` describes the format.

Each `...Json` struct is the shape of one object in that format. Its `of` makes it from the game's own value,
and its `load` checks it against the rules and gives that value back. Keys are written in the order of the
fields, and games are recognised by digests of that text, so the order must stay.
"""

import json
from datetime import UTC, datetime
from typing import Annotated, Any, Self
from uuid import UUID

from msgspec import UNSET, Meta, Struct, UnsetType, structs

from ..errors import IllegalError, MalformedError, quoted, within
from ..rules.dice import ordered, read_faces, spaced, without
from ..rules.rule_sets import YAHTZEE, Rules
from ..rules.sheet import Sheet
from ..rules.stored import dump_rules, load_rules
from .event_record import FacesJson, Json, dump_event, dump_struct, load_event
from .events import (
    Played,
    Rolled,
)
from .game import Game
from .seats import ADVICE_LEVELS, MAX_SEATS, Seat, normalize_name, read_bot, seated, with_handicap
from .setup import KINDS, Setup, Start
from .validation import validate

FORMAT = "yahtzee-game"
VERSION = 4
MAX_BYTES = 1_000_000

EditTime = Annotated[int, Meta(ge=0, lt=2**62)]


class SeatJson(Struct):
    name: str
    bot: str | None = None
    advice: str = "off"
    assisted: bool = False
    handicap: int | UnsetType = UNSET

    @classmethod
    def of(cls, seat: Seat) -> Self:
        return cls(seat.name, seat.bot, seat.advice, seat.assisted, seat.handicap or UNSET)

    def load(self) -> Seat:
        advice = _read_choice("advice", self.advice, ADVICE_LEVELS[::-1])
        seat = Seat(
            normalize_name(self.name), read_bot(self.bot) if self.bot else None, advice, self.assisted
        )
        return with_handicap(seat, self.handicap or 0)


class StartJson(Struct, kw_only=True):
    boxes: dict[str, int]
    yahtzee_bonus: int = 0
    dice: FacesJson
    rolls_left: int | None = None

    @classmethod
    def of(cls, start: Start) -> Self:
        return cls(
            boxes=dict(start.sheet.points),
            yahtzee_bonus=start.sheet.yahtzee_bonus,
            dice=list(start.dice),
            rolls_left=start.rolls_left,
        )

    def load(self, rules: Rules) -> Start:
        sheet = Sheet.of(rules, self.boxes, self.yahtzee_bonus)
        rolls_left = rules.rolls if self.rolls_left is None else self.rolls_left
        return Start.of(sheet, read_faces(self.dice, rules.dice), rolls_left)


class _Header(Struct):
    """The keys that every version has, so that a newer file is called newer and not malformed."""

    format: str
    version: int


class _GameJson(_Header, omit_defaults=True, kw_only=True):
    """A whole game. Players, start and events are checked one by one, so that a message can say which."""

    uuid: str = ""
    other_ids: list[str] | None = None
    started: str = ""
    rules: str
    rule_set: Any = None
    mode: str | None = None
    seed: str | None = None
    players: list[Any]
    rematch: int = 0
    guided: bool = False
    dice_of: int = 0
    late: int = 0
    start: Any = None
    in_league: bool = True
    practice: list[int] | None = None
    challengers: list[int] | None = None
    is_card: bool = False
    edits: dict[str, tuple[EditTime, ...]] | None = None
    events: list[Any]


# Writing


def write_game(game: Game) -> str:
    """Return an exported game's text, with a line for each key and for each event."""
    document = dump_game(game)
    events = ",\n".join(f"  {json.dumps(event)}" for event in document.pop("events"))
    fields = "".join(f" {json.dumps(key)}: {json.dumps(value)},\n" for key, value in document.items())
    return f'{{\n{fields} "events": [\n{events}\n ]\n}}\n'


def dump_game(game: Game) -> Json:
    setup = game.setup
    document = _GameJson(
        FORMAT,
        VERSION,
        uuid=setup.uuid,
        other_ids=sorted(setup.other_ids) or None,
        started=setup.started.isoformat(timespec="seconds") if setup.started else "",
        **dump_rules(setup.rules),
        mode=setup.mode,
        seed=setup.seed,
        players=[SeatJson.of(seat) for seat in setup.seats],
        rematch=setup.rematch,
        guided=setup.guided,
        dice_of=setup.dice_of,
        late=setup.late,
        start=StartJson.of(setup.start) if setup.start else None,
        in_league=setup.in_league,
        practice=sorted(setup.practice) or None,
        challengers=sorted(setup.challengers) or None,
        is_card=setup.is_card,
        edits=dict(setup.edits) or None,
        events=[dump_event(event) for event in game.events],
    )
    return dump_struct(document)


# Reading


def read_game(data: bytes) -> Game:
    """Return the game in a file's contents, with its events checked against the rules and the seed."""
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
    if game.setup.has_real_dice:
        return game
    if game.setup.seed or game.setup.kind.daily:
        check_rolls(game)
    elif game.over and not game.setup.kind.study:
        # Only a guest's copy lacks its seed, and only until it is over. Nothing vouches for these dice.
        return game.with_setup(mode="real-dice", challengers=frozenset(), is_card=False)
    return game


def check_rolls(game: Game) -> None:
    """Refuse a game in which any roll differs from the dice that its seed gives."""
    for before, event in game.steps():
        if isinstance(event, Rolled):
            rolled = without(ordered(event.dice), event.kept or ())
            expected = ordered(before.waiting_faces()[: len(rolled)])
            if rolled != expected:
                raise IllegalError(
                    f"{_describe_next_event(before)}: the seed rolls {spaced(expected)} here,"
                    f' not {spaced(rolled)}; dice from a real table take the mode "real-dice"'
                )


def load_game(document: object) -> Game:
    """Return the game in parsed JSON, with its events checked against the rules but not against the seed."""
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise MalformedError(f'not an exported game: "format" is not "{FORMAT}"')
    version = validate(document, _Header).version
    if not 1 <= version <= VERSION:
        raise MalformedError(
            f"the game has format version {quoted(version)}, but this release reads 1 to {VERSION}"
        )
    record = validate(document, _GameJson)
    setup = _load_setup(record)
    game = play_stored_events(Game.replay(setup), record.events)
    if len(game.seats) < len(setup.seats):
        raise MalformedError(f"{quoted(setup.seats[-1].name)} is late, but never joins")
    return game


def _load_setup(record: _GameJson) -> Setup:
    rules = load_rules(record.rules, record.rule_set)
    players = []
    for number, player in enumerate(record.players, 1):
        with within(f"player {number}"):
            players.append(validate(player, SeatJson).load())
    with within("start"):
        start = None if record.start is None else validate(record.start, StartJson).load(rules)
    mode = "ordinary" if record.mode is None else _read_choice("mode", record.mode, tuple(KINDS))
    seats = seated(players)
    if record.late not in range(len(seats)):
        raise MalformedError(f"'late' must be 0 to {len(seats) - 1}, not {quoted(record.late)}")
    if record.guided and rules != YAHTZEE:
        raise IllegalError("only a game under the official rules can be guided")
    if record.dice_of not in range(MAX_SEATS):
        raise MalformedError(f"'dice_of' must be 0 to {MAX_SEATS - 1}, not {quoted(record.dice_of)}")
    return Setup(
        rules,
        seats,
        record.seed or "",
        mode,
        start,
        record.rematch,
        record.late,
        record.guided,
        record.dice_of,
        uuid=_read_uuid(record.uuid) if record.uuid else "",
        started=_read_start_time(record.started) if record.started else None,
        other_ids=frozenset(map(_read_uuid, record.other_ids or ())),
        edits=record.edits or {},
        in_league=record.in_league,
        practice=frozenset(range(len(seats))).intersection(record.practice or ()),
        challengers=frozenset(range(len(seats))).intersection(record.challengers or ()),
        is_card=record.is_card,
    )


def play_stored_events(game: Game, items: list[object]) -> Game:
    """Return the game after further events, which are given as parsed JSON."""
    for item in items:
        with within(_describe_next_event(game)):
            event = load_event(item, game.rules)
            if isinstance(event, Played) and event.note.fitting(game.position) != event.note:
                raise IllegalError("the first try is not a legal move")
            if isinstance(event, Rolled) and event.kept is None and not game.dice:
                event = structs.replace(event, kept=())
            game = game.play(event)
    return game


def _read_uuid(text: str) -> str:
    try:
        return str(UUID(text))
    except ValueError:
        raise MalformedError(f"'uuid' must be a UUID, not {quoted(text)}") from None


def _read_start_time(text: str) -> datetime:
    """Return an ISO 8601 time in UTC. A time without a zone is local."""
    try:
        started = datetime.fromisoformat(text).astimezone(UTC)
        started.astimezone()  # This raises if the time cannot be shown in the local zone.
    except (ValueError, OverflowError, OSError):
        raise MalformedError(
            f"'started' must be a time such as 2027-01-31T19:30:00Z, not {quoted(text)}"
        ) from None
    return started


def _read_choice(key: str, text: str, choices: tuple[str, ...]) -> str:
    choice = text.strip().casefold()
    if choice not in choices:
        raise MalformedError(f"{quoted(key)} must be one of {', '.join(choices)}, not {quoted(choice)}")
    return choice


def _describe_next_event(game: Game) -> str:
    return f"event {len(game.events) + 1} (turn {game.turn_number} of {quoted(game.seat.name)})"
