"""Finding a rule set: among the built-in files, in the user's folder, or by its path."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from ..errors import MalformedError, quoted, within
from .document import MAX_TITLE, rules_from
from .home import rules_folder
from .rule_files import PREFIX, read_code, read_document
from .rules import Rules
from .spelling import printable, spelling_key
from .values import fix_for

__all__ = ["RULES", "YAHTZEE", "Rules", "built_in", "named_rules", "own_files", "read_rules"]

_NAMES = (
    "yahtzee",
    "yahtzee-free-joker",
    "yahtzee-plain",
    "kniffel",
    "yatzy",
    "yatzy-forced",
    "maxi-yatzy",
    "yacht",
    "yacht-classic",
    "crag",
    "generala",
)
_BY_SPELLING = {spelling_key(name): name for name in _NAMES}
_SUFFIX = ".toml"
_MOST_BASES = 20


class _BuiltIn(Mapping[str, Rules]):
    """The built-in rule sets by name, each read when it is first wanted."""

    def __getitem__(self, name: str) -> Rules:
        if name not in _NAMES:
            raise KeyError(name)
        return _read_built_in(name)

    def __iter__(self) -> Iterator[str]:
        return iter(_NAMES)

    def __len__(self) -> int:
        return len(_NAMES)


@cache
def _read_built_in(name: str) -> Rules:
    return rules_from(name, read_document(Path(__file__).parent / "built_in" / f"{name}{_SUFFIX}"), built_in)


def built_in(name: str) -> Rules:
    """Return the built-in rule set of this name.

    No user's file is opened, so the name may come from anywhere.
    """
    if spelling_key(name) not in _BY_SPELLING:
        raise MalformedError(f"no rule set is called {quoted(name)}; {fix_for(name, _NAMES)}")
    return _read_built_in(_BY_SPELLING[spelling_key(name)])


RULES: Mapping[str, Rules] = _BuiltIn()
YAHTZEE = RULES["yahtzee"]


def read_rules(source: str | os.PathLike[str] | Rules) -> Rules:
    """Return the rules for a built-in name, a rule file's path, its name in the user's folder, or a code."""
    if isinstance(source, Rules):
        return source
    if isinstance(source, os.PathLike):
        return _read_file(Path(source), ())
    if source.startswith(PREFIX):
        name, document = read_code(source)
        return rules_from(name_from(name), document, built_in)
    return _find(source, ())


def named_rules(name: str) -> Rules:
    """Return built-in rules, or those of a file in the user's folder. The name is never taken for a path."""
    own = [path for path in own_files() if name_from(path.stem) == name]
    return read_rules(own[0]) if own and spelling_key(name) not in _BY_SPELLING else built_in(name)


def own_files() -> list[Path]:
    """Return the rule files in the user's folder."""
    return _files_in(rules_folder())


def _files_in(folder: Path) -> list[Path]:
    try:
        files = sorted(folder.iterdir())
    except OSError:
        return []
    return [path for path in files if path.suffix.lower() == _SUFFIX and not path.name.startswith(".")]


def _find(name: str, dependents: tuple[Path, ...]) -> Rules:
    """Return the rules of a name or path.

    `dependents` are the files whose `based_on` led here, the nearest last.
    """
    if spelling_key(name) in _BY_SPELLING:
        return built_in(name)
    here = dependents[-1].parent if dependents else Path()
    path = here / os.path.expanduser(name)
    named = os.path.basename(name) == name
    if "\0" not in name and (not named or os.path.isfile(path)):
        return _read_file(path, dependents)
    stem = name[: -len(_SUFFIX)] if name.lower().endswith(_SUFFIX) else name
    files = [*(_files_in(here) if dependents else ()), *own_files()]
    if fitting := [file for file in files if spelling_key(file.stem) == spelling_key(stem)]:
        return _read_file(min(fitting, key=lambda file: file.stem != stem), dependents)
    if stem != name:
        raise MalformedError(f"there is no file {quoted(name)} in {here.absolute()} or in {rules_folder()}")
    known = [*_NAMES, *(printable(file.stem) for file in files)]
    nearby = [file.name for file in _files_in(here) if spelling_key(file.stem) == spelling_key(name)]
    fix = f"for the file here, say {nearby[0]}" if nearby else fix_for(name, dict.fromkeys(known))
    raise MalformedError(f"no rule set is called {quoted(name)}; {fix}")


def _read_file(path: Path, dependents: tuple[Path, ...]) -> Rules:
    real = Path(os.path.realpath(path))
    if real in dependents:
        loop = " is based on ".join(
            printable(each.name) for each in (*dependents[dependents.index(real) :], real)
        )
        raise MalformedError(f'it loops: {loop}; base one on a built-in rule set, such as "yahtzee"')
    if len(dependents) > _MOST_BASES:
        raise MalformedError(
            f"over {_MOST_BASES} files are each based on the next; base one on a built-in rule set"
        )
    with within(printable(path.name or str(path))):
        base = partial(_find, dependents=(*dependents, real))
        rules = rules_from(name_from(path.stem), read_document(path), base, YAHTZEE)
    return replace(rules, path=path.absolute())


def name_from(text: str) -> str:
    """Return a rule set's name, short enough to do for its title too, even in wide characters."""
    return printable(text)[: MAX_TITLE // 2].strip() or "house-rules"
