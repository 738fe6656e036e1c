"""Styled text in the app: the theme's colour for each role, and text that can be clicked."""

from functools import cache

from rich.style import Style as RichStyle
from rich.text import Text, TextType
from textual.content import Content, Span
from textual.style import Style

from ...text.palette import SEAT_MARKS
from ...view import model

_ROLES = {
    "muted": "$muted",
    "faint": "$faint",
    "accent": "$accent",
    "good": "$success",
    "bad": "$error",
    "info": "$primary",
    "bar": "$primary",
    "die": "reverse $die",
    "cursor": "$block-cursor-text-style on $block-cursor-background",
    "hover": "on $panel",
    **{f"seat{number}": f"$seat{number}" for number in range(len(SEAT_MARKS))},
}


def themed(text: TextType) -> Content:
    """Text as a widget takes it. Its colours are the theme's variables, so they follow a change of theme."""
    text = Text.assemble(text)
    return Content(text.plain, [Span(start, end, theme_style(style)) for start, end, style in text.spans])


@cache
def theme_style(roles: str | RichStyle) -> str | Style:
    """Textual's words for some roles. A Rich style only ever carries metadata, such as a click's action."""
    if isinstance(roles, RichStyle):
        return Style.from_meta(roles.meta)
    return " ".join(_ROLES.get(role, role) for role in roles.split())


def link(text: TextType, action: str) -> Text:
    """Text on which a click runs one of the screen's actions."""
    return Text.assemble(text, meta={"@click": f"screen.{action}"})


def as_text(*spans: model.Span) -> Text:
    """Turn spans of a view into styled text."""
    text = Text()
    for span in spans:
        piece = Text.assemble((span.text, span.style))
        text.append(link(piece, span.action) if span.action else piece)
    return text
