"""Textual's POSIX driver, mended where a terminal closes, is suspended, or sends what Textual misreads."""

import os
import re
import select
import signal
import termios
from codecs import getincrementaldecoder
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, TextIO, cast

from textual import events
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.constants import ESCAPE_DELAY
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

from .keyboard import with_ctrl_by_place
from .messages import Notice

_ESC = "\x1b"
_WITH_ALT = re.compile("\x1b([^[O\x1b\t\x7fbf])")
"""A key with Alt, but for the start of a longer sequence and the editing keys that Textual knows."""


def _in_kitty_form(text: str, after_esc: bool) -> str:
    """Rewrite Esc and a key in the Kitty protocol: as Alt and the key if they came together, else as two.

    Textual waits for more after either, and then drops the Esc. The Kitty protocol leaves it no such doubt.
    """
    text = _WITH_ALT.sub(lambda key: f"{_ESC}[{ord(key[1])};3u", text)
    return f"[27u{text}" if after_esc and not text.startswith(("[", "O")) else text


def messages_in(reads: Iterable[bytes]) -> Iterator[Message]:
    """Yield the keys, clicks and reports in what a terminal has sent. An empty read stands for a pause."""
    parser, decoder = XTermParser(), getincrementaldecoder("utf-8")("replace")
    text = ""
    for read in reads:
        text = _in_kitty_form(decoder.decode(read, final=not read), after_esc=text.endswith(_ESC))
        messages: list[Message] = []
        for character in text:
            fed = parser.feed(character)
            messages += _without_stray_keys(fed) if character == _ESC else fed
        messages += _without_stray_keys(parser.tick())
        for message in messages:
            if not isinstance(message, events.Key):
                yield message
            elif message.character == "\N{REPLACEMENT CHARACTER}":
                yield Notice("That key was not UTF-8, so it was left out.", error=True)
            else:
                yield with_ctrl_by_place(message)


def _without_stray_keys(messages: Iterable[Message]) -> list[Message]:
    """Drop the keys that Textual makes of a sequence that it gives up on, at a pause or the next Esc."""
    return [each for each in messages if not isinstance(each, events.Key) or each.key == "escape"]


class _Output:
    """The terminal's output, which swallows errors.

    An error would end Textual's writer, for which the app then waits for ever.
    """

    def __init__(self, file: TextIO) -> None:
        self._file = file

    def write(self, text: str) -> None:
        try:
            self._file.write(text)
            self._file.flush()
        except OSError:
            with open(os.devnull, "wb") as nowhere:  # Also for what is printed on leaving.
                os.dup2(nowhere.fileno(), self._file.fileno())

    def flush(self) -> None:
        """Do nothing, since every write is flushed already."""


class TerminalDriver(LinuxDriver):
    def __init__(self, app: App[Any], **options: Any) -> None:
        self._modes: list[Any] | None = None
        super().__init__(app, **options)
        self._file = cast(Any, _Output(cast(TextIO, self._file)))

    def start_application_mode(self) -> None:
        super().start_application_mode()  # type: ignore[no-untyped-call]
        with suppress(termios.error):
            self._modes = termios.tcgetattr(self.fileno)

    def run_input_thread(self) -> None:
        for message in messages_in(self._reads()):
            self.process_message(message)

    def _reads(self) -> Iterator[bytes]:
        with suppress(OSError):
            while not self.exit_event.is_set():
                if not select.select([self.fileno], [], [], ESCAPE_DELAY)[0]:
                    yield b""
                elif read := os.read(self.fileno, 4096):
                    yield read
                else:
                    break
        if not self.exit_event.is_set():  # It has closed, and only a controlling terminal says so itself.
            signal.raise_signal(signal.SIGHUP)

    def _sigtstp_application(self, *_: object) -> None:
        """Suspend the whole process group, so that the shell stops waiting for a wrapper like `uv run`."""
        self.suspend_application_mode()
        self._must_signal_resume = True
        os.killpg(0, signal.SIGSTOP)

    def _sigcont_application(self, *_: object) -> None:
        if self._must_signal_resume:
            self.resume_application_mode()
        elif not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._restore_terminal)

    def _restore_terminal(self) -> None:
        """Set the terminal up again after a SIGSTOP, as the shell has since set its own modes."""
        if self._modes and self._key_thread and self._key_thread.is_alive():
            with suppress(termios.error):
                termios.tcsetattr(self.fileno, termios.TCSANOW, self._modes)
            self._enable_bracketed_paste()
            self.send_message(self.SignalResume())
            signal.raise_signal(signal.SIGWINCH)
