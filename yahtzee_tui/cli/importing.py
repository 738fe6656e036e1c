"""`yahtzee import`: a friend's exported game, or paper cards."""

import click

from advisor import AdvisorError
from advisor.advice.words import counted
from advisor.collector import uncollected
from advisor.paper.cards import MAX_BYTES
from advisor.rules.rule_sets import Rules
from advisor.solver.work import stage

from ..store import Store, importing
from ..text.names import shown
from ..text.records import import_outcome
from . import output
from .options import json_option, rules_option

_LISTED = 50


@click.command("import")
@click.argument("source", metavar="FILE")
@rules_option
@click.option("--skip-bad", is_flag=True, help="Import the sound games, and list the others.")
@click.option(
    "--dates", type=click.Choice(("dmy", "mdy"), case_sensitive=False), help="How 01/02/2024 reads."
)
@json_option
@uncollected()
def import_command(source: str, rules: Rules, skip_bad: bool, dates: str | None, as_json: bool) -> None:
    """Add an exported game, or paper cards from CSV, to your history.

    \b
    Paper cards may look like this, with a row for each box:
      box,Ana,Ben
      ones,2,3
      twos,8,6
    """
    with output.progress("Importing") as progress:
        try:
            with click.open_file(source, "rb") as file:
                data = file.read(MAX_BYTES + 1)
            found = importing.read(
                data, rules, None if dates is None else dates == "dmy", stage(progress, 0, 0.5)
            )
        except OSError as error:
            raise click.UsageError(f"cannot read {source}: {error.strerror}") from None
        except AdvisorError as error:
            raise click.UsageError(f"{source}: {error}") from None
        if found.faults and not (skip_bad and found.games):
            raise click.UsageError(f"{source}: {_refusal(found.faults, len(found.games))}")
        added = importing.add(Store(), found.games, stage(progress, 0.5, 1))
    known = len(found.games) - len(added)
    if as_json:
        output.print_json({"added": added, "known": known, "skipped": found.faults, "remarks": found.remarks})
        return
    _list([f"Skipped: {fault}." for fault in found.faults])
    _list([f"The boxes count: {remark}." for remark in found.remarks])
    click.echo(import_outcome(added, found))


def _refusal(faults: list[str], sound: int) -> str:
    others = f", and {counted(len(faults) - 1, 'more game has a fault', 'more games have faults')}" * (
        len(faults) > 1
    )
    way_out = f"; --skip-bad imports the {counted(sound, 'sound game')} and lists the rest" * bool(sound)
    return f"{faults[0]}. Nothing was imported{others}{way_out}"


def _list(messages: list[str]) -> None:
    for message in messages[:_LISTED]:
        click.echo(shown(message), err=True)
    if len(messages) > _LISTED:
        click.echo(f"And {len(messages) - _LISTED:,} more; --json lists them all.", err=True)
