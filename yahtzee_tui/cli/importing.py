"""`yahtzee import`: a friend's exported game, paper cards or a backup."""

import sys
from dataclasses import replace
from typing import Any

import click

from advisor import AdvisorError
from advisor.advice.words import counted
from advisor.collector import uncollected
from advisor.errors import quoted
from advisor.paper.dates import ORDERS
from advisor.paper.plan import ACCEPTABLE, Doubt, ImportOptions
from advisor.rules.stored import rules_id

from ..store import Store, import_log, importing
from ..store.importing import PlannedImport
from ..text import importing as report
from ..text.names import sentence, shown
from . import output
from .editing import confirm
from .options import json_option, rules_option


def _columns(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    if wrong := [text for text in given if "=" not in text]:
        raise click.UsageError(f'--column takes "HEADING=MEANING", as in "Week=game", not {quoted(wrong[0])}')
    return {heading: meaning for heading, _, meaning in (text.rpartition("=") for text in given)}


@click.command("import")
@click.argument("source", metavar="FILE", required=False)
@rules_option
@click.option("--dry-run", is_flag=True, help="Show what would be imported, and keep nothing.")
@click.option(
    "--yes", "-y", is_flag=True, help="Take the reading that is offered for a doubt, where there is one."
)
@click.option(
    "--column",
    "columns",
    multiple=True,
    callback=_columns,
    metavar="HEADING=MEANING",
    help="What a column holds: a box, game, date, player, total, ignore…",
)
@click.option("--player", metavar="NAME", help="Whose card it is, if the file does not say.")
@click.option("--sheet", metavar="NAME", help="The one sheet of a workbook to read.")
@click.option("--encoding", metavar="NAME", default="utf-8", help="Of a CSV file; UTF-8 by default.")
@click.option("--dates", type=click.Choice(tuple(ORDERS), case_sensitive=False), help="How 01/02/2024 reads.")
@click.option("--skip-bad", is_flag=True, help="Import the sound games, and list the others.")
@click.option("--undo", is_flag=True, help="Take back the latest import.")
@json_option
@uncollected()
def import_command(
    source: str | None, dry_run: bool, yes: bool, skip_bad: bool, undo: bool, as_json: bool, **given: Any
) -> None:
    """Add paper cards (CSV, .xlsx or .ods), an exported game or a backup to your history.

    \b
    Paper cards may look like this, with a row for each box:
      box,Ana,Ben
      ones,2,3
      twos,8,6
    """
    store = Store()
    if undo == (source is not None):
        raise click.UsageError("give a FILE to import, or else --undo")
    if source is None:
        return _undo(store, yes, dry_run)
    found = _settled(store, source, ImportOptions(**given, accepted=ACCEPTABLE if yes else frozenset()))
    if found.plan.faults and not (skip_bad and found.plan.games):
        raise click.UsageError(f"{source}: {_refusal(found.plan.faults, len(found.plan.games))}")
    if not as_json:
        output.print_lines(report.plan_report(found, output.width()))
        for note in report.notes(found):
            click.echo(note, err=not dry_run and not note.startswith("Passed"))
    added = []
    if not dry_run:
        with output.progress("Importing") as progress:
            added = importing.carry_out(store, found, progress)
    if as_json:
        return output.print_json(_report_json(found, added))
    return click.echo(
        f"\n{'Nothing was kept, as this is a dry run.' if dry_run else report.outcome(found, added)}"
    )


def _settled(store: Store, source: str, options: ImportOptions) -> PlannedImport:
    """Return the plan, once every doubt has been answered."""
    try:
        with click.open_file(source, "rb") as file:
            data = importing.read_contents(file)
    except OSError as error:
        raise click.UsageError(f"cannot read {source}: {error.strerror}") from None
    while True:
        try:
            with output.progress("Reading") as progress:
                found = importing.plan_import(store, source, data, options, progress)
        except AdvisorError as error:
            raise click.UsageError(f"{source}: {error}") from None
        if not found.plan.doubts:
            return found
        doubt = found.plan.doubts[0]
        if source == "-" or not (sys.stdin and sys.stdin.isatty()):
            raise click.UsageError(
                f"{source}: {sentence(doubt.question)} Nothing was imported; give {doubt.remedy}"
            )
        options = _ask(doubt, options)


def _ask(doubt: Doubt, options: ImportOptions) -> ImportOptions:
    click.echo(shown(sentence(doubt.question)), err=True)
    if not doubt.answers:
        return replace(options, player=click.prompt("Name", err=True))
    for number, label in enumerate([*(answer.label for answer in doubt.answers), "Import nothing"], 1):
        click.echo(f"  {number}  {shown(label)}", err=True)
    number = click.prompt("Which", type=click.IntRange(1, len(doubt.answers) + 1), err=True)
    if number > len(doubt.answers):
        click.echo("Nothing was changed.", err=True)
        sys.exit(1)
    return options.after(doubt.answers[number - 1])


def _refusal(faults: list[str], sound: int) -> str:
    more = counted(len(faults) - 1, "more game has a fault", "more games have faults")
    refusal = f"{faults[0]}. Nothing was imported"
    if len(faults) > 1:
        refusal += f", and {more}"
    if sound:
        refusal += f"; --skip-bad imports the {counted(sound, 'sound game')} and lists the rest"
    return refusal


def _report_json(found: PlannedImport, added: list[int]) -> dict[str, Any]:
    plan = found.plan
    games = [
        {
            "date": game.setup.started and str(game.setup.started.astimezone().date()),
            "rules_id": rules_id(game.rules),
            "players": [
                {"name": seat.name, "score": card.score}
                for seat, card in zip(game.seats, game.cards, strict=True)
            ],
            "status": match.kind,
        }
        for game, match in zip(plan.games, found.matches, strict=False)
    ]
    return {
        "added": added,
        "updated": found.updates,
        "known": found.known,
        "skipped": plan.faults,
        "remarks": plan.remarks,
        "columns": plan.columns,
        "passed_over": plan.passed,
        "games": games,
    }


def _undo(store: Store, yes: bool, dry_run: bool) -> None:
    done = import_log.latest(store)
    if dry_run:
        return click.echo(report.undo_question(done))
    if not yes:
        confirm(report.undo_question(done), "undoing an import deletes its games")
    import_log.undo(store, done)
    return click.echo(f"The import of {shown(done.source)} is undone.")
