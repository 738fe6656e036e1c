"""`yahtzee stats`: each player's progress."""

from typing import Any

import click

from advisor.errors import quoted

from ..store import Store, grading, progress
from ..text import records as reports
from ..text.lines import heading
from . import output
from .options import json_option


@click.command()
@click.argument("name", nargs=-1)
@json_option
def stats(name: tuple[str, ...], as_json: bool) -> None:
    """Progress under each rule set, for one player or all."""
    store, wanted = Store(), " ".join(name) or None
    with output.progress("Reviewing new games") as shown_progress:
        grading.catch_up(store, shown_progress)
    records = progress.records(store, wanted)
    if wanted and not records:
        raise click.UsageError(f"nobody called {quoted(wanted)} has finished a game")
    if as_json:
        output.print_json([_record_json(each) for each in records])
    elif records:
        blocks = (
            [[], heading(reports.record_title(each)), *reports.progress_report(each, output.width(), 6)]
            for each in records
        )
        output.print_lines([row for block in blocks for row in block][1:])
    else:
        click.echo("No finished games yet; `yahtzee play` starts one.", err=True)


def _record_json(found: progress.Record) -> dict[str, Any]:
    def form_json(form: progress.Form) -> dict[str, Any]:
        return {
            "games": len(form.scores),
            "average": form.average if form.scores else None,
            "best": max(form.scores, default=None),
            "lost": form.lost,
            "themes": dict(form.costliest_themes()),
            "head_to_head": {
                name: {kind: count[kind] for kind in ("won", "tied", "lost")}
                for name, count in form.rivals.items()
            },
        }

    forms = {"unassisted": form_json(found.unassisted), "assisted": form_json(found.assisted)}
    return {"name": found.name, "rules": found.rules, **forms, "faces": found.faces}
