"""The ways a question can be refused."""

from collections.abc import Iterator
from contextlib import contextmanager


class AdvisorError(ValueError):
    """Input was refused; the message names the cause."""


class MalformedError(AdvisorError):
    """The input is not dice, a box, a pattern or a game at all."""


class IllegalError(AdvisorError):
    """The input is well formed, but the rules do not allow it."""


def quoted(value: object) -> str:
    """Quote someone's input for a message: short, and with control characters escaped."""
    text = repr(value)
    return text if len(text) <= 42 else f"{text[:40]}…"


@contextmanager
def within(place: str) -> Iterator[None]:
    """Put a place, such as a key of a file, before the message of any refusal in the block."""
    try:
        yield
    except AdvisorError as error:
        raise type(error)(f"{place}: {error}") from None
