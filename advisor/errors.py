"""The ways a question can be refused."""


class AdvisorError(ValueError):
    """Input was refused; the message names the cause."""


class MalformedError(AdvisorError):
    """The input is not dice, a box, a pattern or a game at all."""


class IllegalError(AdvisorError):
    """The input is well formed, but the rules do not allow it."""


def quoted(value: object) -> str:
    """Someone's input, short and with control characters escaped, for use in a message."""
    text = repr(value)
    return text if len(text) <= 42 else f"{text[:40]}…"
