"""Puzzles as JSON, built from the parts of the game format."""

from typing import Any

from msgspec import Struct

from ..game.event_record import Json, MoveJson, dump_struct
from ..game.record import StartJson
from ..game.validation import validate
from ..rules.stored import dump_rules, load_rules
from .drills import Puzzle


class _PuzzleJson(Struct, omit_defaults=True, kw_only=True):
    rules: str
    rule_set: Any = None
    start: StartJson
    tempting: MoveJson
    target: int | None = None


def dump_puzzle(puzzle: Puzzle) -> Json:
    record = _PuzzleJson(
        **dump_rules(puzzle.rules),
        start=StartJson.of(puzzle.start),
        tempting=MoveJson.of(puzzle.tempting),
    )
    # A stored drill is found by its text, which has always held the target, even when it is null.
    return dump_struct(record) | {"target": puzzle.target}


def load_puzzle(item: object) -> Puzzle:
    record = validate(item, _PuzzleJson)
    rules = load_rules(record.rules, record.rule_set)
    return Puzzle(record.start.load(rules), record.tempting.load(rules), record.target)
