"""Where a user's own files are kept."""

import os
from pathlib import Path

from platformdirs import user_data_path

from ..errors import MalformedError, quoted


def chosen_home() -> Path | None:
    """Return the folder that `YAHTZEE_HOME` names, for the database, the rule files and the cache alike."""
    home = os.environ.get("YAHTZEE_HOME")
    try:
        return Path(home).expanduser() if home else None
    except RuntimeError:
        raise MalformedError(f"YAHTZEE_HOME is {quoted(home)}, but that user has no home folder") from None


def data_folder() -> Path:
    return (chosen_home() or user_data_path("yahtzee-tui", appauthor=False)).absolute()


def rules_folder() -> Path:
    return data_folder() / "rules"
