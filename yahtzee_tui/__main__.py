"""The `yahtzee` command."""

import gc
import os


def main() -> None:
    # The solver runs its own threads, and OpenBLAS's would only spin beside them. This must precede NumPy.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()  # Imports make no garbage, and looking for some slows every start.
    from .cli import run

    gc.freeze()
    gc.enable()
    try:
        run()
    finally:
        gc.freeze()  # Or Python searches all that is left for garbage, several times, before it exits.


if __name__ == "__main__":
    main()
