"""Bars, histograms and line charts in block and box characters."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from ..text import Line, Span, line, muted


def bar(share: float, width: int, style: str = "bar") -> Span:
    whole, eighths = divmod(round(share * width * 8), 8)
    return Span(("█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()).ljust(width), style)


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
    values: Sequence[float], width: int, height: int, style: str, floor: float | None = None
) -> list[Line]:
    """A line through the values, stretched or averaged to the width."""
    width -= 6
    cuts = [len(values) * at // width for at in range(width + 1)]
    points = [sum(part) / len(part) for a, b in pairwise(cuts) if (part := values[a : max(b, a + 1)])]
    low = min(points) if floor is None else floor
    span = max(max(points) - low, height - 1)
    rows = [round((point - low) / span * (height - 1)) for point in points]
    grid = [[" "] * width for _ in range(height)]
    for at, (here, there) in enumerate(pairwise([rows[0], *rows])):
        for row in range(min(here, there), max(here, there)):
            grid[row][at] = "│"
        grid[here][at], grid[there][at] = "──" if here == there else "╯╭" if there > here else "╮╰"
    return [
        line(
            muted(f"{low + span * row / (height - 1):4.0f} "),
            Span("┤", "faint"),
            Span("".join(grid[row]), style),
        )
        for row in reversed(range(height))
    ]
