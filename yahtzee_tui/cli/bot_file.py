"""Someone's bot, from a Python file. This is the only place where a file is ever run."""

import os
import runpy
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from pkgutil import iter_modules

from advisor import AdvisorError, MalformedError
from advisor.bots.trial.asking import Chooser, complaint, line_in


def is_file_name(bot: str) -> bool:
    return bot.casefold().endswith(".py") or Path(bot).name != bot


@contextmanager
def bot_from(name: str) -> Iterator[Chooser]:
    """Yield the file's `choose` function, to be used within the block."""
    path = Path(os.path.expanduser(name))
    if not path.is_file():
        raise MalformedError(f"there is no file {name}")
    with _output_to_stderr(), _imports_from(path.resolve().parent):
        yield _load(path)


@contextmanager
def _output_to_stderr() -> Iterator[None]:
    """Keep what a bot prints, or a program that it runs, out of the answer."""
    stdout = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(stdout, 1)
        os.close(stdout)


@contextmanager
def _imports_from(folder: Path) -> Iterator[None]:
    """Let a bot import its neighbours, and then forget them, as its rival's may have the same names."""
    neighbours = {module.name for module in iter_modules([str(folder)])} - sys.modules.keys()
    sys.path.append(str(folder))
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        for name in [name for name in sys.modules if name.partition(".")[0] in neighbours]:
            del sys.modules[name]


def _load(path: Path) -> Chooser:
    try:
        names = runpy.run_path(str(path), run_name="bot")
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        where = line_in(str(path), error)
        raise AdvisorError(f"{where}: {complaint(error)}, while it was loading") from error
    choose: Chooser | None = names.get("choose")
    if not callable(choose):
        how = "write `def choose(position):` and return a Hold or a Score"
        raise MalformedError(f"{path.name} has no function called choose; {how}")
    return choose
