"""A move in words, in each form that a sentence may need."""

from ..rules.dice import spaced
from ..rules.position import Hold, Move, Position
from ..rules.rule_sets import Rules


def move_label(move: Move, rules: Rules) -> str:
    """Name a move, as in `Hold 3 3` or `Score Fours`."""
    if isinstance(move, Hold):
        return f"Hold {spaced(move.dice)}" if move.dice else "Reroll all"
    return f"Score {rules.box(move.box).label}"


def move_with_points(move: Move, position: Position, short: bool = False) -> str:
    """Name a move with its points, as in `Hold 3 3` or `Score Fours: 12`."""
    if isinstance(move, Hold):
        return move_label(move, position.card.rules)
    box = position.card.rules.box(move.box)
    return f"Score {box.short if short else box.label}: {position.entry(box).points}"


def move_as_subject(move: Move, position: Position) -> str:
    """Name a move to begin a sentence, as in `Holding 3 3` or `12 in Fours`."""
    if isinstance(move, Hold):
        return f"Holding {spaced(move.dice)}" if move.dice else "Rerolling all"
    return "{} in {}".format(*_entry(move.box, position))


def move_as_object(move: Move, position: Position) -> str:
    """Name a move within a sentence, as in `holding the 4` or `a zero in Ones`."""
    if not isinstance(move, Hold):
        points, label = _entry(move.box, position)
        return f"{points or 'a zero'} in {label}"
    if move.dice:
        return f"holding the {move.dice[0]}" if len(move.dice) == 1 else f"holding {spaced(move.dice)}"
    return "rerolling all" if len(position.dice) > 1 else "rerolling"


def _entry(name: str, position: Position) -> tuple[int, str]:
    box = position.card.rules.box(name)
    return position.entry(box).points, box.label
