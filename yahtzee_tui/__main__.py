"""The `yahtzee` command."""

import os


def main() -> None:
    # The solver runs its own threads, and OpenBLAS's would only spin beside them. This must precede NumPy.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from .cli import run

    run()


if __name__ == "__main__":
    main()
