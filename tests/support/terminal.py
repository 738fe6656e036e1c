"""The real program in a real pseudo-terminal. POSIX only."""

import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import termios
import time
from contextlib import suppress

import pyte

from .program import YAHTZEE, environment


def _take_control():
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)


class Terminal:
    """The program leads a session of its own. A `controlling` terminal sends it SIGHUP on closing."""

    def __init__(self, arguments, size=(80, 24), program=YAHTZEE, controlling=False, **variables):
        self._master, self.slave = pty.openpty()
        fcntl.ioctl(self.slave, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        self.modes_before = termios.tcgetattr(self.slave)
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.output, self._fed, self._text = b"", 0, ""
        self.process = subprocess.Popen(
            [*program, *arguments.split()],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env=environment(**variables),
            start_new_session=True,
            preexec_fn=_take_control if controlling else None,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.returncode is None:
            os.killpg(self.process.pid, signal.SIGKILL)  # A wrapper's child goes too.
        self.process.wait()
        for descriptor in (self._master, self.slave):
            with suppress(OSError):
                os.close(descriptor)

    @property
    def text(self):
        end = self._drawn_to()
        if self._fed < end:
            self._stream.feed(self.output[self._fed : end])
            self._fed, self._text = end, "\n".join(self.screen.display)
        return self._text

    def _drawn_to(self):
        return len(self.output)

    def read(self, seconds=0.02):
        """Take what comes within this time, and say whether anything did."""
        if not select.select([self._master], [], [], seconds)[0]:
            return False
        self.output += self.take()
        return True

    def take(self):
        return os.read(self._master, 1 << 16)

    def fileno(self):
        return self._master

    def drain(self, quiet=0.02):
        while self.read(quiet):
            pass

    def send(self, keys, encoding="utf-8"):
        os.write(self._master, keys.encode(encoding))

    def until(self, condition, seconds=120):
        """The time only bounds a test that has failed."""
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, self.text
            self.read()

    def see(self, words):
        self.until(lambda: words in self.text)

    def finish(self):
        self.until(lambda: self.process.poll() is not None)
        self.drain()
        return self.process.returncode

    def has_left_no_process(self):
        try:
            os.killpg(self.process.pid, 0)
        except ProcessLookupError:
            return True
        return False

    def hang_up(self):
        os.close(self._master)
        self._master = -1

    @property
    def sane(self):
        """Line editing is back, and so are the main screen and the cursor."""
        last = self.output.rfind
        restored = last(b"\x1b[?1049l") > last(b"\x1b[?1049h") and last(b"\x1b[?25h") > last(b"\x1b[?25l")
        return restored and termios.tcgetattr(self.slave) == self.modes_before
