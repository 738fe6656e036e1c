"""The three themes. No state is told by colour alone."""

from textual.theme import Theme


def _seats(colours: str) -> dict[str, str]:
    return {f"seat{number}": colour for number, colour in enumerate(colours.split())}


def _in_full_colour(text: str, muted: str, faint: str, cursor: str, accent: str) -> dict[str, str]:
    return {
        "muted": muted,
        "faint": faint,
        "border": accent,
        "border-blurred": faint,
        "block-cursor-background": cursor,
        "block-cursor-foreground": text,
        "block-cursor-blurred-background": cursor,
        "footer-key-foreground": accent,
        "input-selection-background": f"{accent} 35%",
        "link-color": text,
        "link-style": "none",
        "link-color-hover": text,
        "link-style-hover": "underline",
        "link-background-hover": cursor,
        "scrollbar": faint,
        "scrollbar-hover": muted,
        "scrollbar-active": muted,
    }


DARK = Theme(
    "dark",
    primary="#6cb6ff",
    accent="#f2c14e",
    warning="#f2c14e",
    success="#6fd08c",
    error="#f47f74",
    foreground="#dde3ea",
    background="#12161d",
    surface="#1a202a",
    panel="#222a36",
    variables={
        **_in_full_colour("#dde3ea", "#8b96a5", "#3d4757", "#2b3f5e", "#f2c14e"),
        **_seats("#6cb6ff #ffa05c #6fd08c #d8a1ff #5fd7d0 #ff8fb3 #cfd95e #d9bfa0"),
        "die": "#ece8df",
    },
)

LIGHT = Theme(
    "light",
    primary="#1560b8",
    accent="#a8670a",
    warning="#a8670a",
    success="#17753a",
    error="#b5281e",
    foreground="#20262e",
    background="#faf8f2",
    surface="#f1eee4",
    panel="#e5e0d2",
    dark=False,
    variables={
        **_in_full_colour("#20262e", "#626b77", "#c3c2ba", "#d3e1f6", "#a8670a"),
        **_seats("#1560b8 #b34d00 #17753a #7d35b8 #09747a #bd1f62 #676b00 #7a5433"),
        "die": "#2f3b4d",
    },
)

TERMINAL = Theme(
    "terminal",
    ansi=True,
    primary="ansi_cyan",
    accent="ansi_yellow",
    warning="ansi_yellow",
    success="ansi_green",
    error="ansi_red",
    foreground="ansi_default",
    background="ansi_default",
    variables={
        **_seats(
            "ansi_cyan ansi_yellow ansi_green ansi_magenta ansi_bright_blue ansi_red ansi_bright_green"
            " ansi_bright_magenta"
        ),
        **dict.fromkeys(("muted", "faint", "die", "border", "border-blurred"), "ansi_default"),
        **dict.fromkeys(("ansi-foreground", "ansi-background", "surface", "panel"), "ansi_default"),
        **dict.fromkeys(("link-color", "link-color-hover", "link-background-hover"), "ansi_default"),
        "block-cursor-background": "ansi_default",
        "block-cursor-text-style": "reverse",
        "block-cursor-blurred-text-style": "reverse",
        "footer-key-foreground": "ansi_yellow",
        "link-style": "none",
        "link-style-hover": "underline",
        "scrollbar-background": "ansi_default",
    },
)

THEMES = {theme.name: theme for theme in (DARK, LIGHT, TERMINAL)}
