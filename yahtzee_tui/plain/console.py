"""Plain mode's input and output."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TextIO

from rich.text import Text

from advisor import MalformedError
from advisor.progress import Progress

_LONGEST_LINE = 200
_SECONDS_BETWEEN_REPORTS = 5
_SPOKEN = str.maketrans({"−": "-", "►": ">", "×": "x", "…": "...", "≈": "about ", "±": "+/-"})


@dataclass(frozen=True)
class Console:
    source: TextIO
    out: TextIO
    errors: TextIO
    read: Callable[[], str] | None = None
    """A stand-in for the source's `readline`, where something else must go on meanwhile."""

    def say(self, *lines: str) -> None:
        """Print lines, with words in place of the signs that a screen reader may skip."""
        for line in lines:
            print(line.translate(_SPOKEN).rstrip(), file=self.out, flush=True)

    def lines(self, lines: Iterable[Text]) -> None:
        for row in lines:
            self.say(row.plain)

    def warn(self, message: str) -> None:
        print(message, file=self.errors, flush=True)

    def ask(self, prompt: str) -> str:
        """Print a prompt, and return the next line with single spaces."""
        print(f"{prompt}> ", end="", file=self.out, flush=True)
        text = (self.read or self.source.readline)()
        if not (text.endswith("\n") and self.source.isatty()):
            self.say("")
        if not text:
            raise EOFError
        if len(text) > _LONGEST_LINE:
            raise MalformedError(f"a line takes at most {_LONGEST_LINE} characters")
        return " ".join(text.lstrip("\ufeff").split())

    def agrees(self, question: str, command: str) -> bool:
        """Ask a question of yes or no. Giving the command again is a yes."""
        if self.ask(f"{question} yes or no").casefold() in ("y", "yes", command or "y"):
            return True
        self.say("Nothing was changed.")
        return False

    def progress(self) -> Progress:
        """Return a callback that reports on long work every few seconds."""
        last = time.monotonic()

        def progress(share: float) -> None:
            nonlocal last
            if time.monotonic() - last > _SECONDS_BETWEEN_REPORTS:
                last = time.monotonic()
                self.warn(f"Solving: {int(share * 100)}% done. Ctrl+C stops it.")

        return progress
