"""Writing a file whole or not at all."""

import os
from collections.abc import Iterable
from pathlib import Path
from tempfile import mkstemp


def write_whole(path: Path, text: str | Iterable[str]) -> None:
    """Write a file whole or not at all. Only its owner can read it, so it is safe in a shared folder."""
    descriptor, partial = mkstemp(".partial", ".", path.parent)
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.writelines([text] if isinstance(text, str) else text)
        os.replace(partial, path)
    finally:
        Path(partial).unlink(missing_ok=True)
