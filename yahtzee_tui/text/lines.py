"""Lines of styled text, which are Rich's `Text`, and their layout. A report is a list of them.

A style is a string of roles and effects, such as "bold accent". `palette` gives the roles their colours on
standard output, and `tui.widgets.content` in the app. Nothing here parses markup, or changes its arguments.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from rich.cells import cell_len
from rich.style import Style
from rich.text import Span, Text, TextType

if TYPE_CHECKING:
    from rich.console import Console

Wording = TypeVar("Wording", bound=TextType | list[Text])

_BETWEEN_DICE = re.compile(r"(?<=\b\d) (?=\d\b)")
# Rich breaks at any space, even a no-break one, so it is shown Unicode's non-characters in their place.
_GLUE, _NO_BREAK_GLUE = "\ufdd0", "\ufdd1"
_UNGLUED = str.maketrans({_GLUE: " ", _NO_BREAK_GLUE: "\N{NO-BREAK SPACE}"})


def muted(text: str) -> Text:
    return Text.styled(text, "muted")


def heading(text: str) -> Text:
    return Text.styled(text, "bold accent")


def width_of(text: TextType | list[Text]) -> int:
    """Return the cells that a line takes, or the widest of several."""
    return max(map(width_of, text), default=0) if isinstance(text, list) else cell_len(str(text))


def first_fitting(width: int, choices: Iterable[Wording]) -> Wording:
    """Return the first choice that is no wider than `width`, or else the last."""
    for choice in choices:
        if width_of(choice) <= width:
            break
    return choice


def left(text: TextType, width: int, pad: bool = True) -> Text:
    """Return the text at the left of `width` cells, ending in an ellipsis if it is too long."""
    line = Text.assemble(text)
    line.truncate(max(width, 1), overflow="ellipsis", pad=pad)
    return line


def right(text: TextType, width: int) -> Text:
    """Return the text at the right of `width` cells. It is never cut, since it is a figure."""
    return Text.assemble(" " * (width - width_of(text)), text)


def apart(start: TextType, end: TextType, width: int) -> Text:
    """Return a line with a text at each end. If they do not fit, the first is cut."""
    return Text.assemble(left(start, width - width_of(end) - 1), " ", end)


def indented(lines: Iterable[Text], by: int) -> list[Text]:
    return [Text.assemble(" " * by, line) for line in lines]


def with_gaps(paragraphs: Iterable[list[Text]]) -> list[Text]:
    """Join paragraphs of lines, with a blank line between each two."""
    return [line for paragraph in paragraphs for line in (Text(), *paragraph)][1:]


@cache
def _console() -> "Console":
    """Rich lays text out through a console. This one prints nothing, and leaves room for any table."""
    from rich.console import Console

    return Console(width=10_000, height=1, legacy_windows=False)


def wrap(text: TextType, width: int) -> list[Text]:
    """Break a text into lines, but never between two dice."""
    glued = Text.assemble(text)
    if glued.cell_len <= width and "\n" not in glued:
        return [glued]
    glued.plain = _BETWEEN_DICE.sub(_GLUE, glued.plain).replace("\N{NO-BREAK SPACE}", _NO_BREAK_GLUE)
    lines = list(glued.wrap(_console(), max(width, 1)))
    for line in lines:
        line.plain = line.plain.translate(_UNGLUED).rstrip(" ")
    return lines


def columns(
    header: Sequence[str],
    rows: Iterable[Sequence[TextType | list[Text]]],
    aligns: str,
    gap: int = 2,
    widths: Sequence[int] = (),
) -> list[Text]:
    """Return a table, with a < or > in `aligns` for each column. An empty header is left out.

    A column is as wide as its contents, unless it has one of `widths`, within which it wraps.
    A cell may be several lines.
    """
    from rich.table import Table

    table = Table.grid(padding=(0, gap, 0, 0), collapse_padding=False)
    limits = widths or [0] * len(aligns)
    for align, width in zip(aligns, limits, strict=True):
        table.add_column(justify="left" if align == "<" else "right", width=width or None)
    for row in [[*map(muted, header)], *rows] if header else rows:
        table.add_row(*map(_cell, row, limits))
    return [
        Text.assemble(*((text, " ".join(style.meta) if style else "") for text, style, _ in segments))
        for segments in _console().render_lines(table, pad=False)
    ]


def _cell(text: TextType | list[Text], width: int) -> Text:
    """Return a table's cell.

    Its roles are no colours yet, so they pass through Rich as the styles' metadata.
    """
    if not isinstance(text, list):
        text = wrap(text, width) if width else [Text.assemble(text)]
    cell = Text("\n").join(text)
    cell.spans = [Span(start, end, _style_with_roles(roles)) for start, end, roles in cell.spans]
    return cell


@cache
def _style_with_roles(roles: str) -> Style:
    return Style(meta=dict.fromkeys(roles.split()))
