"""Linear equations in whole numbers, solved exactly.

Eliminating in fractions is too slow for the hundreds of unknowns that eight dice can have. Instead, floats
give the solution's next few binary digits from an exact remainder, as in long division, until there are
enough digits to recognise the fractions. Those are then checked exactly.
"""

from fractions import Fraction

import numpy as np

from .turn import Array

_BITS_A_STEP = 30
"""Few enough for floats to get right, and for the remainder to stay within 64 bits."""


def solve_exactly(matrix: Array, constants: Array) -> tuple[Array, int]:
    """Return the numerators of x in `matrix @ x == constants`, and their common denominator.

    The matrix must be well conditioned, with entries of at most about 20 bits, and x must be small.
    """
    inverse, remainder = np.linalg.inv(matrix), constants
    scaled, bits = np.zeros(len(matrix), object), 0
    while True:
        for _ in range(max(bits // _BITS_A_STEP // 2, 4)):
            remainder = remainder << _BITS_A_STEP
            digits = np.rint(inverse @ remainder).astype(np.int64)
            remainder = remainder - matrix @ digits
            scaled = (scaled << _BITS_A_STEP) + digits.astype(object)
            bits = bits + _BITS_A_STEP
        denominator = _likely_denominator(scaled, bits)
        numerators = (scaled * denominator + (1 << bits - 1)) >> bits
        if _solves(matrix, numerators, constants.astype(object) * denominator):
            return numerators, denominator


def _likely_denominator(scaled: Array, bits: int) -> int:
    """Find the fractions' denominator. So many binary places fit only one that has half as many."""
    most, denominator = 1 << bits // 2 - 8, 1
    for number in set(scaled.tolist()):
        if most // denominator > 1:
            fraction = Fraction(number * denominator, 1 << bits)
            denominator *= fraction.limit_denominator(most // denominator).denominator
    return denominator


def _solves(matrix: Array, unknowns: Array, constants: Array) -> bool:
    return all(
        row[row != 0].astype(object) @ unknowns[row != 0] == constant
        for row, constant in zip(matrix, constants, strict=True)
    )
