"""Every move, ranked by the points of this turn alone."""

from fractions import Fraction

from rich.text import Text

from advisor import Position
from advisor.advice.phrases import move_with_points
from advisor.advice.words import counted, loss
from advisor.rules.dice import spaced
from advisor.rules.position import Move

from .fractions import is_readable, with_decimal
from .lines import columns, first_fitting, heading, muted, wrap


def this_turn_report(
    position: Position, means: dict[Move, Fraction], yours: Move | None, width: int
) -> list[Text]:
    """Return the moves with their mean points, which `means` has best first."""
    (best_move, best), *_ = means.items()
    rolled = f"{spaced(position.dice)}, {counted(position.rolls_left, 'roll')} left"
    lines = [
        heading(rolled if position.dice else "Before the first roll"),
        *wrap(
            "The most points in this turn alone, with any bonus that it earns. Later turns do not count.",
            width,
        ),
    ]
    if not position.dice:
        return lines + wrap(Text.styled(f"{with_decimal(best)} points on average", "bold"), width)
    rows = []
    for move, mean in means.items():
        mark, style = ("► ", "good bold") if move == best_move else ("  ", "")
        name = Text.assemble(
            (mark + move_with_points(move, position), style), muted(" (yours)" if move == yours else "")
        )
        gap = float(best - mean)
        cost = "" if move == best_move else f"−{gap:.2f}" if gap >= 0.01 else loss(gap)
        rows.append(
            (name, f"{float(mean):.2f}", cost, muted(str(mean) if is_readable(mean) else "see --json"))
        )
    titles = ("  Move", "mean points", "cost", "exact")
    tables = (columns(titles[:count], [row[:count] for row in rows], "<>><"[:count]) for count in (4, 3))
    return [*lines, Text(), *first_fitting(width, tables)]
