"""The folder of solved tables that every test run on this machine shares."""

import os
import shutil
import sys
import tempfile
from functools import cache
from getpass import getuser
from hashlib import sha256
from pathlib import Path

import numpy as np

import advisor
from advisor.rules.rule_sets import RULES
from advisor.solver.cache import path_of as usual_path

_ENGINE = "rules", "odds", "solver", "advice", "bots", "learn"
_FOLDERS_KEPT = 8


@cache
def folder():
    """The folder is named after the engine's source, so no table outlives the code that made it."""
    digest = sha256(repr((sys.version, np.__version__, os.environ.get("NUMBA_DISABLE_JIT"))).encode())
    for package in _ENGINE:
        for path in sorted(Path(advisor.__file__).with_name(package).rglob("*.py")):
            digest.update(path.read_bytes())
    own = Path(tempfile.gettempdir(), f"yahtzee-tables-of-{getuser()}", digest.hexdigest()[:16])
    own.mkdir(parents=True, exist_ok=True)
    os.utime(own)
    return own


def file_name(key):
    return usual_path(key).name


def path_of(own_folder, key):
    """A test keeps house rules and targets to itself, because some tests watch those being solved."""
    is_shared = key.kind != "target" and RULES.get(key.rules.name) == key.rules
    return (folder() if is_shared else own_folder) / file_name(key)


def drop_old_folders():
    for old in sorted(folder().parent.iterdir(), key=os.path.getmtime)[:-_FOLDERS_KEPT]:
        shutil.rmtree(old, ignore_errors=True)


def copy_to(destination):
    left_out = shutil.ignore_patterns("*.partial", "*.tmp*")  # Another run may be writing them.
    shutil.copytree(folder(), destination, ignore=left_out, copy_function=_link)


def _link(source, destination):
    """A cached file is only ever replaced whole, so a link is as safe as a copy."""
    try:
        os.link(source, destination)
    except OSError:  # The two are on different disks.
        shutil.copy(source, destination)
