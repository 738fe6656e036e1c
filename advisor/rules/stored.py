"""Rules as games and drills hold them: whole, so that they outlive their file. No path is ever read here."""

import json
from functools import lru_cache
from hashlib import sha256

from ..errors import MalformedError, quoted, within
from .document import SETTINGS, Document, document_of, rules_from
from .rule_sets import RULES, Rules, built_in, name_from

_MARK = "#"


def is_built_in(rules: Rules) -> bool:
    return RULES.get(rules.name) == rules


def dump_rules(rules: Rules) -> Document:
    """Return the keys that store a rule set. Built-in ones never change, so their name is enough."""
    return {"rules": rules.name} | ({} if is_built_in(rules) else {"rule_set": document_of(rules)})


def load_rules(name: str, document: object = None) -> Rules:
    if document is None:
        return built_in(name)
    with within("rule_set"):
        if not isinstance(document, dict):
            raise MalformedError(f"expected an object, not {quoted(document)}")
        return _from_json(name_from(name), json.dumps(document))


@lru_cache(maxsize=64)
def _from_json(name: str, text: str) -> Rules:
    def no_base(base: str) -> Rules:
        raise MalformedError("a game holds its rules whole, and cannot be based on others")

    return rules_from(name, json.loads(text), no_base)


def _how_they_play(rules: Rules) -> str:
    """Return all that bears on the game, without the words for it."""
    # A box without `first_roll` must keep the text that released ids were made from.
    boxes = [(box.name, str(box.needs), box.pays, *filter(None, [box.first_roll])) for box in rules.boxes]
    return json.dumps([[getattr(rules, key) for key in SETTINGS], boxes])


@lru_cache(maxsize=64)
def rules_id(rules: Rules) -> str:
    """Return the key for records: the rules' name, with a digest unless they play as that built-in set."""
    if rules.name in RULES and _how_they_play(RULES[rules.name]) == _how_they_play(rules):
        return rules.name
    return f"{rules.name}{_MARK}{sha256(_how_they_play(rules).encode()).hexdigest()[:12]}"


def name_in(key: str) -> str:
    """Return the name that a `rules_id` begins with."""
    return key.rpartition(_MARK)[0] or key
