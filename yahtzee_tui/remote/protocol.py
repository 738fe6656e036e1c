"""The messages between a guest and a host, as JSON. Each is checked as it is read."""

import json
import re
from dataclasses import replace
from typing import Any, NamedTuple

from advisor import Hold, IllegalError, MalformedError, Score
from advisor.errors import quoted
from advisor.game.events import Note
from advisor.game.game import Game
from advisor.game.record import Json, check_rolls, dump_note, load_game, load_note, read_field, with_events
from advisor.rules.rule_sets import Rules

from ..session import commands as do

VERSION = 1

_TOKEN = re.compile(r"[0-9a-f]{32,64}")
_LONGEST_TEXT = 300


class RefusedError(IllegalError):
    """The other end will not go on, or cannot be understood."""

    def __init__(self, why: object, is_final: bool = True) -> None:
        super().__init__(str(why)[:_LONGEST_TEXT])
        self.is_final = is_final
        """Whether trying again is of no use."""

    @property
    def message(self) -> Json:
        return {"protocol": VERSION, "refused": str(self), "final": self.is_final}


def parse(text: object) -> Json:
    try:
        message = json.loads(text) if isinstance(text, str) else None
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise MalformedError("a message must be a JSON object")
    return message


def _check_version(guests: int, hosts: int) -> None:
    if guests != hosts:
        older = "the guest" if guests < hosts else "the host"
        versions = f"the host speaks protocol {quoted(hosts)} and the guest {quoted(guests)}"
        raise RefusedError(f"{versions}, so {older} must upgrade; or open the link in a browser")


class Hello(NamedTuple):
    """A guest's first message."""

    token: str
    """It stands for the seat, and brings its player back."""
    name: str = ""
    advice: str = ""
    unfinished: str = ""
    """The id of a game of this table whose end the guest has not seen."""

    @property
    def message(self) -> Json:
        return {"protocol": VERSION, **self._asdict()}


def read_hello(message: Json) -> Hello:
    _check_version(read_field(message, "protocol", int), VERSION)
    hello = Hello(*(read_field(message, key, str, "") for key in Hello._fields))
    check_token(hello.token)
    return hello


def check_token(token: str) -> None:
    if not _TOKEN.fullmatch(token):
        raise MalformedError("a token is 32 to 64 hexadecimal digits")


GuestCommand = do.Decided | do.SetLevel | do.Undo | do.MoveEntry | do.Rename | do.Leave | do.Skip


def dump_command(command: GuestCommand) -> Json:
    match command:
        case do.Decided(held, note, move):
            deed = (
                {"do": "score", "box": move.box}
                if isinstance(move, Score)
                else {"do": "roll" if move else "hold"}
            )
            return {**deed, "held": sorted(held), "note": dump_note(note)}
        case do.SetLevel(level):
            return {"do": "level", "level": level}
        case do.MoveEntry(_, box, to):
            return {"do": "move", "box": box, "to": to}
        case do.Rename(_, name):
            return {"do": "rename", "name": name}
        case do.Leave(_, bot):
            return {"do": "leave", "bot": bot}
    return {"do": "undo" if isinstance(command, do.Undo) else "skip"}


def read_command(message: Json, game: Game, seat: int) -> GuestCommand:
    """No message names a seat or a face, so a guest can speak only for their own, and supply no dice."""
    match deed := read_field(message, "do", str):
        case "hold" | "roll" | "score":
            held, note = _places(message, "held", game.rules.dice), _note(message, game.rules)
            if deed == "score":
                return do.Decided(held, note, Score(read_field(message, "box", str)))
            kept = game.kept(held & frozenset(range(len(game.dice))))
            return do.Decided(held, note, Hold(kept) if deed == "roll" else None)
        case "level":
            return do.SetLevel(read_field(message, "level", str))
        case "move":
            return do.MoveEntry(seat, read_field(message, "box", str), read_field(message, "to", str))
        case "rename":
            return do.Rename(seat, read_field(message, "name", str))
        case "leave":
            return do.Leave(seat, read_field(message, "bot", str, "") or None)
        case "undo":
            return do.Undo()
        case "skip":
            return do.Skip()
    raise MalformedError(f"no command is called {quoted(deed)}")


def _places(message: Json, key: str, count: int) -> frozenset[int]:
    places: list[Any] = read_field(message, key, list, [])
    if not all(type(at) is int and 0 <= at < count for at in places):
        raise MalformedError(f"{quoted(key)} must hold places from 0 to {count - 1}")
    return frozenset(places)


def _note(message: Json, rules: Rules) -> Note:
    return load_note(read_field(message, "note", dict, {}), rules)


class Update(NamedTuple):
    """The whole table, as the host tells it to one guest after every change."""

    game: Game
    seat: int
    held: frozenset[int]
    note: Note
    """Of the guest's own decision."""
    tally: dict[str, int]
    started: bool
    guests: frozenset[int]
    away: frozenset[int]
    vacant: frozenset[int]
    done: int
    """The number of the guest's last command that the host has dealt with."""
    error: str
    """Why that was refused, if it was."""


class UpdateReader:
    """It remembers the last game, as playing on from that is far quicker than replaying it."""

    def __init__(self) -> None:
        self._last: tuple[Json, list[Any], Game] | None = None

    def __call__(self, message: Json) -> Update:
        if "refused" in message:
            raise RefusedError(read_field(message, "refused", str), read_field(message, "final", bool, True))
        _check_version(VERSION, read_field(message, "protocol", int))
        game, seat = self._game(read_field(message, "game", dict)), read_field(message, "seat", int)
        if seat not in range(len(game.seats)) or game.setup.seats[seat].bot:
            raise MalformedError("the guest has no seat in that game")
        tally = read_field(message, "tally", dict, {})
        return Update(
            game,
            seat,
            _places(message, "held", len(game.dice)),
            _note(message, game.rules).fitting(game.position),
            {name: min(abs(read_field(tally, name, int)), 9999) for name in tally},
            read_field(message, "started", bool),
            _places(message, "guests", len(game.seats)),
            _places(message, "away", len(game.seats)),
            _places(message, "vacant", len(game.seats)),
            read_field(message, "done", int, 0),
            read_field(message, "error", str, "")[:_LONGEST_TEXT],
        )

    def _game(self, document: Json) -> Game:
        events, head = read_field(document, "events", list), document | {"events": None}
        if self._last and self._last[0] == head and self._last[1] == events[: len(self._last[1])]:
            game = with_events(self._last[2], events[len(self._last[1]) :])
        else:
            game = load_game(document)
        setup = game.setup
        if setup.mode != "ordinary" or setup.start or setup.guided or not (setup.uuid and setup.started):
            raise MalformedError("that is no game for a shared table")
        if game.over:
            check_rolls(game)
        elif setup.seed:
            game = replace(game, setup=replace(setup, seed=""))
        self._last = head, events, game
        return game
