"""What a terminal's bytes are read as. Each case is a list of reads, in which an empty one is a pause."""

from unittest.mock import patch

import pytest

pytest.importorskip("termios", reason="the driver is for POSIX")

from textual import constants, events

from yahtzee_tui.tui.driver import messages_in


def _read(*reads):
    now = 0.0

    def in_time():
        nonlocal now
        for read in (*reads, b""):
            now += 0 if read else 2 * constants.ESCAPE_DELAY
            yield read

    with patch("textual._parser.get_time", lambda: now):
        messages = list(messages_in(in_time()))
    return " ".join(each.key if isinstance(each, events.Key) else type(each).__name__ for each in messages)


@pytest.mark.parametrize(
    ("reads", "meant"),
    [
        ([b"\x1b"], "escape"),
        ([b"\x1b", b" "], "escape space"),
        ([b"\x1b", b"\raq"], "escape enter a q"),
        ([b"\x1b", b"", b"[A"], "escape left_square_bracket A"),
        ([b"\x1b", b"\x1b", b"a"], "escape escape a"),
        ([b"\x1b", b"[A"], "up"),
        ([b"\x1b", b"OP"], "f1"),
        ([b"\x1b \x1b\r"], "alt+space alt+enter"),
        ([b"\x1ba\x1baq"], "alt+a alt+a q"),
        ([b"\x1b6"], "alt+6"),
        ([b"\x1bO\x1bO"], ""),
        ([b"\x1b\t\x1b\x7f"], "shift+tab ctrl+w"),
        ([b"\x1b[?1;2c\x1b[B"], "down"),
        ([b"\x1b[1;5X", b"", b"a"], "a"),
        ([b"\xe9", b"", b"\r"], "Notice enter"),
        ([b"a\xe9\ra"], "a Notice enter a"),
        ([b"\xc3", b"\xa9"], "é"),
        ([b"\x1b[1079;5u\x1b[1089;5u\x1b[950;5u"], "ctrl+p ctrl+c ctrl+z"),
        ([b"\x1b[1079;;1079u"], "з"),
        ([b"\x1b[200~a b\x1b", b"[201~\x1b[<0;3;4M"], "Paste MouseDown"),
    ],
    ids=repr,
)
def test_bytes_are_read_as_they_were_meant(reads, meant):
    assert _read(*reads) == meant


def test_no_key_with_alt_is_read_as_a_plain_one():
    for code in {*range(1, 128), ord("ф")} - {27}:
        assert all("+" in key for key in _read(2 * f"\x1b{chr(code)}".encode()).split()), code
