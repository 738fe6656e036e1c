"""The command line. Data goes to standard output; progress and messages go to standard error."""

import sys

import click

from advisor import AdvisorError

from .. import __version__
from ..store import StoreError
from ..text.glyphs import use_stand_ins
from ..text.lines import shown
from .advise import advise
from .distribution import distribution
from .history import export, history
from .importing import import_command
from .odds import odds
from .play import drill, launch, learn, play, resume
from .pocket import pocket
from .review import review
from .simulate import simulate
from .stats import stats
from .tidying import delete, rename


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="yahtzee")
@click.pass_context
def yahtzee(context: click.Context) -> None:
    """Play and learn Yahtzee. With no command, the menu opens."""
    if context.invoked_subcommand is None:
        launch()


@yahtzee.command("help", hidden=True)
@click.argument("words", nargs=-1)
def help_command(words: tuple[str, ...]) -> None:
    run([*words[:1], "--help"])


_PLAYING = play, resume, learn, drill, pocket
_ASKING = advise, odds, distribution, simulate
_KEEPING = history, review, stats, export, import_command, delete, rename
for command in (*_PLAYING, *_ASKING, *_KEEPING):
    yahtzee.add_command(command)


def run(arguments: list[str] | None = None) -> None:
    """A mistake gets one line that names the cause, and exit status 2."""
    use_stand_ins()
    try:
        if sys.stdout is None:
            raise click.UsageError("standard output is closed, so there is nowhere to print")
        yahtzee.main(arguments, "yahtzee", standalone_mode=False, windows_expand_args=False)
    except (AdvisorError, StoreError, click.ClickException, OSError) as error:
        message = error.format_message() if isinstance(error, click.ClickException) else str(error)
        click.echo(f"yahtzee: {shown(' '.join(message.split()))[:500]}", err=True)
        sys.exit(2)
    except click.Abort:
        sys.exit(130)
