"""Stand-ins of the same width for characters that the terminal's encoding lacks."""

import codecs
import io
import os
import sys

_STAND_INS = {
    glyph: plain
    for glyphs, plain in (
        ("╭╮╰╯┤├┬┴┌┐└┘┼╴╶╵╷✓✚", "+"),
        ("┏┓┗┛┃■█▅▆▇▉▊▋", "#"),
        ("━", "="),
        ("─−–╸╺╌▔", "-"),
        ("│▏▎▍▐▌▕", "|"),
        ("●", "O"),
        ("○", "o"),
        ("▀▝▘", "'"),
        ("·•…░▁▂▃▄▗▖", "."),
        ("►▸›→", ">"),
        ("‹←⏎", "<"),
        ("▲↑", "^"),
        ("▼▾↓", "v"),
        ("≈±", "~"),
        ("×", "x"),
        ("\N{NO-BREAK SPACE}", " "),
        ("★◆♣♥♠", "*"),
    )
    for glyph in glyphs
}


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    from rich.cells import cell_len  # Most runs never get here, and need not wait for Rich.

    if not isinstance(error, UnicodeEncodeError):
        raise error
    missing = error.object[error.start : error.end]
    return "".join(_STAND_INS.get(char, "?" * cell_len(char)) for char in missing), error.end


def can_show(glyphs: str) -> bool:
    """Whether the terminal's encoding has these characters, so that none needs a stand-in."""
    encoding = sys.__stderr__.encoding if sys.__stderr__ else "utf-8"
    return glyphs.encode(encoding, "ignore").decode(encoding) == glyphs


def use_stand_ins() -> None:
    """Set up the output. A pipe or a file gets UTF-8, as Windows' code page would lose many names."""
    codecs.register_error("stand-in", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            is_settled = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if is_settled else "utf-8", errors="stand-in")
