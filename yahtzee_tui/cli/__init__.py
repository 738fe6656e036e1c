"""The command line. Data goes to standard output; progress and messages go to standard error."""

import sys
from importlib import import_module

import click

from advisor import AdvisorError

from .. import __version__
from ..store import StoreError
from ..text.glyphs import use_stand_ins
from ..text.names import shown

_GROUPS = {
    "Play": {"play": "play.play", "resume": "play.resume", "rules": "rules.rules_command"},
    "Play with friends elsewhere": {
        name: f"friends.{name}" for name in ("host", "join", "challenge", "accept")
    },
    "Learn": {
        **{name: f"learn.{name}" for name in ("today", "learn", "drill")},
        **{name: f"{name}.{name}" for name in ("review", "stats", "pocket")},
    },
    "Ask about a position": {
        name: f"{name}.{name}" for name in ("advise", "odds", "distribution", "simulate")
    },
    "Keep records": {
        "history": "history.history",
        "league": "league.league",
        "add": "importing.add",
        "import": "importing.import_command",
        "export": "history.export",
        **{name: f"editing.{name}" for name in ("edit", "rename", "delete")},
    },
}
"""Each command's module and function, under the heading that the help gives it."""
_COMMANDS = {name: place for group in _GROUPS.values() for name, place in group.items()}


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

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """List the commands by what people do, each with the whole of its first sentence."""
        widest = max(map(len, _COMMANDS))
        for heading, names in _GROUPS.items():
            commands = {name: command for name in names if (command := self.get_command(ctx, name))}
            rows = [
                (name.ljust(widest), each.get_short_help_str(sys.maxsize)) for name, each in commands.items()
            ]
            with formatter.section(heading):
                formatter.write_dl(rows)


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
