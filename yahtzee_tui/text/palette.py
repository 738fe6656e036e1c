"""What each role in a line looks like on standard output. No state is texts by colour alone."""

SEAT_MARKS = "●✚■◆♣♥♠★"

_SEATS = "cyan", "yellow", "green", "magenta", "bright_blue", "red", "bright_green", "bright_magenta"
_ROLES = {
    "faint": "dim",
    "accent": "yellow",
    "good": "green",
    "bad": "red",
    "info": "cyan",
    "bar": "blue",
    "die": "reverse",
    **{f"seat{number}": colour for number, colour in enumerate(_SEATS)},
}


def style_of(roles: str) -> str:
    """Return the roles in Rich's words, with the terminal's own colours."""
    return " ".join(_ROLES.get(role, role) for role in roles.split() if role != "muted")
