"""Numbers and moves as people read them."""

from fractions import Fraction
from math import ceil


def percent(chance: float | Fraction, digits: int = 1) -> str:
    """Format a chance, which shows as 0% or 100% only if it is so."""
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    text, step = f"{float(chance) * 100:.{digits}f}", 10**-digits
    if float(text) == 0:
        return f"<{step:.{digits}f}%"
    return f">{100 - step:.{digits}f}%" if float(text) == 100 else f"{text}%"


def fine_percent(chance: float | Fraction) -> str:
    """Format a chance with more digits where it is small, as long shots differ by little."""
    return percent(chance, 3 if chance < 0.01 else 2 if chance < 0.1 else 1)


def about(chance: float) -> str:
    """Format an estimated chance, which is never called certain or impossible."""
    text = percent(min(max(chance, 1e-9), 1 - 1e-9), 0)
    return f"≈{text}" if text[0].isdigit() else text


def one_in(chance: float | Fraction) -> str:
    if chance in (0, 1):
        return "certain" if chance else "impossible"
    times = float(1 / chance)
    if times < 1.005:
        return "all but certain"
    digits = 2 if times < 10 else 1 if times < 100 else 0
    return f"1 in {times:,.{digits}f}"


def signed(number: float, digits: int = 1) -> str:
    text = f"{abs(number):.{digits}f}"
    return text if float(text) == 0 else f"{'+' if number > 0 else '−'}{text}"


def loss(cost: float, unit: str = "") -> str:
    """Format what a move gives up against the best. Only an equal move shows no loss."""
    if not cost:
        return "equal"
    digits = 1 if cost >= 0.095 else 2 if cost >= 0.0095 else 3
    return f"−{cost:.{digits}f}{unit}" if cost >= 0.0005 else f"<0.001{unit}"


def counted(count: int, noun: str, plural: str = "") -> str:
    """Put a number before a noun, as in `1 roll` or `2 rolls`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def estimate(mean: float, error: float) -> str:
    """Format an estimate with its error, which is rounded up so that it never shows as none."""
    return f"≈{mean:.1f} ±{max(ceil(error * 10), 1) / 10:.1f}"
