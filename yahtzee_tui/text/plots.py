"""Bars, histograms and line charts in block and box characters."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, pairwise
from statistics import fmean

from rich.text import Text

from .lines import left, muted

CHART_MARGIN = 6
"""The width of a chart's scale."""

_EIGHTHS = " ▁▂▃▄▅▆▇█"


def bar(share: float, width: int, style: str = "bar", reach: float = 0) -> Text:
    """Return a bar that is solid as far as `share` of its width, and dashed from there to `reach`."""
    whole, half = divmod(round(share * width * 2), 2)
    solid = "━" * whole + "╸" * half
    return left(Text.assemble((solid, style), ("╌" * (round(reach * width) - len(solid)), "faint")), width)


def progress_bar(label: str, share: float, width: int) -> Text:
    room = max(width - len(label) - 5, 0)
    done = int(share * room)
    return Text.assemble(
        muted(f"{label} "),
        ("█" * done, "bar"),
        ("░" * (room - done), "faint"),
        muted(f"{int(share * 100):>3}%"),
    )


def _bars_row(row: int, eighths: Sequence[int], styles: Sequence[str], thickness: int, slot: int = 0) -> Text:
    """Return one row, counted from the bottom, of upright bars whose heights are in eighths of a row."""
    blocks = (_EIGHTHS[min(max(tall - 8 * row, 0), 8)] * thickness for tall in eighths)
    return Text.assemble(*zip((block.ljust(slot) for block in blocks), styles, strict=True))


def round_step(least: float) -> int:
    """Return the first of 1, 2, 5, 10, 20, 50... that is at least so much."""
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)


def histogram(chances: Mapping[int, float], shown: range, lit: range, width: int, height: int) -> list[Text]:
    """Return a plot of the scores in `shown`, with those in `lit` in colour."""
    step = -(-len(shown) // width)
    starts = shown[::step]
    thickness = min(width // len(starts), 4)
    sums = [sum(chances.get(score, 0) for score in range(start, start + step)) for start in starts]
    eighths = [round(total / max(sums) * height * 8) for total in sums]
    styles = ["bar" if start + step // 2 in lit else "faint" for start in starts]
    lines = [_bars_row(row, eighths, styles, thickness) for row in reversed(range(height))]
    tick = round_step(6 * step / thickness)
    axis, labels = ["─"] * (len(starts) * thickness), ""
    for score in shown:
        at = (score - shown.start) // step * thickness
        if score % tick == 0 and at + len(str(score)) <= width:
            axis[at] = "┬"
            labels = labels.ljust(at) + str(score)
    return [*lines, Text.styled("".join(axis), "faint"), muted(labels)]


def chart(
    series: Mapping[str, Sequence[float]],
    width: int,
    height: int,
    floor: float | None = None,
    ceiling: float = 0,
) -> list[Text]:
    """Return a line for each style's values, stretched or averaged to the width."""
    width -= CHART_MARGIN
    fitted = {style: _resampled(values, width) for style, values in series.items()}
    low = min(map(min, fitted.values())) if floor is None else floor
    span = max(max(ceiling, *map(max, fitted.values())) - low, height - 1)
    grid = [[(" ", "")] * width for _ in range(height)]
    for style, points in fitted.items():
        rows = [round((point - low) / span * (height - 1)) for point in points]
        for at, (here, there) in enumerate(pairwise([rows[0], *rows])):
            for row in range(min(here, there), max(here, there)):
                grid[row][at] = "│", style
            leaving, arriving = ("─", "─") if here == there else ("╯", "╭") if there > here else ("╮", "╰")
            grid[here][at], grid[there][at] = (leaving, style), (arriving, style)
    return [
        Text.assemble(_scale_mark(low + span * row / (height - 1)), ("┤", "faint"), *grid[row])
        for row in reversed(range(height))
    ]


def _scale_mark(value: float) -> Text:
    return muted(f"{value:4.0f} " if value < 9999 else f"{value / 1000:3.0f}k ")


def _resampled(values: Sequence[float], width: int) -> list[float]:
    cuts = [len(values) * at // width for at in range(width + 1)]
    return [fmean(values[start : max(end, start + 1)]) for start, end in pairwise(cuts)]


def growth(chances: Sequence[float], lit: int, wanted: int, width: int, height: int) -> list[Text]:
    """Return a bar for the chance within 1, 2... rolls, as far as `wanted` if that leaves gaps between them.

    The bar for `lit` rolls is always there, and stands out.
    """
    room = width - CHART_MARGIN
    step = round_step(lit / room)
    slot = max(min(room // max(wanted, lit), 4), 2 if 2 * lit <= room else 1)
    shown = range((lit - 1) % step + 1, len(chances) + 1, step)[: room // slot]
    thickness = max(slot - 1, 1)
    eighths = [max(round(chances[rolls - 1] * height * 8), chances[rolls - 1] > 0) for rolls in shown]
    styles = ["accent" if rolls == lit else "bar" for rolls in shown]
    lines = []
    for row in reversed(range(height)):
        scale = {height - 1: "100%", (height - 1) / 2: "50%", 0: "0%"}.get(row)
        bars = _bars_row(row, eighths, styles, thickness, slot)
        lines.append(Text.assemble(muted(f"{scale or '':>4} "), ("┤" if scale else "│", "faint"), bars))
    return [*lines, Text.assemble(muted("rolls".ljust(CHART_MARGIN)), _roll_labels(shown, lit, slot))]


def _roll_labels(shown: range, lit: int, slot: int) -> Text:
    """Return the numbers below the bars. The lit one has a mark, so that it can be found without colour."""
    cells = [(" ", "")] * (len(shown) * slot)

    def put(rolls: int, text: str, style: str) -> None:
        indent = max((slot - len(text)) // 2, 0) if slot > 3 else 0
        start = min(shown.index(rolls) * slot + indent, len(cells) - len(text))
        if all(char == " " for char, _ in cells[max(start - 1, 0) : start + len(text) + 1]):
            cells[start : start + len(text)] = [(char, style) for char in text]

    put(lit, f"▸{lit}", "bold accent")
    every = {1: 10, 2: 5}.get(slot, 1)
    for rolls in shown[every - 1 :: every]:
        put(rolls, str(rolls), "muted")
    return Text.assemble(*cells)
