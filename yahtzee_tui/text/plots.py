"""Bars, histograms and line charts in block and box characters."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import fmean

from .lines import Line, Span, line, muted

CHART_MARGIN = 6
"""The width of a chart's scale."""


def bar(share: float, width: int, style: str = "bar") -> Span:
    whole, half = divmod(round(share * width * 2), 2)
    return Span(("━" * whole + "╸" * half).ljust(width), style)


def progress_bar(label: str, share: float, width: int) -> Line:
    room = max(width - len(label) - 5, 0)
    done = int(share * room)
    return line(
        muted(f"{label} "),
        Span("█" * done, "bar"),
        Span("░" * (room - done), "faint"),
        muted(f"{int(share * 100):>3}%"),
    )


def histogram(chances: Mapping[int, float], shown: range, lit: range, width: int, height: int) -> list[Line]:
    """The scores in `shown`, with those in `lit` in colour."""
    step = -(-len(shown) // width)
    starts = shown[::step]
    thickness = min(width // len(starts), 4)
    sums = [sum(chances.get(score, 0) for score in range(start, start + step)) for start in starts]
    eighths = [round(total / max(sums) * height * 8) for total in sums]
    styles = ["bar" if start + step // 2 in lit else "faint" for start in starts]
    lines = [
        [
            Span(" ▁▂▃▄▅▆▇█"[min(max(tall - 8 * row, 0), 8)] * thickness, style)
            for tall, style in zip(eighths, styles, strict=True)
        ]
        for row in reversed(range(height))
    ]
    tick = next(tick for tick in (1, 2, 5, 10, 20, 50, 100, 200, 500) if tick * thickness / step >= 6)
    axis, labels = ["─"] * (len(starts) * thickness), ""
    for score in shown:
        at = (score - shown.start) // step * thickness
        if score % tick == 0 and at + len(str(score)) <= width:
            axis[at] = "┬"
            labels = labels.ljust(at) + str(score)
    return [*lines, line(Span("".join(axis), "faint")), line(muted(labels))]


def chart(
    series: Mapping[str, Sequence[float]], width: int, height: int, floor: float | None = None
) -> list[Line]:
    """A line for each style's values, stretched or averaged to the width."""
    width -= CHART_MARGIN
    fitted = {style: _resampled(values, width) for style, values in series.items()}
    low = min(map(min, fitted.values())) if floor is None else floor
    span = max(max(map(max, fitted.values())) - low, height - 1)
    grid = [[Span(" ")] * width for _ in range(height)]
    for style, points in fitted.items():
        rows = [round((point - low) / span * (height - 1)) for point in points]
        for at, (here, there) in enumerate(pairwise([rows[0], *rows])):
            for row in range(min(here, there), max(here, there)):
                grid[row][at] = Span("│", style)
            leaving, arriving = ("─", "─") if here == there else ("╯", "╭") if there > here else ("╮", "╰")
            grid[here][at], grid[there][at] = Span(leaving, style), Span(arriving, style)
    return [
        line(muted(f"{low + span * row / (height - 1):4.0f} "), Span("┤", "faint"), grid[row])
        for row in reversed(range(height))
    ]


def _resampled(values: Sequence[float], count: int) -> list[float]:
    cuts = [len(values) * at // count for at in range(count + 1)]
    return [fmean(values[start : max(end, start + 1)]) for start, end in pairwise(cuts)]
