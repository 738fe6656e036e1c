"""Printing results, and showing progress.

Rich is slow to import, and JSON has no use for it. So it is imported here only when there are lines to print,
and a command imports its report only once it knows that no JSON is wanted.
"""

import json
import shutil
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

import click

from advisor.progress import Progress, quiet

from ..text.names import shown
from ..text.palette import style_of

if TYPE_CHECKING:
    from rich.text import Text

_SECONDS_WITHOUT_A_BAR = 0.3


def width() -> int:
    return max(60, min(shutil.get_terminal_size().columns - 1, 100))


def can_ask() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def choose(question: str, labels: Sequence[str]) -> int:
    """Ask for one of some numbered answers, and return its index."""
    click.echo(shown(question), err=True)
    for number, label in enumerate(labels, 1):
        click.echo(f"  {number}  {shown(label)}", err=True)
    return int(click.prompt("Which", type=click.IntRange(1, len(labels)), err=True)) - 1


def print_json(value: object) -> None:
    click.echo(json.dumps(value))


def print_lines(lines: "Iterable[Text]") -> None:
    if not sys.stdout.isatty():
        sys.stdout.write("".join(line.plain.rstrip() + "\n" for line in lines))
        return
    from rich.console import Console
    from rich.text import Text

    text = Text("\n").join(lines)
    text.spans = [span._replace(style=style_of(str(span.style))) for span in text.spans]
    Console().print(text, soft_wrap=True)


@contextmanager
def progress(label: str) -> Iterator[Progress]:
    """Show a bar on standard error, if that is a terminal and the work is slow enough to need one."""
    due, bar = time.monotonic() + _SECONDS_WITHOUT_A_BAR, None

    def show(share: float) -> None:
        nonlocal bar
        if time.monotonic() > due:
            bar = bar or stack.enter_context(_bar(label))
            bar(share)

    with ExitStack() as stack:
        yield show if sys.stderr.isatty() else quiet


@contextmanager
def _bar(label: str) -> Iterator[Progress]:
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    with progress.Progress(
        console=console, transient=True, redirect_stdout=False, redirect_stderr=False
    ) as bars:
        task = bars.add_task(label, total=1)
        yield lambda share: bars.update(task, completed=share)
