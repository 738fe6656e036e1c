"""Rule files as text, and as one word that any shell takes, so that a command can carry them whole."""

import json
import tomllib
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import replace
from pathlib import Path

from ..errors import MalformedError
from .document import Document, document_of
from .rules import Rules

MAX_BYTES = 100_000
_MOST_DOTS = 100
"""The most dots in a line. For a key such as `a.a.a`, tomllib takes memory by the square of its length."""

_COMMENTS = {
    "dice": "1 to 6",
    "rolls": "1 to 10",
    "order": '"free", "top-down" or "bottom-up"',
    "upper_bonus": "for reaching the goal in Ones to Sixes; 0 for none",
    "yahtzee_bonus": "for each further hand of all dice alike, once that box has scored",
    "joker": '"forced", "free", "maximum" or "none"',
}
_BOXES = """
# The boxes below Ones to Sixes. To leave out one of those six, add above: without = ["ones"]
# needs: a pattern such as AAABB, 2345, run4 or sum>=25, joined by and, or, not; without it, any dice
# pays: a number, "sum" (all the dice) or "matching" (the highest dice that fit); also "sum+20" or "30-sum"
# first_roll: so many points more, if the box is made with a turn's first roll
"""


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
    for number, row in enumerate(text.split("\n"), 1):
        if row.count(".") > _MOST_DOTS:
            raise MalformedError(f"line {number} has over {_MOST_DOTS} dots, far more than any rule")
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise MalformedError(f"not valid TOML: {error}") from None
    except (RecursionError, ValueError):
        raise MalformedError("not rules: its lists are nested too deeply or a number is too long") from None
    if not document:
        raise MalformedError(
            "the file has no rules in it; `yahtzee rules yahtzee --toml` prints some to start from"
        )
    return document


def toml_text(document: Document) -> str:
    """Return the text of a rule file, with comments for whoever edits it."""
    import tomli_w  # Only saving needs it, and every launch would pay for it.

    text = ""
    for key, value in document.items():
        if key not in ("box", "names"):
            entry = tomli_w.dumps({key: value})
            text += f"{entry.rstrip():<22}# {_COMMENTS[key]}\n" if key in _COMMENTS else entry
    # Each is written by itself. Otherwise short boxes become a list, to which no [[box]] can be added.
    boxes = "".join(f"\n[[box]]\n{tomli_w.dumps(box)}" for box in document.get("box", ()))
    names = f"\n{tomli_w.dumps({'names': document['names']})}" if "names" in document else ""
    return text + (_BOXES + boxes if boxes else "") + names


PREFIX = "code:"


def code_of(rules: Rules) -> str:
    """Return the name and the keys of the rule file, as compressed JSON in URL-safe Base64."""
    text = json.dumps([rules.name, document_of(replace(rules, about="", note=""))], separators=(",", ":"))
    return PREFIX + urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def read_code(code: str) -> tuple[str, Document]:
    """Return the name and the keys, which are still to be checked."""
    unpacker = zlib.decompressobj()
    try:
        packed = urlsafe_b64decode(code.removeprefix(PREFIX) + "==")
        found = json.loads(unpacker.decompress(packed, MAX_BYTES))
    except (ValueError, RecursionError, zlib.error):
        found = None
    match found:
        case [str(name), dict(document)] if unpacker.eof:
            return name, document
    raise MalformedError("the code for the rules is damaged or cut short; copy the whole line again")
