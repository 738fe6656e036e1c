"""Rule files as text."""

import re
import tomllib
from pathlib import Path

from ..errors import MalformedError, quoted
from .document import Document

MAX_BYTES = 100_000

_COMMENTS = {
    "dice": "1 to 6",
    "rolls": "1 to 10",
    "order": '"free", or "top-down"',
    "upper_bonus": "for reaching the goal in Ones to Sixes; 0 for none",
    "yahtzee_bonus": "for each further hand of all dice alike, once that box has scored",
    "joker": '"forced", "free", "maximum" or "none"',
}
_BOXES = """
# The boxes below Ones to Sixes. To leave out one of those six, add above: without = ["ones"]
# needs: a pattern such as AAABB, 2345, run4 or sum>=25, joined by and, or, not; without it, any dice
# pays: a number, "sum" (all the dice) or "matching" (the highest dice that fit)
"""
_FIXES = {
    r"\r": "save the file with Windows or Unix line ends",
    r"^```": "take out this line, which is no part of the rules",
    r"^[^\"]*[^\S \t]": "it has a no-break space; type an ordinary one",
    r"[“”„‘’]": 'use straight quotes (")',  # noqa: RUF001
    r"^\s*\[\s*box\s*\]": "start each box with [[box]], in double brackets",
    r"^\s*(//|;)": "start a comment with #",
    r"^\s*\w+\s*:": "put = between a key and its value",
    r"^\s*\w+ +\w[\w ]*=": "join the words of a key with _",
    r'^[^"]*("[^"]*"[^"]*)*"[^"]*$': 'close the text with a "',
    r'"[^"]*\\': "write a backslash twice, or use /",
    r"=\s*\[\s*[^\W\d]": 'put each name in quotes, as in ["chance", "ones"]',
    r"=\s*([^\W\d]|\d+[^\W\d])": 'put text in quotes, as in joker = "free"',
    r"=\s*(#|$)": "give it a value, or take the line out",
    r"[,;]\s*$": "take out the mark at its end",
}
"""By what the line looks like; the first that fits is the likeliest."""


def read_document(path: Path) -> Document:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise MalformedError(f"cannot read it: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise MalformedError("the file is over 100 kB, far more than any rules")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise MalformedError(f"line {line} is not UTF-8 text; save the file as UTF-8") from None
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise MalformedError(_explained(str(error), text)) from None
    except (RecursionError, ValueError):
        raise MalformedError("not rules: its lists are nested too deeply or a number is too long") from None
    if not document:
        raise MalformedError(
            "the file has no rules in it; `yahtzee rules yahtzee --toml` prints some to start from"
        )
    return document


def _explained(error: str, text: str) -> str:
    lines = text.rstrip().split("\n")
    place = re.search(r"\(at line (\d+)", error)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    line, problem = lines[number - 1].strip(" \t\r"), error.partition(" (at ")[0]
    fixes = [fix for sign, fix in _FIXES.items() if re.search(sign, line[:200])]
    if problem.startswith("Cannot overwrite") and not line.startswith("["):
        fixes = ["this key is given twice; take one out, or put [[box]] above a new box"]
    fix = fixes[0] if fixes else f"{problem[:1].lower()}{problem[1:100]}; a line is key = value"
    return f"line {number}, {quoted(line)}: {fix}"


def toml_text(document: Document) -> str:
    """With a comment on each key that needs one, as it is meant to be edited."""
    import tomli_w  # Only saving needs it, and every launch would pay for it.

    text = ""
    for key, value in document.items():
        if key != "box":
            entry = tomli_w.dumps({key: value})
            text += f"{entry.rstrip():<22}# {_COMMENTS[key]}\n" if key in _COMMENTS else entry
    # One at a time, or short boxes would be written as a list, to which no [[box]] can be added.
    boxes = "".join(f"\n[[box]]\n{tomli_w.dumps(box)}" for box in document.get("box", ()))
    return text + _BOXES * bool(boxes) + boxes
