"""Writing a file whole or not at all."""

import os
from pathlib import Path
from tempfile import mkstemp


def write_whole(path: Path, text: str) -> None:
    """Only its owner can read the file, so it is safe in a shared folder."""
    descriptor, partial = mkstemp(".partial", ".", path.parent)
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(text)
        os.replace(partial, path)
    finally:
        Path(partial).unlink(missing_ok=True)
