"""Games as JSON, as they are exported and stored. `docs/reference/files.md` describes the format.

Each `...Json` struct is the shape of one object in that format. Its `of` makes it from the game's own value,
and its `load` checks it against the rules and gives that value back. Keys are written in the order of the
fields, and games are recognised by digests of that text, so the order must stay.
"""

import json
from datetime import UTC, datetime
from typing import Annotated, Any, Self
from uuid import UUID

from msgspec import UNSET, Meta, Struct, UnsetType, field, structs, to_builtins

from ..errors import IllegalError, MalformedError, quoted, within
from ..rules.dice import ordered, read_faces, read_hand, spaced, without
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
from .seats import ADVICE_LEVELS, MAX_SEATS, Seat, normalize_name, read_bot, seated, with_handicap
from .setup import KINDS, Setup, Start
from .validation import validate

FORMAT = "yahtzee-game"
VERSION = 4
MAX_BYTES = 1_000_000

Json = dict[str, Any]
EditTime = Annotated[int, Meta(ge=0, lt=2**62)]
_Faces = list[Any] | str
"""Dice as a list, or as text such as "33556". `read_faces` checks each face."""

_EVENT_KEYS = ("roll", "score", "write", "card", "leave", "join", "return", "skip", "pass", "end")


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


class MoveJson(Struct, omit_defaults=True):
    hold: _Faces | None = None
    score: str | None = None

    @classmethod
    def of(cls, move: Move) -> Self:
        return cls(hold=list(move.dice)) if isinstance(move, Hold) else cls(score=move.box)

    def load(self, rules: Rules) -> Move:
        if self.score:
            return Score(rules.box(self.score).name)
        if self.hold is None:
            raise MalformedError("'hold' is missing")
        return Hold(ordered(read_faces(self.hold, rules.dice)))


class NoteJson(Struct, omit_defaults=True, kw_only=True):
    """A move's note. In an event, its keys follow the event's own."""

    hint: bool = False
    first_try: MoveJson | None = None
    goal: Any = None
    best_for_goal: bool = False

    @classmethod
    def of(cls, note: Note, **event_fields: Any) -> Self:
        first_try = MoveJson.of(note.first_try) if note.first_try else None
        return cls(
            hint=note.hint,
            first_try=first_try,
            goal=note.goal,
            best_for_goal=note.best_for_goal,
            **event_fields,
        )

    def load(self, rules: Rules) -> Note:
        first_try = self.first_try.load(rules) if self.first_try else None
        return Note(self.hint, first_try, load_goal(self.goal), self.best_for_goal)


class _RollJson(NoteJson):
    kept: _Faces | UnsetType | None = UNSET
    roll: _Faces = ""


class _ScoreJson(NoteJson):
    score: str


class _WriteJson(NoteJson):
    write: str
    points: int
    extra: bool = False


class _CardJson(Struct, omit_defaults=True):
    """A paper card: its boxes, or else only its total."""

    boxes: dict[str, int] | None = None
    yahtzee_bonus: int | None = None
    total: int | None = None

    @classmethod
    def of(cls, sheet: Sheet) -> Self:
        return (
            cls(total=sheet.card.score)
            if sheet.is_total_only
            else cls(dict(sheet.points), sheet.yahtzee_bonus)
        )

    def load(self, rules: Rules) -> Sheet:
        if self.boxes is not None:
            return Sheet.of(rules, self.boxes, self.yahtzee_bonus or 0)
        if self.total is None:
            raise MalformedError("'total' is missing")
        return Sheet.of_total(rules, self.total)


class _OtherEventJson(Struct, omit_defaults=True):
    """Any event that is not a move. One field says which it is, and `bot` goes with `leave`."""

    card: _CardJson | None = None
    leave: int | None = None
    bot: str | None = None
    join: bool = False
    return_: int | None = field(default=None, name="return")
    skip: bool = False
    pass_: int | None = field(default=None, name="pass")
    end: bool = False


class StartJson(Struct, kw_only=True):
    boxes: dict[str, int]
    yahtzee_bonus: int = 0
    dice: _Faces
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
        events=[_event_json(event) for event in game.events],
    )
    return dump_struct(document)


def dump_struct(struct: Struct) -> Json:
    """Return a struct as the dictionaries and lists that `json.dumps` takes."""
    document: Json = to_builtins(struct)
    return document


def dump_move(move: Move) -> Json:
    return dump_struct(MoveJson.of(move))


def dump_event(event: Event) -> Json:
    return dump_struct(_event_json(event))


def _event_json(event: Event) -> Struct:
    match event:
        case Rolled(dice, kept, note):
            return _RollJson.of(note, kept=None if kept is None else list(kept), roll=list(dice))
        case Scored(box, note):
            return _ScoreJson.of(note, score=box)
        case Written(box, points, extra, note):
            return _WriteJson.of(note, write=box, points=points, extra=extra)
        case Copied(sheet):
            return _OtherEventJson(card=_CardJson.of(sheet))
        case Left(seat, bot):
            return _OtherEventJson(leave=seat, bot=bot)
        case Joined():
            return _OtherEventJson(join=True)
        case Returned(seat):
            return _OtherEventJson(return_=seat)
        case Skipped():
            return _OtherEventJson(skip=True)
        case Passed(seat):
            return _OtherEventJson(pass_=seat)
        case Ended():
            return _OtherEventJson(end=True)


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


def load_event(item: object, rules: Rules) -> Event:
    keys = [key for key in _EVENT_KEYS if isinstance(item, dict) and item.get(key) is not None]
    match keys:
        case ["roll"]:
            roll = validate(item, _RollJson)
            kept = ordered(read_faces(roll.kept, rules.dice)) if isinstance(roll.kept, list | str) else None
            return Rolled(read_hand(roll.roll, rules.dice), kept, roll.load(rules))
        case ["score"]:
            score = validate(item, _ScoreJson)
            return Scored(rules.box(score.score).name, score.load(rules))
        case ["write"]:
            write = validate(item, _WriteJson)
            return Written(rules.box(write.write).name, write.points, write.extra, write.load(rules))
        case [key]:
            return _load_other_event(validate(item, _OtherEventJson), key, rules)
    raise MalformedError(f"an event is an object with one of {', '.join(map(quoted, _EVENT_KEYS))}")


def _load_other_event(event: _OtherEventJson, key: str, rules: Rules) -> Event:
    if event.card is not None:
        return Copied(event.card.load(rules))
    if event.leave is not None:
        return Left(event.leave, read_bot(event.bot) if event.bot else None)
    if event.return_ is not None:
        return Returned(event.return_)
    if event.pass_ is not None:
        return Passed(event.pass_)
    if event.join:
        return Joined()
    if event.skip:
        return Skipped()
    if event.end:
        return Ended()
    raise MalformedError(f"{quoted(key)} must be true, not False")


def load_goal(value: object) -> Goal:
    if value == "win":
        return "win"
    if value is None or (type(value) is int and 0 <= value <= MAX_TARGET):
        return value
    raise MalformedError(f'a goal is a score or "win", not {quoted(value)}')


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
