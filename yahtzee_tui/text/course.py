"""The course of a game: each player's expected final score, turn by turn."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence

from advisor.game.events import Played
from advisor.learn.review import Review

from .lines import Line, Span, line, muted
from .names import colour
from .plots import CHART_MARGIN, chart

BLUNDER = Span("▲", "bad bold")
AXIS_ROWS = 2


def _moments(review: Review, seat: int) -> dict[int, float]:
    """By step: when each of a player's events fell, in turns from the start."""
    steps = {
        step: before.turn_number
        for step, (before, event) in enumerate(review.game.steps())
        if before.to_move == seat and isinstance(event, Played)
    }
    events, seen = Counter(steps.values()), Counter[int]()
    moments = {}
    for step, turn in steps.items():
        seen[turn] += 1
        moments[step] = turn - 1 + (seen[turn] - 0.5) / events[turn]
    return moments


def turn_axis(turns: int, columns: int, marked: Iterable[int] = ()) -> list[Line]:
    """The foot of a chart over a game, with a blunder's mark in each of the `marked` columns."""
    axis, labels = [Span("─", "faint")] * columns, ""
    for turn in range(turns):
        axis[turn * columns // turns] = Span("┬", "faint")
        if columns >= 3 * turns or turn % 2 == 0:
            labels = labels.ljust(turn * columns // turns) + str(turn + 1)
    for column in marked:
        axis[column] = BLUNDER
    return [
        line(Span("└".rjust(CHART_MARGIN), "faint"), axis),
        line(muted("turn".ljust(CHART_MARGIN) + labels)),
    ]


def course_chart(review: Review, seats: Sequence[int], width: int, height: int) -> list[Line]:
    """The last of the seats is drawn on top. A seat alone has its blunders marked on the axis."""
    turns, columns = len(review.game.rules.boxes), width - CHART_MARGIN
    series = {}
    for seat in seats:
        moments, course = _moments(review, seat), review.players[seat].course
        places = [int(moment / turns * columns) for moment in moments.values()]
        series[colour(review.game, seat)] = [course[bisect_right(places, x)] for x in range(columns)]
    decisions = review.players[seats[-1]].decisions if len(seats) == 1 else ()
    blunders = [int(moments[each.step] / turns * columns) for each in decisions if each.grade == "blunder"]
    return [*chart(series, width, height - AXIS_ROWS), *turn_axis(turns, columns, blunders)]
