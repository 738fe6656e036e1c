"""Checking parsed JSON against a msgspec struct, with messages that someone who is no programmer can read."""

import re
from typing import TypeVar

import msgspec

from ..errors import MalformedError

T = TypeVar("T")

_TYPE_NAMES = {
    "object": "an object",
    "array": "a list",
    "str": "text",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
}


def validate(value: object, schema: type[T]) -> T:
    """Return parsed JSON as an instance of the schema, or raise a `MalformedError` that says what is wrong.

    A key of the outermost object that holds null counts as absent. Unknown keys are ignored.
    """
    if isinstance(value, dict):
        value = {key: item for key, item in value.items() if item is not None}
    try:
        return msgspec.convert(value, schema, str_keys=True)
    except msgspec.ValidationError as error:
        raise MalformedError(_reword(str(error))) from None
    except UnicodeEncodeError:
        raise MalformedError("a key is not Unicode text") from None


def _reword(message: str) -> str:
    """Turn msgspec's "Expected `str`, got `int` - at `$.name`" into "'name' must be text, not ..."."""
    problem, _, path = message.partition(" - at `$")
    path = path.strip(".`")
    if missing := re.fullmatch(r"Object missing required field `(.+)`", problem):
        key = f"{path}.{missing[1]}" if path else missing[1]
        return f"'{key}' is missing"
    if mismatch := re.fullmatch(r"Expected `([^`]+)`, got `([^`]+)`", problem):
        expected = " or ".join(_TYPE_NAMES[name] for name in mismatch[1].split(" | ") if name in _TYPE_NAMES)
        found = _TYPE_NAMES.get(mismatch[2], mismatch[2])
        return f"'{path}' must be {expected}, not {found}" if path else f"expected {expected}, not {found}"
    return f"'{path}' has a value that is not allowed"
