"""`yahtzee import` and `yahtzee add`: games from a sheet, a friend, a backup or memory."""

import sys
from collections.abc import Callable
from datetime import date
from functools import partial
from textwrap import shorten
from typing import Any

import click

from advisor import AdvisorError
from advisor.advice.words import counted
from advisor.collector import uncollected
from advisor.errors import quoted
from advisor.paper.building import typed_result
from advisor.paper.cells import read_total
from advisor.paper.dates import ORDERS
from advisor.paper.plan import Doubt, Fault, ImportOptions, UnreadSheetError
from advisor.progress import Progress
from advisor.rules.rule_sets import Rules
from advisor.rules.stored import rules_id

from ..store import Store, import_log, importing
from ..store.importing import PlannedImport
from ..text import importing as report
from ..text.names import sentence, shown
from . import output
from .editing import confirm
from .options import day_option, json_option, rules_option

_LONGEST_QUESTION = 300
"""An error is cut at 500 characters, and the remedy comes after the question."""


def _pairs(_context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    if wrong := [text for text in given if "=" not in text]:
        raise click.UsageError(f'{option.opts[0]} takes "{option.metavar}", not {quoted(wrong[0])}')
    return {key.strip(): value.strip() for key, _, value in (text.rpartition("=") for text in given)}


mended_option = click.option(
    "--mended",
    type=click.Choice(("update", "add"), case_sensitive=False),
    help="Whether a game that is nearly a stored one updates it, or is another.",
)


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
    callback=_pairs,
    metavar="HEADING=MEANING",
    help="What a column holds: a box, game, date, player, total, ignore…",
)
@click.option("--player", metavar="NAME", help="Whose card it is, if the file does not say.")
@click.option(
    "--name",
    "names",
    multiple=True,
    callback=_pairs,
    metavar="NAME=PLAYER",
    help="The known player whom a name in the file stands for.",
)
@click.option("--sheet", metavar="NAME", help="The one sheet of a workbook to read.")
@click.option("--encoding", metavar="NAME", default="utf-8", help="Of a CSV file; UTF-8 by default.")
@click.option("--dates", type=click.Choice(tuple(ORDERS), case_sensitive=False), help="How 01/02/2024 reads.")
@click.option("--year", type=click.IntRange(1971, 2998), metavar="YEAR", help="Of dates that give none.")
@mended_option
@click.option(
    "--prefer",
    type=click.Choice(("mine", "theirs"), case_sensitive=False),
    help="Which stands, where both sides changed the same thing.",
)
@click.option("--undelete", is_flag=True, help="Keep, or bring back, what was deleted on one side.")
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
    if undo and as_json:
        raise click.UsageError("--undo prints no JSON")
    if source is None:
        return _undo(store, yes, dry_run)
    answers = {
        "mended": given.pop("mended"),
        "conflict": given.pop("prefer"),
        "deleted": given.pop("undelete") and "kept",
    }
    options = ImportOptions(
        **given, takes_offers=yes, answers={kind: answer for kind, answer in answers.items() if answer}
    )
    try:
        with click.open_file(source, "rb") as file:
            data = importing.read_contents(file)
    except OSError as error:
        raise click.UsageError(f"cannot read {source}: {error.strerror}") from None
    found = _settled(source, partial(importing.plan_import, store, source, data), options)
    if found.plan.faults and not (skip_bad and found.plan.games):
        raise click.UsageError(f"{source}: {_refusal(found.plan.faults, len(found.plan.games))}")
    if not as_json:
        output.print_lines(report.plan_report(found, output.width()))
        for note in report.notes(found):
            click.echo(note, err=not dry_run and not note.startswith("Passed"))
    added = []
    changes_something = found.new or found.updates or found.removals or found.backup
    if changes_something and output.can_ask() and sys.stdout.isatty() and not (dry_run or yes or as_json):
        confirm("\nImport this?", "")
    if not dry_run:
        with output.progress("Importing") as progress:
            added = importing.carry_out(store, found, progress)
    if as_json:
        return output.print_json(_report_json(found, added))
    return click.echo(
        f"\n{'Nothing was kept, as this is a dry run.' if dry_run else report.outcome(found, added)}"
    )


@click.command()
@click.argument("totals", metavar="NAME=TOTAL...", nargs=-1, required=True)
@day_option("--date", "day", help="The day on which it was played; today by default.")
@rules_option
@mended_option
def add(totals: tuple[str, ...], day: date | None, rules: Rules, mended: str | None) -> None:
    """Add a past result, as in: yahtzee add --date 2024-12-25 Ana=251 Ben=198"""
    entries = [text.strip(",; ").rpartition("=") for text in totals]
    if wrong := [total for name, _, total in entries if not name]:
        raise click.UsageError(f"give each player's name and total, as in Ana=251, not {quoted(wrong[0])}")
    store = Store()
    game = typed_result(rules, day or date.today(), [(name, read_total(total)) for name, _, total in entries])
    found = _settled(
        "the result",
        lambda options, _: importing.plan_result(store, game, options),
        ImportOptions(answers={"mended": mended} if mended else {}),
    )
    click.echo(report.result_outcome(found, importing.carry_out(store, found)))


def _settled(
    source: str, plan: Callable[[ImportOptions, Progress], PlannedImport], options: ImportOptions
) -> PlannedImport:
    """Return the plan, once every doubt has been answered."""
    while True:
        try:
            with output.progress("Reading") as progress:
                found = plan(options, progress)
        except AdvisorError as error:
            hint = (
                '. --column "HEADING=MEANING" says what a heading means'
                if isinstance(error, UnreadSheetError)
                else ""
            )
            raise click.UsageError(f"{source}: {error}{hint}") from None
        if not found.plan.doubts:
            return found
        doubt = found.plan.doubts[0]
        if source == "-" or not output.can_ask():
            question = shorten(sentence(doubt.question), _LONGEST_QUESTION, placeholder="…")
            raise click.UsageError(f"{source}: {question} Nothing was imported; give {doubt.remedy}")
        options = options.after(doubt, _ask(doubt))


def _ask(doubt: Doubt) -> str:
    if not doubt.answers:
        return str(click.prompt(shown(sentence(doubt.question)), prompt_suffix=" ", err=True)).strip()
    number = output.choose(sentence(doubt.question), [*doubt.answers.values(), "Import nothing"])
    if number == len(doubt.answers):
        click.echo("Nothing was changed.", err=True)
        sys.exit(1)
    return list(doubt.answers)[number]


def _refusal(faults: list[Fault], sound: int) -> str:
    more = counted(len(faults) - 1, "more game has a fault", "more games have faults")
    refusal = f"{faults[0].message}. Nothing was imported"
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
        "deleted": found.removals,
        "left_deleted": found.deleted,
        "new_names": found.new_names,
        "renamed": plan.notes,
        "skipped": [fault.message for fault in plan.faults],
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
