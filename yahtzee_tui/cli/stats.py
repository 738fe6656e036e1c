"""`yahtzee stats`: each player's progress."""

from typing import Any

import click

from advisor.collector import uncollected
from advisor.errors import quoted
from advisor.learn.boxes import BoxAverages
from advisor.rules.rule_sets import Rules
from advisor.rules.stored import rules_id

from ..session.standing import Standing, bot_ladder, standing
from ..store import Store, grading, progress
from ..text import records as reports
from ..text.habits import habit_rows, strength_report
from ..text.lines import Line, heading
from . import output
from .options import json_option


@click.command()
@click.argument("name", nargs=-1)
@json_option
@uncollected()
def stats(name: tuple[str, ...], as_json: bool) -> None:
    """Progress under each rule set, for one player or all."""
    store, wanted = Store(), " ".join(name) or None
    with output.progress("Reviewing new games") as shown_progress:
        grading.catch_up(store, shown_progress)
    records = progress.records(store, wanted)
    if wanted and not records:
        raise click.UsageError(f"nobody called {quoted(wanted)} has finished a game")
    with output.progress("Solving best play's boxes, once") as shown_progress:
        averages = [each.box_averages(shown_progress) for each in records]
        standings = [standing(each, shown_progress) for each in records]
    if as_json:
        output.print_json(list(map(_record_json, records, averages, standings)))
    elif records:
        lines: list[Line] = []
        titles = reports.record_titles(records)
        for each, title, boxes, found in zip(records, titles, averages, standings, strict=True):
            lines += [[], heading(title)]
            lines += reports.progress_report(each, output.width(), 6, boxes)
            lines += _standing_lines(each.rules, found) if found else []
        output.print_lines(lines[1:])
    else:
        click.echo("No finished games yet; `yahtzee play` starts one.", err=True)


def _standing_lines(rules: Rules, found: Standing) -> list[Line]:
    with output.progress("Measuring the bots") as shown_progress:
        bots = bot_ladder(rules, shown_progress)
    return [
        [],
        *strength_report(found.strength, found.games, bots, output.width()),
        [],
        *habit_rows(found.habits, rules),
    ]


def _record_json(
    found: progress.Record, averages: BoxAverages | None, now: Standing | None
) -> dict[str, Any]:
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

    forms = {kind: form_json(getattr(found, kind)) for kind in ("unassisted", "assisted", "typed")}
    cards = averages and {
        "games": averages.cards,
        "boxes": {name: figure._asdict() for name, figure in averages.boxes.items()},
        "yahtzee_bonus": averages.yahtzee_bonus._asdict(),
        "upper_bonus": averages.upper_bonus._asdict(),
    }
    habits = {
        each.habit: {"mean": each.cost.mean, "error": each.cost.error, "trend": each.trend}
        for each in (now.habits if now else ())
    }
    learned = {"strength": now and now.strength._asdict(), "habits": habits}
    return {
        "name": found.name,
        "rules": found.rules.name,
        "rules_id": rules_id(found.rules),
        **forms,
        "faces": found.faces,
        "cards": cards,
        **learned,
    }
