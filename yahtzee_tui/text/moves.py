"""Moves in a sentence."""

from advisor import Hold, Position
from advisor.rules.dice import spaced
from advisor.rules.position import Move


def move_done(move: Move, position: Position) -> str:
    """As a sentence's subject: `Holding 3 3`, or `12 in Fours`."""
    if isinstance(move, Hold):
        return f"Holding {spaced(move.dice)}" if move.dice else "Rerolling all"
    box = position.card.rules.box(move.box)
    return f"{position.card.entry(box, position.dice).points} in {box.label}"
