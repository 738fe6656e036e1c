"""What each role in a line looks like under each theme. No state is told by colour alone."""

from functools import cache

from rich.style import Style

THEMES = {"dark": "Dark", "light": "Light", "terminal": "The terminal's own colours"}

SEAT_MARKS = "●▲■◆♣♥♠★"

# By role: dark, light, terminal.
_ROLES = {
    "page": ("#dde3ea on #12161d", "#20262e on #faf8f2", "default on default"),
    "muted": ("#8b96a5", "#626b77", "none"),
    "faint": ("#465061", "#b4b5b0", "dim"),
    "accent": ("#f2c14e", "#96600a", "yellow"),
    "good": ("#6fd08c", "#17753a", "green"),
    "bad": ("#f47f74", "#b5281e", "red"),
    "info": ("#6cb6ff", "#1560b8", "cyan"),
    "bar": ("#4d8fd1", "#5b93d3", "blue"),
    "cursor": ("bold on #2b3a52", "bold on #dbe6f7", "reverse"),
    "strip": ("on #1e2530", "on #e9e5da", "none"),
    "die": ("#aab4c2", "#6b7480", "none"),
    "pip": ("bold #ffffff", "bold #14181d", "bold"),
    "joy": ("bold #12161d on #f2c14e", "bold #20262e on #f7cf62", "bold reverse yellow"),
    "bold": ("bold",) * 3,
    "underline": ("underline",) * 3,
    "seat0": ("#6cb6ff", "#1560b8", "cyan"),
    "seat1": ("#ffa05c", "#b34d00", "yellow"),
    "seat2": ("#6fd08c", "#17753a", "green"),
    "seat3": ("#d8a1ff", "#7d35b8", "magenta"),
    "seat4": ("#5fd7d0", "#09747a", "bright_blue"),
    "seat5": ("#ff8fb3", "#bd1f62", "red"),
    "seat6": ("#cfd95e", "#676b00", "bright_green"),
    "seat7": ("#d9bfa0", "#7a5433", "bright_magenta"),
}


@cache
def style_of(theme: str, roles: str) -> Style:
    column = list(THEMES).index(theme)
    return Style.combine(Style.parse(_ROLES[role][column]) for role in ("page", *roles.split()))
