"""A distribution of final scores: its plot and its figures."""

from advisor import Distribution
from advisor.advice.words import percent

from .lines import Line, Span, joined, line, muted, wrap
from .plots import histogram


def plot(spread: Distribution, width: int, height: int) -> list[Line]:
    """The outermost half percent at each end is left off, and the middle 80% is in colour."""
    shown = range(spread.quantile(0.005), spread.quantile(0.995) + 1)
    return histogram(
        spread.chances, shown, range(spread.quantile(0.1), spread.quantile(0.9) + 1), width, height
    )


def figures(spread: Distribution, width: int) -> list[Line]:
    facts = {
        "Mean": f"{spread.mean:.2f}",
        "standard deviation": f"{spread.sd:.2f}",
        "median": str(spread.median),
        "middle 80%": f"{spread.quantile(0.1)} to {spread.quantile(0.9)}",
        "upper bonus": percent(spread.upper_bonus, 2),
    }
    low, high = spread.quantile(0.05), spread.quantile(0.97)
    step = next((step for step in (5, 10, 25) if (high - low) / step <= 5), 50)
    marks = range(low // step * step + step, high + 1, step)
    reach = joined(
        (line(muted(f"{mark}+ "), percent(spread.at_least(mark), 2)) for mark in marks), muted(", ")
    )
    said = joined(
        (line(muted(f"{name} "), Span(value, "bold")) for name, value in facts.items()), muted(", ")
    )
    return [*wrap(said, width), *(wrap(line(muted("Chance of "), reach), width) if marks else [])]
