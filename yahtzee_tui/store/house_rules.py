"""The rule files in the user's folder: listing, saving and deleting them."""

import os
import re
from contextlib import suppress
from pathlib import Path

from advisor import MalformedError
from advisor.rules.document import document_of
from advisor.rules.home import rules_folder
from advisor.rules.rule_files import toml_text
from advisor.rules.rule_sets import RULES, Rules, name_from, own_files, read_rules
from advisor.rules.spelling import slug, spelling_key

from .database import StoreError
from .files import write_whole

_WINDOWS_DEVICE = re.compile(r"con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9]")


def source_of(rules: Rules) -> str:
    """Return what `read_rules` finds these rules by."""
    return str(rules.path or rules.name)


def own_rules() -> tuple[list[Rules], dict[Path, str]]:
    """Return the rules of the sound files, and what is wrong with each of the others."""
    sound, faults = [], {}
    for path in own_files():
        try:
            sound.append(read_rules(path))
        except MalformedError as error:
            faults[path] = str(error)
    return sound, faults


def path_for(title: str) -> Path:
    """Return the file for rules of this title.

    Any system allows its name, and no built-in rule set hides it.
    """
    name = name_from(re.sub(r"[<>:\\?*#]", "", slug(title)).strip("-")).strip("-")
    taken = spelling_key(name) in map(spelling_key, RULES) or bool(_WINDOWS_DEVICE.fullmatch(name))
    return rules_folder() / (f"my-{name}.toml" if taken else f"{name}.toml")


def is_taken(path: Path) -> bool:
    return os.path.lexists(path)


def is_own(rules: Rules) -> bool:
    return rules.path in [path.absolute() for path in own_files()]


def delete(rules: Rules) -> None:
    """Delete the file of a user's own rules, unless other rules are based on it."""
    assert rules.path
    for other in own_rules()[0]:
        if other.base and other.base.path and other.base.path.samefile(rules.path):
            raise StoreError(f"{other.title} is based on these rules, so delete that first")
    try:
        rules.path.unlink()
    except OSError as error:
        raise StoreError(f"cannot delete {rules.path}: {error.strerror}") from error


def text_of(rules: Rules) -> str:
    return toml_text(document_of(rules, rules.base))


def is_as_saved(rules: Rules) -> bool:
    """Whether the file holds nothing that saving it anew would lose, such as a comment."""
    with suppress(OSError, UnicodeDecodeError):
        return rules.path is not None and rules.path.read_text(encoding="utf-8") == text_of(rules)
    return False


def save(rules: Rules, path: Path) -> Rules:
    """Write the file whole or not at all, and return the rules as it now has them."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, text_of(rules))
    except OSError as error:
        raise StoreError(f"cannot write to {path}: {error.strerror}") from error
    return read_rules(path)
