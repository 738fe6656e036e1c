"""The messages between a guest and a host, as JSON. `docs/reference/protocol.md` describes them.

A guest sends a `Hello` and then `CommandMessage`s. The host answers each change with an `UpdateMessage`, or
ends the connection with a refusal. Neither end trusts the other, so every message is checked as it is read.
"""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct, field

from advisor import Hold, IllegalError, MalformedError, Score
from advisor.errors import quoted
from advisor.game.event_record import Json, NoteJson, dump_event, dump_struct, load_event
from advisor.game.events import Note, Rolled, Written
from advisor.game.game import Game
from advisor.game.record import check_rolls, load_game, play_stored_events
from advisor.game.validation import validate

from ..session import commands as do

VERSION = 2

_TOKEN = re.compile(r"[0-9a-f]{32,64}")
_MAX_TEXT_LENGTH = 300
_MAX_WINS = 9999
_SHARED_MODES = "ordinary", "real-dice", "scorepad"

GuestCommand = do.Decided | do.Entered | do.SetLevel | do.Undo | do.SeatCommand | do.Skip


class _Versioned(Struct):
    """The key that every version has, so that a newer peer is called newer and not malformed."""

    protocol: int


class _RefusalMessage(Struct):
    refused: str
    final: bool = True
    removed: bool = False
    protocol: int = VERSION


class Hello(Struct, frozen=True):
    """A guest's first message."""

    token: str = ""
    """A secret of the guest's choosing. The same token gets the same seat again."""
    name: str = ""
    advice: str = ""
    unfinished: str = ""
    """The id of a game of this table whose end the guest has not seen."""
    watching: bool = False
    """Whether a page that has no seat was watching."""
    protocol: int = VERSION

    @property
    def message(self) -> Json:
        return dump_struct(self)


class CommandMessage(Struct, omit_defaults=True):
    """Any later message from a guest. Which of the last keys it needs depends on `do`."""

    do: str
    game: str
    """The id of the game that the command is for."""
    after: int = -1
    """The number of events that the guest had seen. A message without it is never on time."""
    number: int = 0
    """The guest's count of its commands, if it wants an answer to this one."""
    held: list[int] | None = None
    note: NoteJson | None = None
    box: str | None = None
    to: str | None = None
    level: str | None = None
    name: str | None = None
    bot: str | None = None
    points: int | None = None
    extra: bool = False
    event: Json | None = None


class UpdateMessage(Struct, kw_only=True):
    """The whole table, as the host sends it to one guest after every change."""

    protocol: int = VERSION
    game: Json
    """The game as it is exported, without its seed until it is over."""
    seat: int
    started: bool
    held: tuple[int, ...] = ()
    note: NoteJson = field(default_factory=NoteJson)
    tally: dict[str, int] = field(default_factory=dict)
    guests: tuple[int, ...] = ()
    away: tuple[int, ...] = ()
    vacant: tuple[int, ...] = ()
    done: int = 0
    error: str = ""


class Update(NamedTuple):
    """An `UpdateMessage` that has been checked, with its game replayed."""

    game: Game
    seat: int
    held: frozenset[int]
    note: Note
    """The note of the decision that this guest is making."""
    tally: dict[str, int]
    started: bool
    guests: frozenset[int]
    away: frozenset[int]
    vacant: frozenset[int]
    done: int
    """The number of the guest's last command that the host has dealt with."""
    error: str
    """Why that command was refused, if it was."""


class RefusedError(IllegalError):
    """The other end will not go on, or cannot be understood."""

    def __init__(self, why: object, is_final: bool = True) -> None:
        super().__init__(str(why)[:_MAX_TEXT_LENGTH])
        self.is_final = is_final
        """Whether trying again is of no use."""

    @property
    def message(self) -> Json:
        return dump_struct(_RefusalMessage(str(self), self.is_final, isinstance(self, RemovedError)))


class RemovedError(RefusedError):
    def __init__(self) -> None:
        super().__init__("the host has removed you from the table")


def parse(text: object) -> Json:
    """Return the JSON object in a WebSocket message's data, and refuse anything else."""
    try:
        message = json.loads(text) if isinstance(text, str) else None
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise MalformedError("a message must be a JSON object")
    return message


def _check_versions(guest: int, host: int) -> None:
    if guest != host:
        older = "the guest" if guest < host else "the host"
        versions = f"the host speaks protocol {quoted(host)} and the guest {quoted(guest)}"
        raise RefusedError(f"{versions}, so {older} must upgrade; or open the link in a browser")


def read_hello(message: Json) -> Hello:
    _check_versions(guest=validate(message, _Versioned).protocol, host=VERSION)
    hello = validate(message, Hello)
    if not _TOKEN.fullmatch(hello.token):
        raise MalformedError("a token is 32 to 64 lower-case hexadecimal digits")
    return hello


def dump_command(command: GuestCommand, game: Game, number: int = 0) -> Json:
    """Return the message for a command that is made in this game as it stands."""

    def message(action: str, **details: Any) -> Json:
        return dump_struct(CommandMessage(action, game.setup.uuid, len(game.events), number, **details))

    match command:
        case do.Decided(held, note, Score(box)):
            return message("score", held=sorted(held), note=NoteJson.of(note), box=box)
        case do.Decided(held, note, move):
            return message("roll" if move else "hold", held=sorted(held), note=NoteJson.of(note))
        case do.SetLevel(level):
            return message("level", level=level)
        case do.Entered(event):
            return message("enter", event=dump_event(event))
        case do.WriteFor(_, box, points, extra):
            return message("write", box=box, points=points, extra=extra)
        case do.Correct(_, box, points, extra):
            return message("correct", box=box, points=points, extra=extra)
        case do.MoveEntry(_, box, to, points):
            return message("move", box=box, to=to, points=points)
        case do.Rename(_, name):
            return message("rename", name=name)
        case do.Leave(_, bot):
            return message("leave", bot=bot)
    return message("undo" if isinstance(command, do.Undo) else "skip")


def read_command(request: CommandMessage, game: Game, seat: int) -> GuestCommand:
    """Return the command in a message from the guest in this seat.

    No message names a seat, so a guest can speak only for their own. Faces count only with real dice.
    """
    held = _read_places("held", request.held or [], game.rules.dice)
    note = (request.note or NoteJson()).load(game.rules)
    match request.do:
        case "hold":
            return do.Decided(held, note)
        case "roll":
            return do.Decided(held, note, Hold(game.kept(held & frozenset(range(len(game.dice))))))
        case "score" if request.box is not None:
            return do.Decided(held, note, Score(request.box))
        case "level" if request.level is not None:
            return do.SetLevel(request.level)
        case "move" if request.box is not None and request.to is not None:
            return do.MoveEntry(seat, request.box, request.to, request.points)
        case "enter" if isinstance(event := load_event(request.event, game.rules), Rolled | Written):
            return do.Entered(event)
        case "write" if request.box is not None and request.points is not None:
            return do.WriteFor(seat, request.box, request.points, request.extra)
        case "correct" if request.box is not None and request.points is not None:
            return do.Correct(seat, request.box, request.points, request.extra)
        case "rename" if request.name is not None:
            return do.Rename(seat, request.name)
        case "leave":
            return do.Leave(seat, request.bot or None)
        case "undo":
            return do.Undo()
        case "skip":
            return do.Skip()
        case "score" | "level" | "move" | "rename" | "enter" | "write" | "correct":
            raise MalformedError(f"a key of the command {quoted(request.do)} is missing")
    raise MalformedError(f"no command is called {quoted(request.do)}")


def _read_places(key: str, places: Sequence[int], count: int) -> frozenset[int]:
    """Return indexes of dice or of seats as a set, and refuse any that is not below `count`."""
    if not all(0 <= place < count for place in places):
        raise MalformedError(f"{quoted(key)} must hold places from 0 to {count - 1}")
    return frozenset(places)


class _EventList(Struct):
    events: list[Any]


class UpdateReader:
    """A reader of one connection's updates.

    It remembers the last game, as playing on from that is far quicker than replaying every event.
    """

    def __init__(self) -> None:
        self._last_game: Game | None = None
        self._last_setup: Json = {}
        self._last_events: list[Any] = []

    def __call__(self, message: Json) -> Update:
        """Return the update in a message, or raise a `RefusedError` if the message is a refusal."""
        if "refused" in message:
            refusal = validate(message, _RefusalMessage)
            raise RemovedError() if refusal.removed else RefusedError(refusal.refused, refusal.final)
        _check_versions(guest=VERSION, host=validate(message, _Versioned).protocol)
        update = validate(message, UpdateMessage)
        game = self._load_game(update.game)
        if update.seat not in range(len(game.seats)) or game.setup.seats[update.seat].bot:
            raise MalformedError("the guest has no seat in that game")
        return Update(
            game,
            update.seat,
            _read_places("held", update.held, len(game.dice)),
            update.note.load(game.rules).fitting(game.position),
            {name: min(abs(wins), _MAX_WINS) for name, wins in update.tally.items()},
            update.started,
            _read_places("guests", update.guests, len(game.seats)),
            _read_places("away", update.away, len(game.seats)),
            _read_places("vacant", update.vacant, len(game.seats)),
            update.done,
            update.error[:_MAX_TEXT_LENGTH],
        )

    def _load_game(self, document: Json) -> Game:
        events = validate(document, _EventList).events
        setup_keys = document | {"events": None}
        known = len(self._last_events)
        if self._last_game and setup_keys == self._last_setup and events[:known] == self._last_events:
            game = play_stored_events(self._last_game, events[known:])
        else:
            game = load_game(document)
        setup = game.setup
        if (
            setup.mode not in _SHARED_MODES
            or setup.start
            or setup.guided
            or not (setup.uuid and setup.started)
        ):
            raise MalformedError("that is no game for a shared table")
        if not game.over:
            game = game.with_setup(seed="") if setup.seed else game
        elif not setup.has_real_dice:
            check_rolls(game)
        self._last_game, self._last_setup, self._last_events = game, setup_keys, events
        return game
