"""Fractions, which may have thousands of digits."""

from decimal import MAX_EMAX, Context, Decimal
from fractions import Fraction

from advisor.advice.words import fine_percent, one_in, percent

_LONGEST_READ = 10**24
_BIGGEST_READ = 10**12


def in_full(fraction: Fraction) -> str:
    """Return the fraction as `str` would give it, without its limit on the digits of an integer."""
    top, bottom = (f"{Decimal(number):f}" for number in fraction.as_integer_ratio())
    return top if bottom == "1" else f"{top}/{bottom}"


def is_readable(fraction: Fraction) -> bool:
    return fraction.denominator < _LONGEST_READ


def with_decimal(number: Fraction) -> str:
    """Return a number as `70/3 = 23.3333`, or as the decimal alone if the fraction is too long to read."""
    decimal = f"{float(number):.4f}"
    return f"{number} = {decimal}" if is_readable(number) else decimal


def brief(chance: Fraction) -> str:
    """Return the fraction if it can be read, and otherwise a close percentage."""
    return str(chance) if is_readable(chance) else percent(chance, 6)


def rarity(chance: Fraction) -> str:
    """Return the chance as odds, such as `1 in 21.7`, or `1 in 4.6 × 10^31`."""
    if not chance or chance * _BIGGEST_READ > 1:
        return one_in(chance)
    times = Context(2, Emax=MAX_EMAX).create_decimal(chance.denominator // chance.numerator)
    return f"1 in {times:.1e}".replace("e+", " × 10^")


def stated(chance: Fraction) -> str:
    """Return the chance in every form, such as `25/162 = 15.4%, 1 in 6.48`."""
    if chance.denominator == 1:
        return f"{percent(chance)}, {rarity(chance)}"
    if is_readable(chance):
        return f"{chance} = {fine_percent(chance)}, {rarity(chance)}"
    return f"{percent(chance, 4)}, {rarity(chance)}"
