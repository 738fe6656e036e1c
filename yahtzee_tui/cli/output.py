"""Printing results, and showing progress."""

import json
import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import click

from advisor.solver.work import Progress, quiet

from ..text.lines import Line, plain
from ..text.plots import progress_bar

_BAR_WIDTH = 50
_QUIET_START, _REDRAW = 0.3, 0.1


def width() -> int:
    return max(60, min(shutil.get_terminal_size().columns - 1, 100))


def print_json(value: object) -> None:
    click.echo(json.dumps(value))


def print_lines(lines: Iterable[Line]) -> None:
    if not sys.stdout.isatty():
        sys.stdout.write("".join(plain(row).rstrip() + "\n" for row in lines))
        return
    # Rich is slow to import, and scripts have no use for it.
    from rich.console import Console
    from rich.text import Text

    from ..text.palette import style_of

    text = Text("\n").join(
        Text.assemble(*((span.text, style_of(span.style)) for span in row)) for row in lines
    )
    Console().print(text, soft_wrap=True)


@contextmanager
def progress(label: str) -> Iterator[Progress]:
    """A bar on standard error, if that is a terminal and the work is slow enough to need one."""
    if not sys.stderr.isatty():
        yield quiet
        return
    due, drawn = time.monotonic() + _QUIET_START, False

    def show(share: float) -> None:
        nonlocal due, drawn
        if time.monotonic() > due:
            due, drawn = time.monotonic() + _REDRAW, True
            print(f"\r{plain(progress_bar(label, share, _BAR_WIDTH))}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if drawn:
            print(f"\r{' ' * _BAR_WIDTH}\r", end="", file=sys.stderr, flush=True)
