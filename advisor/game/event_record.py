"""A game's events and moves as JSON, in the format that `record.py` gives to whole games."""

from typing import Any, Self

from msgspec import UNSET, Struct, UnsetType, field, to_builtins

from ..errors import MalformedError, quoted
from ..rules.dice import ordered, read_faces, read_hand
from ..rules.position import Hold, Move, Score
from ..rules.rule_sets import Rules
from ..rules.sheet import Sheet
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
    Returned,
    Rolled,
    Scored,
    Skipped,
    Written,
)
from .seats import read_bot
from .validation import validate

Json = dict[str, Any]
FacesJson = list[Any] | str
"""Dice as a list, or as text such as "33556". `read_faces` checks each face."""

_EVENT_KEYS = ("roll", "score", "write", "card", "leave", "join", "return", "skip", "pass", "end")


class MoveJson(Struct, omit_defaults=True):
    hold: FacesJson | None = None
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
    kept: FacesJson | UnsetType | None = UNSET
    roll: FacesJson = ""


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
