"""The command line. Data goes to standard output; progress and messages go to standard error."""

import sys
from importlib import import_module

import click

from advisor import AdvisorError

from .. import __version__
from ..store import StoreError
from ..text.glyphs import use_stand_ins
from ..text.names import shown

_COMMANDS = {
    **{name: f"play.{name}" for name in ("play", "resume")},
    **{name: f"learn.{name}" for name in ("today", "learn", "drill")},
    **{name: f"{name}.{name}" for name in ("advise", "odds", "distribution", "pocket", "simulate")},
    **{name: f"{name}.{name}" for name in ("history", "league", "review", "stats")},
    **{name: f"friends.{name}" for name in ("host", "join", "challenge", "accept")},
    "export": "history.export",
    "import": "importing.import_command",
    "rules": "rules.rules_command",
    "add": "importing.add",
    "edit": "editing.edit",
    "delete": "editing.delete",
    "rename": "editing.rename",
}
"""Each command's module and function."""


class _LazyGroup(click.Group):
    """A group that imports only the command that is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted([*super().list_commands(ctx), *_COMMANDS])

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return super().get_command(ctx, cmd_name)
        module, function = _COMMANDS[cmd_name].split(".")
        command: click.Command = getattr(import_module(f".{module}", __name__), function)
        return command


@click.group(
    cls=_LazyGroup, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(__version__, prog_name="yahtzee")
@click.pass_context
def yahtzee(context: click.Context) -> None:
    """Play and learn Yahtzee. With no command, the menu opens."""
    if context.invoked_subcommand is None:
        from .play import launch

        launch()


@yahtzee.command("help", hidden=True)
@click.argument("words", nargs=-1)
def help_command(words: tuple[str, ...]) -> None:
    run([*words[:1], "--help"])


def run(arguments: list[str] | None = None) -> None:
    """Run the command line. A mistake gets one line that names the cause, and exit status 2."""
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
