"""Rules as one word that any shell takes without quotes, so that a command can carry them whole."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import replace

from ..errors import MalformedError
from .document import Document, document_of
from .rule_files import MAX_BYTES
from .rules import Rules

PREFIX = "code:"


def code_of(rules: Rules) -> str:
    """The name and the keys of the rule file, as compressed JSON in URL-safe Base64."""
    text = json.dumps([rules.name, document_of(replace(rules, about="", note=""))], separators=(",", ":"))
    return PREFIX + urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def read_code(code: str) -> tuple[str, Document]:
    """The name and the keys, which are still to be checked."""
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
