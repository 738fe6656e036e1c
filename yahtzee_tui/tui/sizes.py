"""The sizes of terminal that the screens are laid out for."""

from typing import Literal

from textual.geometry import Size

Layout = Literal["narrow", "regular", "wide"]

SMALLEST, REGULAR, WIDE = Size(60, 20), Size(80, 24), Size(110, 36)

WIDTHS = [(0, "-narrow"), (REGULAR.width, "-regular"), (WIDE.width, "-wide")]
HEIGHTS = [(0, "-short"), (REGULAR.height, "-fair"), (WIDE.height, "-tall")]
"""Breakpoints, which give a screen these classes for the stylesheet."""


def _holds(size: Size, needed: Size) -> bool:
    return size.width >= needed.width and size.height >= needed.height


def is_too_small(size: Size) -> bool:
    return not _holds(size, SMALLEST)


def layout_for(size: Size) -> Layout:
    return "wide" if _holds(size, WIDE) else "regular" if _holds(size, REGULAR) else "narrow"
