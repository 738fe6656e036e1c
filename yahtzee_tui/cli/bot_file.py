"""Someone's bot, from a Python file. This is the only place where a file is ever run."""

import os
import runpy
import sys
from pathlib import Path

from advisor import AdvisorError, MalformedError
from advisor.bots.trial.faults import Chooser, complaint, line_in


def is_file_name(bot: str) -> bool:
    return bot.casefold().endswith(".py") or Path(bot).name != bot


def load_bot(name: str) -> Chooser:
    path = Path(os.path.expanduser(name))
    if not path.is_file():
        raise MalformedError(f"there is no file {name}")
    sys.path.append(str(path.resolve().parent))  # So that it can import its neighbours, as a script can.
    try:
        names = runpy.run_path(str(path), run_name="bot")
    except (Exception, SystemExit) as error:
        raise AdvisorError(
            f"{line_in(str(path), error)}: {complaint(error)}, while it was loading"
        ) from error
    choose: Chooser | None = names.get("choose")
    if not callable(choose):
        how = "write `def choose(position):` and return a Hold or a Score"
        raise MalformedError(f"{path.name} has no function called choose; {how}")
    return choose
