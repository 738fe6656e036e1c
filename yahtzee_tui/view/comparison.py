"""Why a move is best, as plain data for an interface that lays out its own tables."""

from advisor import Advice
from advisor.advice.phrases import move_with_points
from advisor.advice.reasons import explain
from advisor.advice.words import fine_percent, loss
from advisor.game.events import Goal
from advisor.rules.position import Move

from ..text.advice import points_by_part, reason_wordings
from ..text.names import goal_text
from .model import Data

_MOST_MOVES = 10


class Table(Data, frozen=True):
    titles: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class MoveComparison(Data, frozen=True):
    best: str
    reason: str
    parts: Table | None
    """Where the points of the best move and of one other come from. There is none with only one move."""
    moves: Table


def compare(advice: Advice, goal: Goal, yours: Move | None) -> MoveComparison:
    position, best = advice.position, advice.moves[0].move
    yours = yours if yours in position.moves() else None
    parts = None
    if reason := explain(advice, yours):
        names = (move_with_points(move, position, short=True) for move in (best, reason.against))
        rows = (tuple(map(str, row[:3])) for row in points_by_part(position, (best, reason.against)))
        parts = Table(("Expected points", *names), tuple(rows))
    moves = []
    for ranked in advice.moves[:_MOST_MOVES]:
        figure = fine_percent(ranked.value)
        if goal is None:
            figure = loss(ranked.cost) if ranked.cost else "best"
        moves.append((move_with_points(ranked.move, position), figure, f"{ranked.expected:.1f}"))
    titles = "Move", "Cost" if goal is None else f"Chance {goal_text(goal)}", "Expected score"
    return MoveComparison(
        move_with_points(best, position),
        reason_wordings(advice, yours)[0],
        parts,
        Table(titles, tuple(moves)),
    )
