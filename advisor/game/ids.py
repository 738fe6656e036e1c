"""A game's id, which is a UUID that is made once and is the same on every machine.

Some stored games are parts of one original: a copy that was played on differently, or one seat's card from a
challenge. Their ids differ from the original's only in the last group, so the rest names their *family*.
"""

from hashlib import sha256
from uuid import NAMESPACE_OID, UUID, uuid5

_FAMILY = len("0b9f6c0e-5f0b-4d56-9d0a-")


def family_of(uuid: str) -> str:
    return uuid[:_FAMILY]


def id_in_family(uuid: str, part: str) -> str:
    """Return the id of a part of a game, from text that tells it from the game's other parts."""
    return family_of(uuid) + sha256(part.encode()).hexdigest()[:12]


def derived_id(text: str) -> str:
    """Return an id for a game that came without one, from text that is particular to it."""
    return str(uuid5(NAMESPACE_OID, text))


def is_derived(uuid: str) -> bool:
    """Whether an id is from `derived_id`, so that the same game may have another id elsewhere."""
    try:
        return UUID(uuid).version == 5
    except ValueError:
        return False
