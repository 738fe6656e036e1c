"""Puzzles as JSON, in the words of the game format."""

from ..game.record import Json, dump_move, dump_start, load_move, load_start, read_field
from ..rules.stored import dump_rules, load_rules
from .drills import Puzzle


def dump_puzzle(puzzle: Puzzle) -> Json:
    return {
        **dump_rules(puzzle.start.sheet.card.rules),
        "start": dump_start(puzzle.start),
        "theme": puzzle.theme,
        "tempting": dump_move(puzzle.tempting),
        "target": puzzle.target,
    }


def load_puzzle(item: Json) -> Puzzle:
    rules = load_rules(read_field(item, "rules", str), item.get("rule_set"))
    start, tempting = load_start(item.get("start"), rules), load_move(item.get("tempting"), rules)
    return Puzzle(start, read_field(item, "theme", str), tempting, item.get("target"))
