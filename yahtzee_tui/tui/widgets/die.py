"""How a die is drawn."""

from functools import cache
from typing import Literal

from rich.text import Text
from textual.widgets import Static

from .content import themed

DieSize = Literal["tight", "small", "medium", "large"]

_PIPS = {
    0: ("   ", "   ", "   "),
    1: ("   ", " ● ", "   "),
    2: ("●  ", "   ", "  ●"),
    3: ("●  ", " ● ", "  ●"),
    4: ("● ●", "   ", "● ●"),
    5: ("● ●", " ● ", "● ●"),
    6: ("● ●", "● ●", "● ●"),
}


@cache
def face_rows(face: int, size: DieSize, tint: str) -> list[Text]:
    """Return a die's rows.

    Its inside is in reverse video, which is solid in any theme and with no colour at all.
    """
    if size == "large":
        top, middle, bottom = (
            f" {'  '.join(cell * 2 for cell in row)} ".replace("●", "█") for row in _PIPS[face]
        )
        insides = [top, " " * len(top), middle, " " * len(top), bottom]
    else:
        insides = [f" {' '.join(row)} " if size == "medium" else " ".join(row) for row in _PIPS[face]]
    start, end = ("", " ") if size == "tight" else "▐▌"
    body = [Text.assemble((start, tint), (inside, f"{tint} reverse"), (end, tint)) for inside in insides]
    if size in ("tight", "small"):
        return body
    wide = len(insides[0])
    return [Text.styled(f"▗{'▄' * wide}▖", tint), *body, Text.styled(f"▝{'▀' * wide}▘", tint)]


class DieFace(Static):
    """One die on its own, as an ornament."""

    def __init__(self, size: DieSize, face: int, tint: str) -> None:
        super().__init__(themed(Text("\n").join(face_rows(face, size, tint))))
