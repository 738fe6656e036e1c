"""The `yahtzee` command."""

import os
import signal


def main() -> None:
    # Before and after the command there is nothing to tidy, so Ctrl+C ends the process, with no traceback.
    on_interrupt = signal.signal(signal.SIGINT, signal.SIG_DFL)
    # The solver runs its own threads, and OpenBLAS's would only spin beside them. This must precede NumPy.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from .startup import keep_for_good, starting_up

    with starting_up():
        from .cli import run
    try:
        signal.signal(signal.SIGINT, on_interrupt)
        run()
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    finally:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        keep_for_good()  # Or Python searches all that is left for garbage, several times, before it exits.


if __name__ == "__main__":
    main()
