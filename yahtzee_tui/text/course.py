"""A chart of each player's expected final score, turn by turn."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from math import ceil

from rich.text import Text

from advisor.game.events import Played
from advisor.learn.review import Review

from .lines import muted
from .plots import CHART_MARGIN, chart
from .seats import colour

BLUNDER = "▼", "bad bold"
AXIS_ROWS = 2


def _moments(review: Review, seat: int) -> dict[int, float]:
    """Return the time of each of a player's events, in turns from the start, by its step."""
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


def turn_axis(turns: range, columns: int, marked: Iterable[int] = ()) -> list[Text]:
    """Return the foot of a chart over a game, with a blunder's mark in each of the `marked` columns."""
    axis, labels = [("─", "faint")] * columns, ""
    for at, turn in enumerate(turns):
        axis[column := at * columns // len(turns)] = "┬", "faint"
        if columns >= 3 * len(turns) or at % 2 == 0:
            labels = labels.ljust(column) + str(turn)
    for column in marked:
        axis[column] = BLUNDER
    return [
        Text.assemble(("└".rjust(CHART_MARGIN), "faint"), *axis),
        muted("turn".ljust(CHART_MARGIN) + labels),
    ]


def blunders(review: Review, seats: Sequence[int]) -> list[int]:
    """Return the steps of the blunders to mark. They are marked only when one seat is drawn alone."""
    decisions = review.players[seats[0]].decisions if len(seats) == 1 else ()
    return [decision.step for decision in decisions if decision.grade == "blunder"]


def blunder_legend(review: Review, seats: Sequence[int]) -> Text:
    return Text.assemble(BLUNDER, muted(" blunder")) if blunders(review, seats) else Text()


def course_chart(review: Review, seats: Sequence[int], width: int, height: int) -> list[Text]:
    """Return a chart over the turns that these seats played. The last of them is drawn on top."""
    moments = {seat: _moments(review, seat) for seat in seats}
    times = [time for each in moments.values() for time in each.values()]
    if not times:
        return []
    before, columns = int(min(times)), width - CHART_MARGIN
    turns = range(before + 1, ceil(max(times)) + 1)
    series = {}
    for seat in seats:
        places = {step: int((time - before) / len(turns) * columns) for step, time in moments[seat].items()}
        course, starts = review.players[seat].course, list(places.values())
        series[colour(review.game, seat)] = [course[bisect_right(starts, x)] for x in range(columns)]
    marked = [places[step] for step in blunders(review, seats)]
    return [*chart(series, width, height - AXIS_ROWS), *turn_axis(turns, columns, marked)]
