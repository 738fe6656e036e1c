"""Styled lines of text: what reports are made of, on standard output and in the app.

Nothing here parses markup, so a player's name can only ever be text.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size


class Span(NamedTuple):
    text: str
    style: str = ""
    """Roles from the palette, separated by spaces."""


Line = list[Span]
Part = str | Span | Line

_BETWEEN_DICE = r"(?<=\b\d) (?=\d\b)"
_DECORATIONS = re.compile("[\ufe00-\ufe0f\U0001f3fb-\U0001f3ff\u20e3]")


def shown(name: str) -> str:
    """Someone's text without control codes, or the marks whose width terminals disagree on."""
    kinds = ((char, unicodedata.category(char)) for char in _DECORATIONS.sub("", name))
    return "".join("?" if kind in ("Cc", "Cs", "Zl", "Zp") else char for char, kind in kinds if kind != "Cf")


def line(*parts: Part) -> Line:
    spans: Line = []
    for part in parts:
        spans += part if isinstance(part, list) else [Span(part) if isinstance(part, str) else part]
    return spans


def muted(text: str) -> Span:
    return Span(text, "muted")


def heading(text: str) -> Line:
    return [Span(text, "bold accent")]


def plain(part: Part) -> str:
    return "".join(span.text for span in line(part))


def width_of(part: Part) -> int:
    return sum(cell_len(span.text) for span in line(part))


def cut(part: Part, width: int) -> Line:
    """No wider than `width`, ending in an ellipsis if anything is lost."""
    spans = line(part)
    if width_of(spans) <= width:
        return spans
    kept: Line = []
    room = width - 1
    for span in spans:
        if cell_len(span.text) > room:
            return [*kept, span._replace(text=set_cell_size(span.text, room) + "…")] if width > 0 else []
        kept.append(span)
        room -= cell_len(span.text)
    return kept


def fit(part: Part, width: int, align: str = "<") -> Line:
    """Exactly `width` cells."""
    spans = cut(part, width)
    spare = width - width_of(spans)
    before = {"<": 0, "^": spare // 2, ">": spare}[align]
    return [span for span in (Span(" " * before), *spans, Span(" " * (spare - before))) if span.text]


def first_fitting(width: int, *choices: Part) -> Line:
    return cut(next((choice for choice in choices if width_of(choice) <= width), choices[-1]), width)


def wrap(part: Part, width: int) -> list[Line]:
    spans = line(part)
    if width_of(spans) <= width:
        return [spans]
    lines: list[Line] = [[]]
    used = 0
    for word in _words(spans, width):
        if used and used + cell_len(plain(word).rstrip()) > width:
            lines.append([])
            used = 0
        used += width_of(word)
        lines[-1] += word if used <= width else [span._replace(text=span.text.rstrip()) for span in word]
    return lines


def _words(spans: Line, width: int) -> list[Line]:
    """With the spaces after each. A word may change style part way, and is split only if it is too wide."""
    words: list[Line] = []
    for span in spans:
        for piece in re.findall(rf"(?:[^ ]|{_BETWEEN_DICE}){{1,{max(width, 1)}}} *| +", span.text):
            unfinished = bool(words) and not words[-1][-1].text.endswith(" ")
            if not unfinished or width_of(words[-1]) + cell_len(piece.rstrip()) > width:
                words.append([])
            words[-1].append(span._replace(text=piece))
    return words


def padded(lines: Sequence[Line], height: int) -> list[Line]:
    return [*lines[:height], *([] for _ in range(height - len(lines)))]


def beside(*blocks: tuple[Sequence[Line], int], gap: Part = " ") -> list[Line]:
    """Blocks side by side, each with its width."""
    height = max(len(lines) for lines, _ in blocks)
    columns = [[fit(row, width) for row in padded(lines, height)] for lines, width in blocks]
    return [joined(cells, gap) for cells in zip(*columns, strict=True)]


def joined(parts: Iterable[Part], gap: Part) -> Line:
    return line(*[each for part in parts for each in (gap, part)][1:])


def indented(lines: Iterable[Line], by: int) -> list[Line]:
    return [line(" " * by, row) for row in lines]


def columns(
    header: Sequence[str], rows: Iterable[Sequence[Part]], aligns: str, gap: str = "  "
) -> list[Line]:
    """A table whose columns are as wide as their contents. An empty header is left out."""
    cells: list[Sequence[Part]] = [[muted(title) for title in header], *rows] if header else list(rows)
    widths = [max(width_of(row[at]) for row in cells) for at in range(len(aligns))] if cells else []
    return [joined(map(fit, row, widths, aligns), gap) for row in cells]
