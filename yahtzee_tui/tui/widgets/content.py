"""Small pieces of `Content`. It is only ever assembled, never parsed, so a name cannot become markup."""

from collections.abc import Iterable
from itertools import accumulate

from textual.content import Content
from textual.style import Style

from ...text.lines import Line, Part, line, plain, wrap

Text = Content | str

MUTED, FAINT, KEY = "$muted", "$faint", "bold $accent"

_ROLES = {
    "muted": MUTED,
    "faint": FAINT,
    "accent": "$accent",
    "good": "$success",
    "bad": "$error",
    "info": "$primary",
    "bar": "$primary",
    "die": "reverse $die",
}


def styled(part: Part) -> Content:
    """A line of a report, in the theme's colours."""
    return Content.assemble(*((span.text, style_for(span.style)) for span in line(part)))


def style_for(roles: str) -> str:
    return " ".join(
        f"${role}" if role.startswith("seat") else _ROLES.get(role, role) for role in roles.split()
    )


def styled_lines(lines: Iterable[Line]) -> Content:
    return stacked(map(styled, lines))


def stacked(rows: Iterable[Text]) -> Content:
    return Content("\n").join(rows)


def wrapped(content: Content, width: int) -> list[Content]:
    """Broken where reports are, which is never between two dice."""
    rows = []
    for paragraph in content.split("\n"):
        ends = accumulate(len(plain(row).rstrip()) + 1 for row in wrap(paragraph.plain, width))
        rows += [row.rstrip() for row in paragraph.divide(list(ends)[:-1])]
    return rows


def muted(text: str) -> Content:
    return Content.styled(text, MUTED)


def link(text: Text, action: str) -> Content:
    """A click on it runs one of the screen's actions."""
    return Content.assemble(text).stylize(Style.from_meta({"@click": f"screen.{action}"}))


def key_link(key: str, does: str, action: str) -> Content:
    return link(Content.assemble((key, KEY), f"\N{NO-BREAK SPACE}{does}"), action)


def left(text: Text, width: int) -> Content:
    return Content.assemble(text).truncate(max(width, 1), ellipsis=True, pad=True)


def right(text: Text, width: int) -> Content:
    content = Content.assemble(text)
    return content.pad_left(max(width - content.cell_length, 0))


def apart(start: Text, end: Text, width: int) -> Content:
    """One at each end of the line; the start gives way."""
    end = Content.assemble(end)
    return Content.assemble(left(start, width - end.cell_length - 1), " ", end)


def first_fitting(width: int, *choices: Text) -> Content:
    contents = [Content.assemble(choice) for choice in choices]
    return next((content for content in contents if content.cell_length <= width), contents[-1])


def bar(share: float, width: int, style: str = "$primary", reach: float = 0) -> Content:
    """Solid as far as `share`, and dashed from there to `reach`."""
    whole, half = divmod(round(share * width * 2), 2)
    solid = "━" * whole + "╸" * half
    return Content.assemble((solid, style), ("╌" * (round(reach * width) - len(solid)), FAINT)).truncate(
        width, pad=True
    )
